// From an OptimizerConfig to checked settings.
#include <math.h>

#include "capi/optimizer/messages.pb-c.h"
#include "capi/optimizer/optimizer.h"

enum { LINEAR_POLICY = 1 };

static paddle_error require(bool holds, const char *name, double value, const char *range) {
  if (holds) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_OUT_OF_RANGE, "%s is %g, and must be %s", name, value, range);
}

static paddle_error require_finite(const char *name, double value) {
  return require(isfinite((float)value), name, value, "finite");
}

paddle_error pd_opt_check_rate(const pd_opt_rate *rate) {
  FACE_TRY(require_finite("learning_rate", rate->start));
  FACE_TRY(require_finite("lr_decay_a", rate->fall));
  return require_finite("lr_decay_b", rate->floor);
}

static paddle_error check(const pd_opt_settings *s) {
  FACE_TRY(require_finite("momentum", s->momentum));
  FACE_TRY(require_finite("decay", s->decay));
  FACE_TRY(require_finite("epsilon", s->epsilon));
  FACE_TRY(require(s->epsilon >= 0, "epsilon", s->epsilon, "at least 0"));
  FACE_TRY(require(s->rho >= 0 && s->rho <= 1, "rho", s->rho, "from 0 to 1"));
  FACE_TRY(require(s->beta1 >= 0 && s->beta1 < 1, "beta_1", s->beta1, "at least 0 and below 1"));
  FACE_TRY(require(s->beta2 >= 0 && s->beta2 < 1, "beta_2", s->beta2, "at least 0 and below 1"));
  return pd_opt_check_rate(&s->rate);
}

// An absent message has all its defaults.
#define OR_DEFAULTS(message, TYPE, Type) ((message) ? *(message) : (Pd__##Type)PD__##TYPE##__INIT)

static pd_opt_settings method_of(const Pd__OptimizerConfig *config) {
  if (config->optimizer == PD_OPT_ADADELTA) {
    Pd__AdadeltaConfig c = OR_DEFAULTS(config->adadelta, ADADELTA_CONFIG, AdadeltaConfig);
    return (pd_opt_settings){PD_OPT_ADADELTA, .decay = c.decay, .epsilon = c.epsilon, .rho = c.rho};
  }
  if (config->optimizer == PD_OPT_ADAGRAD) {
    Pd__AdagradConfig c = OR_DEFAULTS(config->adagrad, ADAGRAD_CONFIG, AdagradConfig);
    return (pd_opt_settings){PD_OPT_ADAGRAD, .decay = c.decay, .epsilon = c.epsilon};
  }
  if (config->optimizer == PD_OPT_ADAM) {
    Pd__AdamConfig c = OR_DEFAULTS(config->adam, ADAM_CONFIG, AdamConfig);
    return (pd_opt_settings){PD_OPT_ADAM, .decay = c.decay, .epsilon = c.epsilon, .beta1 = c.beta_1,
                             .beta2 = c.beta_2};
  }
  Pd__SgdConfig c = OR_DEFAULTS(config->sgd, SGD_CONFIG, SgdConfig);
  return (pd_opt_settings){PD_OPT_SGD, c.nesterov, .momentum = c.momentum, .decay = c.decay};
}

static pd_opt_rate rate_of(const Pd__OptimizerConfig *config) {
  bool linear = config->lr_policy == LINEAR_POLICY;
  const Pd__RateConfig *given = linear ? config->linear_lr : config->const_lr;
  Pd__RateConfig c = OR_DEFAULTS(given, RATE_CONFIG, RateConfig);
  return (pd_opt_rate){linear, c.learning_rate, c.lr_decay_a, c.lr_decay_b};
}

paddle_error pd_opt_read_config(pd_opt_settings *settings, const unsigned char *bytes,
                                size_t size) {
  ProtobufCMessage *message = NULL;
  FACE_TRY(pd_opt_unpack(&message, &pd__optimizer_config__descriptor, "the config", bytes, size,
                         PD_OPT_MAX_MESSAGE_BYTES));
  Pd__OptimizerConfig *config = (Pd__OptimizerConfig *)message;
  *settings = method_of(config);
  settings->rate = rate_of(config);
  pd__optimizer_config__free_unpacked(config, NULL);
  return check(settings);
}
