// Machines made for training: their handles, passes and refusals.
#include <math.h>
#include <string.h>

#include "tests/layers/support.h"

// y = x w + b, with w = (2, 3) and b = 1. The cost is (y - label)^2.
#define LINE_LAYERS DATA("x", 2) DATA("label", 1) LAYER("y", "fc", 1, WEIGHTED("x", "w") BIAS("b"))
#define LINE_PARAMETERS "parameters { name: 'w' size: 2 dims: 2 dims: 1 } " PARAMETER("b", 1)
#define COST LAYER("cost", "square_error", 1, INPUT("y") INPUT("label"))
#define LINE_CASE(text)                                                       \
  {                                                                           \
    "a line", text, .weights = {{"w", REALS(2, 3)}, {"b", REALS(1)}}, .in = { \
      {1, 2, REALS(1, 10)},                                                   \
      {1, 1, REALS(30)}                                                       \
    }                                                                         \
  }

typedef struct {
  paddle_gradient_machine machine;
  paddle_arguments in, out;
  paddle_matrix view;
} fixture;

static fixture open_fixture(const layer_case *c) {
  fixture f = {NULL, make_inputs(c, false), paddle_arguments_create_none(),
               paddle_matrix_create_none()};
  byte_span config = config_bytes(c->config), weights = joined_weights(c);
  EXPECT_OK(paddle_gradient_machine_create_for_training_from_buffer(&f.machine, config.data,
                                                                    config.size, test_use_gpu()));
  EXPECT_OK(
      paddle_gradient_machine_load_parameter_from_buffer(f.machine, weights.data, weights.size));
  return f;
}

static fixture open_line(void) {
  return open_fixture(&(layer_case)LINE_CASE(LINE_LAYERS COST LINE_PARAMETERS));
}

static void close_fixture(fixture *f) {
  EXPECT_OK(paddle_gradient_machine_destroy(f->machine));
  paddle_arguments_destroy(f->in);
  paddle_arguments_destroy(f->out);
  paddle_matrix_destroy(f->view);
}

static double element(paddle_matrix matrix, uint64_t row, uint64_t col) {
  paddle_real value = NAN;
  EXPECT_OK(paddle_matrix_get_element(matrix, row, col, &value));
  return value;
}

static double gradient(const fixture *f, uint64_t parameter, uint64_t row) {
  EXPECT_OK(paddle_gradient_machine_get_parameter_gradient(f->machine, parameter, f->view));
  return element(f->view, row, 0);
}

static paddle_error pass(const fixture *f) {
  return paddle_gradient_machine_forward_backward(f->machine, f->in, f->out, NULL, NULL);
}

static double cost_of(paddle_gradient_machine machine, const fixture *f) {
  double cost = NAN;
  EXPECT_OK(paddle_gradient_machine_forward(machine, f->in, f->out, false));
  EXPECT_OK(paddle_gradient_machine_get_cost(machine, &cost));
  return cost;
}

static void gradients_add_up_until_cleared(void) {
  fixture f = open_line();
  EXPECT_OK(pass(&f));
  EXPECT(gradient(&f, 0, 1) == 60 && gradient(&f, 1, 0) == 6, "one pass");
  EXPECT_OK(pass(&f));
  EXPECT(element(f.view, 0, 0) == 12, "a handle follows the gradient");
  EXPECT_OK(paddle_gradient_machine_clear_gradients(f.machine));
  EXPECT(gradient(&f, 0, 1) == 0 && gradient(&f, 1, 0) == 0, "cleared");
  close_fixture(&f);
}

static void handles_alias_the_weights(void) {
  fixture f = open_line();
  paddle_gradient_machine clone = NULL;
  EXPECT_OK(paddle_gradient_machine_clone(&clone, f.machine));
  EXPECT_OK(paddle_gradient_machine_get_parameter_value(f.machine, 0, f.view));
  EXPECT(cost_of(f.machine, &f) == 9, "as loaded");
  EXPECT_OK(paddle_matrix_fill(f.view, 2));
  EXPECT(cost_of(f.machine, &f) == 49 && cost_of(clone, &f) == 49, "as written");
  EXPECT_OK(paddle_gradient_machine_randomize_param(clone));
  EXPECT(fabs(element(f.view, 1, 0)) < 0.1, "a load shows in the handle");

  EXPECT_OK(paddle_gradient_machine_forward_backward(clone, f.in, f.out, NULL, NULL));
  EXPECT_OK(paddle_gradient_machine_destroy(clone));
  double before = cost_of(f.machine, &f);
  EXPECT_OK(paddle_matrix_resize(f.view, 500, 1));
  EXPECT_OK(paddle_matrix_fill(f.view, 7));
  EXPECT(cost_of(f.machine, &f) == before, "a resized handle is on its own");
  EXPECT(gradient(&f, 1, 0) == 0, "a clone has its own gradients");
  EXPECT_OK(paddle_gradient_machine_destroy(f.machine));
  f.machine = NULL;
  EXPECT(element(f.view, 0, 0) == 0, "a handle outlives its machine");
  close_fixture(&f);
}

