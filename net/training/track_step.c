// One step on one parameter, and the catching up of rows that missed some.
#include "net/training/decay.h"

// Where a batch touches more of a table than one row in this many, gathering does not pay.
enum { SPARSE_SHARE = 4 };

static bool goes_by_rows(const pd_track *track, const pd_method *method) {
  const paddle_parameter_settings *s = &track->settings;
  if (!track->visited || pd_extent_of(track->gradient) == PD_EXTENT_WHOLE) return false;
  bool rests_without_gradient = method->has_velocity && s->momentum == 0 && !pd_track_decays(s);
  return track->lazy ||
         (rests_without_gradient && track->gradient->rows.count <= track->height / SPARSE_SHARE);
}

// Otherwise L2 is a term of the gradient.
static bool decays_apart(const pd_track *track, const pd_method *method) {
  const paddle_parameter_settings *s = &track->settings;
  return pd_track_defers_decay(track, s) || s->l1 > 0 || (s->l2 > 0 && !method->has_velocity);
}

static bool coasts(const pd_sweep *sweep) {
  return sweep->track->lazy && sweep->track->planes[PD_PLANE_FIRST] &&
         sweep->trainer->settings.method == kPD_METHOD_SPARSE_MOMENTUM;
}

static double missed_plus(pd_row_history row, double more) { return row.missed + more; }
static double power_of(pd_row_history row, double base) { return pow(base, row.missed); }
static double is_fresh(pd_row_history row, double one) { return row.fresh ? one : 0; }

static double sum_of_powers(pd_row_history row, double base) {
  return base == 1 ? row.missed : base * (1 - pow(base, row.missed)) / (1 - base);
}

static paddle_error add_plane(const pd_piece *piece, pd_track_plane out, pd_block a,
                              pd_row_formula *formula, double constant) {
  pd_by_row numbers;
  PD_TRY(pd_by_row_make(&numbers, piece, formula, constant));
  return pd_by_row_mul(piece->sweep->trainer->backend, piece->planes[out], a, numbers, 1);
}

static paddle_error fade(const pd_piece *piece, pd_track_plane first, pd_track_plane last,
                         double base) {
  pd_by_row numbers;
  PD_TRY(pd_by_row_make(&numbers, piece, power_of, base));
  for (pd_track_plane i = first; i <= last; i++) {
    pd_block state = piece->planes[i];
    if (state.data) PD_TRY(pd_by_row_mul(piece->sweep->trainer->backend, state, state, numbers, 0));
  }
  return kPD_NO_ERROR;
}

static paddle_error add_to_sum(const pd_piece *piece, pd_row_formula *formula, double constant) {
  if (!piece->planes[PD_PLANE_SUM].data) return kPD_NO_ERROR;
  return add_plane(piece, PD_PLANE_SUM, piece->planes[PD_PLANE_VALUE], formula, constant);
}

// What the missed steps, whose gradient was 0, do to the method's state.
static paddle_error age_state(const pd_piece *piece) {
  const pd_sweep *sweep = piece->sweep;
  if (sweep->trainer->method->fades) {
    return fade(piece, PD_PLANE_SECOND, PD_PLANE_THIRD, sweep->trainer->settings.rho);
  }
  if (!coasts(sweep)) return kPD_NO_ERROR;
  double momentum = sweep->track->settings.momentum;
  PD_TRY(add_plane(piece, PD_PLANE_VALUE, piece->planes[PD_PLANE_FIRST], sum_of_powers, momentum));
  return fade(piece, PD_PLANE_FIRST, PD_PLANE_FIRST, momentum);
}

static paddle_error decay_lazy_rows(const pd_piece *piece, double more) {
  pd_by_row times;
  PD_TRY(pd_by_row_make(&times, piece, missed_plus, more));
  return pd_decay(piece, times);
}

