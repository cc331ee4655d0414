// recurrent, and the LSTM and GRU layers with their single steps.
#include <math.h>
#include <string.h>

#include "net/activation.h"
#include "tests/gradients/check.h"

typedef struct {
  const char *type;
  size_t parts, bias_parts;
} form;

static const form plain = {"recurrent", 1, 1}, lstm = {"lstmemory", 4, 7},
                  gru = {"gated_recurrent", 3, 3};

#define CELL(candidate, gate, state) \
  ACTIVATION(candidate) "active_gate_type: '" gate "' active_state_type: '" state "' "
#define USUAL CELL("tanh", "sigmoid", "tanh")
#define STATIC "is_static: true"
#define RAGGED .starts = INTS(0, 2, 2, 6, 7, 10)

// The layer y over the layer x, with fields for it and for its parameters.
static const char *layer_text(form f, size_t size, const char *fields, const char *of_weight,
                              const char *of_bias) {
  return pool_printf(
      "layers { name: 'y' type: '%s' size: %zu " WEIGHTED("x", "w") BIAS("b") "%s } "
      "parameters { name: 'w' size: %zu %s } parameters { name: 'b' size: %zu %s } ",
      f.type, size, fields, f.parts * size * size, of_weight, f.bias_parts * size, of_bias);
}

static const char *over_data(form f, size_t size, const char *text) {
  return pool_printf("layers { name: 'x' type: 'data' size: %zu } %s", f.parts * size, text);
}

static const char *model(form f, size_t size, const char *fields) {
  return over_data(f, size, layer_text(f, size, fields, "", ""));
}

// Here x is no output of the model, so its gradient comes from its readers alone.
static const char *over_layer(form f, size_t size, const char *text) {
  return pool_printf(
      "layers { name: 'd' type: 'data' size: %zu } layers { name: 'x' type: 'addto' size: "
      "%zu " INPUT("d") "} %s",
      f.parts * size, f.parts * size, text);
}

static const char *with_twin(form f, size_t size) {
  return pool_printf("%s layers { name: 'twin' type: '%s' size: %zu " WEIGHTED("x", "w") BIAS("b")
                         USUAL "reversed: true } " OUTPUT("y") OUTPUT("twin"),
                     layer_text(f, size, USUAL, "", ""), f.type, size);
}

static void check_sequences(form f) {
  size_t width = 3 * f.parts;
  const gradient_case cases[] = {
      {{"ragged", model(f, 3, USUAL), .in = {{10, width, RAGGED}}}},
      {{"reversed", model(f, 3, USUAL "reversed: true"), .in = {{10, width, RAGGED}}}},
      {{"one step each", model(f, 3, USUAL), .in = {{2, width, .starts = INTS(0, 1, 2, 2)}}}},
      {{"nested", model(f, 3, USUAL),
        .in = {{5, width, .starts = INTS(0, 4, 5), .substarts = INTS(0, 1, 4, 5)}}}},
      {{"the only reader", over_layer(f, 3, layer_text(f, 3, USUAL, "", "")),
        .in = {{10, width, RAGGED}}}},
      {{"two readers with one weight", over_layer(f, 3, with_twin(f, 3)),
        .in = {{10, width, RAGGED}}}},
      {{"static weights", over_data(f, 3, layer_text(f, 3, USUAL, STATIC, "")),
        .in = {{10, width, RAGGED}}}},
      {{"a static bias", over_data(f, 3, layer_text(f, 3, USUAL, "", STATIC)),
        .in = {{10, width, RAGGED}}}},
      {{"wide enough to be packed", model(f, 19, USUAL),
        .weights = {{"w", seeded_in(f.parts * 19 * 19, 1, -0.4, 0.4)}},
        .in = {{4, 19 * f.parts, .starts = INTS(0, 1, 4)}}}}};
  CHECK_GRADIENTS(cases);
}

static void plain_sequences(void) { check_sequences(plain); }
static void lstm_sequences(void) { check_sequences(lstm); }
static void gru_sequences(void) { check_sequences(gru); }

