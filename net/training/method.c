#include "net/training/method.h"

const pd_method pd_methods[PD_LEARNING_METHODS] = {
    [kPD_METHOD_MOMENTUM] = {"momentum", PD_METHOD_SGD, 1, .has_velocity = true},
    [kPD_METHOD_TORCH_MOMENTUM] = {"torch_momentum", PD_METHOD_TORCH_MOMENTUM, 1,
                                   .has_velocity = true},
    [kPD_METHOD_SPARSE_MOMENTUM] = {"sparse_momentum", PD_METHOD_SGD, 1, .has_velocity = true},
    [kPD_METHOD_ADAGRAD] = {"adagrad", PD_METHOD_ADAGRAD, 2, .has_velocity = true},
    [kPD_METHOD_DECAYED_ADAGRAD] = {"decayed_adagrad", PD_METHOD_DECAYED_ADAGRAD, 2,
                                    .has_velocity = true, .fades = true, .starts_whole = true},
    [kPD_METHOD_RMSPROP] = {"rmsprop", PD_METHOD_RMSPROP, 3, .has_velocity = true, .fades = true,
                            .starts_whole = true},
    [kPD_METHOD_ADADELTA] = {"adadelta", PD_METHOD_ADADELTA, 3, .has_velocity = true,
                             .fades = true},
    [kPD_METHOD_ADAM] = {"adam", PD_METHOD_ADAM, 2, .has_velocity = false},
    [kPD_METHOD_ADAMAX] = {"adamax", PD_METHOD_ADAMAX, 2, .has_velocity = false}};

paddle_error pd_check_setting(const char *name, double value, double low, double high) {
  if (!isfinite(value))
    return PD_FAIL(kPD_OUT_OF_RANGE, "%s is %g, and must be finite", name, value);
  if (value >= low && value <= high) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "%s is %g, and must be at %s %g", name, value,
                 value < low ? "least" : "most", value < low ? low : high);
}

static paddle_error check_method(paddle_learning_method method) {
  return pd_check_setting("method", method, 0, PD_LEARNING_METHODS - 1);
}

static paddle_error check_strengths(double momentum, double l1, double l2, double clipping) {
  PD_TRY(pd_check_setting("momentum", momentum, 0, 1));
  PD_TRY(pd_check_setting("l1", l1, 0, (double)FLT_MAX));
  PD_TRY(pd_check_setting("l2", l2, 0, (double)FLT_MAX));
  return pd_check_setting("clipping", clipping, 0, HUGE_VAL);
}

paddle_error pd_default_settings(paddle_updater_settings *settings, paddle_learning_method method) {
  PD_TRY(check_method(method));
  *settings = (paddle_updater_settings){.method = method,
                                        .rate = method == kPD_METHOD_ADADELTA ? 1 : 1e-3,
                                        .rho = 0.95,
                                        .beta1 = 0.9,
                                        .beta2 = 0.999,
                                        .epsilon = method == kPD_METHOD_ADAM ? 1e-8 : 1e-6};
  return kPD_NO_ERROR;
}

paddle_error pd_check_settings(const paddle_updater_settings *s) {
  PD_TRY(PD_CHECK_RESERVED(s));
  PD_TRY(check_method(s->method));
  PD_TRY(pd_check_setting("rate", s->rate, 0, HUGE_VAL));
  PD_TRY(check_strengths(s->momentum, s->l1, s->l2, s->clipping));
  PD_TRY(pd_check_setting("average_window", s->average_window, 0, HUGE_VAL));
  // With no operands, the rule just checks what it reads.
  paddle_update_rule_settings rule = {
      .rho = s->rho, .beta1 = s->beta1, .beta2 = s->beta2, .epsilon = s->epsilon};
  return pd_update(NULL, &(pd_update_args){0}, pd_methods[s->method].rule, &rule, 1);
}

static double own_or(double own, double common) { return own == 0 ? common : own; }

paddle_parameter_settings pd_default_parameter_settings(const Pd__ParameterConfig *config,
                                                        const paddle_updater_settings *settings) {
  int32_t period = config->num_batches_regularization;
  double clipping = config->gradient_clipping_threshold;
  // Old configs often name a decay beside Adam, and were trained without it.
  bool ignores_l2 =
      !pd_methods[settings->method].has_velocity && config->decay_rate_l1 == 0 && period <= 1;
  return (paddle_parameter_settings){
      .rate_factor = config->learning_rate,
      .momentum = own_or(config->momentum, settings->momentum),
      .l1 = own_or(config->decay_rate_l1, settings->l1),
      .l2 = own_or(ignores_l2 ? 0 : config->decay_rate, settings->l2),
      .clipping = clipping > 0 ? clipping : settings->clipping,
      .decay_period = period > 1 ? (uint64_t)period : 1,
      .frozen = config->is_static};
}

paddle_error pd_check_parameter_settings(const paddle_parameter_settings *s,
                                         const Pd__ParameterConfig *config,
                                         const pd_method *method) {
  PD_TRY(PD_CHECK_RESERVED(s));
  if (config->is_static) {
    return s->frozen ? kPD_NO_ERROR : PD_FAIL(kPD_NOT_SUPPORTED, "is static, and stays frozen");
  }
  PD_TRY(pd_check_setting("rate_factor", s->rate_factor, 0, HUGE_VAL));
  PD_TRY(check_strengths(s->momentum, s->l1, s->l2, s->clipping));
  PD_TRY(pd_check_setting("decay_period", (double)s->decay_period, 1, HUGE_VAL));
  if (!method->has_velocity || s->l1 == 0 || s->momentum == 0) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "l1 is %g and momentum is %g, and one of them must be 0", s->l1,
                 s->momentum);
}
