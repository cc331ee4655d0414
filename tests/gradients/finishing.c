// Activations, dropout and error clipping.
#include <string.h>

#include "net/activation.h"
#include "tests/gradients/check.h"

static void check_activation(const char *name, double drop_rate, double low, double high) {
  const gradient_case cases[] = {
      {{pool_printf("%s from %g, dropping %g", name, low, drop_rate),
        pool_printf(DATA("x", 4)
                        LAYER("y", "addto", 4, INPUT("x") ACTIVATION("%s") "drop_rate: %g"),
                    name, drop_rate),
        .in = {{5, 4, seeded_in(20, 3, low, high)}}}}};
  CHECK_GRADIENTS(cases);
}

static void every_activation(void) {
  for (const pd_activation *a = pd_activations; a->name; a++) {
    if (a->over_sequences) continue;
    bool needs_positive = !strcmp(a->name, "log") || !strcmp(a->name, "sqrt");
    check_activation(a->name, 0, 0.4, 2);
    check_activation(a->name, 0.4, 0.4, 2);
    if (!needs_positive) check_activation(a->name, 0.4, -2, -0.4);
  }
  check_activation("brelu", 0, 20, 28);
}

#define OVER_SEQUENCES(fields) \
  DATA("x", 1) LAYER("y", "addto", 1, INPUT("x") fields ACTIVATION("sequence_softmax"))

static void softmax_over_sequences(void) {
  const gradient_case cases[] = {
      {{"sequences", OVER_SEQUENCES(""), .in = {{6, 1, .starts = INTS(0, 2, 2, 6)}}}},
      {{"nested, with dropout", OVER_SEQUENCES("drop_rate: 0.3 "),
        .in = {{7, 1, .starts = INTS(0, 5, 7), .substarts = INTS(0, 2, 5, 7)}}}}};
  CHECK_GRADIENTS(cases);
}

static void clipping_comes_before_the_derivative(void) {
  // The squares are 4 and 0.25, so the gradients that reach the layer are 8 and 0.5.
  const layer_case c = {
      "clipped",
      DATA("x", 2) DATA("label", 2)
          LAYER("y", "addto", 2, INPUT("x") ACTIVATION("square") "error_clipping_threshold: 1")
              LAYER("cost", "square_error", 1, INPUT("y") INPUT("label")),
      .in = {{1, 2, REALS(-2, 0.5)}, {1, 2, REALS(0, 0)}}};
  reals gradient = input_gradient_of(&c, 0);
  EXPECT(gradient.count == 2 && gradient.data[0] == -4 && gradient.data[1] == 0.5, "the gradient");
}

#define SECOND_COLUMN_OF(activation)                                          \
  DATA("x", 2)                                                                \
  LAYER("y", "addto", 2, INPUT("x") ACTIVATION(activation))                   \
  LAYER("z", "mixed", 1,                                                      \
        "inputs { input_layer_name: 'y' proj_conf { type: 'identity_offset' " \
        "input_size: 2 output_size: 1 offset: 1 } }")                         \
  LAYER("cost", "sum_cost", 1, INPUT("z"))

static void no_gradient_stays_none_at_an_infinite_slope(void) {
  const layer_case cases[] = {{"sqrt", SECOND_COLUMN_OF("sqrt"), .in = {{1, 2, REALS(0, 4)}}},
                              {"log", SECOND_COLUMN_OF("log"), .in = {{1, 2, REALS(0, 4)}}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    reals got = input_gradient_of(&cases[i], 0);
    EXPECT(got.count == 2 && got.data[0] == 0 && got.data[1] == 0.25, "%s", cases[i].name);
  }
}

TEST_SUITE(finishing, TEST(every_activation), TEST(softmax_over_sequences),
           TEST(no_gradient_stays_none_at_an_infinite_slope),
           TEST(clipping_comes_before_the_derivative))
