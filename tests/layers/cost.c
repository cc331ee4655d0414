// The costs that have a row for each row of their input, and those that are refused.
#include <math.h>

#include "tests/layers/support.h"

#define COST(type, label_size, weight_size) \
  DATA("p", 2)                              \
  DATA("l", label_size)                     \
  DATA("v", weight_size) LAYER("y", type, 1, INPUT("p") INPUT("l") INPUT("v") "coeff: 9")
#define ENTROPY COST("multi-class-cross-entropy", 2, 1)
#define SQUARES COST("square_error", 2, 1)
#define PREDICTIONS 2, 2, REALS(0.5, 0.5, 0.75, 0.25)
#define WEIGHTS 2, 1, REALS(2, 4)

static void weights_and_sparse_labels(void) {
  const layer_case cases[] = {
      {"cross entropy", ENTROPY, .in = {{PREDICTIONS}, {.ids = INTS(0, 1)}, {WEIGHTS}},
       .out = {{2, 1, REALS(2 * M_LN2, 8 * M_LN2)}}},
      {"a dense label", SQUARES, .in = {{PREDICTIONS}, {2, 2, REALS(0, 0, 1, 1)}, {WEIGHTS}},
       .out = {{2, 1, REALS(1, 2.5)}}},
      {"a binary label", SQUARES,
       .in = {{PREDICTIONS}, {2, 2, .offsets = INTS(0, 0, 2), .columns = INTS(1, 0)}, {WEIGHTS}},
       .out = {{2, 1, REALS(1, 2.5)}}},
      {"a valued label", SQUARES,
       .in = {{PREDICTIONS}, {2, 2, REALS(2.25), INTS(0, 0, 1), INTS(1)}, {WEIGHTS}},
       .out = {{2, 1, REALS(1, 18.25)}}},
      {"a label without entries", SQUARES,
       .in = {{PREDICTIONS}, {2, 2, .offsets = INTS(0, 0, 0), .columns = NO_INTS}, {WEIGHTS}},
       .out = {{2, 1, REALS(1, 2.5)}}},
      {"a label past the classes", ENTROPY, .in = {{PREDICTIONS}, {.ids = INTS(0, 2)}, {WEIGHTS}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "is 2", "below 2")},
      {"a label of -1", ENTROPY, .in = {{PREDICTIONS}, {.ids = INTS(-1, 0)}, {WEIGHTS}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "is -1")},
      {"too few weights", SQUARES, .in = {{PREDICTIONS}, {2, 2}, {1, 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "1 rows", "2")},
      {"a wide label", COST("square_error", 3, 1),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"l\"", "size 3")},
      {"wide weights", COST("multi-class-cross-entropy", 2, 2),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"v\"", "size 2")}};
  CHECK_CASES(cases);
}

#define TREE(classes)                                                              \
  DATA("a", 1)                                                                     \
  DATA("b", 1)                                                                     \
  DATA("l", classes)                                                               \
  LAYER("y", "hsigmoid", 1,                                                        \
        WEIGHTED("a", "u") WEIGHTED("b", "w") INPUT("l") "num_classes: " #classes) \
  PARAMETER("u", 2) PARAMETER("w", 2)

// Among three classes, label 0 is the root's right child. The others hang from its left one.
static void hsigmoid(void) {
  const layer_case cases[] = {
      {"two inputs, a short path and a clamped score", TREE(3),
       .weights = {{"u", REALS(1, 2)}, {"w", REALS(0, 100)}},
       .in = {{3, 1, REALS(1, 1, 1)}, {3, 1, REALS(0, 1, 0)}, {.ids = INTS(0, 1, 2)}},
       .out = {{3, 1,
                REALS(log1p(M_E) - 1 + M_LN2, log1p(M_E) + 40, log1p(M_E) + log1p(exp(2)) - 2)}}},
      {"a label past the classes", TREE(3), .in = {{1, 1}, {1, 1}, {.ids = INTS(3)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "is 3", "below 3")},
      {"one class", TREE(1), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "num_classes")},
      {"weights for fewer classes", TREE(4), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "2 values", "3")}};
  CHECK_CASES(cases);
}

static void training_costs_are_refused_by_name(void) {
  static const char *const types[] = {"auc-validation",
                                      "cross_entropy_over_beam",
                                      "huber",
                                      "huber_classification",
                                      "huber_regression",
                                      "lambda_cost",
                                      "multi_binary_label_cross_entropy",
                                      "multi_class_cross_entropy_with_selfnorm",
                                      "nce",
                                      "pnpair-validation",
                                      "rank-cost",
                                      "smooth_l1",
                                      "soft_binary_class_cross_entropy",
                                      "sum_cost",
                                      "warp_ctc"};
  for (size_t i = 0; i < COUNT_OF(types); i++) {
    const layer_case c = {types[i],
                          pool_printf(DATA("x", 1) LAYER("y", "%s", 1, INPUT("x")), types[i]),
                          REFUSED_MODEL(kPD_NOT_SUPPORTED, types[i], "training cost", "Cut it")};
    CHECK_CASE(&c);
  }
}

TEST_SUITE(cost, TEST(weights_and_sparse_labels), TEST(hsigmoid),
           TEST(training_costs_are_refused_by_name))
