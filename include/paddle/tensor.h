/*
 * Tensors of any rank and type. docs/tensors.md has the whole picture.
 *
 * TENSOR RULES, in addition to the handle rules in capi.h
 * Sharing: handles share values only. Each has its own dims, type, layout and LoD, and one that
 *   gets a new buffer stops sharing. A call that re-points a handle accepts a none handle, and its
 *   source may be the same handle.
 * Dims: `dims` has `rank` entries and may be NULL at rank 0, which is one value. kPD_OUT_OF_RANGE
 *   for a negative one, for more values than can be addressed, and past PADDLE_TENSOR_MAX_RANK.
 * No storage: a tensor may have metadata only. Calls that need its values give kPD_NULLPTR.
 * Read-only storage: whatever would write it, or give a writable pointer to it, gives
 *   kPD_NOT_SUPPORTED, through every kind of handle.
 * LoD: it describes the first dimension, and is dropped by a call that changes that.
 */
#ifndef PADDLE_CAPI_TENSOR_H
#define PADDLE_CAPI_TENSOR_H

#include <stdbool.h>
#include <stdint.h>

#include "config.h"
#include "error.h"
#include "tensor_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A handle to nothing, for another call to re-point.
 * Ownership: the caller destroys it. Errors: NULL without memory. Threads: any.
 */
PD_API paddle_tensor paddle_tensor_create_none(void);

/**
 * A row-major tensor of zeros, aligned to 64 bytes. With kPD_PLACE_UNDEFINED it has no storage.
 * Ownership: the caller destroys it. Errors: NULL for bad dims, no memory or no usable GPU.
 * Threads: any.
 */
PD_API paddle_tensor paddle_tensor_create(const int64_t *dims, uint64_t rank, paddle_dtype dtype,
                                          paddle_place place);

/**
 * A tensor whose first value is at `data`, with no copy. NULL `options` are all zero.
 * Ownership: the caller destroys it. It borrows `data` until the deleter runs: once, on the thread
 *   that lets go of the last handle of any kind, with no lock held, and never if this call fails.
 * Errors: NULL for NULL data (even with no values), bad dims or strides, a place that the pointer
 *   contradicts, and device memory that is misaligned, too short or on another GPU than gpu_id.
 * Threads: any.
 */
PD_API paddle_tensor paddle_tensor_from_blob(void *data, const int64_t *dims, uint64_t rank,
                                             paddle_dtype dtype,
                                             const paddle_blob_options *options);

/**
 * Ends a handle.
 * Ownership: the storage goes with its last holder. Errors: kPD_NULLPTR.
 * Threads: no other call may be using this handle.
 */
PD_API paddle_error paddle_tensor_destroy(paddle_tensor tensor);

/**
 * The rank, and that many dims. Either output may be NULL.
 * Ownership: the dims are valid until the handle is changed or destroyed. Errors: kPD_NULLPTR.
 * Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_shape(paddle_tensor tensor, const int64_t **dims,
                                            uint64_t *rank);

/**
 * One stride per dimension, in values.
 * Ownership, errors and threads: those of paddle_tensor_get_shape.
 */
PD_API paddle_error paddle_tensor_get_strides(paddle_tensor tensor, const int64_t **strides);

/**
 * The number of values, which is the product of the dims.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_size(paddle_tensor tensor, uint64_t *size);

/**
 * How many bytes a resize can use without moving the values; 0 with no storage, or with gaps.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_capacity(paddle_tensor tensor, uint64_t *bytes);

/**
 * The type of the values.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_dtype(paddle_tensor tensor, paddle_dtype *dtype);

/**
 * The layout label, kPD_LAYOUT_NCHW at first.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_layout(paddle_tensor tensor, paddle_layout *layout);

/**
 * Changes the label, and neither dims nor values.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: writes.
 */
PD_API paddle_error paddle_tensor_set_layout(paddle_tensor tensor, paddle_layout layout);

/**
 * Where the values are, kPD_PLACE_UNDEFINED with no storage, and the CUDA device's number, -1 if
 * they are on none. Either output may be NULL.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_place(paddle_tensor tensor, paddle_place *place, int *gpuId);

/**
 * Whether the values are row-major with no gaps.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_is_contiguous(paddle_tensor tensor, bool *contiguous);

/**
 * Whether the storage must not be written.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_is_read_only(paddle_tensor tensor, bool *readOnly);

/**
 * The writable address of the first value, on the tensor's place.
 * Ownership: valid while any handle holds that storage.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED if read-only. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_buffer(paddle_tensor tensor, void **buffer);

/**
 * The same address for reading, which read-only storage gives too.
 * Ownership: valid while any handle holds that storage. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_const_buffer(paddle_tensor tensor, const void **buffer);

/**
 * Replaces the LoD by `levels` lists of offsets, outermost first; list i has sizes[i] entries. Each
 * starts at 0 and never falls. The last ends at the first dim, and any other at the number of
 * sequences in the next. No levels clear it.
 * Ownership: the lists are copied. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: writes.
 */
