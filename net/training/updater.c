#include "net/training/updater.h"

#include <inttypes.h>
#include <stdlib.h>

#include "net/training/piece.h"

paddle_error pd_updater_start_track(pd_track *track, pd_updater *updater, size_t parameter,
                                    const paddle_parameter_settings *settings) {
  const Pd__ParameterConfig *config =
      updater->lease.model->graph.config.model->parameters[parameter];
  pd_trainer *trainer = &updater->trainer;
  paddle_parameter_settings own =
      settings ? *settings : pd_default_parameter_settings(config, &trainer->settings);
  pd_array *added[PD_PLANES] = {0};
  PD_TRY(pd_track_init(track, trainer, config, updater->trainable->parameters->values[parameter],
                       &updater->trainable->gradients[parameter]));
  PD_TRY(pd_track_prepare(added, track, trainer, &own));
  pd_track_adopt(track, added, trainer, &own);
  track->overridden = settings != NULL;
  return kPD_NO_ERROR;
}

void pd_updater_free_tracks(pd_track *tracks, size_t count) {
  for (size_t i = 0; tracks && i < count; i++) pd_track_free(&tracks[i]);
  free(tracks);
}

static paddle_error prune(pd_updater *updater) {
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    PD_TRY(pd_track_prune(&updater->state.tracks[i]));
  }
  return kPD_NO_ERROR;
}

static paddle_error build(pd_updater *made, const pd_machine *machine,
                          const paddle_updater_settings *settings) {
  made->trainable = pd_trainable_retain(machine->run.trainable);
  PD_TRY(pd_lease_share(&made->lease, &machine->lease, NULL));
  PD_TRY(pd_check_settings(settings));
  PD_TRY(pd_schedule_init(&made->schedule, settings));
  made->trainer = (pd_trainer){.backend = made->lease.model->backend,
                               .method = &pd_methods[settings->method],
                               .settings = *settings};
  made->trainer.settings.schedule_factors = NULL;
  PD_TRY(PD_NEW_ARRAY(made->state.tracks, pd_updater_count(made)));
  for (size_t i = 0; i < pd_updater_count(made); i++) {
    pd_track *track = &made->state.tracks[i];
    paddle_error error = pd_updater_start_track(track, made, i, NULL);
    if (error) return pd_about_parameter(track->config, error);
  }
  return prune(made);
}

paddle_error pd_updater_create(pd_updater **updater, const pd_machine *machine,
                               const paddle_updater_settings *settings) {
  pd_updater *made = NULL;
  PD_TRY(PD_NEW_ARRAY(made, 1));
  paddle_error error = build(made, machine, settings);
  if (error) {
    pd_updater_destroy(made);
    return error;
  }
  *updater = made;
  return kPD_NO_ERROR;
}

void pd_updater_destroy(pd_updater *updater) {
  pd_updater_free_tracks(updater->state.tracks, pd_updater_count(updater));
  pd_staging_rows_free(&updater->trainer.staging);
  free(updater->schedule.stages.items);
  pd_trainable_release(updater->trainable);
  pd_lease_end(&updater->lease);
  free(updater);
}

static double rate_after(const pd_updater *updater, uint64_t samples) {
  const pd_updater_state *state = &updater->state;
  double rate = state->overrides_rate ? state->rate : updater->trainer.settings.rate;
  return pd_scheduled_rate(&updater->schedule, rate, samples, state->progress.pass);
}

double pd_updater_rate(const pd_updater *updater) {
  return rate_after(updater, updater->state.progress.samples);
}

static paddle_error catch_up(const pd_updater *updater, pd_track *track) {
  return pd_track_catch_up(track, &updater->trainer, pd_updater_rate(updater),
                           updater->state.progress.batches);
}

paddle_error pd_updater_override(pd_updater *updater, size_t parameter,
                                 const paddle_parameter_settings *settings) {
  pd_track *track = &updater->state.tracks[parameter];
  pd_array *added[PD_PLANES] = {0};
  paddle_error error = pd_track_prepare(added, track, &updater->trainer, settings);
  if (!error) error = catch_up(updater, track);
  if (error) {
    pd_release_planes(added);
    return pd_about_parameter(track->config, error);
  }
  pd_track_adopt(track, added, &updater->trainer, settings);
  track->overridden = true;
  return kPD_NO_ERROR;
}

static paddle_error check_step(pd_updater *updater, uint64_t samples, double *rate) {
  if (updater->average_applied) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "the machine has the averaged weights; call paddle_updater_restore_weights");
  }
  uint64_t before = updater->state.progress.samples;
  if (samples > INT64_MAX || before > INT64_MAX - samples) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%" PRIu64 " samples after %" PRIu64 " are too many to count",
                   samples, before);
  }
  *rate = rate_after(updater, before + samples);
  PD_TRY(pd_check_setting("the scheduled rate", *rate, 0, HUGE_VAL));
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    pd_track *track = &updater->state.tracks[i];
    PD_TRY(pd_about_parameter(track->config, pd_track_check(track, &updater->trainer, *rate)));
  }
  return kPD_NO_ERROR;
}

static paddle_error pay_due_decays(pd_updater *updater) {
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    pd_track *track = &updater->state.tracks[i];
    if (track->owed_decays > 0 &&
        updater->state.progress.batches_in_pass % track->settings.decay_period == 0) {
      PD_TRY(catch_up(updater, track));
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_updater_step(pd_updater *updater, uint64_t samples) {
  paddle_updater_progress *progress = &updater->state.progress;
  double rate = 0;
  PD_TRY(check_step(updater, samples, &rate));
  // The weights may have been loaded since the updater was made.
  if (progress->batches == 0) PD_TRY(prune(updater));
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    PD_TRY(pd_track_step(&updater->state.tracks[i], &updater->trainer, rate, progress->batches));
  }
  progress->batches++;
  progress->batches_in_pass++;
  progress->samples += samples;
  progress->samples_in_pass += samples;
  PD_TRY(pay_due_decays(updater));
  return pd_advance_window(updater);
}

paddle_error pd_updater_catch_up(pd_updater *updater) {
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    PD_TRY(catch_up(updater, &updater->state.tracks[i]));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_updater_finish_pass(pd_updater *updater) {
  paddle_updater_progress *progress = &updater->state.progress;
  pd_average_window *window = &updater->state.window;
  PD_TRY(pd_updater_catch_up(updater));
  if (progress->batches_in_pass > 0) window->latest_pass = progress->batches_in_pass;
  if (window->first_pass == 0) window->first_pass = progress->batches_in_pass;
  progress->pass++;
  progress->batches_in_pass = progress->samples_in_pass = 0;
  return kPD_NO_ERROR;
}
