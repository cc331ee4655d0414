// Checkpoints, whose format docs/updaters.md gives. A load reads into a new state, which replaces
// the updater's only once the whole file has passed.
#include <inttypes.h>
#include <stdlib.h>

#include "net/training/checkpoint_stream.h"
#include "net/training/updater.h"

typedef struct {
  pd_stream stream;
  pd_updater *updater;
  pd_updater_state state;
  pd_seeds seeds;
} checkpoint;

static paddle_error pass_words(pd_stream *stream, uint64_t *const *words, size_t count) {
  for (size_t i = 0; i < count; i++) PD_TRY(pd_stream_word(stream, words[i]));
  return kPD_NO_ERROR;
}

static paddle_error pass_run(checkpoint *c) {
  const pd_trainer *trainer = &c->updater->trainer;
  pd_stream *stream = &c->stream;
  paddle_updater_progress *p = &c->state.progress;
  pd_average_window *w = &c->state.window;
  uint64_t *const words[] = {&p->pass,      &p->batches_in_pass, &p->samples_in_pass,
                             &p->batches,   &p->samples,         &w->steps,
                             &w->old_steps, &w->first_pass,      &w->latest_pass,
                             &c->seeds.key, &c->seeds.drawn};
  PD_TRY(pd_stream_same_text(stream, "the learning method", trainer->method->name));
  PD_TRY(pd_stream_same_text(stream, "averaging",
                             trainer->settings.average_window > 0 ? "on" : "off"));
  PD_TRY(pass_words(stream, words, sizeof words / sizeof *words));
  PD_TRY(pd_stream_flag(stream, &c->state.overrides_rate));
  PD_TRY(pd_stream_double(stream, &c->state.rate));
  PD_TRY(pd_check_setting("rate", c->state.rate, 0, HUGE_VAL));
  return pd_stream_same_word(stream, "the number of the model's parameters",
                             pd_updater_count(c->updater));
}

static const char *kind_of(const pd_track *track) {
  if (track->config->is_static) return "static";
  return track->lazy ? "lazy table" : track->visited ? "table" : "dense";
}

// All that decides how much follows.
static paddle_error pass_description(checkpoint *c, size_t index) {
  const pd_track *own = &c->updater->state.tracks[index];
  paddle_parameter_info info = pd_describe_parameter(&c->updater->lease.model->graph, index);
  PD_TRY(pd_stream_same_text(&c->stream, "its name", info.name));
  PD_TRY(pd_stream_same_word(&c->stream, "its height", info.height));
  PD_TRY(pd_stream_same_word(&c->stream, "its width", info.width));
  PD_TRY(pd_stream_same_text(&c->stream, "its kind", kind_of(own)));
  return pd_stream_same_text(&c->stream, "its mask", pd_has_mask(own->config) ? "on" : "off");
}

static paddle_error pass_settings(pd_stream *stream, paddle_parameter_settings *s) {
  double *const numbers[] = {&s->rate_factor, &s->momentum, &s->l1, &s->l2, &s->clipping};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    PD_TRY(pd_stream_double(stream, numbers[i]));
  }
  PD_TRY(pd_stream_word(stream, &s->decay_period));
  return pd_stream_flag(stream, &s->frozen);
}

// The settings of the updater that loads may need other planes than those that were saved. One that
// is not needed is passed over, and one that is missing stays zeros.
static paddle_error pass_plane(checkpoint *c, pd_track *track, pd_track_plane plane) {
  size_t count = track->planes[PD_PLANE_VALUE]->cols;
  bool stored = track->planes[plane] != NULL;
  PD_TRY(pd_stream_flag(&c->stream, &stored));
  if (!stored) return kPD_NO_ERROR;
  if (!track->planes[plane] && track->settings.frozen && plane <= PD_PLANE_FACTORS) {
    // It waits for the thaw.
    PD_TRY(pd_array_create(&track->planes[plane], c->updater->trainer.backend,
                           (pd_shape){PD_REAL, 1, count}));
  }
  return pd_stream_reals(&c->stream, track->planes[plane], count);
}