// Convolutions and recurrent layers read packed copies of their weights.
static void written_weights_are_packed_again(void) {
  const layer_case cases[] = {
      {"convolution",
       DATA("x", 16) LAYER("y", "exconv", 64,
                           "num_filters: 16 " INPUT_WITH(
                               "x", WEIGHT("w") "conv_conf { channels: 1 groups: 1 filter_size: 3 "
                                                "filter_size_y: 3 stride: 1 stride_y: 1 "
                                                "img_size: 4 caffe_mode: true }"))
           LAYER("cost", "sum_cost", 1, INPUT("y")) PARAMETER("w", 144),
       .in = {{2, 16}}},
      {"recurrent",
       DATA("x", 96) LAYER("y", "recurrent", 96, WEIGHTED("x", "w") ACTIVATION("tanh"))
           LAYER("cost", "sum_cost", 1, INPUT("y")) PARAMETER("w", 9216),
       .in = {{6, 96, .starts = INTS(0, 3, 6)}}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    fixture used = open_fixture(&cases[i]), fresh = open_fixture(&cases[i]);
    double before = cost_of(used.machine, &used);
    for (fixture *f = &used; f; f = f == &used ? &fresh : NULL) {
      EXPECT_OK(paddle_gradient_machine_get_parameter_value(f->machine, 0, f->view));
      EXPECT_OK(paddle_matrix_scale(f->view, f->view, (paddle_real)0.5, 0));
    }
    double after = cost_of(used.machine, &used);
    EXPECT(after != before && after == cost_of(fresh.machine, &fresh), "%s", cases[i].name);
    close_fixture(&used);
    close_fixture(&fresh);
  }
}

typedef struct {
  fixture *f;
  size_t count, fails_at;
  uint64_t order[4];
  double seen[4];
} listener;

static paddle_error listen(uint64_t parameter, void *context) {
  listener *l = context;
  l->order[l->count] = parameter;
  l->seen[l->count++] = gradient(l->f, parameter, 0);
  EXPECT_CODE(pass(l->f), kPD_NOT_SUPPORTED);
  return l->count == l->fails_at ? kPD_UNDEFINED_ERROR : kPD_NO_ERROR;
}

static void callbacks_come_when_gradients_are_whole(void) {
  // y = x s v s = 12, where s is shared by the first layer and the last.
  const layer_case c = {
      "shared",
      DATA("x", 1) LAYER("a", "fc", 1, WEIGHTED("x", "s")) LAYER(
          "b", "fc", 1, WEIGHTED("a", "v") BIAS("fixed")) LAYER("y", "fc", 1, WEIGHTED("b", "s"))
          LAYER("cost", "sum_cost", 1, INPUT("y")) PARAMETER("s", 1) PARAMETER("v", 1)
              PARAMETER("unused", 1) "parameters { name: 'fixed' size: 1 is_static: true }",
      .weights = {{"s", REALS(2)}, {"v", REALS(3)}, {"fixed", REALS(0)}}, .in = {{1, 1, REALS(1)}}};
  fixture f = open_fixture(&c);
  listener l = {&f};
  EXPECT_OK(paddle_gradient_machine_forward_backward(f.machine, f.in, f.out, listen, &l));
  EXPECT(l.count == 3 && l.order[0] == 2 && l.order[1] == 1 && l.order[2] == 0, "the order");
  EXPECT(l.seen[0] == 0 && l.seen[1] == 4 && l.seen[2] == 12, "the gradients");
  EXPECT_CODE(paddle_gradient_machine_get_parameter_gradient(f.machine, 3, f.view),
              kPD_NOT_SUPPORTED);

  l = (listener){&f, .fails_at = 2};
  EXPECT_CODE(paddle_gradient_machine_forward_backward(f.machine, f.in, f.out, listen, &l),
              kPD_UNDEFINED_ERROR);
  EXPECT(l.count == 2 && gradient(&f, 0, 0) == 0 && gradient(&f, 1, 0) == 0,
         "a failed pass leaves nothing");
  close_fixture(&f);
}

static void a_cost_that_is_not_finite_is_refused(void) {
  fixture f = open_line();
  EXPECT_OK(pass(&f));
  EXPECT_OK(paddle_arguments_get_value(f.in, 1, f.view));
  EXPECT_OK(paddle_matrix_fill(f.view, INFINITY));
  EXPECT_CODE(pass(&f), kPD_OUT_OF_RANGE);
  EXPECT(strstr(paddle_last_error(), "layer \"cost\"") && strstr(paddle_last_error(), "inf"), "%s",
         paddle_last_error());
  EXPECT_CODE(paddle_gradient_machine_backward(f.machine, NULL, NULL, NULL), kPD_NOT_SUPPORTED);
  EXPECT(gradient(&f, 1, 0) == 6, "the earlier gradient stays");
  close_fixture(&f);
}

static paddle_error go_back_from(const fixture *f, slot given) {
  paddle_arguments gradients = paddle_arguments_create_none();
  EXPECT_OK(put_slots(gradients, &given, 1, test_use_gpu()));
  paddle_error error = paddle_gradient_machine_backward(f->machine, gradients, NULL, NULL);
  paddle_arguments_destroy(gradients);
  return error;
}

static void a_cost_of_the_callers_own(void) {
  fixture f = open_fixture(&(layer_case)LINE_CASE(LINE_LAYERS LINE_PARAMETERS));
  EXPECT_CODE(pass(&f), kPD_NOT_SUPPORTED);
  EXPECT_OK(paddle_gradient_machine_want_input_gradient(f.machine, 0, true));
  EXPECT_OK(paddle_gradient_machine_forward(f.machine, f.in, f.out, true));
  EXPECT_CODE(paddle_gradient_machine_get_input_gradient(f.machine, 0, f.view), kPD_NOT_SUPPORTED);
  // The caller may do as it likes with the inputs and outputs in between.
  for (paddle_arguments args = f.in; args; args = args == f.in ? f.out : NULL) {
    EXPECT_OK(paddle_arguments_get_value(args, 0, f.view));
    EXPECT_OK(paddle_matrix_resize(f.view, 300, 7));
    EXPECT_OK(paddle_matrix_fill(f.view, NAN));
  }
  EXPECT_CODE(paddle_gradient_machine_backward(f.machine, NULL, NULL, NULL), kPD_NOT_SUPPORTED);
  EXPECT_CODE(go_back_from(&f, (slot){2, 1, REALS(5, 5)}), kPD_OUT_OF_RANGE);
  EXPECT_OK(go_back_from(&f, (slot){1, 1, REALS(5)}));
  EXPECT_CODE(go_back_from(&f, (slot){1, 1, REALS(5)}), kPD_NOT_SUPPORTED);
  EXPECT(gradient(&f, 0, 1) == 50, "the weight's gradient");
  EXPECT_OK(paddle_gradient_machine_get_input_gradient(f.machine, 0, f.view));
  EXPECT(element(f.view, 0, 0) == 10 && element(f.view, 0, 1) == 15, "the input's gradient");
  EXPECT_CODE(paddle_gradient_machine_get_input_gradient(f.machine, 1, f.view), kPD_NOT_SUPPORTED);
  close_fixture(&f);
}

static void parameters_by_index_and_name(void) {
  const layer_case c = LINE_CASE(LINE_LAYERS COST LINE_PARAMETERS);
  paddle_gradient_machine machine = make_machine(&c);
  paddle_parameter_info info = {0};
  uint64_t count = 0, index = 0;
  EXPECT_OK(paddle_gradient_machine_get_parameter_count(machine, &count));
  EXPECT_OK(paddle_gradient_machine_find_parameter(machine, "b", &index));
  EXPECT_OK(paddle_gradient_machine_get_parameter_info(machine, 0, &info));
  EXPECT(count == 2 && index == 1 && info.height == 2 && info.width == 1 && !strcmp(info.name, "w"),
         "the facts");
  EXPECT_CODE(paddle_gradient_machine_find_parameter(machine, "c", &index), kPD_OUT_OF_RANGE);
  EXPECT_CODE(paddle_gradient_machine_get_parameter_info(machine, 2, &info), kPD_OUT_OF_RANGE);
  EXPECT_CODE(paddle_gradient_machine_clear_gradients(machine), kPD_NOT_SUPPORTED);
  EXPECT(strstr(paddle_last_error(), "made for inference") != NULL, "%s", paddle_last_error());
  EXPECT_OK(paddle_gradient_machine_destroy(machine));
}

static void gradients_that_no_output_takes_are_refused(void) {
  const struct {
    const char *config, *cause;
    paddle_error want;
  } cases[] = {
      {LINE_LAYERS COST, "is a cost", kPD_NOT_SUPPORTED},
      {LINE_LAYERS LAYER("best", "maxid", 1, INPUT("y")), "has no gradient", kPD_NOT_SUPPORTED},
      {LINE_LAYERS COST OUTPUT("y") OUTPUT("cost"), "has 2 outputs", kPD_OUT_OF_RANGE}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    fixture f =
        open_fixture(&(layer_case)LINE_CASE(pool_printf("%s" LINE_PARAMETERS, cases[i].config)));
    EXPECT_OK(paddle_gradient_machine_forward(f.machine, f.in, f.out, true));
    EXPECT_CODE(go_back_from(&f, (slot){1, 1, REALS(5)}), cases[i].want);
    EXPECT(strstr(paddle_last_error(), cases[i].cause) != NULL, "%s", paddle_last_error());
    EXPECT(gradient(&f, 0, 1) == 0, "%s: the weight's gradient", cases[i].cause);
    close_fixture(&f);
  }
}

static void null_pointers_are_refused(void) {
  fixture f = open_fixture(&(layer_case)LINE_CASE(LINE_LAYERS COST LINE_PARAMETERS));
  paddle_updater updater = NULL;
  paddle_evaluator evaluator = NULL;
  paddle_updater_settings settings;
  EXPECT_OK(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  EXPECT_OK(paddle_updater_create(&updater, f.machine, &settings));
  EXPECT_OK(paddle_evaluator_create(&evaluator, f.machine));
  const paddle_error got[] = {
      paddle_gradient_machine_create_from_buffer(NULL, "", 0, false),
      paddle_gradient_machine_create_from_file(NULL, "", false),
      paddle_gradient_machine_get_parameter_count(NULL, &(uint64_t){0}),
      paddle_gradient_machine_get_parameter_count(f.machine, NULL),
      paddle_gradient_machine_get_parameter_info(f.machine, 0, NULL),
      paddle_gradient_machine_find_parameter(f.machine, NULL, &(uint64_t){0}),
      paddle_gradient_machine_find_parameter(f.machine, "w", NULL),
      paddle_gradient_machine_get_cost(f.machine, NULL),
      paddle_updater_settings_init(NULL, kPD_METHOD_ADAM),
      paddle_updater_get_rate(updater, NULL),
      paddle_updater_get_progress(updater, NULL),
      paddle_updater_get_parameter_settings(updater, 0, NULL),
      paddle_updater_set_parameter_settings(updater, 0, NULL),
      paddle_updater_save_checkpoint(updater, NULL),
      paddle_updater_load_checkpoint(updater, NULL),
      paddle_evaluator_add_auc(evaluator, NULL, "y", "label"),
      paddle_evaluator_add_auc(evaluator, "auc", NULL, "label"),
      paddle_evaluator_update(evaluator, NULL),
      paddle_evaluator_get_count(evaluator, NULL),
      paddle_evaluator_get_name(evaluator, 0, NULL),
      paddle_evaluator_get_value(evaluator, NULL, &(double){0}),
      paddle_evaluator_get_value(evaluator, "auc", NULL)};
  for (size_t i = 0; i < COUNT_OF(got); i++)
    EXPECT(got[i] == kPD_NULLPTR, "call %zu gave %d", i + 1, (int)got[i]);
  EXPECT_OK(paddle_evaluator_destroy(evaluator));
  EXPECT_OK(paddle_updater_destroy(updater));
  close_fixture(&f);
}

TEST_SUITE(machine, TEST(gradients_add_up_until_cleared), TEST(handles_alias_the_weights),
           TEST(written_weights_are_packed_again), TEST(callbacks_come_when_gradients_are_whole),
           TEST(a_cost_that_is_not_finite_is_refused), TEST(a_cost_of_the_callers_own),
           TEST(parameters_by_index_and_name), TEST(gradients_that_no_output_takes_are_refused),
           TEST(null_pointers_are_refused))
