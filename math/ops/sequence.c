#include "math/ops/ops.h"
#include "math/status.h"

static paddle_error check_pooling(paddle_sequence_pooling pooling) {
  if ((unsigned)pooling <= kPD_SEQUENCE_SQRT_LENGTH) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "%d is no kind of pooling that sums rows", (int)pooling);
}

paddle_error pd_sequence_pool(const pd_backend *be, pd_block out, pd_block a, pd_ints starts,
                              paddle_sequence_pooling pooling, paddle_real scale_out) {
  PD_TRY(check_pooling(pooling));
  PD_TRY(pd_check_offsets(be, "starts", starts, a.rows));
  if (pd_block_is_empty(a)) return pd_affine(be, out, out, scale_out, 0);
  return be->sequence_pool(out, a, starts.data, pooling, scale_out);
}

paddle_error pd_sequence_pool_gradient(const pd_backend *be, pd_block grad, pd_block pooled,
                                       pd_ints starts, paddle_sequence_pooling pooling) {
  PD_TRY(check_pooling(pooling));
  PD_TRY(pd_check_offsets(be, "starts", starts, grad.rows));
  if (pd_block_is_empty(grad)) return kPD_NO_ERROR;
  return be->sequence_pool_gradient(grad, pooled, starts.data, pooling);
}

paddle_error pd_sequence_max(const pd_backend *be, pd_block out, int *winners, pd_block a,
                             pd_ints starts) {
  PD_TRY(pd_check_offsets(be, "starts", starts, a.rows));
  return pd_block_is_empty(out) ? kPD_NO_ERROR : be->sequence_max(out, winners, a, starts.data);
}

paddle_error pd_sequence_max_gradient(const pd_backend *be, pd_block grad, pd_block pooled,
                                      pd_ints winners) {
  PD_TRY(pd_check_indices(be, "winners", winners, -1, grad.rows));
  return winners.count == 0 ? kPD_NO_ERROR : be->sequence_max_gradient(grad, pooled, winners.data);
}
