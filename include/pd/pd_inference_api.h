/* All that follows Paddle Inference's C API. The way to paddle_tensor is in pd_paddle.h. */
#ifndef PADDLE_CAPI_PD_INFERENCE_API_H
#define PADDLE_CAPI_PD_INFERENCE_API_H

#include "pd_common.h"
#include "pd_config.h"
#include "pd_predictor.h"
#include "pd_tensor.h"
#include "pd_types.h"
#include "pd_utils.h"

#endif
