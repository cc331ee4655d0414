#include "math/ops/ops.h"

paddle_error pd_channel_norm(const pd_backend *be, const pd_channel_norm_args *args) {
  return pd_block_is_empty(args->out) ? kPD_NO_ERROR : be->channel_norm(args);
}

paddle_error pd_response_norm(const pd_backend *be, const pd_response_norm_args *args) {
  return pd_block_is_empty(args->out) ? kPD_NO_ERROR : be->response_norm(args);
}

paddle_error pd_rearrange(const pd_backend *be, const pd_rearrange_args *args) {
  return pd_box_count(args) == 0 ? kPD_NO_ERROR : be->rearrange(args);
}