PD_API paddle_error paddle_tensor_set_lod(paddle_tensor tensor, const uint64_t *const *offsets,
                                          const uint64_t *sizes, uint64_t levels);

/**
 * The number of LoD levels, 0 if there is no LoD.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_lod_levels(paddle_tensor tensor, uint64_t *levels);

/**
 * One level's offsets, in host memory, and their number. Either output may be NULL.
 * Ownership: valid until the handle is changed or destroyed.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_lod(paddle_tensor tensor, uint64_t level,
                                          const uint64_t **offsets, uint64_t *size);

/**
 * Gives new dims, of any rank, and keeps the first min(old, new) values. Within the capacity
 * nothing moves; past it this handle alone gets a new buffer, whose other values are 0.
 * Ownership: may let go of the storage.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE; kPD_NOT_SUPPORTED unless contiguous. Threads: writes.
 */
PD_API paddle_error paddle_tensor_resize(paddle_tensor tensor, const int64_t *dims, uint64_t rank);

/**
 * Gives the same values new dims.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE if the number of values differs;
 *   kPD_NOT_SUPPORTED unless contiguous. Threads: writes.
 */
PD_API paddle_error paddle_tensor_reshape(paddle_tensor tensor, const int64_t *dims, uint64_t rank);

/**
 * Makes any handle a writable, contiguous tensor with these dims, type and place, converting
 * nothing. It keeps its bytes if they are writable, on that place, within the capacity and, for a
 * new type, aligned to it; otherwise it gets zeros. kPD_PLACE_UNDEFINED keeps the place (or is
 * CPU).
 * Ownership: may let go of the storage. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: writes.
 */
PD_API paddle_error paddle_tensor_allocate(paddle_tensor tensor, const int64_t *dims, uint64_t rank,
                                           paddle_dtype dtype, paddle_place place);

/**
 * Re-points `view` at all of `source`, with the same metadata and capacity.
 * Ownership: `view` shares the storage. Errors: kPD_NULLPTR.
 * Threads: reads `source`, re-points `view`.
 */
PD_API paddle_error paddle_tensor_share(paddle_tensor view, paddle_tensor source);

/**
 * Re-points `view` at `count` positions along one axis. Its capacity is its own size, so it never
 * grows into its neighbours.
 * Ownership: `view` shares the storage. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE.
 * Threads: reads `parent`, re-points `view`.
 */
PD_API paddle_error paddle_tensor_slice(paddle_tensor view, paddle_tensor parent, uint64_t axis,
                                        uint64_t first, uint64_t count);

/**
 * Re-points `out` at `source` if that is contiguous, and otherwise at a contiguous copy.
 * Ownership: `out` shares the storage or has its own. Errors: kPD_NULLPTR.
 * Threads: reads `source`, re-points `out`.
 */
PD_API paddle_error paddle_tensor_make_contiguous(paddle_tensor out, paddle_tensor source);

/**
 * Re-points `out` at a new, writable, contiguous copy on `place`, with the same layout and LoD.
 * kPD_PLACE_UNDEFINED is the source's place.
 * Ownership: `out` has its own storage. Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED with no usable GPU.
 * Threads: reads `source`, re-points `out`.
 */
PD_API paddle_error paddle_tensor_copy_to(paddle_tensor out, paddle_tensor source,
                                          paddle_place place);

/**
 * The same on the source's place, with values converted to `dtype`. To a float: the nearest, ties
 * to even. To an integer: a float is cut toward zero and clamped, and NaN is 0; an integer wraps.
 * To bool: whether it is not 0. Real to complex has no imaginary part.
 * Ownership: `out` has its own storage. Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED from complex to
 *   another kind. Threads: reads `source`, re-points `out`.
 */
PD_API paddle_error paddle_tensor_cast(paddle_tensor out, paddle_tensor source, paddle_dtype dtype);

/**
 * Writes the values of `source` into `out`, which has the same dims. Strides, places and types (as
 * in paddle_tensor_cast) may differ, and the two may overlap.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE; kPD_NOT_SUPPORTED if `out` is
 *   read-only or its strides may put two values in one place.
 * Threads: reads `source`, writes `out`.
 */
PD_API paddle_error paddle_tensor_copy(paddle_tensor out, paddle_tensor source);

/**
 * Copies all values in, from a row-major array of the tensor's type.
 * Ownership: `values` is not kept. Errors: those of paddle_tensor_copy. Threads: writes.
 */
PD_API paddle_error paddle_tensor_set_value(paddle_tensor tensor, const void *values);

/**
 * Copies all values out, to a row-major array of the tensor's type.
 * Ownership: `result` is not kept. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_get_value(paddle_tensor tensor, void *result);

#ifdef __cplusplus
}
#endif

#endif
