// Places, and the back ends that they stand for.
#ifndef PD_MATH_TENSOR_PLACE_H
#define PD_MATH_TENSOR_PLACE_H

#include "math/tensor/view.h"

static inline paddle_place pd_view_place(const pd_tensor_view *view) {
  if (!view->storage) return kPD_PLACE_UNDEFINED;
  return view->storage->backend->device ? kPD_PLACE_GPU : kPD_PLACE_CPU;
}

// The CUDA device's number, or -1.
int pd_view_gpu_id(const pd_tensor_view *view);

// An undefined place is that of `view`, or the CPU if it has none.
paddle_error pd_place_backend(const pd_backend **backend, paddle_place place,
                              const pd_tensor_view *view);

// Finds where the caller's memory is, compares that with the options, and checks that kernels can
// use it. A host pointer loads nothing of CUDA.
paddle_error pd_blob_backend(const pd_backend **backend, const pd_tensor_view *blob,
                             pd_footprint footprint, const paddle_blob_options *options);

#endif
