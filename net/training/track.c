#include "net/training/track.h"

#include <stdlib.h>

#include "net/training/piece.h"

paddle_error pd_track_init(pd_track *track, const pd_trainer *trainer,
                           const Pd__ParameterConfig *config, pd_array *value,
                           pd_gradient *gradient) {
  bool is_table = gradient->row_width > 0;
  track->config = config;
  track->gradient = gradient;
  track->width = is_table ? gradient->row_width : 1;
  track->height = value->cols / track->width;
  track->lazy = is_table && (trainer->settings.lazy_tables || pd_asks_for_row_updates(config));
  gradient->lazy_users += track->lazy;
  track->planes[PD_PLANE_VALUE] = pd_array_retain(value);
  track->planes[PD_PLANE_GRADIENT] = pd_array_retain(gradient->array);
  if (pd_has_mask(config)) PD_TRY(pd_check_hooks(config));
  return is_table ? PD_NEW_ARRAY(track->visited, track->height) : kPD_NO_ERROR;
}

void pd_release_planes(pd_array *planes[PD_PLANES]) {
  for (size_t i = 0; i < PD_PLANES; i++) pd_array_assign(&planes[i], NULL);
}

void pd_track_free(pd_track *track) {
  if (track->lazy) track->gradient->lazy_users--;
  pd_release_planes(track->planes);
  pd_array_release(track->set_aside);
  free(track->visited);
}

// A frozen parameter keeps the state that it has, and gets none.
static bool needs_state(const pd_track *track, pd_track_plane plane, const pd_method *method,
                        const paddle_parameter_settings *s) {
  if (s->frozen && !track->planes[plane]) return false;
  if (plane == PD_PLANE_FIRST) return !method->has_velocity || s->momentum != 0;
  if (plane == PD_PLANE_FACTORS) return pd_is_adaptive(method) && pd_track_defers_decay(track, s);
  return (unsigned)(plane - PD_PLANE_FIRST) < method->states;
}

static bool needs_plane(const pd_track *track, pd_track_plane plane, const pd_trainer *trainer,
                        const paddle_parameter_settings *s) {
  if (track->config->is_static) return false;
  if (plane == PD_PLANE_MASK) return pd_has_mask(track->config);
  if (plane >= PD_PLANE_SUM) return trainer->settings.average_window > 0;
  return needs_state(track, plane, trainer->method, s);
}

static paddle_error add_planes(pd_array *added[PD_PLANES], const pd_track *track,
                               const pd_trainer *trainer, const paddle_parameter_settings *s) {
  pd_shape shape = {PD_REAL, 1, track->planes[PD_PLANE_VALUE]->cols};
  for (pd_track_plane i = PD_PLANE_FIRST; i < PD_PLANES; i++) {
    if (track->planes[i] || !needs_plane(track, i, trainer, s)) continue;
    PD_TRY(pd_array_create(&added[i], trainer->backend, shape));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_track_prepare(pd_array *added[PD_PLANES], const pd_track *track,
                              pd_trainer *trainer, const paddle_parameter_settings *settings) {
  PD_TRY(pd_check_parameter_settings(settings, track->config, trainer->method));
  if (track->config->is_static) return kPD_NO_ERROR;
  if (track->visited || pd_needs_scratch(trainer, settings)) {
    PD_TRY(pd_staging_rows_reserve(trainer, track));
  }
  paddle_error error = add_planes(added, track, trainer, settings);
  if (error) pd_release_planes(added);
  return error;
}

void pd_track_adopt(pd_track *track, pd_array *added[PD_PLANES], const pd_trainer *trainer,
                    const paddle_parameter_settings *settings) {
  for (pd_track_plane i = PD_PLANE_FIRST; i < PD_PLANES; i++) {
    if (added[i]) track->planes[i] = added[i];
    if (!needs_plane(track, i, trainer, settings)) pd_array_assign(&track->planes[i], NULL);
  }
  track->settings = *settings;
}
