// Products with a model's weights, which stay the same from call to call and so repay packing.
#ifndef PD_MATH_OPS_DENSE_H
#define PD_MATH_OPS_DENSE_H

#include "math/storage.h"

// out = activation(in * weights + scale_out * out + bias), with weights in.cols x out.cols.
typedef struct {
  pd_block out, in;
  pd_strided weights;        // one step is 1
  const pd_storage *packed;  // what pd_pack_weights made of them; may be NULL
  paddle_real scale_out;
  paddle_real *bias;  // one row, or NULL
  paddle_activation activation;
} pd_dense_args;

// *packed is NULL, or what an earlier call made of weights of this shape. It stays NULL where the
// back end gains nothing by it.
paddle_error pd_pack_weights(const pd_backend *be, pd_storage **packed, pd_strided weights,
                             size_t depth, size_t cols);

paddle_error pd_dense(const pd_backend *be, const pd_dense_args *args);

#endif
