#include "net/training/decay.h"

paddle_error pd_begin_factors(const pd_piece *piece) {
  const pd_trainer *trainer = piece->sweep->trainer;
  if (trainer->method->rule != PD_METHOD_ADADELTA) return kPD_NO_ERROR;
  return pd_affine(trainer->backend, piece->planes[PD_PLANE_FACTORS], piece->planes[PD_PLANE_THIRD],
                   1, 0);
}

paddle_error pd_finish_factors(const pd_piece *piece) {
  const pd_trainer *trainer = piece->sweep->trainer;
  const pd_backend *be = trainer->backend;
  pd_block factors = piece->planes[PD_PLANE_FACTORS], spread = piece->planes[PD_PLANE_SECOND];
  paddle_real epsilon = (paddle_real)trainer->settings.epsilon, shift = epsilon;
  if (trainer->method->rule == PD_METHOD_RMSPROP) {
    pd_block mean = piece->planes[PD_PLANE_THIRD], variance = piece->scratch[0];
    PD_TRY(pd_dot_mul(be, variance, mean, pd_strided_of(mean), 1, 0));
    PD_TRY(pd_add(be, variance, spread, 1, pd_strided_of(variance), -1));
    PD_TRY(pd_map1(be, PD_MAP_RELU, variance, variance, 0, 0));
    spread = variance;
  }
  if (trainer->method->rule != PD_METHOD_ADADELTA) {
    // 1, but as in the step 0 where the divisor is.
    PD_TRY(pd_map1(be, PD_MAP_GREATER, factors, spread, -epsilon, 0));
    shift = 0;
  }
  PD_TRY(pd_map2(be, PD_MAP_DIV_SHIFTED, factors, factors, pd_strided_of(spread), shift, epsilon));
  // A tiny divisor overflows where its root would not.
  PD_TRY(pd_clip(be, factors, factors, 0, (paddle_real)FLT_MAX));
  return pd_map1(be, PD_MAP_SQRT, factors, factors, 0, 0);
}

// value = max(value - limit, 0) - max(-value - limit, 0), with limit = strength * amounts.
static paddle_error shrink(const pd_backend *be, pd_block value, pd_block scratch,
                           pd_strided amounts, paddle_real strength) {
  PD_TRY(pd_add(be, scratch, value, 1, amounts, -strength));
  PD_TRY(pd_map1(be, PD_MAP_RELU, scratch, scratch, 0, 0));
  PD_TRY(pd_add(be, value, value, -1, amounts, -strength));
  PD_TRY(pd_map1(be, PD_MAP_RELU, value, value, 0, 0));
  return pd_add(be, value, scratch, 1, pd_strided_of(value), -1);
}

// value /= 1 + strength * amounts.
static paddle_error damp(const pd_backend *be, pd_block value, pd_block scratch, pd_strided amounts,
                         paddle_real strength) {
  PD_TRY(pd_fill(be, scratch, 1));
  PD_TRY(pd_add(be, scratch, scratch, 1, amounts, strength));
  return pd_map2(be, PD_MAP_DIV, value, value, pd_strided_of(scratch), 0, 0);
}

paddle_error pd_decay(const pd_piece *piece, pd_by_row times) {
  const pd_sweep *sweep = piece->sweep;
  const pd_backend *be = sweep->trainer->backend;
  pd_block value = piece->planes[PD_PLANE_VALUE];
  paddle_real l1 = (paddle_real)(sweep->rate * sweep->track->settings.l1);
  paddle_real l2 = (paddle_real)(sweep->rate * sweep->track->settings.l2);
  pd_strided amounts = times.column;
  if (pd_is_adaptive(sweep->trainer->method)) {
    PD_TRY(pd_by_row_mul(be, piece->scratch[1], piece->planes[PD_PLANE_FACTORS], times, 0));
    amounts = pd_strided_of(piece->scratch[1]);
  }
  if (!amounts.data) {
    if (l1 > 0) PD_TRY(pd_apply_l1(be, value, l1, times.all));
    return pd_apply_l2(be, value, l2, times.all);
  }
  if (l1 > 0) PD_TRY(shrink(be, value, piece->scratch[0], amounts, l1));
  return l2 > 0 ? damp(be, value, piece->scratch[0], amounts, l2) : kPD_NO_ERROR;
}
