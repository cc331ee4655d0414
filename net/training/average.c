// Model averaging: the windows over which the tracks sum their weights, and the swap of the
// weights.
#include "math/transfer.h"
#include "net/training/updater.h"

// Both are the original's.
enum { LEAST_WINDOW = 10000, CARRY_PERIOD = 16384 };

// 0 stands for no limit.
static double at_most(double value, uint64_t limit) {
  return limit > 0 ? fmin(value, (double)limit) : value;
}

static bool window_is_full(const pd_updater *updater) {
  const paddle_updater_settings *settings = &updater->trainer.settings;
  const pd_average_window *window = &updater->state.window;
  uint64_t limit = settings->max_average_window;
  double least = at_most(at_most(LEAST_WINDOW, limit), window->first_pass);
  double share = floor((double)updater->state.progress.batches * settings->average_window);
  return (double)window->steps >= fmax(least, at_most(share, limit ? limit : window->latest_pass));
}

// to = kept * to + from, and from = 0.
static paddle_error move_sums(pd_updater *updater, pd_track_plane to, paddle_real kept,
                              pd_track_plane from) {
  const pd_backend *backend = updater->trainer.backend;
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    pd_array *const *planes = updater->state.tracks[i].planes;
    if (!planes[from]) continue;
    pd_block out = pd_array_block(planes[to]), moved = pd_array_block(planes[from]);
    PD_TRY(pd_add(backend, out, out, kept, pd_strided_of(moved), 1));
    PD_TRY(pd_fill(backend, moved, 0));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_advance_window(pd_updater *updater) {
  pd_average_window *window = &updater->state.window;
  if (updater->trainer.settings.average_window == 0) return kPD_NO_ERROR;
  window->steps++;
  if (updater->state.progress.batches % CARRY_PERIOD == 0) {
    PD_TRY(move_sums(updater, PD_PLANE_CARRIED_SUM, 1, PD_PLANE_SUM));
  }
  if (!window_is_full(updater)) return kPD_NO_ERROR;
  PD_TRY(pd_updater_catch_up(updater));
  PD_TRY(move_sums(updater, PD_PLANE_OLD_SUM, 0, PD_PLANE_SUM));
  PD_TRY(move_sums(updater, PD_PLANE_OLD_SUM, 1, PD_PLANE_CARRIED_SUM));
  window->old_steps = window->steps;
  window->steps = 0;
  return kPD_NO_ERROR;
}

static void drop_set_aside(pd_updater *updater) {
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    pd_array_assign(&updater->state.tracks[i].set_aside, NULL);
  }
}

static paddle_error make_room_aside(pd_updater *updater) {
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    pd_track *track = &updater->state.tracks[i];
    if (track->settings.frozen) continue;
    pd_shape shape = {PD_REAL, 1, track->planes[PD_PLANE_VALUE]->cols};
    PD_TRY(pd_array_create(&track->set_aside, updater->trainer.backend, shape));
  }
  return kPD_NO_ERROR;
}

static paddle_error average(const pd_backend *backend, const pd_track *track, uint64_t steps) {
  pd_block value = pd_array_block(track->planes[PD_PLANE_VALUE]);
  PD_TRY(pd_array_copy(track->set_aside, track->planes[PD_PLANE_VALUE]));
  for (pd_track_plane i = PD_PLANE_SUM; i <= PD_PLANE_OLD_SUM; i++) {
    PD_TRY(pd_add(backend, value, value, i == PD_PLANE_SUM ? 0 : 1,
                  pd_strided_of(pd_array_block(track->planes[i])), 1 / (paddle_real)steps));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_updater_apply_average(pd_updater *updater) {
  uint64_t steps = updater->state.window.steps + updater->state.window.old_steps;
  if (updater->average_applied) return kPD_NO_ERROR;
  if (updater->trainer.settings.average_window == 0 || steps == 0) {
    return pd_updater_catch_up(updater);
  }
  paddle_error error = make_room_aside(updater);
  if (!error) error = pd_updater_catch_up(updater);
  if (error) {
    drop_set_aside(updater);
    return error;
  }
  updater->average_applied = true;
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    const pd_track *track = &updater->state.tracks[i];
    if (track->set_aside) PD_TRY(average(updater->trainer.backend, track, steps));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_updater_restore_weights(pd_updater *updater) {
  for (size_t i = 0; i < pd_updater_count(updater); i++) {
    const pd_track *track = &updater->state.tracks[i];
    if (track->set_aside) PD_TRY(pd_array_copy(track->planes[PD_PLANE_VALUE], track->set_aside));
  }
  drop_set_aside(updater);
  updater->average_applied = false;
  return kPD_NO_ERROR;
}
