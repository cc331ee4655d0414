#ifndef PD_CAPI_OV_SHAPE_H
#define PD_CAPI_OV_SHAPE_H

#include <openvino/c/ov_shape.h>

#include "capi/ov/status.h"

// A shape for ov_shape_free, with a copy of `dims`, or zeros if that is NULL. The rank may be 0.
ov_status_e pd_ov_shape_make(ov_shape_t *shape, int64_t rank, const int64_t *dims);

// Sets the message for dimension `index`, whose `value` is below `least`.
PD_COLD void pd_ov_explain_dimension(int64_t index, int64_t value, int64_t least);

static inline ov_status_e pd_ov_check_dims(const int64_t *dims, int64_t rank, int64_t least) {
  for (int64_t i = 0; i < rank; i++) {
    if (dims[i] >= least) continue;
    pd_ov_explain_dimension(i, dims[i], least);
    return INVALID_C_PARAM;
  }
  return OK;
}

ov_status_e pd_ov_check_rank(int64_t rank, int64_t least);

#endif
