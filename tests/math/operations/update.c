// update.h. Each model takes one step and returns the operand that is asked for.
#include "tests/math/support/operation.h"

ADAPTER(paddle_matrix_sgd_update, h[0], h[1], h[2], h[3], s.settings)
ADAPTER(paddle_matrix_torch_momentum_update, h[0], h[1], h[2], s.settings, s.count)
ADAPTER(paddle_matrix_adagrad_update, h[0], h[1], h[2], h[3], s.settings)
ADAPTER(paddle_matrix_decayed_adagrad_update, h[0], h[1], h[2], h[3], s.settings, s.count)
ADAPTER(paddle_matrix_rmsprop_update, h[0], h[1], h[2], h[3], h[4], s.settings, s.count)
ADAPTER(paddle_matrix_adadelta_update, h[0], h[1], h[2], h[3], h[4], s.settings)
ADAPTER(paddle_matrix_adam_update, h[0], h[1], h[2], h[3], s.settings, s.count)
ADAPTER(paddle_matrix_adamax_update, h[0], h[1], h[2], h[3], s.settings, s.count)
ADAPTER(paddle_matrix_apply_l1, h[0], P, Q)
ADAPTER(paddle_matrix_apply_l2, h[0], P, Q)

static double blend(double keep, double old, double sample) {
  return keep * old + (1 - keep) * sample;
}

static double sgd_step(const place *x, double g, double factor) {
  const paddle_update_rule_settings *s = x->s.settings;
  double velocity = s->momentum * in(x, 1) - s->rate * factor * (g + s->decay * in(x, 0));
  return x->operand == 0 ? in(x, 0) + velocity : velocity;
}

static double decayed_squares(const place *x, double g) {
  double rho = x->s.settings->rho;
  return x->s.count == 1 ? rho * in(x, 2) + g * g : blend(rho, in(x, 2), g * g);
}

static double adaptive_step(const place *x, double g, double squares, double centre) {
  if (x->operand == 2) return squares;
  return sgd_step(x, g, 1 / sqrt(squares - centre * centre + x->s.settings->epsilon));
}

MODEL(sgd, sgd_step(x, in(x, 2), x->given[3].at ? in(x, 3) : 1))
MODEL(torch_momentum, sgd_step(x, in(x, 2), x->s.count == 1 ? 1 : 1 - x->s.settings->momentum))
MODEL(adagrad, adaptive_step(x, in(x, 3), in(x, 2) + pow(in(x, 3), 2), 0))
MODEL(decayed_adagrad, adaptive_step(x, in(x, 3), decayed_squares(x, in(x, 3)), 0))
MODEL(l1, copysign(fmax(fabs(in(x, 0)) - x->s.p * x->s.q, 0), in(x, 0)))
MODEL(l2, in(x, 0) / (1 + x->s.p * x->s.q))

static double rmsprop(const place *x) {
  double g = in(x, 4), mean = blend(x->s.settings->rho, in(x, 3), g);
  return x->operand == 3 ? mean : adaptive_step(x, g, decayed_squares(x, g), mean);
}

static double adadelta(const place *x) {
  const paddle_update_rule_settings *s = x->s.settings;
  double g = in(x, 4), squares = blend(s->rho, in(x, 2), g * g);
  double factor = sqrt((in(x, 3) + s->epsilon) / (squares + s->epsilon));
  if (x->operand == 3) return blend(s->rho, in(x, 3), pow(g * factor, 2));
  return x->operand == 2 ? squares : sgd_step(x, g, factor);
}

static double moment_step(const place *x, double second, double divisor) {
  const paddle_update_rule_settings *s = x->s.settings;
  double mean = blend(s->beta1, in(x, 1), in(x, 3));
  if (x->operand > 0) return x->operand == 1 ? mean : second;
  return in(x, 0) - s->rate / (1 - pow(s->beta1, (double)x->s.count)) * mean / divisor;
}

static double adam(const place *x) {
  const paddle_update_rule_settings *s = x->s.settings;
  double squares = blend(s->beta2, in(x, 2), pow(in(x, 3), 2));
  double correction = sqrt(1 - pow(s->beta2, (double)x->s.count));
  return moment_step(x, squares, (sqrt(squares) + s->epsilon) / correction);
}

static double adamax(const place *x) {
  double peak = fmax(x->s.settings->beta2 * in(x, 2), fabs(in(x, 3)));
  return moment_step(x, peak, peak);
}

// All different and far from the defaults, so that a mix-up or a lost term shows.
static const paddle_update_rule_settings settings = {.rate = 0.25,
                                                     .momentum = 0.6,
                                                     .decay = 0.3,
                                                     .rho = 0.9,
                                                     .beta1 = 0.7,
                                                     .beta2 = 0.8,
                                                     .epsilon = 0.05};

// clang-format off
#define STATE(name, contents) {name, M, N, UPDATED, contents}
#define VALUE STATE("value", SIGNED)
#define MOVING VALUE, STATE("velocity", SIGNED)
#define GRAD {"grad", M, N, READ, SIGNED}
#define STEP(step) {.count = (step), .settings = &settings}
#define AT_STEP(step)                                                                        \
  {CALLS(paddle_matrix_torch_momentum_update), torch_momentum, {MOVING, GRAD}, STEP(step)},  \
  {CALLS(paddle_matrix_decayed_adagrad_update), decayed_adagrad,                             \
   {MOVING, STATE("squares", PROBABILITY), GRAD}, STEP(step)},                               \
  {CALLS(paddle_matrix_rmsprop_update), rmsprop,                                             \
   {MOVING, STATE("squares", ABOVE_ONE), STATE("mean", SIGNED), GRAD}, STEP(step)},          \
  {CALLS(paddle_matrix_adam_update), adam,                                                   \
   {VALUE, STATE("mean", SIGNED), STATE("squares", PROBABILITY), GRAD}, STEP(step)},         \
  {CALLS(paddle_matrix_adamax_update), adamax,                                               \
   {VALUE, STATE("mean", SIGNED), STATE("peak", PROBABILITY), GRAD}, STEP(step)}

static const operation table[] = {
    {CALLS(paddle_matrix_sgd_update), sgd,
     {MOVING, GRAD, {"rates", M, N, OPTIONAL, PROBABILITY}}, STEP(0)},
    {CALLS(paddle_matrix_adagrad_update), adagrad,
     {MOVING, STATE("squares", PROBABILITY), GRAD}, STEP(0)},
    {CALLS(paddle_matrix_adadelta_update), adadelta,
     {MOVING, STATE("squares", PROBABILITY), STATE("deltas", PROBABILITY), GRAD}, STEP(0)},
    AT_STEP(1),
    AT_STEP(3),
    {CALLS(paddle_matrix_apply_l1), l1, {VALUE}, {.p = 0.5, .q = 0.75}},
    {CALLS(paddle_matrix_apply_l2), l2, {VALUE}, {.p = 0.5, .q = 0.75}},
};
// clang-format on

REGISTER_OPERATIONS(table)
