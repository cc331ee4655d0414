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

static void check_sequences(form f) {
  size_t width = 3 * f.parts;
  const gradient_case cases[] = {
      {{"ragged", model(f, 3, USUAL), .in = {{10, width, RAGGED}}}},
      {{"reversed", model(f, 3, USUAL "reversed: true"), .in = {{10, width, RAGGED}}}},
      {{"one step each", model(f, 3, USUAL), .in = {{2, width, .starts = INTS(0, 1, 2, 2)}}}},
      {{"nested", model(f, 3, USUAL),
        .in = {{5, width, .starts = INTS(0, 4, 5), .substarts = INTS(0, 1, 4, 5)}}}},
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
  DATA("x", width) LAYER("y", type, 3, WEIGHTED("x", "w") fields) PARAMETER("w", weights)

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

static void single_steps(void) {
  const gradient_case cases[] = {
      {{"an LSTM", LSTM_STEP(BIAS("b")) PARAMETER("b", 9), .in = {{4, 12}, {4, 3}}}},
      {{"without peepholes", LSTM_STEP(""), .in = {{4, 12}, {4, 3}}}},
      {{"a GRU", GRU_STEP(BIAS("b")) PARAMETER("b", 9), .in = {{4, 9}, {4, 3}}}},
      {{"without a bias", GRU_STEP(""), .in = {{4, 9}, {4, 3}}}}};
  CHECK_GRADIENTS(cases);
}

TEST_SUITE(recurrent, TEST(plain_sequences), TEST(lstm_sequences), TEST(gru_sequences),
           TEST(cell_activations), TEST(plain_activations), TEST(options), TEST(single_steps))
