// The learning methods, and the settings that an updater and its parameters may have.
#ifndef PD_NET_TRAINING_METHOD_H
#define PD_NET_TRAINING_METHOD_H

#include <paddle/updater.h>

#include "math/ops/ops.h"
#include "net/formats/config.h"

enum { PD_LEARNING_METHODS = kPD_METHOD_ADAMAX + 1 };

typedef struct {
  const char *name;  // in an OptimizationConfig
  pd_learning_method rule;
  unsigned states;    // the arrays that the rule keeps, the first included
  bool has_velocity;  // as its first state: it ends in an SGD step
  bool fades;         // without a gradient, each step multiplies the other states by rho
  bool starts_whole;  // the first square of a gradient is not smoothed
} pd_method;

extern const pd_method pd_methods[PD_LEARNING_METHODS];

// Whether each weight has a factor of its own on the rate.
static inline bool pd_is_adaptive(const pd_method *method) {
  return method->has_velocity && method->states > 1;
}

// `value` is finite, at least `low` and at most `high`. Either bound may be infinite.
paddle_error pd_check_setting(const char *name, double value, double low, double high);

paddle_error pd_default_settings(paddle_updater_settings *settings, paddle_learning_method method);
// All but the schedule.
paddle_error pd_check_settings(const paddle_updater_settings *settings);

paddle_parameter_settings pd_default_parameter_settings(const Pd__ParameterConfig *config,
                                                        const paddle_updater_settings *settings);
paddle_error pd_check_parameter_settings(const paddle_parameter_settings *settings,
                                         const Pd__ParameterConfig *config,
                                         const pd_method *method);

#endif
