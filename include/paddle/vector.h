/* Vectors of ints and of reals. The handle rules are in capi.h. */
#ifndef __PADDLE_CAPI_VECTOR_H__
#define __PADDLE_CAPI_VECTOR_H__

#include <stdbool.h>
#include <stdint.h>

#include "config.h"
#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A vector of int: ids, labels and sequence start positions. */
typedef void *paddle_ivector;

/** A vector of paddle_real. Math calls take it as a 1 x n matrix. */
typedef void *paddle_vector;

/**
 * A handle to nothing, for a getter or a view call to re-point.
 * Ownership: the caller destroys it. Errors: NULL without memory. Threads: any.
 */
PD_API paddle_ivector paddle_ivector_create_none(void);

/**
 * A vector that holds a copy of `array`, or with `copy` false is that array itself.
 * Ownership: the caller destroys it. Without `copy` it borrows the array, which must outlive every
 *   use and is never freed.
 * Errors: NULL for a copy of a NULL array, a size too large, or no usable GPU. Threads: any.
 */
PD_API paddle_ivector paddle_ivector_create(int *array, uint64_t size, bool copy, bool useGPU);

/**
 * A vector of `size` zeros.
 * Ownership: the caller destroys it. Errors: NULL for a size too large or no usable GPU.
 * Threads: any.
 */
PD_API paddle_ivector paddle_ivector_create_zeros(uint64_t size, bool useGPU);

/**
 * Ends a handle. It also takes a paddle_vector or a paddle_matrix.
 * Ownership: the object goes with its last holder. Errors: kPD_NULLPTR.
 * Threads: no other call may be using this handle.
 */
PD_API paddle_error paddle_ivector_destroy(paddle_ivector ivec);

/**
 * The writable values, on the vector's device.
 * Ownership: valid until the object goes or a resize moves it. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_ivector_get(paddle_ivector ivec, int **buffer);

/**
 * Changes the size for every holder, by the rules of paddle_matrix_resize.
 * Ownership: a borrowed vector or a view gets its own copy.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE or kPD_UNDEFINED_ERROR for a size too large.
 * Threads: writes.
 */
PD_API paddle_error paddle_ivector_resize(paddle_ivector ivec, uint64_t size);

/**
 * The number of values.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_ivector_get_size(paddle_ivector ivec, uint64_t *size);

/**
 * Whether the values are on the GPU.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_ivector_get_device(paddle_ivector ivec, bool *useGPU);

/**
 * Reads one value from any device.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: reads.
 */
PD_API paddle_error paddle_ivector_get_element(paddle_ivector ivec, uint64_t index, int *value);

/**
 * Copies all values in from `values`.
 * Ownership: `values` is not kept. Errors: kPD_NULLPTR. Threads: writes.
 */
PD_API paddle_error paddle_ivector_set_value(paddle_ivector ivec, const int *values);

/**
 * Copies all values out to `result`.
 * Ownership: `result` is not kept. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_ivector_get_value(paddle_ivector ivec, int *result);

/**
 * Re-points `view` (none or not) at `count` values of `parent`, from `first` on.
 * Ownership: the view keeps the storage alive, also after the parent has gone or moved.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: re-points `view`, reads `parent`.
 */
PD_API paddle_error paddle_ivector_view_range(paddle_ivector view, paddle_ivector parent,
                                              uint64_t first, uint64_t count);

/**
 * Copies `source` into `out`, between any two devices.
 * Ownership: nothing is shared. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE for unequal sizes;
 *   kPD_NOT_SUPPORTED for a partial overlap. Threads: writes `out`, reads `source`.
 */
PD_API paddle_error paddle_ivector_copy(paddle_ivector out, paddle_ivector source);

/**
 * A handle to nothing, for a view or load call to re-point.
 * Ownership: the caller destroys it. Errors: NULL without memory. Threads: any.
 */
PD_API paddle_vector paddle_vector_create_none(void);

/**
 * A vector of `size` zeros.
 * Ownership: the caller destroys it. Errors: NULL for a size too large or no usable GPU.
 * Threads: any.
 */
PD_API paddle_vector paddle_vector_create(uint64_t size, bool useGPU);

/**
 * A vector that holds a copy of `array`, or with `copy` false is that array itself.
 * Ownership: the caller destroys it. Without `copy` it borrows the array, which must outlive every
 *   use and is never freed.
 * Errors: NULL for a NULL array (unless size is 0), a size too large, or no usable GPU.
 * Threads: any.
 */
PD_API paddle_vector paddle_vector_create_from(paddle_real *array, uint64_t size, bool copy,
                                               bool useGPU);

/**
 * Ends a handle. It also takes a paddle_ivector or a paddle_matrix.
 * Ownership: the object goes with its last holder. Errors: kPD_NULLPTR.
 * Threads: no other call may be using this handle.
 */
PD_API paddle_error paddle_vector_destroy(paddle_vector vec);

/**
 * The writable values, on the vector's device.
 * Ownership: valid until the object goes or a resize moves it. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_vector_get_buffer(paddle_vector vec, paddle_real **buffer);

/**
 * Changes the size for every holder, by the rules of paddle_matrix_resize.
 * Ownership: a borrowed vector or a view gets its own copy.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE or kPD_UNDEFINED_ERROR for a size too large.
 * Threads: writes.
 */
PD_API paddle_error paddle_vector_resize(paddle_vector vec, uint64_t size);

/**
 * The number of values.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_vector_get_size(paddle_vector vec, uint64_t *size);

/**
 * Whether the values are on the GPU.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_vector_get_device(paddle_vector vec, bool *useGPU);

/**
 * Reads one value from any device.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: reads.
 */
PD_API paddle_error paddle_vector_get_element(paddle_vector vec, uint64_t index,
                                              paddle_real *value);

/**
 * Copies all values in from `values`.
 * Ownership: `values` is not kept. Errors: kPD_NULLPTR. Threads: writes.
 */
PD_API paddle_error paddle_vector_set_value(paddle_vector vec, const paddle_real *values);

/**
 * Copies all values out to `result`.
 * Ownership: `result` is not kept. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_vector_get_value(paddle_vector vec, paddle_real *result);

/**
 * Re-points `view` (none or not) at `count` values of `parent`, from `first` on. The parent is a
 * paddle_vector, or a dense paddle_matrix read in row-major order.
 * Ownership: the view keeps the storage alive, also after the parent has gone or moved.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE; kPD_NOT_SUPPORTED for a sparse parent or a column view.
 * Threads: re-points `view`, reads `parent`.
 */
PD_API paddle_error paddle_vector_view_range(paddle_vector view, paddle_vector parent,
                                             uint64_t first, uint64_t count);

/**
 * Copies `source` into `out`, as paddle_matrix_copy does.
 * Ownership: nothing is shared. Errors: those of paddle_matrix_copy.
 * Threads: writes `out`, reads `source`.
 */
PD_API paddle_error paddle_vector_copy(paddle_vector out, paddle_vector source);

/**
 * Writes a legacy parameter file, as paddle_matrix_save does.
 * Ownership: `path` is not kept. Errors: those of paddle_matrix_save. Threads: reads.
 */
PD_API paddle_error paddle_vector_save(paddle_vector vec, const char *path);

/**
 * Reads a legacy parameter file, as paddle_matrix_load does.
 * Ownership: a none handle gets a new CPU vector of the file's size.
 * Errors: those of paddle_matrix_load. Threads: writes.
 */
PD_API paddle_error paddle_vector_load(paddle_vector vec, const char *path);

#ifdef __cplusplus
}
#endif

#endif
