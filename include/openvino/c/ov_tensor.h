/*
 * Row-major tensors in host memory. The ov rules are in ov_common.h.
 *
 * A shape of rank 0 or less is a scalar's. A call that takes a shape gives GENERAL_ERROR for a
 * negative dimension, a rank above 64, a size that overflows, or a lack of memory.
 */
#ifndef PADDLE_CAPI_OV_TENSOR_H
#define PADDLE_CAPI_OV_TENSOR_H

#include "ov_common.h"
#include "ov_partial_shape.h"
#include "ov_shape.h"

typedef struct ov_tensor ov_tensor_t;

/**
 * A tensor of zeros, or of empty strings.
 * Ownership: the caller calls ov_tensor_free.
 * Errors: INVALID_C_PARAM for an unknown type; GENERAL_ERROR for DYNAMIC or a bad shape.
 * Threads: any.
 */
OPENVINO_C_API(ov_status_e)
ov_tensor_create(const ov_element_type_e type, const ov_shape_t shape, ov_tensor_t **tensor);

/**
 * A tensor over the caller's memory, which may have any alignment.
 * Ownership: borrows `host_ptr`, which must outlive the tensor and all that are made from it.
 * Errors: those of ov_tensor_create; INVALID_C_PARAM also for STRING. Threads: any.
 */
OPENVINO_C_API(ov_status_e)
ov_tensor_create_from_host_ptr(const ov_element_type_e type, const ov_shape_t shape, void *host_ptr,
                               ov_tensor_t **tensor);

/**
 * A STRING tensor. Elements past `array_size` are empty.
 * Ownership: the strings are copied. The caller calls ov_tensor_free.
 * Errors: INVALID_C_PARAM for a NULL string or more strings than elements; GENERAL_ERROR for a bad
 *   shape.
 * Threads: any.
 */
OPENVINO_C_API(ov_status_e)
ov_tensor_create_from_string_array(const char **string_array, const size_t array_size,
                                   const ov_shape_t shape, ov_tensor_t **tensor);

/**
 * Replaces all strings of a STRING tensor.
 * Ownership: the strings are copied, and may be the tensor's own.
 * Errors: INVALID_C_PARAM for another type, a NULL string, or a count other than the tensor's;
 *   GENERAL_ERROR without memory.
 * Threads: writes.
 */
OPENVINO_C_API(ov_status_e)
ov_tensor_set_string_data(ov_tensor_t *tensor, const char **string_array, const size_t array_size);

/**
 * One string of a STRING tensor, by row-major index. OpenVINO has no such call.
 * Ownership: the tensor's, and valid until its strings are replaced, it grows or it is freed.
 * Errors: INVALID_C_PARAM for another type; OUT_OF_BOUNDS. Threads: reads.
 */
OPENVINO_C_API(ov_status_e)
ov_tensor_get_string(const ov_tensor_t *tensor, const size_t index, const char **string);

/**
 * Changes the shape. Up to the largest size so far, the pointer and the content stay. Past that, a
 * tensor that made its own buffer gets a new one of zeros, and any other tensor refuses.
 * Ownership: whatever shared the old buffer keeps it.
 * Errors: GENERAL_ERROR for a bad shape and for that refusal. Threads: writes.
 */
OPENVINO_C_API(ov_status_e) ov_tensor_set_shape(ov_tensor_t *tensor, const ov_shape_t shape);

/**
 * The shape; {0, NULL} for a scalar.
 * Ownership: the caller calls ov_shape_free. What `shape` held before is not freed.
 * Errors: INVALID_C_PARAM; GENERAL_ERROR without memory. Threads: reads.
 */
OPENVINO_C_API(ov_status_e) ov_tensor_get_shape(const ov_tensor_t *tensor, ov_shape_t *shape);

/**
 * The type of the elements.
 * Ownership: unchanged. Errors: INVALID_C_PARAM. Threads: reads.
 */
OPENVINO_C_API(ov_status_e)
ov_tensor_get_element_type(const ov_tensor_t *tensor, ov_element_type_e *type);

/**
 * The number of elements; 1 for a scalar.
 * Ownership: unchanged. Errors: INVALID_C_PARAM. Threads: reads.
 */
OPENVINO_C_API(ov_status_e) ov_tensor_get_size(const ov_tensor_t *tensor, size_t *elements_size);

/**
 * The bytes that the present shape takes.
 * Ownership: unchanged. Errors: INVALID_C_PARAM. Threads: reads.
 */
OPENVINO_C_API(ov_status_e) ov_tensor_get_byte_size(const ov_tensor_t *tensor, size_t *byte_size);

/**
 * The writable buffer, which is not NULL even if it has no elements.
 * Ownership: the tensor's, and valid until it grows or is freed. Errors: INVALID_C_PARAM.
 * Threads: reads.
 */
OPENVINO_C_API(ov_status_e) ov_tensor_data(const ov_tensor_t *tensor, void **data);

/**
 * Ends the tensor. NULL is accepted.
 * Ownership: a buffer that other tensors share lives on. Errors: none.
 * Threads: no other call may be using it.
 */
OPENVINO_C_API(void) ov_tensor_free(ov_tensor_t *tensor);

#endif
