// Making updaters: schedules, configs, and what is refused.
#include <float.h>
#include <math.h>

#include "tests/training/rig.h"

// y = b + x, so that the gradient of b is that of y.
#define SHIFT(fields) \
  DATA("x", 1)        \
  LAYER("y", "addto", 1, INPUT("x") BIAS("b")) "parameters { name: 'b' size: 1 " fields " }"

static double move_by(rig r, double gradient, uint64_t samples) {
  double before = weights_of(r, 0).data[0];
  run_backward(r, (slot){1, 1, REALS(0)}, (slot){1, 1, REALS(gradient)});
  EXPECT_OK(paddle_updater_step(r.updater, samples));
  return weights_of(r, 0).data[0] - before;
}

static byte_span packed(const void *message) {
  unsigned char *data = pool_alloc(protobuf_c_message_get_packed_size(message), 1);
  return (byte_span){data, protobuf_c_message_pack(message, data)};
}

static Pd__OptimizationConfig sgd_config(double rate) {
  Pd__OptimizationConfig config = PD__OPTIMIZATION_CONFIG__INIT;
  config.algorithm = (char *)"sgd";
  config.learning_rate = rate;
  return config;
}

static paddle_error configure(rig *r, const void *message) {
  byte_span bytes = packed(message);
  return paddle_updater_create_from_config(&r->updater, r->machine, bytes.data, bytes.size);
}

