/* Between ov_tensor_t and paddle_tensor, with no copy. OpenVINO has no such header. */
#ifndef PADDLE_CAPI_OV_PADDLE_H
#define PADDLE_CAPI_OV_PADDLE_H

#include <paddle/capi.h>

#include "ov_tensor.h"

/**
 * A tensor over the values of `source`, in its present shape.
 * Ownership: the caller destroys it, before or after `source`. It shares the storage, or borrows
 *   what `source` borrows.
 * Errors: NULL for a type that paddle_tensor lacks: the packed ones, 8-bit floats and STRING.
 * Threads: reads.
 */
OPENVINO_C_API(paddle_tensor) paddle_tensor_from_ov(const ov_tensor_t *source);

/**
 * An ov tensor over the values of `tensor`. It can shrink and regrow, but not grow. LoD stays
 * behind.
 * Ownership: *result shares the storage until ov_tensor_free.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED for a tensor that is on the GPU, not contiguous, read-only
 *   or complex.
 * Threads: reads.
 */
OPENVINO_C_API(paddle_error) paddle_tensor_to_ov(paddle_tensor tensor, ov_tensor_t **result);

#endif
