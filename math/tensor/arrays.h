// The same values as an array and as a tensor. Neither direction copies or counts a reference.
#ifndef PD_MATH_TENSOR_ARRAYS_H
#define PD_MATH_TENSOR_ARRAYS_H

#include "math/array.h"
#include "math/tensor/tensor.h"

static inline paddle_dtype pd_element_dtype(pd_element element) {
  return element == PD_INT ? kPD_DTYPE_INT32 : kPD_DTYPE_REAL;
}

// Whether an array can be a tensor.
static inline paddle_error pd_array_require_values(const pd_array *array) {
  if (!pd_array_is_sparse(array) && array->data) return kPD_NO_ERROR;
  PD_TRY(pd_array_require_dense(array));
  return pd_array_require_data(array);
}

// Re-points `tensor` at an array that passed that check: a matrix at rank 2, a vector at rank 1.
// `lod_levels` of LoD are already in the tensor's words.
void pd_tensor_share_array(pd_tensor *tensor, const pd_array *array, size_t rank,
                           size_t lod_levels);

// A row for each position of the first dim.
paddle_error pd_view_as_matrix(pd_array *array, const pd_tensor_view *view);
// One row.
paddle_error pd_view_as_vector(pd_array *array, const pd_tensor_view *view, pd_element element);

// Whether an array over these values may resize within their storage, once the tensor is gone.
bool pd_view_fills_own_storage(const pd_tensor_view *view);

#endif
