// Turns a copy between two strided tensors into calls of their back end.
#ifndef PD_MATH_TENSOR_CAST_H
#define PD_MATH_TENSOR_CAST_H

#include "math/tensor/view.h"

// Both have the same dims, some values and one back end, and they do not overlap. A complex
// source needs a complex `out`.
paddle_error pd_view_cast(const pd_tensor_view *out, const pd_tensor_view *source);

#endif
