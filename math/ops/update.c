// Turns a learning method and its settings into one of the back end's rules.
#include "math/ops/ops.h"
#include "math/status.h"

static paddle_error require(bool holds, const char *name, double value, const char *range) {
  if (holds) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "%s is %g, and must be %s", name, value, range);
}

static paddle_error take_finite(paddle_real *out, const char *name, double value) {
  *out = (paddle_real)value;
  return require(isfinite(*out), name, value, "finite");
}

static paddle_error take_epsilon(paddle_real *out, double value) {
  PD_TRY(take_finite(out, "epsilon", value));
  return require(value >= 0, "epsilon", value, "at least 0");
}

static pd_smoothing smoothing(double keep) {
  return (pd_smoothing){(paddle_real)keep, (paddle_real)(1 - keep)};
}

static paddle_error plan_adam(pd_update_args *args, pd_learning_method method,
                              const paddle_update_rule_settings *s, uint64_t step) {
  PD_TRY(require(s->beta1 >= 0 && s->beta1 < 1, "beta1", s->beta1, "at least 0 and below 1"));
  PD_TRY(require(s->beta2 >= 0 && s->beta2 < 1, "beta2", s->beta2, "at least 0 and below 1"));
  double rate = s->rate / (1 - pow(s->beta1, (double)step));
  args->rule = PD_UPDATE_ADAMAX;
  if (method == PD_METHOD_ADAM) {
    PD_TRY(take_epsilon(&args->scalars.epsilon, s->epsilon));
    rate *= sqrt(1 - pow(s->beta2, (double)step));
    args->rule = PD_UPDATE_ADAM;
  }
  args->scalars.mean = smoothing(s->beta1);
  args->scalars.square = smoothing(s->beta2);
  return take_finite(&args->scalars.rate, "rate", rate);
}

static paddle_error plan_adaptive(pd_update_args *args, pd_learning_method method,
                                  const paddle_update_rule_settings *s, uint64_t step) {
  pd_update_scalars *scalars = &args->scalars;
  PD_TRY(take_epsilon(&scalars->epsilon, s->epsilon));
  args->rule = method == PD_METHOD_RMSPROP    ? PD_UPDATE_RMSPROP
               : method == PD_METHOD_ADADELTA ? PD_UPDATE_ADADELTA
                                              : PD_UPDATE_ADAGRAD;
  if (method == PD_METHOD_ADAGRAD) {
    scalars->square = (pd_smoothing){1, 1};
    return kPD_NO_ERROR;
  }
  PD_TRY(require(s->rho >= 0 && s->rho <= 1, "rho", s->rho, "from 0 to 1"));
  scalars->mean = scalars->square = smoothing(s->rho);
  if (step == 1 && method != PD_METHOD_ADADELTA) scalars->square.take = 1;
  return kPD_NO_ERROR;
}

static paddle_error plan(pd_update_args *args, pd_learning_method method,
                         const paddle_update_rule_settings *s, uint64_t step) {
  if (step == 0) return PD_FAIL(kPD_OUT_OF_RANGE, "step is 0, and steps count from 1");
  if (method == PD_METHOD_ADAM || method == PD_METHOD_ADAMAX)
    return plan_adam(args, method, s, step);

  double damping = method == PD_METHOD_TORCH_MOMENTUM && step > 1 ? 1 - s->momentum : 1;
  PD_TRY(take_finite(&args->scalars.momentum, "momentum", s->momentum));
  PD_TRY(take_finite(&args->scalars.decay, "decay", s->decay));
  PD_TRY(take_finite(&args->scalars.rate, "rate", s->rate * damping));
  switch (method) {
    case PD_METHOD_SGD:
    case PD_METHOD_TORCH_MOMENTUM: args->rule = PD_UPDATE_SGD; return kPD_NO_ERROR;
    case PD_METHOD_SGD_RATES: args->rule = PD_UPDATE_SGD_RATES; return kPD_NO_ERROR;
    default: return plan_adaptive(args, method, s, step);
  }
}

// Without gaps the rows make one long run, so narrow matrices fill whole vectors too.
static void flatten_if_packed(pd_update_args *args) {
  size_t cols = args->value.cols;
  bool packed = args->value.stride == cols && args->grad.row_step == cols;
  for (size_t i = 0; i < PD_UPDATE_STATES; i++) packed = packed && args->state[i].row_step == cols;
  if (!packed) return;
  args->value.cols *= args->value.rows;
  args->value.rows = 1;
}

paddle_error pd_update(const pd_backend *be, pd_update_args *args, pd_learning_method method,
                       const paddle_update_rule_settings *settings, uint64_t step) {
  PD_TRY(plan(args, method, settings, step));
  if (pd_block_is_empty(args->value)) return kPD_NO_ERROR;
  flatten_if_packed(args);
  return be->update(args);
}

static paddle_error check_strength(paddle_real strength) {
  return require(isfinite(strength) && strength >= 0, "rate * decay", (double)strength,
                 "finite and at least 0");
}

paddle_error pd_apply_l1(const pd_backend *be, pd_block value, paddle_real rate,
                         paddle_real decay) {
  PD_TRY(check_strength(rate * decay));
  return pd_map1(be, PD_MAP_SHRINK, value, value, rate * decay, 0);
}

paddle_error pd_apply_l2(const pd_backend *be, pd_block value, paddle_real rate,
                         paddle_real decay) {
  PD_TRY(check_strength(rate * decay));
  return pd_affine(be, value, value, (paddle_real)(1 / (1 + (double)rate * (double)decay)), 0);
}