// Each activation comes in each place, beside different ones.
static void cell_activations(void) {
  static const char *const names[] = {"linear", "relu", "sigmoid", "tanh"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *fields =
        pool_printf(CELL("%s", "%s", "%s"), names[i], names[(i + 1) % 4], names[(i + 2) % 4]);
    const gradient_case cases[] = {
        {{fields, model(lstm, 3, fields), .in = {{5, 12, .starts = INTS(0, 2, 5)}}}},
        {{fields, model(gru, 3, fields), .in = {{5, 9, .starts = INTS(0, 2, 5)}}}}};
    CHECK_GRADIENTS(cases);
  }
}

// The sums stay positive and small, as some activations need.
static void plain_activations(void) {
  for (const pd_activation *a = pd_activations; a->name; a++) {
    if (a->over_sequences) continue;
    const gradient_case cases[] = {
        {{a->name, model(plain, 3, pool_printf(ACTIVATION("%s"), a->name)),
          .weights = {{"w", seeded_in(9, 1, -0.03, 0.06)}, {"b", seeded_in(3, 2, 0, 0.2)}},
          .in = {{5, 3, seeded_in(15, 3, 0.5, 1), .starts = INTS(0, 2, 5)}}}}};
    CHECK_GRADIENTS(cases);
  }
}

#define UNBIASED(type, width, weights, fields) \
  DATA("x", width) LAYER("y", type, 3, fields WEIGHTED("x", "w")) PARAMETER("w", weights)

static void options(void) {
  const gradient_case cases[] = {
      {{"dropout", model(lstm, 3, USUAL "drop_rate: 0.4"), .in = {{10, 12, RAGGED}}}},
      {{"a GRU without a bias", UNBIASED("gated_recurrent", 9, 27, USUAL),
        .in = {{10, 9, RAGGED}}}},
      {{"negative sums, without a bias", UNBIASED("recurrent", 3, 9, ACTIVATION("abs")),
        .in = {{10, 3, RAGGED}}}}};
  CHECK_GRADIENTS(cases);
}

#define LSTM_STEP(fields) \
  DATA("x", 12) DATA("c", 3) LAYER("y", "lstm_step", 3, INPUT("x") INPUT("c") USUAL fields)
#define GRU_STEP(fields) \
  DATA("x", 9)           \
  DATA("h", 3)           \
  LAYER("y", "gru_step", 3, WEIGHTED("x", "w") INPUT("h") USUAL fields) PARAMETER("w", 27)

#define STATE LAYER("s", "get_output", 3, INPUT_WITH("y", "input_layer_argument: 'state'"))

static void single_steps(void) {
  const gradient_case cases[] = {
      {{"an LSTM", LSTM_STEP(BIAS("b")) PARAMETER("b", 9), .in = {{4, 12}, {4, 3}}}},
      {{"without peepholes", LSTM_STEP(""), .in = {{4, 12}, {4, 3}}}},
      {{"both outputs", LSTM_STEP(BIAS("b")) STATE PARAMETER("b", 9) OUTPUT("y") OUTPUT("s"),
        .in = {{4, 12}, {4, 3}}}},
      {{"the state alone", LSTM_STEP(BIAS("b")) STATE PARAMETER("b", 9), .in = {{4, 12}, {4, 3}}}},
      {{"a GRU", GRU_STEP(BIAS("b")) PARAMETER("b", 9), .in = {{4, 9}, {4, 3}}}},
      {{"without a bias", GRU_STEP(""), .in = {{4, 9}, {4, 3}}}}};
  CHECK_GRADIENTS(cases);
}

static bool are_equal(reals a, reals b) {
  size_t i = 0;
  while (i < a.count && i < b.count && a.data[i] == b.data[i]) i++;
  return i > 0 && i == a.count && i == b.count;
}

#define SUMMED(input) LAYER("cost", "square_error", 1, INPUT(input) INPUT("label"))

// With linear activations and no weights, the output is the product of the candidate and the input
// and output gates: 24. So its gradient of 48 is clipped to 0.5.
static void lstm_clips_its_gradient(void) {
  const layer_case c = {"clipped",
                        pool_printf("%s" DATA("label", 1) SUMMED("y"),
                                    model(lstm, 1, "error_clipping_threshold: 0.5")),
                        .weights = {{"w", REALS(0, 0, 0, 0)}, {"b", REALS(0, 0, 0, 0, 0, 0, 0)}},
                        .in = {{1, 4, REALS(2, 3, 5, 4), .starts = INTS(0, 1)}, {1, 1, REALS(0)}}};
  const reals got = input_gradient_of(&c, 0), want = REALS(6, 4, 0, 3);
  EXPECT(are_equal(got, want), "the gradient");
}

