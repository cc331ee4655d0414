// Parameters that are static, shared, frozen or masked, and gradients that are not finite.
#include <math.h>

#include "tests/training/rig.h"

#define PAIR(fields) "parameters { size: 2 " fields " } "
#define ONE_BY_ONE(name, input, bias) LAYER(name, "addto", 2, INPUT(input) BIAS(bias))
#define ROW_OF_FIVE(fields) \
  DATA("x", 1)              \
  LAYER("y", "fc", 5, WEIGHTED("x", "w")) "parameters { name: 'w' dims: 1 dims: 5 " fields " }"

static void expect_weights(const char *name, reals got, reals want) {
  const char *mismatch =
      slot_mismatch(&(slot){1, got.count, got}, &(slot){1, want.count, want}, (tolerance){0, 1e-6});
  EXPECT(!mismatch, "%s: %s", name, mismatch);
}

static void static_and_shared_parameters(void) {
  paddle_updater_settings settings = settings_of(kPD_METHOD_MOMENTUM, 0.5);
  settings.l2 = settings.average_window = 1;
  rig r = open_rig(DATA("x", 2) ONE_BY_ONE("a", "x", "twice") ONE_BY_ONE("b", "a", "fixed")
                       ONE_BY_ONE("y", "b", "twice") PAIR("name: 'twice'")
                           PAIR("name: 'fixed' is_static: true"),
                   &settings);
  set_weights(r, 0, (reals)REALS(2, 4));
  set_weights(r, 1, (reals)REALS(5, 6));
  run_backward(r, (slot){1, 2, REALS(0, 0)}, (slot){1, 2, REALS(3, 1)});
  EXPECT_OK(paddle_updater_step(r.updater, 1));
  expect_weights("one step", all_weights(r), (reals)REALS(-2, 1, 5, 6));
  EXPECT_OK(paddle_updater_step(r.updater, 1));
  EXPECT_OK(paddle_updater_apply_average(r.updater));
  expect_weights("the average", all_weights(r), (reals)REALS(-1.5, 0.75, 5, 6));

  paddle_parameter_settings own;
  EXPECT_OK(paddle_updater_get_parameter_settings(r.updater, 1, &own));
  own.frozen = !own.frozen;
  EXPECT_REFUSAL(paddle_updater_set_parameter_settings(r.updater, 1, &own), kPD_NOT_SUPPORTED,
                 "\"fixed\"", "static");
  close_rig(r);
}

static void set_frozen(rig r, bool frozen) {
  paddle_parameter_settings own;
  EXPECT_OK(paddle_updater_get_parameter_settings(r.updater, 0, &own));
  own.frozen = frozen;
  EXPECT_OK(paddle_updater_set_parameter_settings(r.updater, 0, &own));
}

// Each step that counts halves the weights.
static void frozen_steps_are_averaged_and_not_decayed(void) {
  paddle_updater_settings settings = settings_of(kPD_METHOD_MOMENTUM, 1);
  settings.l2 = settings.average_window = 1;
  settings.lazy_tables = true;
  rig r = open_rig(table_config(2, 1, ""), &settings);
  set_weights(r, 0, (reals)REALS(8, 16));
  for (int step = 1; step <= 4; step++) {
    if (step % 2 == 0) set_frozen(r, step == 2);
    run_backward(r, (slot){.ids = INTS(0)}, (slot){1, 1, REALS(step == 2 ? 100 : 0)});
    EXPECT_OK(paddle_updater_step(r.updater, 1));
  }
  expect_weights("lazy", weights_of(r, 0), (reals)REALS(2, 8));
  EXPECT_OK(paddle_updater_catch_up(r.updater));
  expect_weights("caught up", weights_of(r, 0), (reals)REALS(2, 4));
  EXPECT_OK(paddle_updater_apply_average(r.updater));
  expect_weights("averaged", weights_of(r, 0), (reals)REALS(3.5, 7));
  close_rig(r);
}