static paddle_error pass_history(checkpoint *c, pd_track *track) {
  uint64_t *const words[] = {&track->steps, &track->owed_decays, &track->settled};
  size_t rows = track->visited ? track->height : 0;
  PD_TRY(pass_words(&c->stream, words, sizeof words / sizeof *words));
  if (rows > 0) PD_TRY(pd_stream_bytes(&c->stream, track->visited, rows * sizeof *track->visited));
  uint64_t steps = c->state.progress.batches;
  bool sound = track->steps <= steps && track->owed_decays <= steps && track->settled <= steps;
  for (size_t i = 0; i < rows; i++) sound = sound && track->visited[i] <= steps;
  if (sound) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR, "has had more steps than the run's %" PRIu64, steps);
}

static paddle_error pass_parameter(checkpoint *c, size_t index) {
  pd_track *track = &c->state.tracks[index];
  bool overridden = track->overridden;
  paddle_parameter_settings settings = track->settings;
  PD_TRY(pass_description(c, index));
  PD_TRY(pd_stream_flag(&c->stream, &overridden));
  if (overridden) PD_TRY(pass_settings(&c->stream, &settings));
  if (!c->stream.sink) {
    PD_TRY(pd_updater_start_track(track, c->updater, index, overridden ? &settings : NULL));
    PD_TRY(pd_array_create(&track->set_aside, c->updater->trainer.backend,
                           (pd_shape){PD_REAL, 1, track->planes[PD_PLANE_VALUE]->cols}));
  }
  const pd_array *weights = track->set_aside ? track->set_aside : track->planes[PD_PLANE_VALUE];
  PD_TRY(pd_stream_reals(&c->stream, weights, weights->cols));
  if (track->config->is_static) return kPD_NO_ERROR;
  for (pd_track_plane i = PD_PLANE_FIRST; i < PD_PLANES; i++) PD_TRY(pass_plane(c, track, i));
  return pass_history(c, track);
}

static paddle_error pass_body(checkpoint *c) {
  PD_TRY(pass_run(c));
  c->stream.part = "data";
  for (size_t i = 0; i < pd_updater_count(c->updater); i++) {
    paddle_error error = pass_parameter(c, i);
    if (!error) continue;
    if (!c->stream.broke_off)
      pd_message_prefix("parameter %zu, \"%.200s\"", i, c->updater->state.tracks[i].config->name);
    return error;
  }
  return kPD_NO_ERROR;
}

static paddle_error pass_file(checkpoint *c) {
  PD_TRY(pd_stream_begin(&c->stream));
  return pd_stream_end(&c->stream, pass_body(c));
}

static paddle_error fill(pd_sink *sink, const void *context) {
  checkpoint *c = *(checkpoint *const *)context;
  c->stream.sink = sink;
  return pass_file(c);
}

paddle_error pd_save_checkpoint(pd_updater *updater, const char *path) {
  checkpoint *c = NULL;
  PD_TRY(PD_NEW_ARRAY(c, 1));
  c->updater = updater;
  c->state = updater->state;
  c->seeds = updater->trainable->seeds;
  paddle_error error = pd_stream_whole_file(path, false, fill, (const void *)&c);
  free(c);
  return pd_about_file(path, error);
}

// Leaves c->state with the tracks that are not wanted, the new or the old.
static paddle_error load(checkpoint *c) {
  pd_updater *updater = c->updater;
  PD_TRY(PD_NEW_ARRAY(c->state.tracks, pd_updater_count(updater)));
  PD_TRY(pass_file(c));
  PD_TRY(pd_trainable_clear_gradients(updater->trainable));
  pd_updater_state old = updater->state;
  updater->state = c->state;
  c->state = old;
  updater->trainable->seeds = c->seeds;
  updater->trainable->parameters->state = kPD_WEIGHTS_LOADED;
  return pd_updater_restore_weights(updater);
}

paddle_error pd_load_checkpoint(pd_updater *updater, const char *path) {
  checkpoint *c = NULL;
  PD_TRY(PD_NEW_ARRAY(c, 1));
  c->updater = updater;
  paddle_error error = pd_source_open_path(&c->stream.source, path);
  if (!error) {
    error = load(c);
    pd_source_close(&c->stream.source);
  }
  pd_updater_free_tracks(c->state.tracks, pd_updater_count(updater));
  free(c);
  return pd_about_file(path, error);
}