static paddle_error trim_gradient(const pd_piece *piece) {
  const pd_track *track = piece->sweep->track;
  const pd_backend *be = piece->sweep->trainer->backend;
  pd_block gradient = piece->planes[PD_PLANE_GRADIENT], mask = piece->planes[PD_PLANE_MASK];
  if (track->settings.clipping > 0 && (double)track->peak > track->settings.clipping) {
    paddle_real limit = (paddle_real)track->settings.clipping;
    PD_TRY(pd_clip(be, gradient, gradient, -limit, limit));
  }
  return mask.data ? pd_dot_mul(be, gradient, gradient, pd_strided_of(mask), 1, 0) : kPD_NO_ERROR;
}

// The rule's smoothing then leaves the whole of a row's first square, as it does in the first step.
static paddle_error seed_squares(const pd_piece *piece) {
  pd_block gradient = piece->planes[PD_PLANE_GRADIENT];
  PD_TRY(pd_dot_mul(piece->sweep->trainer->backend, piece->scratch[0], gradient,
                    pd_strided_of(gradient), 1, 0));
  return add_plane(piece, PD_PLANE_SECOND, piece->scratch[0], is_fresh, 1);
}

static paddle_error run_rule(const pd_sweep *sweep, pd_update_args *args) {
  const pd_trainer *trainer = sweep->trainer;
  const paddle_parameter_settings *own = &sweep->track->settings;
  paddle_update_rule_settings settings = {
      .rate = sweep->rate,
      .momentum = own->momentum,
      .decay = decays_apart(sweep->track, trainer->method) ? 0 : own->l2,
      .rho = trainer->settings.rho,
      .beta1 = trainer->settings.beta1,
      .beta2 = trainer->settings.beta2,
      .epsilon = trainer->settings.epsilon};
  return pd_update(trainer->backend, args, trainer->method->rule, &settings,
                   sweep->track->steps + 1);
}

static paddle_error update(const pd_piece *piece) {
  pd_update_args args = {.value = piece->planes[PD_PLANE_VALUE],
                         .grad = pd_strided_of(piece->planes[PD_PLANE_GRADIENT])};
  for (size_t i = 0; i < PD_UPDATE_STATES; i++) {
    pd_block state = piece->planes[PD_PLANE_FIRST + i];
    args.state[i] = pd_strided_of(state.data ? state : args.value);
  }
  // Without momentum the old velocity counts for nothing, so the gradient can hold the new one.
  if (!piece->planes[PD_PLANE_FIRST].data) args.state[0] = args.grad;
  return run_rule(piece->sweep, &args);
}

static paddle_error update_and_decay(const pd_piece *piece) {
  const pd_track *track = piece->sweep->track;
  const pd_method *method = piece->sweep->trainer->method;
  if (!decays_apart(track, method)) return update(piece);
  if (pd_is_adaptive(method)) PD_TRY(pd_begin_factors(piece));
  PD_TRY(update(piece));
  if (pd_is_adaptive(method)) PD_TRY(pd_finish_factors(piece));
  if (track->lazy) return decay_lazy_rows(piece, 1);
  return track->settings.decay_period == 1 ? pd_decay(piece, (pd_by_row){.all = 1}) : kPD_NO_ERROR;
}

static paddle_error step_piece(const pd_piece *piece) {
  const pd_track *track = piece->sweep->track;
  const pd_trainer *trainer = piece->sweep->trainer;
  pd_block sum = piece->planes[PD_PLANE_SUM];
  PD_TRY(trim_gradient(piece));
  if (piece->ragged) PD_TRY(age_state(piece));
  if (piece->ragged && !track->lazy) PD_TRY(add_to_sum(piece, missed_plus, 0));
  if (track->lazy && trainer->method->starts_whole && track->steps > 0) PD_TRY(seed_squares(piece));
  PD_TRY(update_and_decay(piece));
  if (track->lazy) return add_to_sum(piece, missed_plus, 1);
  if (!sum.data) return kPD_NO_ERROR;
  return pd_add(trainer->backend, sum, sum, 1, pd_strided_of(piece->planes[PD_PLANE_VALUE]), 1);
}

