// What an updater's step costs: on the parameters of a small MLP, and on tables of two heights.
#include <stdio.h>

#include "bench/bench.h"
#include "tests/support/environment.h"
#include "tests/support/text_config.h"

enum { MLP_VALUES = 109386, WIDTH = 64, TOUCHED = 1024, BATCHES = 256 };

typedef struct {
  paddle_gradient_machine machine;
  paddle_updater updater;
  paddle_ivector rows[BATCHES];  // NULL for a dense parameter
  size_t steps;
} stepper;

static void run_steps(void *context, size_t repeats) {
  stepper *s = context;
  for (size_t i = 0; i < repeats; i++) {
    check(paddle_gradient_machine_add_gradient_rows(s->machine, 0, s->rows[s->steps++ % BATCHES]));
    check(paddle_updater_step(s->updater, 128));
  }
}

static void open_stepper(stepper *s, size_t height, const paddle_updater_settings *settings) {
  size_t rows = height ? height : MLP_VALUES, width = height ? WIDTH : 1;
  const char *lookup =
      pool_printf("proj_conf { type: 'table' input_size: %zu output_size: %zu }", rows, width);
  byte_span config = config_bytes(pool_printf(
      "layers { name: 'x' type: 'data' size: %zu } layers { name: 'y' type: '%s' size: %zu "
      "inputs { input_layer_name: 'x' input_parameter_name: 'w' %s } } "
      "parameters { name: 'w' size: %zu }",
      rows, height ? "mixed" : "fc", width, height ? lookup : "", rows * width));
  check(paddle_gradient_machine_create_for_training_from_buffer(&s->machine, config.data,
                                                                config.size, false));
  check(paddle_updater_create(&s->updater, s->machine, settings));
  uint64_t random = 1;
  for (size_t i = 0; height && i < BATCHES; i++) {
    int ids[TOUCHED];
    for (size_t j = 0; j < TOUCHED; j++) ids[j] = (int)test_random(&random, 0, (double)height);
    s->rows[i] = created(paddle_ivector_create(ids, TOUCHED, true, false));
  }
  // The first touch of a page is not the step's cost.
  run_steps(s, BATCHES);
}

static void close_stepper(stepper *s) {
  for (size_t i = 0; i < BATCHES && s->rows[i]; i++) check(paddle_ivector_destroy(s->rows[i]));
  check(paddle_updater_destroy(s->updater));
  check(paddle_gradient_machine_destroy(s->machine));
}

static double microseconds(size_t height, const paddle_updater_settings *settings) {
  stepper s = {0};
  open_stepper(&s, height, settings);
  contender c = {.run = run_steps, .context = &s};
  race(&c, 1);
  close_stepper(&s);
  return c.seconds * 1e6;
}

void bench_updater(double peak) {
  static const struct {
    const char *name;
    paddle_learning_method method;
    bool lazy;
    double l2, average_window;
  } cases[] = {{"SGD", kPD_METHOD_MOMENTUM, false, 0, 0},
               {"lazy Adam", kPD_METHOD_ADAM, true, 0, 0},
               {"lazy Adagrad, L2, averaging", kPD_METHOD_ADAGRAD, true, 1e-4, 0.5}};
  paddle_updater_settings settings;
  (void)peak;
  check(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  printf("\nAn Adam step on %d dense weights: %.0f us\n", MLP_VALUES, microseconds(0, &settings));
  printf("A step on %d rows of %d values, in us\n%-30s %10s %10s\n", TOUCHED, WIDTH,
         "rows in the table", "10,000", "1,000,000");
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    check(paddle_updater_settings_init(&settings, cases[i].method));
    settings.lazy_tables = cases[i].lazy;
    settings.l2 = cases[i].l2;
    settings.average_window = cases[i].average_window;
    double small = microseconds(10000, &settings);
    printf("%-30s %10.0f %10.0f\n", cases[i].name, small, microseconds(1000000, &settings));
  }
}