static void masked_weights_stay_zero(void) {
  const struct {
    const char *name, *config;
    reals start, pruned, stepped;
  } cases[] = {{"pruning", ROW_OF_FIVE("size: 5 update_hooks { type: 'pruning' }"),
                REALS(1, -5, 3, 2, -3), REALS(0, -5, 3, 0, 0), REALS(0, -4, 4, 0, 0)},
               {"a ratio of 0.8",
                ROW_OF_FIVE("size: 5 update_hooks { type: 'pruning' sparsity_ratio: 0.8 }"),
                REALS(1, 2, 3, 5, 4), REALS(0, 0, 0, 5, 0), REALS(0, 0, 0, 6, 0)},
               {"stored sparse", ROW_OF_FIVE("size: 3 is_sparse: true format: 'csr'"),
                REALS(1, 0, 0, -2, 3), REALS(1, 0, 0, -2, 3), REALS(2, 0, 0, -1, 4)}};
  paddle_updater_settings settings = settings_of(kPD_METHOD_MOMENTUM, 1);
  for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
    bool loads_late = i % 2;
    rig r = open_rig(cases[i / 2].config, loads_late ? &settings : NULL);
    set_weights(r, 0, cases[i / 2].start);
    if (!loads_late) {
      EXPECT_OK(paddle_updater_create(&r.updater, r.machine, &settings));
      expect_weights(cases[i / 2].name, weights_of(r, 0), cases[i / 2].pruned);
    }
    run_backward(r, (slot){1, 1, REALS(-1)}, (slot){1, 5, REALS(1, 1, 1, 1, 1)});
    EXPECT_OK(paddle_updater_step(r.updater, 1));
    expect_weights(cases[i / 2].name, weights_of(r, 0), cases[i / 2].stepped);
    close_rig(r);
  }
}

// The table comes last, so that the bias would have changed before it.
static void a_gradient_that_is_not_finite_changes_nothing(void) {
  const char *config =
      pool_printf(PAIR("name: 'b'") "%s" ONE_BY_ONE("z", "y", "b"), table_config(8, 2, ""));
  const double bad[] = {(double)NAN, -HUGE_VAL};
  for (size_t i = 0; i < 2 * COUNT_OF(bad); i++) {
    paddle_updater_settings settings = settings_of(kPD_METHOD_ADAM, 0.1);
    settings.clipping = 1;
    settings.lazy_tables = i % 2;
    rig r = open_rig(config, &settings), untroubled = open_rig(config, &settings);
    paddle_matrix bias = paddle_matrix_create_none();
    EXPECT_OK(paddle_gradient_machine_get_parameter_gradient(r.machine, 0, bias));
    run_backward(r, (slot){.ids = INTS(6, 3)}, (slot){2, 2, REALS(1, 2, 3, bad[i / 2])});
    EXPECT_OK(paddle_matrix_set_value(bias, (paddle_real[]){1, 1}));
    EXPECT_REFUSAL(paddle_updater_step(r.updater, 2), kPD_OUT_OF_RANGE, "\"w\"", "not finite");
    EXPECT_OK(paddle_gradient_machine_clear_gradients(r.machine));
    for (size_t j = 0; j < 2; j++) {
      run_backward(j ? r : untroubled, (slot){.ids = INTS(3)}, (slot){1, 2, REALS(1, -1)});
      EXPECT_OK(paddle_updater_step(j ? r.updater : untroubled.updater, 1));
    }
    EXPECT(same_reals(all_weights(r), all_weights(untroubled)), "case %zu", i);
    paddle_matrix_destroy(bias);
    close_rig(r);
    close_rig(untroubled);
  }
}

static void an_updater_outlives_its_machine(void) {
  paddle_updater_settings settings = settings_of(kPD_METHOD_MOMENTUM, 1);
  rig r = open_rig(table_config(1, 1, "initial_std: 0"), &settings);
  paddle_matrix view = paddle_matrix_create_none();
  paddle_real value = 0;
  EXPECT_OK(paddle_gradient_machine_get_parameter_value(r.machine, 0, view));
  run_backward(r, (slot){.ids = INTS(0)}, (slot){1, 1, REALS(2)});
  EXPECT_OK(paddle_gradient_machine_destroy(r.machine));
  EXPECT_OK(paddle_updater_step(r.updater, 1));
  EXPECT_OK(paddle_updater_destroy(r.updater));
  EXPECT_OK(paddle_matrix_get_value(view, &value));
  EXPECT(value == -2, "the weight is %g", (double)value);
  paddle_matrix_destroy(view);
}

TEST_SUITE(update_parameters, TEST(static_and_shared_parameters),
           TEST(frozen_steps_are_averaged_and_not_decayed), TEST(masked_weights_stay_zero),
           TEST(a_gradient_that_is_not_finite_changes_nothing),
           TEST(an_updater_outlives_its_machine))
