#include "math/ops/dense.h"

#include "math/ops/ops.h"
#include "math/status.h"

paddle_error pd_pack_weights(const pd_backend *be, pd_storage **packed, pd_strided weights,
                             size_t depth, size_t cols) {
  (void)be, (void)weights, (void)depth, (void)cols;
  *packed = NULL;
  return kPD_NO_ERROR;
}

paddle_error pd_dense(const pd_backend *be, const pd_dense_args *args) {
  if (pd_block_is_empty(args->out) || args->in.cols == 0) {
    PD_TRY(pd_affine(be, args->out, args->out, args->scale_out, 0));
    return pd_finish_layer(be, args->out, args->bias, args->activation);
  }
  return be->gemm(&(pd_gemm_args){args->out, pd_strided_of(args->in), args->weights, args->in.cols,
                                  1, args->scale_out, args->bias, args->activation});
}
