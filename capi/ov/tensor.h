#ifndef PD_CAPI_OV_TENSOR_H
#define PD_CAPI_OV_TENSOR_H

#include <openvino/c/ov_tensor.h>

#include "capi/ov/types.h"

struct ov_tensor {
  ov_element_type_e type;
  bool can_grow;  // it made its own buffer
  // Keeps `data` alive, and is NULL over a caller's pointer. It has the elements' type, or holds
  // bytes if paddle_tensor lacks that. Its own dims mean nothing here.
  paddle_tensor storage;
  void *data;
  size_t count, capacity;  // in elements
  size_t rank;
  int64_t dims[PADDLE_TENSOR_MAX_RANK];
};

// A tensor over `data` that holds no storage yet.
ov_status_e pd_ov_tensor_make(ov_tensor_t **tensor, ov_element_type_e type, ov_shape_t shape,
                              void *data);

#endif
