#include "math/ops/dense.h"

#include "math/ops/ops.h"
#include "math/status.h"

paddle_error pd_pack_weights(const pd_backend *be, pd_storage **packed, pd_strided weights,
                             size_t depth, size_t cols) {
  if (!be->packing || depth == 0 || !be->packing->repays(weights, depth, cols)) return kPD_NO_ERROR;
  PD_TRY(pd_storage_create_once(packed, be, be->packing->count(depth, cols) * sizeof(paddle_real)));
  be->packing->pack((*packed)->data, weights, depth, cols);
  return kPD_NO_ERROR;
}

paddle_error pd_dense(const pd_backend *be, const pd_dense_args *args) {
  if (pd_block_is_empty(args->out) || args->in.cols == 0) {
    PD_TRY(pd_affine(be, args->out, args->out, args->scale_out, 0));
    return pd_finish_layer(be, args->out, args->bias, args->activation);
  }
  pd_gemm_args product = {args->out, pd_strided_of(args->in), args->weights, args->in.cols,
                          1,         args->scale_out,         args->bias,    args->activation};
  return args->packed ? be->packing->gemm(&product, args->packed->data) : be->gemm(&product);
}