// Three steps of 10 samples from a rate of 2, with a pass ending after the second.
static void schedules_set_the_rate(void) {
  const struct {
    const char *name;
    double a, b, rates[3];
    const char *factors;
  } cases[] = {{"constant", 1, 1, {2, 2, 2}},
               {"poly", 0.1, 2, {0.5, 2.0 / 9, 0.125}},
               {"caffe_poly", 25, 2, {0.72, 0.08, 0}},
               {"exp", 0.25, 20, {1, 0.5, 0.25}},
               {"discexp", 0.25, 20, {2, 0.5, 0.5}},
               {"linear", 0.075, 0.25, {1.25, 0.5, 0.25}},
               {"manual", 0, 0, {1, 0.5, 0.5}, "10:0.5, 25:0.25"},
               {"pass_manual", 0, 0, {1, 1, 0.25}, "0:0.5,1:0.125,2:1"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Pd__OptimizationConfig config = sgd_config(2);
    config.learning_rate_schedule = (char *)cases[i].name;
    config.has_learning_rate_decay_a = config.has_learning_rate_decay_b = true;
    config.learning_rate_decay_a = cases[i].a;
    config.learning_rate_decay_b = cases[i].b;
    if (cases[i].factors) config.learning_rate_args = (char *)cases[i].factors;
    rig r = open_rig(SHIFT(""), NULL);
    EXPECT_OK(configure(&r, &config));
    for (size_t step = 0; step < 3; step++) {
      double moved = move_by(r, -1, 10), told = -1, want = cases[i].rates[step];
      EXPECT_OK(paddle_updater_get_rate(r.updater, &told));
      EXPECT(fabs(moved - want) < 1e-6 && fabs(told - want) < 1e-12,
             "%s, step %zu: moved %g, told %g", cases[i].name, step, moved, told);
      if (step == 1) EXPECT_OK(paddle_updater_finish_pass(r.updater));
    }
    paddle_updater_progress p;
    EXPECT_OK(paddle_updater_get_progress(r.updater, &p));
    EXPECT(p.pass == 1 && p.batches_in_pass == 1 && p.samples_in_pass == 10 && p.batches == 3 &&
               p.samples == 30,
           "%s: the progress", cases[i].name);
    close_rig(r);
  }
}

// The second of two steps, from gradients of 3 and of 4 clipped from 9.
static void configs_choose_the_method(void) {
  const struct {
    const char *name;
    double move;
  } cases[] = {{"momentum", 4},
               {"torch_momentum", 4},
               {"sparse_momentum", 4},
               {"adagrad", 4 / sqrt(25 + 11.0)},
               {"decayed_adagrad", 4 / sqrt(12.5 + 11)},
               {"rmsprop", 4 / sqrt(12.5 - 2.75 * 2.75 + 11)},
               {"adadelta", 4 * sqrt((4.5 * 11 / 15.5 + 11) / (10.25 + 11))},
               {"adam", sqrt(1 - 0.5625) / 0.9375 * 3.5625 / (sqrt(5.6875) + 2)},
               {"adamax", 3.5625 / 0.9375 / 4}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Pd__OptimizationConfig c = sgd_config(1);
    c.learning_method = (char *)cases[i].name;
    c.has_ada_rou = c.has_ada_epsilon = c.has_gradient_clipping_threshold = true;
    c.has_adam_beta1 = c.has_adam_beta2 = c.has_adam_epsilon = true;
    c.ada_rou = 0.5;
    c.ada_epsilon = 11;
    c.gradient_clipping_threshold = 4;
    c.adam_beta1 = 0.25;
    c.adam_beta2 = 0.75;
    c.adam_epsilon = 2;
    bool is_adam = i >= kPD_METHOD_ADAM;
    rig r = open_rig(is_adam ? SHIFT("decay_rate: 0.5 momentum: 0.5") : SHIFT(""), NULL);
    EXPECT_OK(configure(&r, &c));
    move_by(r, -3, 1);
    double moved = move_by(r, -9, 1);
    EXPECT(fabs(moved - cases[i].move) < 1e-5, "%s: %g, not %g", cases[i].name, moved,
           cases[i].move);
    close_rig(r);
  }
}

static void trainer_configs_serve_too(void) {
  Pd__OptimizationConfig own = sgd_config(2), other = sgd_config(3);
  Pd__TrainerConfig trainer = PD__TRAINER_CONFIG__INIT, bare = trainer;
  trainer.model_config = parse_config(SHIFT("learning_rate: 0.5"));
  trainer.opt_config = &own;
  bare.opt_config = &other;
  byte_span bytes = packed(&trainer);
  const void *const given[] = {NULL, &trainer, &bare};
  for (size_t i = 0; i < COUNT_OF(given); i++) {
    rig r = {0};
    EXPECT_OK(paddle_gradient_machine_create_for_training_from_buffer(&r.machine, bytes.data,
                                                                      bytes.size, test_use_gpu()));
    EXPECT_OK(given[i] ? configure(&r, given[i])
                       : paddle_updater_create_from_config(&r.updater, r.machine, NULL, 0));
    EXPECT(fabs(move_by(r, -1, 1) - (i == 2 ? 1.5 : 1)) < 1e-6, "config %zu", i);
    close_rig(r);
  }
}

static void bad_configs_are_refused(void) {
  rig r = open_rig(SHIFT(""), NULL);
  Pd__OptimizationConfig c[4] = {sgd_config(1), sgd_config(1), sgd_config(1), sgd_config(-1)};
  c[0].algorithm = (char *)"owlqn";
  c[1].learning_method = (char *)"lbfgs";
  c[2].learning_rate_schedule = (char *)"cosine";
  EXPECT_REFUSAL(configure(&r, &c[0]), kPD_NOT_SUPPORTED, "algorithm", "owlqn");
  EXPECT_REFUSAL(configure(&r, &c[1]), kPD_NOT_SUPPORTED, "learning_method", "lbfgs");
  EXPECT_REFUSAL(configure(&r, &c[2]), kPD_NOT_SUPPORTED, "schedule", "cosine");
  EXPECT_REFUSAL(configure(&r, &c[3]), kPD_OUT_OF_RANGE, "rate is -1");
  EXPECT_REFUSAL(configure(&r, parse_config(SHIFT(""))), kPD_NOT_SUPPORTED, "ModelConfig");
  EXPECT_REFUSAL(paddle_updater_create_from_config(&r.updater, r.machine, NULL, 0),
                 kPD_NOT_SUPPORTED, "the machine's config", "ModelConfig");
  EXPECT_REFUSAL(paddle_updater_create_from_config(&r.updater, r.machine, "settings(a=1)", 13),
                 kPD_PROTOBUF_ERROR, "Python");
  EXPECT_REFUSAL(paddle_updater_create_from_config(&r.updater, r.machine, "\x18\x01", 2),
                 kPD_PROTOBUF_ERROR, "OptimizationConfig", "algorithm");
  EXPECT(r.updater == NULL, "no updater was made");
  close_rig(r);
}

static void bad_settings_are_refused(void) {
  const paddle_error range = kPD_OUT_OF_RANGE, offered = kPD_NOT_SUPPORTED;
  const struct {
    const char *words;
    paddle_error code;
    paddle_updater_settings settings;
    const char *config;
  } cases[] = {
      {"method is 9", range, {.method = (paddle_learning_method)(kPD_METHOD_ADAMAX + 1)}},
      {"rate is inf", range, {.rate = HUGE_VAL}},
      {"momentum is 1.5", range, {.momentum = 1.5}},
      {"l2 is -1", range, {.l2 = -1}},
      {"beta2 is 1", range, {kPD_METHOD_ADAM, .beta2 = 1}},
      {"rho is 2", range, {kPD_METHOD_RMSPROP, .rho = 2}},
      {"average_window is -1", range, {.average_window = -1}},
      {"\"exp\": b is 0", range, {.schedule = kPD_SCHEDULE_EXP, .schedule_a = 0.5}},
      {"\"caffe_poly\": a is 0", range, {.schedule = kPD_SCHEDULE_CAFFE_POLY}},
      {"factors are \"\"", range, {.schedule = kPD_SCHEDULE_MANUAL}},
      {"\"1:2,3\"", range, {.schedule = kPD_SCHEDULE_MANUAL, .schedule_factors = "1:2,3"}},
      {"\"1:-2\"", range, {.schedule = kPD_SCHEDULE_MANUAL, .schedule_factors = "1:-2"}},
      {"reserved[7]", offered, {.reserved = {[7] = 1}}},
      {"\"b\": l1 is 0.5 and momentum is 0.25",
       offered,
       {.momentum = 0.25},
       SHIFT("decay_rate_l1: 0.5")},
      {"\"b\": has the hook \"masking\"", offered, {0}, SHIFT("update_hooks { type: 'masking' }")},
      {"sparsity_ratio is 2",
       range,
       {0},
       SHIFT("update_hooks { type: 'pruning' sparsity_ratio: 2 }")}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    rig r = open_rig(cases[i].config ? cases[i].config : SHIFT(""), NULL);
    EXPECT_REFUSAL(paddle_updater_create(&r.updater, r.machine, &cases[i].settings), cases[i].code,
                   cases[i].words);
    close_rig(r);
  }
}

static void overrides_take_effect(void) {
  paddle_updater_settings settings = settings_of(kPD_METHOD_MOMENTUM, 1);
  settings.clipping = 2;
  settings.momentum = 0.75;
  rig r = open_rig(SHIFT("learning_rate: 0.5 gradient_clipping_threshold: 3"), &settings);
  paddle_parameter_settings own;
  EXPECT_OK(paddle_updater_get_parameter_settings(r.updater, 0, &own));
  EXPECT(own.rate_factor == 0.5 && own.clipping == 3 && own.momentum == 0.75 && !own.frozen,
         "the config's own settings come first");
  EXPECT(fabs(move_by(r, -8, 1) - 1.5) < 1e-6, "as configured");
  own.frozen = true;
  EXPECT_OK(paddle_updater_set_parameter_settings(r.updater, 0, &own));
  EXPECT(move_by(r, (double)NAN, 1) == 0, "frozen");
  own = (paddle_parameter_settings){.rate_factor = 2, .momentum = 0.5, .decay_period = 1};
  EXPECT_OK(paddle_updater_set_parameter_settings(r.updater, 0, &own));
  EXPECT_OK(paddle_updater_set_rate(r.updater, 0.25));
  EXPECT(fabs(move_by(r, -8, 1) - 4.75) < 1e-6, "thawed with its velocity");

  own.decay_period = 0;
  EXPECT_REFUSAL(paddle_updater_set_parameter_settings(r.updater, 0, &own), kPD_OUT_OF_RANGE,
                 "\"b\"", "decay_period");
  EXPECT_REFUSAL(paddle_updater_get_parameter_settings(r.updater, 1, &own), kPD_OUT_OF_RANGE, "1");
  EXPECT_REFUSAL(paddle_updater_step(r.updater, UINT64_MAX), kPD_OUT_OF_RANGE, "samples");
  EXPECT_REFUSAL(paddle_updater_step(r.machine, 1), kPD_NULLPTR, "updater");
  EXPECT_OK(paddle_updater_set_rate(r.updater, DBL_MAX));
  EXPECT_REFUSAL(paddle_updater_step(r.updater, 1), kPD_OUT_OF_RANGE, "\"b\"", "rate");
  close_rig(r);
}

// The weight is -n after step n, so the average tells which steps it covers.
static void the_average_covers_two_windows(void) {
  const struct {
    const char *name;
    double window;
    unsigned most, pass, steps, covered;
  } cases[] = {{"all of a short first pass", 0.25, 0, 100, 9, 9},
               {"no less than the first pass", 0.01, 0, 4, 13, 4},
               {"no more than the latest pass", 10, 0, 3, 11, 4},
               {"a share of all steps", 0.5, 100, 2, 13, 8},
               {"the given limit", 10, 3, 100, 10, 4},
               {"past the carry", 0.9, 1000000, 100000, 16400, 16400}};
  for (size_t i = 0; i < COUNT_OF(cases) - test_use_gpu(); i++) {
    paddle_updater_settings settings = settings_of(kPD_METHOD_MOMENTUM, 1);
    settings.momentum = 1;
    settings.average_window = cases[i].window;
    settings.max_average_window = cases[i].most;
    rig r = open_rig(SHIFT("initial_std: 0"), &settings);
    move_by(r, 1, 1);
    for (unsigned done = 1; done < cases[i].steps; done++) {
      if (done % cases[i].pass == 0) paddle_updater_finish_pass(r.updater);
      paddle_updater_step(r.updater, 1);
    }
    EXPECT_OK(paddle_updater_apply_average(r.updater));
    EXPECT_OK(paddle_updater_apply_average(r.updater));
    double got = weights_of(r, 0).data[0], want = (cases[i].covered - 1) / 2.0 - cases[i].steps;
    EXPECT(fabs(got / want - 1) < 1e-3, "%s: %g, not %g", cases[i].name, got, want);
    EXPECT_REFUSAL(paddle_updater_step(r.updater, 1), kPD_NOT_SUPPORTED, "restore_weights");
    EXPECT_OK(paddle_updater_restore_weights(r.updater));
    EXPECT(weights_of(r, 0).data[0] == -(double)cases[i].steps, "%s: restored", cases[i].name);
    close_rig(r);
  }
}

TEST_SUITE(update_settings, TEST(schedules_set_the_rate), TEST(configs_choose_the_method),
           TEST(trainer_configs_serve_too), TEST(bad_configs_are_refused),
           TEST(bad_settings_are_refused), TEST(overrides_take_effect),
           TEST(the_average_covers_two_windows))
