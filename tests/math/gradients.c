// Each backward call against central differences of its forward call. The loss is the forward
// result, weighted and summed.
#include "tests/math/support/trial.h"

// What a backward operand is made from: one of these, or the forward operand of that number.
enum { WEIGHTS = MAX_OPERANDS, ZEROS, ABSENT };

typedef struct {
  const char *function;
  scalars scalars;
} step;

typedef struct {
  step forward;
  size_t input;  // the forward operand to vary
  step backward;
  size_t sources[MAX_OPERANDS];
  size_t result;  // the backward operand that then holds the gradient
} gradient_case;

// A cost's gradient has one scale for all samples, so without WEIGHTS that is every weight.
static grid weights_for(const gradient_case *c, grid result) {
  grid weights = grid_of(result.rows, result.cols, c->backward.scalars.p);
  uint64_t state = 7;
  for (size_t i = 0; i < MAX_OPERANDS; i++) {
    for (size_t e = 0; c->sources[i] == WEIGHTS && e < grid_count(weights); e++) {
      weights.at[e] = (double)(paddle_real)test_random(&state, -1, 1);
    }
  }
  return weights;
}

static trial plan_step(step s) {
  trial t = trial_plan(operation_find(s.function, s.scalars.mode), (extents){3, 4, 7});
  t.scalars = s.scalars;
  return t;
}

// The forward call, with one value of the input moved. The values are all different and further
// apart than any move, so that no maximum changes hands.
static trial run_forward(const gradient_case *c, size_t element, double move) {
  trial t = plan_step(c->forward);
  grid input = t.given[c->input];
  for (size_t e = 0; t.op->parameters[c->input].contents == WHOLE && e < grid_count(input); e++) {
    input.at[e] = (double)(e * 13 % 31) / 16;
  }
  input.at[element] += move;
  trial_run(&t);
  return t;
}

static double loss(const gradient_case *c, grid weights, size_t element, double move) {
  trial t = run_forward(c, element, move);
  grid result = operand_values(&t.operands[0]);
  double sum = 0;
  for (size_t e = 0; e < grid_count(result); e++) sum += weights.at[e] * result.at[e];
  grid_free(&result);
  trial_end(&t);
  return sum;
}

static grid run_backward(const gradient_case *c, const trial *forward, grid weights) {
  trial t = plan_step(c->backward);
  grid input = forward->given[c->input];
  for (size_t i = 0; i < t.count; i++) {
    size_t source = c->sources[i];
    grid_replace(&t.given[i], source == WEIGHTS  ? grid_copy(weights)
                              : source == ZEROS  ? grid_of(input.rows, input.cols, 0)
                              : source == ABSENT ? (grid){0}
                                                 : operand_values(&forward->operands[source]));
  }
  trial_run(&t);
  grid gradient = operand_values(&t.operands[c->result]);
  trial_end(&t);
  return gradient;
}

static void check_gradient(const gradient_case *c) {
  // The step at which the errors of truncation and of rounding are alike, and both about h * h.
  const double h = BY_PRECISION(0x1p-8, 0x1p-17), tolerance = 128 * h * h;
  trial forward = run_forward(c, 0, 0);
  grid weights = weights_for(c, forward.given[0]), gradient = run_backward(c, &forward, weights);
  double largest = 0;
  for (size_t e = 0; e < grid_count(gradient); e++) {
    double slope = (loss(c, weights, e, h) - loss(c, weights, e, -h)) / (2 * h);
    EXPECT(fabs(gradient.at[e] - slope) <= tolerance * (0.1 + fabs(slope)),
           "%s: %s gives %.9g at %zu, where the slope is %.9g", forward.label, c->backward.function,
           gradient.at[e], e, slope);
    largest = fmax(largest, fabs(slope));
  }
  EXPECT(largest > 0.05, "%s: the slopes are too flat to tell", forward.label);
  grid_free(&weights);
  grid_free(&gradient);
  trial_end(&forward);
}

// clang-format off
#define ACTIVATION(activation)                                    \
  {{"paddle_matrix_activate", {.mode = (activation)}}, 1,         \
   {"paddle_matrix_activate_derivative", {.mode = (activation)}}, {WEIGHTS, 0}, 0}
#define POOLING(pooling)                                          \
  {{"paddle_matrix_sequence_pool", {.mode = (pooling)}}, 1,       \
   {"paddle_matrix_sequence_pool_gradient", {.mode = (pooling)}}, {ZEROS, WEIGHTS, 2}, 0}
#define COST(cost, gradient) {{cost, {.p = 0}}, 1, {gradient, {.p = 0.75}}, {ZEROS, 1, 2}, 0}

static const gradient_case cases[] = {
    ACTIVATION(kPD_ACT_LINEAR),
    ACTIVATION(kPD_ACT_RELU),
    ACTIVATION(kPD_ACT_SIGMOID),
    ACTIVATION(kPD_ACT_TANH),
    ACTIVATION(kPD_ACT_SOFTMAX),
    COST("paddle_matrix_cross_entropy", "paddle_matrix_cross_entropy_gradient"),
    COST("paddle_matrix_sum_of_squares", "paddle_matrix_sum_of_squares_gradient"),
    COST("paddle_matrix_binary_cross_entropy", "paddle_matrix_binary_cross_entropy_gradient"),
    {{"paddle_matrix_softmax_cross_entropy", {.p = 1}}, 2,
     {"paddle_matrix_softmax_cross_entropy", {.p = 0.75}}, {ABSENT, ZEROS, 2, 3}, 1},
    POOLING(kPD_SEQUENCE_AVERAGE),
    POOLING(kPD_SEQUENCE_SUM),
    POOLING(kPD_SEQUENCE_SQRT_LENGTH),
    {{"paddle_matrix_sequence_max", {.p = 0}}, 2,
     {"paddle_matrix_sequence_max_gradient", {.p = 0}}, {ZEROS, WEIGHTS, 1}, 0},
    {{"paddle_matrix_select_rows", {.p = 0}}, 1,
     {"paddle_matrix_add_to_rows", {.p = 1}}, {ZEROS, WEIGHTS, 2}, 0},
    {{"paddle_matrix_add_at_offset", {.count = 2}}, 1,
     {"paddle_matrix_add_at_offset", {.count = 2}}, {ZEROS, WEIGHTS}, 0},
    // A dense layer's input, weights and bias.
    {{"paddle_matrix_mul_bias_activate", {.p = 0}}, 1,
     {"paddle_matrix_mul", {.p = 1, .mode = 2}}, {ZEROS, WEIGHTS, 2}, 0},
    {{"paddle_matrix_mul_bias_activate", {.p = 0}}, 2,
     {"paddle_matrix_mul", {.p = 1, .mode = 1}}, {ZEROS, 1, WEIGHTS}, 0},
    {{"paddle_matrix_mul_bias_activate", {.p = 0}}, 3,
     {"paddle_matrix_sum_columns", {.p = 1}}, {ZEROS, WEIGHTS}, 0},
};
// clang-format on

static void match_finite_differences(void) {
  for (size_t c = 0; c < COUNT_OF(cases); c++) check_gradient(&cases[c]);
}

TEST_SUITE(gradients, TEST(match_finite_differences))