static paddle_error catch_up_piece(const pd_piece *piece) {
  const pd_track *track = piece->sweep->track;
  if (track->settings.frozen) return add_to_sum(piece, missed_plus, 0);
  if (piece->ragged) PD_TRY(age_state(piece));
  if (pd_track_defers_decay(track, &track->settings)) {
    PD_TRY(track->lazy ? decay_lazy_rows(piece, 0)
                       : pd_decay(piece, (pd_by_row){.all = (paddle_real)track->owed_decays}));
  }
  return add_to_sum(piece, missed_plus, 0);
}

static paddle_error measure_piece(const pd_piece *piece) {
  pd_track *track = piece->sweep->track;
  paddle_real peak = 0;
  PD_TRY(pd_total(piece->sweep->trainer->backend, &peak, PD_TOTAL_ABS_MAX,
                  piece->planes[PD_PLANE_GRADIENT]));
  if (pd_ranks_above(peak, track->peak)) track->peak = peak;
  return kPD_NO_ERROR;
}

static pd_sweep sweep_of(pd_track *track, const pd_trainer *trainer, double rate, uint64_t done) {
  return (pd_sweep){trainer, track, .rate = rate * track->settings.rate_factor, .done = done};
}

paddle_error pd_track_check(pd_track *track, const pd_trainer *trainer, double rate) {
  if (track->settings.frozen) return kPD_NO_ERROR;
  pd_sweep sweep = sweep_of(track, trainer, rate, 0);
  PD_TRY(run_rule(&sweep, &(pd_update_args){0}));
  double decay = sweep.rate * fmax(track->settings.l1, track->settings.l2);
  PD_TRY(pd_check_setting("rate * decay", decay, 0, (double)FLT_MAX));
  sweep.listed_rows = goes_by_rows(track, trainer->method);
  sweep.only_gradient = true;
  track->peak = 0;
  PD_TRY(pd_for_each_piece(&sweep, measure_piece));
  if (isfinite(track->peak)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "has a gradient that is not finite (%s)",
                 isnan(track->peak) ? "NaN" : "infinity");
}

static void mark_visited(const pd_sweep *sweep) {
  pd_track *track = sweep->track;
  const pd_int_list *rows = &track->gradient->rows;
  if (sweep->listed_rows) {
    for (size_t i = 0; i < rows->count; i++) track->visited[rows->items[i]] = sweep->done + 1;
    return;
  }
  for (size_t i = 0; track->lazy && i < track->height; i++) track->visited[i] = sweep->done + 1;
  track->settled = sweep->done + 1;
}

paddle_error pd_track_step(pd_track *track, const pd_trainer *trainer, double rate, uint64_t done) {
  if (track->settings.frozen) return pd_gradient_clear(track->gradient);
  pd_sweep sweep = sweep_of(track, trainer, rate, done);
  sweep.listed_rows = goes_by_rows(track, trainer->method);
  // The step may write all over it.
  if (!sweep.listed_rows) track->gradient->extent = PD_EXTENT_WHOLE;
  PD_TRY(pd_for_each_piece(&sweep, step_piece));
  mark_visited(&sweep);
  track->steps++;
  if (!track->lazy && pd_track_defers_decay(track, &track->settings)) track->owed_decays++;
  return pd_gradient_clear(track->gradient);
}

static bool is_behind(const pd_sweep *sweep) {
  const pd_track *track = sweep->track;
  if (track->owed_decays > 0) return true;
  if (track->settled == sweep->done) return false;
  if (track->planes[PD_PLANE_SUM]) return true;
  return !track->settings.frozen &&
         (sweep->trainer->method->fades || coasts(sweep) || pd_track_decays(&track->settings));
}

paddle_error pd_track_catch_up(pd_track *track, const pd_trainer *trainer, double rate,
                               uint64_t done) {
  pd_sweep sweep = sweep_of(track, trainer, rate, done);
  if (is_behind(&sweep)) PD_TRY(pd_for_each_piece(&sweep, catch_up_piece));
  track->settled = done;
  track->owed_decays = 0;
  return kPD_NO_ERROR;
}
