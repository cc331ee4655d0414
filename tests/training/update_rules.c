// Each method with each kind of decay, on dense parameters and tables, against
// tests/training/oracle.c.
#include <math.h>

#include "tests/training/oracle.h"
#include "tests/training/rig.h"

typedef enum { DENSE, TABLE, LAZY_TABLE } parameter_kind;

typedef struct {
  const char *name;
  oracle_rule rule;
  parameter_kind kind;
  size_t height, width, batch;
  rig r;
  oracle_weight *weights;
  uint64_t random;
} run;

// With these, the first window of the average ends at step 4 and the second at step 8.
enum { STEPS = 10, WINDOW = 4, PASS = 5, FULL_BATCH = 7 };

static const char *config_of(const run *c) {
  const char *fields =
      pool_printf("learning_rate: 0.5 num_batches_regularization: %u %s", c->rule.period,
                  c->kind == LAZY_TABLE ? "sparse_update: true" : "");
  if (c->kind != DENSE) return table_config(c->height, c->width, fields);
  return pool_printf(
      "layers { name: 'x' type: 'data' size: %zu } layers { name: 'y' type: 'fc' size: %zu "
      "%s } parameters { name: 'w' size: %zu initial_std: 0.5 %s }",
      c->height, c->width, WEIGHTED("x", "w"), c->height * c->width, fields);
}

static void start(run *c) {
  paddle_updater_settings s = settings_of(c->rule.method, 2 * c->rule.rate);
  s.momentum = c->rule.momentum;
  s.l1 = c->rule.l1;
  s.l2 = c->rule.l2;
  s.clipping = c->rule.clipping;
  s.rho = ORACLE_RHO;
  s.beta1 = ORACLE_BETA1;
  s.beta2 = ORACLE_BETA2;
  s.epsilon = ORACLE_EPSILON;
  s.average_window = 1;
  s.max_average_window = WINDOW;
  c->r = open_rig(config_of(c), &s);
  reals values = weights_of(c->r, 0);
  c->weights = pool_alloc(values.count, sizeof *c->weights);
  for (size_t i = 0; i < values.count; i++) c->weights[i].value = values.data[i];
  // Sparse momentum reaches what the dense rule does, if there is no decay.
  c->rule.lazy = c->kind == LAZY_TABLE &&
                 (c->rule.method != kPD_METHOD_SPARSE_MOMENTUM || c->rule.momentum == 0);
}

// Row 0 is never touched. One batch is large enough that a table is updated whole.
static void step_both(run *c, unsigned step) {
  size_t count = step == FULL_BATCH && c->kind == TABLE ? c->height : c->batch;
  int *ids = pool_alloc(count, sizeof *ids);
  bool *touched = pool_alloc(c->height, sizeof *touched);
  double *summed = pool_alloc(c->height * c->width, sizeof *summed);
  double *one_hot = pool_alloc(c->kind == DENSE ? count * c->height : 0, sizeof *one_hot);
  reals given = seeded(count * c->width, step);
  for (size_t i = 0; i < count; i++) {
    size_t row = (size_t)test_random(&c->random, 1, (double)c->height);
    ids[i] = (int)row;
    touched[row] = true;
    if (c->kind == DENSE) one_hot[i * c->height + row] = 1;
    for (size_t j = 0; j < c->width; j++)
      summed[row * c->width + j] += given.data[i * c->width + j];
  }
  slot dense = {count, c->height, {one_hot, count * c->height}}, picks = {.ids = {ids, count}};
  run_backward(c->r, c->kind == DENSE ? dense : picks, (slot){count, c->width, given});
  EXPECT_OK(paddle_updater_step(c->r.updater, count));
  for (size_t i = 0; i < c->height * c->width; i++) {
    if (touched[i / c->width] || !c->rule.lazy)
      oracle_step(&c->weights[i], &c->rule, summed[i], step);
  }
}

static void catch_up(run *c, unsigned step) {
  for (size_t i = 0; i < c->height * c->width; i++) oracle_catch_up(&c->weights[i], &c->rule, step);
}

// With the mean over `steps`, or for 0 with the weights.
static void compare(const run *c, unsigned step, unsigned steps) {
  reals got = weights_of(c->r, 0);
  for (size_t i = 0; i < got.count; i++) {
    double want = steps ? c->weights[i].sum / steps : c->weights[i].value;
    if (fabs(got.data[i] - want) <= 1e-5) continue;
    EXPECT(false, "%s, method %d, kind %d, step %u: %s %zu is %g, not %g", c->name, c->rule.method,
           c->kind, step, steps ? "average" : "weight", i, got.data[i], want);
    return;
  }
  EXPECT(got.count == c->height * c->width, "%s: %zu weights", c->name, got.count);
}

