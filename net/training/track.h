// What an updater keeps for one parameter.
#ifndef PD_NET_TRAINING_TRACK_H
#define PD_NET_TRAINING_TRACK_H

#include "net/training/gradient.h"
#include "net/training/method.h"

// Arrays with a value for each weight. Checkpoints store these numbers.
typedef enum {
  PD_PLANE_VALUE,
  PD_PLANE_GRADIENT,
  PD_PLANE_FIRST,  // this and the next two are the rule's states
  PD_PLANE_SECOND,
  PD_PLANE_THIRD,
  PD_PLANE_FACTORS,      // on the rate in a weight's latest step, for decay that comes later
  PD_PLANE_MASK,         // 0 where a weight stays 0, else 1
  PD_PLANE_SUM,          // of the weights after each step of the present window
  PD_PLANE_CARRIED_SUM,  // the earlier part of that, kept apart for precision
  PD_PLANE_OLD_SUM,      // of the window before
  PD_PLANES
} pd_track_plane;

// The memory in which an updater works on a piece of a parameter.
typedef struct {
  pd_array *planes;     // a row for each plane that is gathered, and some for scratch
  paddle_real *column;  // on the host, and as long as such a row
} pd_staging_rows;

// What all the tracks of an updater have in common.
typedef struct {
  const pd_backend *backend;
  const pd_method *method;
  paddle_updater_settings settings;
  pd_staging_rows staging;
} pd_trainer;

typedef struct {
  const Pd__ParameterConfig *config;
  pd_gradient *gradient;
  size_t height, width;  // of a table; any other parameter has rows of one value
  bool lazy;
  paddle_parameter_settings settings;
  bool overridden;
  pd_array *planes[PD_PLANES];  // NULL where the settings need none
  pd_array *set_aside;          // the trained weights, while the machine has others

  uint64_t steps;        // those for which it was not frozen
  uint64_t owed_decays;  // under a decay period
  // A row is up to date as of the later of these two, which count the updater's steps.
  uint64_t settled;
  uint64_t *visited;  // by row, or 0 if never; NULL unless it is a table

  paddle_real peak;  // of the gradient, between a step's check and the step
} pd_track;

static inline bool pd_track_decays(const paddle_parameter_settings *s) {
  return s->l1 > 0 || s->l2 > 0;
}

// Whether a weight's decay may come some steps late.
static inline bool pd_track_defers_decay(const pd_track *track,
                                         const paddle_parameter_settings *s) {
  return pd_track_decays(s) && (track->lazy || s->decay_period > 1);
}

// track.c

// *track starts as zeros, and is then given its settings. pd_track_free takes a half-made one.
paddle_error pd_track_init(pd_track *track, const pd_trainer *trainer,
                           const Pd__ParameterConfig *config, pd_array *value,
                           pd_gradient *gradient);
void pd_track_free(pd_track *track);

// Checks the settings, and gets the memory that they need: `added` has the new planes, if any.
paddle_error pd_track_prepare(pd_array *added[PD_PLANES], const pd_track *track,
                              pd_trainer *trainer, const paddle_parameter_settings *settings);
// Takes over those planes, and lets go of any that are no longer needed.
void pd_track_adopt(pd_track *track, pd_array *added[PD_PLANES], const pd_trainer *trainer,
                    const paddle_parameter_settings *settings);
void pd_release_planes(pd_array *planes[PD_PLANES]);

// mask.c

static inline bool pd_has_mask(const Pd__ParameterConfig *config) {
  return !config->is_static && (config->is_sparse || config->n_update_hooks > 0);
}

paddle_error pd_check_hooks(const Pd__ParameterConfig *config);
// Makes the mask from the present weights, and prunes them. Doing it again changes nothing.
paddle_error pd_track_prune(pd_track *track);

// track_step.c. `done` counts the updater's steps before this call, and `rate` is the schedule's.

// Changes nothing, and fails if the step would.
paddle_error pd_track_check(pd_track *track, const pd_trainer *trainer, double rate);
// Follows that check, and clears the gradient.
paddle_error pd_track_step(pd_track *track, const pd_trainer *trainer, double rate, uint64_t done);
paddle_error pd_track_catch_up(pd_track *track, const pd_trainer *trainer, double rate,
                               uint64_t done);

#endif
