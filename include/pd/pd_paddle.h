/* Between PD_Tensor and paddle_tensor, with no copy. Paddle Inference has no such header. */
#ifndef PADDLE_CAPI_PD_PADDLE_H
#define PADDLE_CAPI_PD_PADDLE_H

#include <paddle/capi.h>

#include "pd_tensor.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A tensor over the values of `source`, with its present shape and LoD.
 * Ownership: the caller destroys it, before or after `source`. It shares the storage.
 * Errors: NULL if `source` has no values for its shape, or a LoD that does not fit it.
 * Threads: reads.
 */
PADDLE_CAPI_EXPORT paddle_tensor paddle_tensor_from_pd(__pd_keep PD_Tensor *source);

/**
 * Gives `target` the values, type, shape and LoD of `tensor`, on either place. This is also the way
 * to feed a predictor with no copy.
 * Ownership: `target` lets go of its buffer and shares the storage, so later writes reach both.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE for a dimension past INT32_MAX; kPD_NOT_SUPPORTED for a
 *   tensor that is not contiguous, and if `target` is a predictor's output.
 * Threads: reads `tensor`, writes `target`.
 */
PADDLE_CAPI_EXPORT paddle_error paddle_tensor_to_pd(paddle_tensor tensor,
                                                    __pd_keep PD_Tensor *target);

#ifdef __cplusplus
}
#endif

#endif
