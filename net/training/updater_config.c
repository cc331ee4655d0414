// An updater from an OptimizationConfig.
#include <string.h>

#include "net/formats/identify.h"
#include "net/formats/message.h"
#include "net/training/updater.h"

static paddle_error not_offered(const char *field, const char *name) {
  return PD_FAIL(kPD_NOT_SUPPORTED, "the %s \"%.200s\" is not offered", field, name);
}

static paddle_error start_settings(paddle_updater_settings *settings,
                                   const Pd__OptimizationConfig *config) {
  // On one machine the original treated these two alike.
  if (strcmp(config->algorithm, "sgd") != 0 && strcmp(config->algorithm, "async_sgd") != 0) {
    return not_offered("algorithm", config->algorithm);
  }
  for (unsigned i = 0; i < PD_LEARNING_METHODS; i++) {
    if (strcmp(config->learning_method, pd_methods[i].name) == 0) {
      return pd_default_settings(settings, (paddle_learning_method)i);
    }
  }
  return not_offered("learning_method", config->learning_method);
}

static paddle_error find_schedule(paddle_rate_schedule *schedule, const char *name) {
  for (unsigned i = 0; i < PD_RATE_SCHEDULES; i++) {
    *schedule = (paddle_rate_schedule)i;
    if (strcmp(name, pd_schedule_names[i]) == 0) return kPD_NO_ERROR;
  }
  return not_offered("learning_rate_schedule", name);
}

static paddle_error create(pd_updater **updater, const pd_machine *machine,
                           const Pd__OptimizationConfig *config) {
  paddle_updater_settings s;
  PD_TRY(start_settings(&s, config));
  PD_TRY(find_schedule(&s.schedule, config->learning_rate_schedule));
  s.rate = config->learning_rate;
  s.schedule_a = config->learning_rate_decay_a;
  s.schedule_b = config->learning_rate_decay_b;
  s.schedule_factors = config->learning_rate_args;
  s.clipping = fmax(config->gradient_clipping_threshold, 0);
  s.rho = config->ada_rou;
  s.beta1 = config->adam_beta1;
  s.beta2 = config->adam_beta2;
  s.epsilon = s.method == kPD_METHOD_ADAM ? config->adam_epsilon : config->ada_epsilon;
  s.average_window = fmax(config->average_window, 0);
  if (config->has_max_average_window) {
    s.max_average_window =
        config->max_average_window > 0 ? (uint64_t)config->max_average_window : 1;
  }
  return pd_updater_create(updater, machine, &s);
}

static paddle_error from_parsed(pd_updater **updater, const pd_machine *machine,
                                const pd_config *config, const char *name) {
  if (config->trainer) return create(updater, machine, config->trainer->opt_config);
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "%s is a ModelConfig, which has no OptimizationConfig: give one, or use "
                 "paddle_updater_create",
                 name);
}

static paddle_error from_model_config(pd_updater **updater, const pd_machine *machine,
                                      pd_bytes bytes) {
  pd_config config;
  PD_TRY(pd_config_parse(&config, bytes));
  paddle_error error = from_parsed(updater, machine, &config, "the config");
  pd_config_free(&config);
  return error;
}

static paddle_error from_settings(pd_updater **updater, const pd_machine *machine, pd_bytes bytes) {
  ProtobufCMessage *message = NULL;
  PD_TRY(pd_in_context(
      "the OptimizationConfig",
      pd_message_unpack(&message, &pd__optimization_config__descriptor, bytes, NULL)));
  paddle_error error = create(updater, machine, (Pd__OptimizationConfig *)message);
  protobuf_c_message_free_unpacked(message, NULL);
  return error;
}

// Only a config with a model has field 1. Field 3 is a number in an OptimizationConfig, and in a
// TrainerConfig is that message.
paddle_error pd_updater_from_config(pd_updater **updater, const pd_machine *machine,
                                    const pd_bytes *config) {
  if (!config) {
    return from_parsed(updater, machine, &pd_machine_graph(machine)->config,
                       "the machine's config");
  }
  pd_bytes rest = *config, settings = *config;
  for (pd_wire_field field; pd_wire_take(&field, &rest);) {
    if (field.type != PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED) continue;
    if (field.number == 1) return from_model_config(updater, machine, *config);
    if (field.number == 3) settings = field.payload;
  }
  if (rest.size > 0 || config->size == 0) {
    return pd_refuse_bytes(*config, "binary OptimizationConfig or TrainerConfig");
  }
  return from_settings(updater, machine, settings);
}