// Each step back takes a good part of what is left of the last one's gradient.
static void check_fading(form f, size_t gate, double sum) {
  enum { STEPS = 400 };
  double *x = pool_alloc(STEPS * f.parts, sizeof *x),
         *zeros = pool_alloc(f.bias_parts, sizeof *zeros);
  for (size_t i = 0; i < STEPS * f.parts; i++) x[i] = i % f.parts == gate ? sum : 0.5;
  memset(zeros, 0, f.bias_parts * sizeof *zeros);
  const layer_case c = {
      f.type,
      pool_printf("%s" DATA("label", 1) LAYER("last", "seqlastins", 1, INPUT("y")) SUMMED("last"),
                  model(f, 1, USUAL)),
      .weights = {{"w", {zeros, f.parts}}, {"b", {zeros, f.bias_parts}}},
      .in = {{STEPS, f.parts, {x, STEPS * f.parts}, .starts = INTS(0, STEPS)}, {1, 1, REALS(-1)}}};
  reals got = input_gradient_of(&c, 0);
  size_t subnormal = 0;
  for (size_t i = 0; i < got.count; i++)
    subnormal += fpclassify((paddle_real)got.data[i]) == FP_SUBNORMAL;
  EXPECT(subnormal == 0, "%s has %zu subnormal gradients", f.type, subnormal);
  EXPECT(got.count > 0 && got.data[0] == 0 && got.data[got.count - 1] != 0, "%s fades", f.type);
}

static void gradients_fade_to_zero(void) {
  check_fading(lstm, PD_LSTM_FORGET, -2);
  check_fading(gru, PD_GRU_UPDATE, 2);
}

// The gradient of the weights, from the last of the batches.
static reals after_batches(const layer_case *batches, size_t count, bool input_wanted) {
  paddle_gradient_machine machine = make_training_machine(batches, test_use_gpu());
  EXPECT_OK(paddle_gradient_machine_want_input_gradient(machine, 0, input_wanted));
  for (size_t i = 0; i < count; i++) {
    paddle_arguments args = make_inputs(&batches[i], false);
    EXPECT_OK(paddle_gradient_machine_clear_gradients(machine));
    EXPECT_OK(paddle_gradient_machine_forward_backward(machine, args, args, NULL, NULL));
    paddle_arguments_destroy(args);
  }
  reals gradient = parameter_gradient(machine, "w");
  paddle_gradient_machine_destroy(machine);
  return gradient;
}

// The gates lie in the input's gradient if that is wanted, and elsewhere if not.
static void earlier_batches_leave_no_trace(void) {
  const form forms[] = {plain, lstm, gru};
  for (const form *f = forms; f < forms + COUNT_OF(forms); f++) {
    size_t width = 3 * f->parts;
    const char *config = pool_printf("%s" DATA("label", 3) SUMMED("y"),
                                     over_layer(*f, 3, layer_text(*f, 3, USUAL, "", "")));
    const layer_case batches[] = {
        {"short", config, .in = {{2, width, .starts = INTS(0, 2)}, {2, 3}}},
        {"long", config, .in = {{10, width, RAGGED}, {10, 3}}},
        {"empty", config, .in = {{0, width, .starts = INTS(0, 0)}, {0, 3}}},
        {"last", config, .in = {{5, width, .starts = INTS(0, 2, 5)}, {5, 3}}}};
    reals want = after_batches(&batches[COUNT_OF(batches) - 1], 1, false);
    EXPECT(are_equal(after_batches(batches, COUNT_OF(batches), true), want), "%s", f->type);
  }
}

TEST_SUITE(recurrent, TEST(plain_sequences), TEST(lstm_sequences), TEST(gru_sequences),
           TEST(cell_activations), TEST(plain_activations), TEST(options), TEST(single_steps),
           TEST(lstm_clips_its_gradient), TEST(gradients_fade_to_zero),
           TEST(earlier_batches_leave_no_trace))
