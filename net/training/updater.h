// The object behind a paddle_updater.
#ifndef PD_NET_TRAINING_UPDATER_H
#define PD_NET_TRAINING_UPDATER_H

#include "net/machine.h"
#include "net/training/schedule.h"
#include "net/training/track.h"

// The steps whose weights are averaged: those of the present window and of the one before.
typedef struct {
  uint64_t steps, old_steps;
  uint64_t first_pass, latest_pass;  // their steps, or 0 until one has ended
} pd_average_window;

// What a checkpoint holds, beside the weights and the machine's seeds.
typedef struct {
  paddle_updater_progress progress;
  pd_average_window window;
  bool overrides_rate;
  double rate;
  pd_track *tracks;  // by parameter
} pd_updater_state;

typedef struct {
  pd_lease lease;  // keeps the config alive
  pd_trainable *trainable;
  pd_trainer trainer;
  pd_schedule schedule;
  pd_updater_state state;
  bool average_applied;
} pd_updater;

static inline size_t pd_updater_count(const pd_updater *updater) {
  return updater->trainable->parameters->count;
}

// updater.c

paddle_error pd_updater_create(pd_updater **updater, const pd_machine *machine,
                               const paddle_updater_settings *settings);
void pd_updater_destroy(pd_updater *updater);

// *track starts as zeros. It has never had a step, and has `settings`, or its defaults for NULL.
paddle_error pd_updater_start_track(pd_track *track, pd_updater *updater, size_t parameter,
                                    const paddle_parameter_settings *settings);
void pd_updater_free_tracks(pd_track *tracks, size_t count);

double pd_updater_rate(const pd_updater *updater);
paddle_error pd_updater_override(pd_updater *updater, size_t parameter,
                                 const paddle_parameter_settings *settings);

paddle_error pd_updater_step(pd_updater *updater, uint64_t samples);
paddle_error pd_updater_catch_up(pd_updater *updater);
paddle_error pd_updater_finish_pass(pd_updater *updater);

// average.c

// Follows each step.
paddle_error pd_advance_window(pd_updater *updater);
paddle_error pd_updater_apply_average(pd_updater *updater);
// Gives the machine the weights that the tracks have set aside.
paddle_error pd_updater_restore_weights(pd_updater *updater);

// updater_config.c

// A `config` of NULL stands for the machine's.
paddle_error pd_updater_from_config(pd_updater **updater, const pd_machine *machine,
                                    const pd_bytes *config);

// checkpoint.c

paddle_error pd_save_checkpoint(pd_updater *updater, const char *path);
paddle_error pd_load_checkpoint(pd_updater *updater, const char *path);

#endif
