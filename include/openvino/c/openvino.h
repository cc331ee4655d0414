/* The part of OpenVINO's C API that is offered: tensors, shapes and errors. */
#ifndef PADDLE_CAPI_OPENVINO_H
#define PADDLE_CAPI_OPENVINO_H

#include "ov_common.h"
#include "ov_dimension.h"
#include "ov_layout.h"
#include "ov_partial_shape.h"
#include "ov_rank.h"
#include "ov_shape.h"
#include "ov_tensor.h"

#endif