static void check_run(run c) {
  const void *mark = pool_mark();
  start(&c);
  bool coasts = c.kind == LAZY_TABLE && !c.rule.lazy;
  for (unsigned step = 1; step <= STEPS; step++) {
    step_both(&c, step);
    bool is_due = !c.rule.lazy && c.rule.period > 1 && ((step - 1) % PASS + 1) % c.rule.period == 0;
    bool settles = step % WINDOW == 0 || step == PASS;
    if (step == PASS) EXPECT_OK(paddle_updater_finish_pass(c.r.updater));
    if (is_due || settles) catch_up(&c, step);
    if (settles || !coasts) compare(&c, step, 0);
    for (size_t i = 0; step == WINDOW && i < c.height * c.width; i++) c.weights[i].sum = 0;
  }
  catch_up(&c, STEPS);
  EXPECT_OK(paddle_updater_apply_average(c.r.updater));
  if (!coasts) compare(&c, STEPS, STEPS - WINDOW);
  EXPECT_OK(paddle_updater_restore_weights(c.r.updater));
  compare(&c, STEPS, 0);
  close_rig(c.r);
  pool_release(mark);
}

static void check_methods(parameter_kind kind) {
  static const struct {
    const char *name;
    oracle_rule rule;
  } options[] = {{"plain", {0}},
                 {"momentum and clipping", {.momentum = 0.6, .clipping = 0.5}},
                 {"momentum and L2", {.momentum = 0.6, .l2 = 0.3}},
                 {"L1 and L2", {.l1 = 0.2, .l2 = 0.3}},
                 {"decay every 3 steps", {.l1 = 0.1, .l2 = 0.3, .period = 3}}};
  for (size_t i = 0; i < COUNT_OF(options); i++) {
    for (unsigned method = 0; method <= kPD_METHOD_ADAMAX; method++) {
      run c = {options[i].name, options[i].rule, kind, 13, 5, 3, .random = i + 1};
      c.rule.method = (paddle_learning_method)method;
      c.rule.rate = 0.05;
      if (kind == LAZY_TABLE && method == kPD_METHOD_SPARSE_MOMENTUM && c.rule.momentum > 0) {
        c.rule.l2 = 0;
      }
      // The stand-in for a GPU is slow.
      if (!test_use_gpu() || (i + method + kind) % 3 == 0) check_run(c);
    }
  }
}

static void dense_parameters_follow_the_formulas(void) { check_methods(DENSE); }
static void tables_equal_dense_parameters(void) { check_methods(TABLE); }
static void lazy_rows_follow_their_rule(void) { check_methods(LAZY_TABLE); }

static void large_parameters_go_in_pieces(void) {
  const run cases[] = {
      {"lazy", {kPD_METHOD_RMSPROP, 0.01, .l1 = 0.1, .l2 = 0.3}, LAZY_TABLE, 12, 6000, 9},
      {"dense", {kPD_METHOD_ADADELTA, 0.05, .l1 = 0.1}, DENSE, 4, 8500, 2}};
  if (test_use_gpu()) return;  // its pieces are larger
  for (size_t i = 0; i < COUNT_OF(cases); i++) check_run(cases[i]);
}

// A step that looked at any other row would find the NaN, or clear it.
static void check_other_rows(const char *fields, bool lazy_tables) {
  enum { HEIGHT = 8, WIDTH = 2, OTHER = 5 };
  static const double nan_in_other[HEIGHT * WIDTH] = {[OTHER * WIDTH] = (double)NAN};
  paddle_updater_settings s = settings_of(kPD_METHOD_RMSPROP, 0.1);
  s.l2 = s.clipping = s.average_window = 0.5;
  s.lazy_tables = lazy_tables;
  rig r = open_rig(table_config(HEIGHT, WIDTH, fields), &s);
  paddle_matrix gradient = paddle_matrix_create_none();
  paddle_real values[HEIGHT * WIDTH];
  for (size_t i = 0; i < COUNT_OF(values); i++) values[i] = (paddle_real)nan_in_other[i];
  EXPECT_OK(paddle_gradient_machine_get_parameter_gradient(r.machine, 0, gradient));
  EXPECT_OK(paddle_matrix_set_value(gradient, values));
  run_backward(r, (slot){.ids = INTS(1)}, (slot){1, WIDTH, REALS(1, 2)});
  EXPECT_OK(paddle_updater_step(r.updater, 1));
  EXPECT_OK(paddle_matrix_get_value(gradient, values));
  EXPECT(isnan(values[(size_t)OTHER * WIDTH]) && values[WIDTH] == 0, "only row 1 is cleared");
  paddle_matrix_destroy(gradient);
  close_rig(r);
}

static void steps_leave_other_rows_alone(void) {
  check_other_rows("sparse_update: true", false);
  check_other_rows("", true);
}

TEST_SUITE(update_rules, TEST(dense_parameters_follow_the_formulas),
           TEST(tables_equal_dense_parameters), TEST(lazy_rows_follow_their_rule),
           TEST(large_parameters_go_in_pieces), TEST(steps_leave_other_rows_alone))
