// Arguments that are not operands, and index arrays whose values are in range but out of order.
#include <stddef.h>
#include <string.h>

#include "tests/math/support/trial.h"

#define NOT_A_NUMBER ((double)NAN)
#define PAST_32_BITS (UINT64_C(1) << 32)

static const extents ordinary = {3, 5, 4};

static void out_of_range(void) {
  static const struct {
    const char *function, *cause;
    scalars scalars;
  } cases[] = {
      {"paddle_matrix_activate", "activation", {.mode = 5}},
      {"paddle_matrix_activate", "activation", {.mode = -1}},
      {"paddle_matrix_activate_derivative", "activation", {.mode = 5}},
      {"paddle_matrix_mul_bias_activate", "activation", {.mode = 5}},
      {"paddle_matrix_sequence_pool", "pooling", {.mode = 3}},
      {"paddle_matrix_sequence_pool_gradient", "pooling", {.mode = -1}},
      {"paddle_matrix_clip", "bounds", {.p = 1, .q = 0}},
      {"paddle_matrix_clip", "bounds", {.p = NOT_A_NUMBER}},
      {"paddle_matrix_clip", "bounds", {.q = NOT_A_NUMBER}},
      {"paddle_matrix_add_at_offset", "columns", {.count = 5}},
      {"paddle_matrix_add_at_offset", "columns", {.count = 5, .mode = 1}},
      {"paddle_matrix_add_at_offset", "columns", {.count = PAST_32_BITS}},
      {"paddle_matrix_add_at_offset", "columns", {.count = UINT64_MAX}},
      {"paddle_matrix_row_max", "k is", {.count = 0}},
      {"paddle_matrix_row_max", "k is", {.count = 6}},
      {"paddle_matrix_row_max", "k is", {.count = PAST_32_BITS + 4}},
      {"paddle_matrix_classification_error", "k is", {.count = 0}},
      {"paddle_matrix_classification_error", "k is", {.count = 6}},
      {"paddle_matrix_classification_error", "k is", {.count = PAST_32_BITS + 1}},
      {"paddle_matrix_random_uniform", "bounds", {.p = 1, .q = 0}},
      {"paddle_matrix_random_uniform", "bounds", {.p = -HUGE_VAL}},
      {"paddle_matrix_random_uniform", "bounds", {.q = HUGE_VAL}},
      {"paddle_matrix_random_uniform", "bounds", {.q = NOT_A_NUMBER}},
      {"paddle_matrix_random_normal", "deviation", {.q = -1}},
      {"paddle_matrix_random_normal", "deviation", {.q = HUGE_VAL}},
      {"paddle_matrix_random_normal", "mean", {.p = NOT_A_NUMBER, .q = 1}},
      {"paddle_matrix_apply_l1", "decay", {.p = 1, .q = -1}},
      {"paddle_matrix_apply_l1", "rate", {.p = NOT_A_NUMBER, .q = 1}},
      {"paddle_matrix_apply_l2", "rate", {.p = -1, .q = 1}},
      {"paddle_matrix_apply_l2", "decay", {.p = 1, .q = HUGE_VAL}},
  };
  for (size_t c = 0; c < COUNT_OF(cases); c++) {
    trial t = trial_plan(operation_find(cases[c].function, cases[c].scalars.mode), ordinary);
    t.scalars = cases[c].scalars;
    trial_describe(&t, "row %zu", c);
    trial_expect_refusal(&t, kPD_OUT_OF_RANGE, cases[c].cause);
  }
}

static void sequence_starts(void) {
  static const char *const cases[] = {"1 2 3 4", "0 1 2 3", "0 3 2 4", "0 4 0 4", "4 3 1 0"};
  for (const operation **op = operations; *op; op++) {
    size_t last = operand_count(*op) - 1;
    for (size_t c = 0; (*op)->parameters[last].contents == STARTS && c < COUNT_OF(cases); c++) {
      trial t = trial_plan(*op, ordinary);
      trial_describe(&t, "starts %s", cases[c]);
      grid_replace(&t.given[last], grid_parse(cases[c]));
      trial_expect_refusal(&t, kPD_OUT_OF_RANGE, "starts");
    }
  }
}

