// Updaters and their checkpoints.
#include "net/training/updater.h"

#include "capi/machine_handle.h"

static paddle_error unwrap(pd_updater **u, paddle_updater updater) {
  return pd_unwrap_object((void *)u, updater, PD_KIND_UPDATER, "updater");
}

static paddle_error wrap(paddle_updater *updater, pd_updater *made) {
  paddle_error error = pd_wrap_object(updater, PD_KIND_UPDATER, made);
  if (error) pd_updater_destroy(made);
  return error;
}

static paddle_error run(paddle_updater updater, paddle_error (*action)(pd_updater *)) {
  pd_updater *u = NULL;
  PD_TRY(unwrap(&u, updater));
  return action(u);
}

paddle_error paddle_updater_settings_init(paddle_updater_settings *settings,
                                          paddle_learning_method method) {
  PD_ENSURE(pd_require_pointer(settings, "settings"));
  return PD_REPORT(pd_default_settings(settings, method));
}

paddle_error paddle_updater_create(paddle_updater *updater, paddle_gradient_machine machine,
                                   const paddle_updater_settings *settings) {
  pd_machine *m = NULL;
  pd_updater *made = NULL;
  PD_ENSURE(pd_require_pointer((void *)updater, "updater"));
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  PD_ENSURE(pd_require_pointer(settings, "settings"));
  PD_ENSURE(pd_updater_create(&made, m, settings));
  return PD_REPORT(wrap(updater, made));
}

paddle_error paddle_updater_create_from_config(paddle_updater *updater,
                                               paddle_gradient_machine machine, const void *config,
                                               uint64_t size) {
  pd_machine *m = NULL;
  pd_updater *made = NULL;
  pd_bytes bytes = {config, (size_t)size};
  PD_ENSURE(pd_require_pointer((void *)updater, "updater"));
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  if (size > 0) PD_ENSURE(pd_require_pointer(config, "config"));
  PD_ENSURE(pd_updater_from_config(&made, m, config ? &bytes : NULL));
  return PD_REPORT(wrap(updater, made));
}

paddle_error paddle_updater_destroy(paddle_updater updater) {
  pd_updater *u = NULL;
  if (!updater) return kPD_NO_ERROR;
  PD_ENSURE(unwrap(&u, updater));
  pd_updater_destroy(u);
  return PD_REPORT(pd_handle_destroy(updater, PD_KIND_UPDATER, "updater"));
}

paddle_error paddle_updater_step(paddle_updater updater, uint64_t samples) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  return PD_REPORT(pd_updater_step(u, samples));
}

paddle_error paddle_updater_finish_pass(paddle_updater updater) {
  return PD_REPORT(run(updater, pd_updater_finish_pass));
}

paddle_error paddle_updater_catch_up(paddle_updater updater) {
  return PD_REPORT(run(updater, pd_updater_catch_up));
}

paddle_error paddle_updater_apply_average(paddle_updater updater) {
  return PD_REPORT(run(updater, pd_updater_apply_average));
}

paddle_error paddle_updater_restore_weights(paddle_updater updater) {
  return PD_REPORT(run(updater, pd_updater_restore_weights));
}

paddle_error paddle_updater_get_rate(paddle_updater updater, double *rate) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  PD_ENSURE(pd_require_pointer(rate, "rate"));
  *rate = pd_updater_rate(u);
  return kPD_NO_ERROR;
}

paddle_error paddle_updater_set_rate(paddle_updater updater, double rate) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  PD_ENSURE(pd_check_setting("rate", rate, 0, HUGE_VAL));
  u->state.overrides_rate = true;
  u->state.rate = rate;
  return kPD_NO_ERROR;
}

paddle_error paddle_updater_get_progress(paddle_updater updater,
                                         paddle_updater_progress *progress) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  PD_ENSURE(pd_require_pointer(progress, "progress"));
  *progress = u->state.progress;
  return kPD_NO_ERROR;
}

paddle_error paddle_updater_get_parameter_settings(paddle_updater updater, uint64_t index,
                                                   paddle_parameter_settings *settings) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  PD_ENSURE(pd_require_pointer(settings, "settings"));
  PD_ENSURE(pd_check_position("parameter", index, pd_updater_count(u)));
  *settings = u->state.tracks[index].settings;
  return kPD_NO_ERROR;
}

paddle_error paddle_updater_set_parameter_settings(paddle_updater updater, uint64_t index,
                                                   const paddle_parameter_settings *settings) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  PD_ENSURE(pd_require_pointer(settings, "settings"));
  PD_ENSURE(pd_check_position("parameter", index, pd_updater_count(u)));
  return PD_REPORT(pd_updater_override(u, (size_t)index, settings));
}

paddle_error paddle_updater_save_checkpoint(paddle_updater updater, const char *path) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  PD_ENSURE(pd_require_pointer(path, "path"));
  return PD_REPORT(pd_save_checkpoint(u, path));
}

paddle_error paddle_updater_load_checkpoint(paddle_updater updater, const char *path) {
  pd_updater *u = NULL;
  PD_ENSURE(unwrap(&u, updater));
  PD_ENSURE(pd_require_pointer(path, "path"));
  return PD_REPORT(pd_load_checkpoint(u, path));
}
