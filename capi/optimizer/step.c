// The update rules. They differ from the trainer's: in the decay, and in where epsilon stands.
#include <math.h>
#include <string.h>

#include "capi/optimizer/optimizer.h"

typedef paddle_real real;

static paddle_error make_vector(paddle_vector *vector, size_t count) {
  *vector = paddle_vector_create(count, false);
  return *vector ? kPD_NO_ERROR : kPD_UNDEFINED_ERROR;
}

paddle_error pd_opt_equip(paddle_optimizer *o) {
  static const size_t counts[] = {
      [PD_OPT_SGD] = 1, [PD_OPT_ADADELTA] = 3, [PD_OPT_ADAGRAD] = 1, [PD_OPT_ADAM] = 2};
  const pd_opt_settings *s = &o->settings;
  o->accumulator_count = s->method == PD_OPT_SGD && s->momentum == 0 ? 0 : counts[s->method];
  for (size_t i = 0; i < o->accumulator_count; i++) {
    FACE_TRY(make_vector(&o->accumulators[i], o->count));
    // With an object of its own to re-point, a step allocates nothing and so cannot fail midway.
    FACE_TRY(make_vector(&o->views[i], 0));
  }
  FACE_TRY(make_vector(&o->weights, PD_OPT_PIECE));
  FACE_TRY(make_vector(&o->gradient, PD_OPT_PIECE));
  return make_vector(&o->work, PD_OPT_PIECE);
}

// weights -= rate * (direction + decay * weights)
static paddle_error descend(const paddle_optimizer *o, paddle_vector direction, double rate) {
  FACE_TRY(paddle_matrix_add(o->work, direction, (real)rate, o->weights,
                             (real)(rate * o->settings.decay)));
  return paddle_matrix_add(o->weights, o->weights, 1, o->work, -1);
}

static paddle_error sgd(const paddle_optimizer *o, double rate) {
  const pd_opt_settings *s = &o->settings;
  paddle_vector velocity = o->views[0];
  if (!s->nesterov && s->momentum == 0) return descend(o, o->gradient, rate);
  if (s->momentum != 0) {
    FACE_TRY(
        paddle_matrix_add(o->work, o->gradient, (real)rate, o->weights, (real)(rate * s->decay)));
    FACE_TRY(paddle_matrix_add(velocity, velocity, (real)s->momentum, o->work, -1));
    FACE_TRY(paddle_matrix_add(o->weights, o->weights, 1, velocity,
                               s->nesterov ? (real)s->momentum : 1));
  }
  // As in the original, Nesterov's direct term has no decay.
  return s->nesterov ? paddle_matrix_add(o->weights, o->weights, 1, o->gradient, (real)-rate)
                     : kPD_NO_ERROR;
}

// squares = keep * squares + (1 - keep) * a^2
static paddle_error average_squares(paddle_vector squares, paddle_vector a, double keep) {
  return paddle_matrix_dot_mul(squares, a, a, (real)(1 - keep), (real)keep);
}

// work = the root of (squares + epsilon)
static paddle_error take_root(const paddle_optimizer *o, paddle_vector squares) {
  FACE_TRY(paddle_matrix_scale(o->work, squares, 1, (real)o->settings.epsilon));
  return paddle_matrix_sqrt(o->work, o->work);
}

static paddle_error descend_by_ratio(const paddle_optimizer *o, paddle_vector numerator,
                                     paddle_vector squares, double rate) {
  FACE_TRY(take_root(o, squares));
  FACE_TRY(paddle_matrix_dot_div(o->work, numerator, 0, o->work, 0));
  return descend(o, o->work, rate);
}

static paddle_error adadelta(const paddle_optimizer *o, double rate) {
  paddle_vector squares = o->views[0], deltas = o->views[1], delta = o->views[2];
  FACE_TRY(average_squares(squares, o->gradient, o->settings.rho));
  FACE_TRY(take_root(o, deltas));
  FACE_TRY(paddle_matrix_dot_mul(delta, o->gradient, o->work, 1, 0));
  FACE_TRY(take_root(o, squares));
  FACE_TRY(paddle_matrix_dot_div(delta, delta, 0, o->work, 0));
  FACE_TRY(average_squares(deltas, delta, o->settings.rho));
  return descend(o, delta, rate);
}

static paddle_error adagrad(const paddle_optimizer *o, double rate) {
  FACE_TRY(paddle_matrix_dot_mul(o->views[0], o->gradient, o->gradient, 1, 1));
  return descend_by_ratio(o, o->gradient, o->views[0], rate);
}

static paddle_error adam(const paddle_optimizer *o, double rate) {
  double beta1 = o->settings.beta1;
  paddle_vector mean = o->views[0], squares = o->views[1];
  FACE_TRY(paddle_matrix_add(mean, mean, (real)beta1, o->gradient, (real)(1 - beta1)));
  FACE_TRY(average_squares(squares, o->gradient, o->settings.beta2));
  return descend_by_ratio(o, mean, squares, rate);
}

static double rate_at(const pd_opt_settings *s, double step) {
  double rate =
      s->rate.linear ? fmax(s->rate.start - s->rate.fall * step, s->rate.floor) : s->rate.start;
  if (s->method != PD_OPT_ADAM) return rate;
  return rate * sqrt(1 - pow(s->beta2, step)) / (1 - pow(s->beta1, step));
}

// The caller's values are floats in every build, and Go does not align them.
static paddle_error load(paddle_vector piece, const char *floats, size_t count) {
  real *values = NULL;
  FACE_TRY(paddle_vector_resize(piece, count));
  FACE_TRY(paddle_vector_get_buffer(piece, &values));
  for (size_t i = 0; i < count; i++) {
    float value;
    memcpy(&value, floats + i * sizeof value, sizeof value);
    values[i] = value;
  }
  return kPD_NO_ERROR;
}

static paddle_error store(char *floats, paddle_vector piece, size_t count) {
  real *values = NULL;
  FACE_TRY(paddle_vector_get_buffer(piece, &values));
  for (size_t i = 0; i < count; i++) {
    float value = (float)values[i];
    memcpy(floats + i * sizeof value, &value, sizeof value);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_opt_step(paddle_optimizer *o, const void *gradient) {
  static paddle_error (*const rules[])(const paddle_optimizer *, double) = {
      [PD_OPT_SGD] = sgd,
      [PD_OPT_ADADELTA] = adadelta,
      [PD_OPT_ADAGRAD] = adagrad,
      [PD_OPT_ADAM] = adam};
  double rate = rate_at(&o->settings, (double)++o->steps);
  for (size_t first = 0; first < o->count; first += PD_OPT_PIECE) {
    size_t count = o->count - first < PD_OPT_PIECE ? o->count - first : PD_OPT_PIECE;
    char *weights = (char *)o->buffer + first * sizeof(float);
    for (size_t i = 0; i < o->accumulator_count; i++) {
      FACE_TRY(paddle_vector_view_range(o->views[i], o->accumulators[i], first, count));
    }
    FACE_TRY(paddle_vector_resize(o->work, count));
    FACE_TRY(load(o->weights, weights, count));
    FACE_TRY(load(o->gradient, (const char *)gradient + first * sizeof(float), count));
    FACE_TRY(rules[o->settings.method](o, rate));
    FACE_TRY(store(weights, o->weights, count));
  }
  return kPD_NO_ERROR;
}
