#include <paddle/math/sequence.h>

#include "capi/math/call.h"

// Both directions have a matrix of all rows and one with a row per sequence.
typedef struct {
  pd_block rows, pooled;
} pooling_sides;

static pooling_sides take_sides(pd_call *call, pd_param rows, pd_param pooled, bool forward) {
  pd_block all = pd_take_block(call, rows, forward ? PD_READ : PD_WRITE);
  pd_block each = pd_take_block(call, pooled, forward ? PD_WRITE : PD_READ);
  pd_require_shape(call, each.rows, all.cols);
  return (pooling_sides){all, each};
}

static pd_ints take_starts(pd_call *call, paddle_ivector starts, pooling_sides m) {
  return pd_take_ints(call, PD_IVECTOR(starts), PD_READ, m.pooled.rows + 1);
}

static pd_ints take_winners(pd_call *call, paddle_ivector winners, unsigned use, pooling_sides m) {
  return pd_take_ints(call, PD_IVECTOR(winners), use, m.pooled.rows * m.pooled.cols);
}

paddle_error paddle_matrix_sequence_pool(paddle_matrix out, paddle_matrix a, paddle_ivector starts,
                                         paddle_sequence_pooling pooling, paddle_real scaleOut) {
  pd_call call = {0};
  pooling_sides m = take_sides(&call, PD_REALS(a), PD_REALS(out), true);
  pd_ints bounds = take_starts(&call, starts, m);
  return PD_RUN(call, pd_sequence_pool(call.backend, m.pooled, m.rows, bounds, pooling, scaleOut));
}

paddle_error paddle_matrix_sequence_pool_gradient(paddle_matrix grad, paddle_matrix pooledGrad,
                                                  paddle_ivector starts,
                                                  paddle_sequence_pooling pooling) {
  pd_call call = {0};
  pooling_sides m = take_sides(&call, PD_REALS(grad), PD_REALS(pooledGrad), false);
  pd_ints bounds = take_starts(&call, starts, m);
  return PD_RUN(call, pd_sequence_pool_gradient(call.backend, m.rows, m.pooled, bounds, pooling));
}

paddle_error paddle_matrix_sequence_max(paddle_matrix out, paddle_ivector winners, paddle_matrix a,
                                        paddle_ivector starts) {
  pd_call call = {0};
  pooling_sides m = take_sides(&call, PD_REALS(a), PD_REALS(out), true);
  pd_ints bounds = take_starts(&call, starts, m);
  pd_ints won = take_winners(&call, winners, PD_WRITE | PD_MAY_BE_NULL, m);
  return PD_RUN(call, pd_sequence_max(call.backend, m.pooled, won.data, m.rows, bounds));
}

paddle_error paddle_matrix_sequence_max_gradient(paddle_matrix grad, paddle_matrix pooledGrad,
                                                 paddle_ivector winners) {
  pd_call call = {0};
  pooling_sides m = take_sides(&call, PD_REALS(grad), PD_REALS(pooledGrad), false);
  pd_ints won = take_winners(&call, winners, PD_READ, m);
  return PD_RUN(call, pd_sequence_max_gradient(call.backend, m.rows, m.pooled, won));
}
