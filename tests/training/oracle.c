#include "tests/training/oracle.h"

#include <math.h>

static bool is_adam(const oracle_rule *rule) {
  return rule->method == kPD_METHOD_ADAM || rule->method == kPD_METHOD_ADAMAX;
}

static bool is_adaptive(const oracle_rule *rule) {
  return rule->method >= kPD_METHOD_ADAGRAD && !is_adam(rule);
}

static double factor_of(oracle_weight *w, const oracle_rule *rule, double g, unsigned step) {
  const double rho = ORACLE_RHO, epsilon = ORACLE_EPSILON, kept = pow(rho, step - w->stepped);
  if (rule->method == kPD_METHOD_TORCH_MOMENTUM && step > 1) return 1 - rule->momentum;
  if (!is_adaptive(rule)) return 1;
  if (rule->method == kPD_METHOD_ADAGRAD) return 1 / sqrt((w->squares += g * g) + epsilon);
  if (rule->method == kPD_METHOD_ADADELTA) {
    w->squares = kept * w->squares + (1 - rho) * g * g;
    double q = sqrt((kept / rho * w->other + epsilon) / (w->squares + epsilon));
    w->other = kept * w->other + (1 - rho) * q * g * q * g;
    return q;
  }
  w->squares = w->stepped == 0 ? g * g : kept * w->squares + (1 - rho) * g * g;
  if (rule->method == kPD_METHOD_RMSPROP) w->other = kept * w->other + (1 - rho) * g;
  return 1 / sqrt(w->squares - w->other * w->other + epsilon);
}

static void adam_step(oracle_weight *w, const oracle_rule *rule, double g, unsigned step) {
  w->other = ORACLE_BETA1 * w->other + (1 - ORACLE_BETA1) * g;
  double move = rule->rate / (1 - pow(ORACLE_BETA1, step)) * w->other;
  if (rule->method == kPD_METHOD_ADAM) {
    w->squares = ORACLE_BETA2 * w->squares + (1 - ORACLE_BETA2) * g * g;
    w->value -= move * sqrt(1 - pow(ORACLE_BETA2, step)) / (sqrt(w->squares) + ORACLE_EPSILON);
  } else {
    w->squares = fmax(ORACLE_BETA2 * w->squares, fabs(g));
    if (w->squares > 0) w->value -= move / w->squares;
  }
}

static bool decays_apart(const oracle_rule *rule) {
  return rule->l1 > 0 || rule->lazy || rule->period > 1 || is_adam(rule);
}

static void decay(oracle_weight *w, const oracle_rule *rule, unsigned step) {
  double strength = rule->rate * (step - w->settled) * (is_adaptive(rule) ? w->factor : 1);
  w->settled = step;
  if (!decays_apart(rule)) return;
  w->value = copysign(fmax(fabs(w->value) - strength * rule->l1, 0), w->value);
  w->value /= 1 + strength * rule->l2;
}

void oracle_step(oracle_weight *w, const oracle_rule *rule, double gradient, unsigned step) {
  double g = rule->clipping > 0 ? fmax(-rule->clipping, fmin(gradient, rule->clipping)) : gradient;
  unsigned counts_for = rule->lazy ? step - w->settled : 1;
  if (is_adam(rule)) {
    adam_step(w, rule, g, step);
  } else {
    w->factor = factor_of(w, rule, g, step);
    if (!decays_apart(rule)) g += rule->l2 * w->value;
    w->velocity = rule->momentum * w->velocity - rule->rate * w->factor * g;
    w->value += w->velocity;
  }
  w->stepped = step;
  if (rule->lazy || rule->period <= 1) decay(w, rule, step);
  w->sum += counts_for * w->value;
}

void oracle_catch_up(oracle_weight *w, const oracle_rule *rule, unsigned step) {
  unsigned missed = step - w->settled;
  decay(w, rule, step);
  if (rule->lazy) w->sum += missed * w->value;
}