// The settings that each rule's formula names.
static const struct {
  const char *function, *reads;
} rules[] = {
    {"paddle_matrix_sgd_update", "rate momentum decay"},
    {"paddle_matrix_torch_momentum_update", "rate momentum decay step"},
    {"paddle_matrix_adagrad_update", "rate momentum decay epsilon"},
    {"paddle_matrix_decayed_adagrad_update", "rate momentum decay epsilon rho step"},
    {"paddle_matrix_rmsprop_update", "rate momentum decay epsilon rho step"},
    {"paddle_matrix_adadelta_update", "rate momentum decay epsilon rho"},
    {"paddle_matrix_adam_update", "rate beta1 beta2 epsilon step"},
    {"paddle_matrix_adamax_update", "rate beta1 beta2 step"},
};

#define FIELD(name) #name, offsetof(paddle_update_rule_settings, name)

// A bad field is refused by the rules that read it, and makes no difference to the others.
static void update_settings(void) {
  static const struct {
    const char *name;
    size_t offset;
    double value;
    bool is_allowed;
  } cases[] = {
      {FIELD(rate), NOT_A_NUMBER, false},
      {FIELD(rate), HUGE_VAL, false},
      {FIELD(rate), 0, true},
      {FIELD(rate), -0.25, true},
      {FIELD(momentum), NOT_A_NUMBER, false},
      {FIELD(momentum), 0, true},
      {FIELD(decay), -HUGE_VAL, false},
      {FIELD(decay), 0, true},
      {FIELD(rho), -0.1, false},
      {FIELD(rho), 1.1, false},
      {FIELD(rho), NOT_A_NUMBER, false},
      {FIELD(rho), 1, true},
      {FIELD(beta1), -0.1, false},
      {FIELD(beta1), 1, false},
      {FIELD(beta1), 0, true},
      {FIELD(beta2), 1, false},
      {FIELD(beta2), NOT_A_NUMBER, false},
      {FIELD(beta2), 0, true},
      {FIELD(epsilon), -1e-8, false},
      {FIELD(epsilon), HUGE_VAL, false},
      {FIELD(epsilon), 0, true},
  };
  for (size_t r = 0; r < COUNT_OF(rules); r++) {
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
      trial t = trial_plan(operation_find(rules[r].function, 0), ordinary);
      paddle_update_rule_settings settings = *t.scalars.settings;
      memcpy((char *)&settings + cases[c].offset, &cases[c].value, sizeof(double));
      t.scalars.settings = &settings;
      trial_describe(&t, "%s is %g", cases[c].name, cases[c].value);
      if (!cases[c].is_allowed && strstr(rules[r].reads, cases[c].name)) {
        trial_expect_refusal(&t, kPD_OUT_OF_RANGE, cases[c].name);
      } else {
        trial_expect_result(&t);
      }
    }
  }
}

static void no_settings_or_step(void) {
  for (size_t r = 0; r < COUNT_OF(rules); r++) {
    trial t = trial_plan(operation_find(rules[r].function, 0), ordinary);
    t.scalars.settings = NULL;
    trial_expect_refusal(&t, kPD_NULLPTR, "settings");
    if (!strstr(rules[r].reads, "step")) continue;
    t = trial_plan(operation_find(rules[r].function, 0), ordinary);
    t.scalars.count = 0;
    trial_expect_refusal(&t, kPD_OUT_OF_RANGE, "step");
  }
}

TEST_SUITE(bad_scalars, TEST(out_of_range), TEST(sequence_starts), TEST(update_settings),
           TEST(no_settings_or_step))
