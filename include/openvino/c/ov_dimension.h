/* A dimension that may be known only in part. */
#ifndef PADDLE_CAPI_OV_DIMENSION_H
#define PADDLE_CAPI_OV_DIMENSION_H

#include "ov_common.h"

/** Both bounds are included. {-1, -1} means unknown. */
typedef struct ov_dimension {
  int64_t min;
  int64_t max;
} ov_dimension_t;

/**
 * False if the bounds are equal and positive. As in OpenVINO, {0, 0} counts as dynamic.
 * Ownership: unchanged. Errors: none. Threads: any.
 */
OPENVINO_C_API(bool) ov_dimension_is_dynamic(const ov_dimension_t dim);

#endif
