// The costs that have a row for each row of their input, and those that are refused.
#include <math.h>

#include "tests/layers/support.h"

#define COST_WITH(type, label_size, weight_size, fields) \
  DATA("p", 2)                                           \
  DATA("l", label_size)                                  \
  DATA("v", weight_size) LAYER("y", type, 1, INPUT("p") INPUT("l") INPUT("v") "coeff: 9 " fields)
#define COST(type, label_size, weight_size) COST_WITH(type, label_size, weight_size, "")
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

#define BINARY COST("multi_binary_label_cross_entropy", 2, 1)
#define SOFT COST("soft_binary_class_cross_entropy", 2, 1)
#define BINARY_COSTS 2, 1, REALS(4 * M_LN2, 16 * M_LN2)

static void entropies(void) {
  const layer_case cases[] = {
      {"positives as ids", BINARY, .in = {{PREDICTIONS}, {.ids = INTS(0, 1)}, {WEIGHTS}},
       .out = {{BINARY_COSTS}}},
      {"positives above a half", BINARY,
       .in = {{PREDICTIONS}, {2, 2, REALS(1, 0, 0.5, 0.625)}, {WEIGHTS}}, .out = {{BINARY_COSTS}}},
      {"positives as entries of any value", BINARY,
       .in = {{PREDICTIONS}, {2, 2, REALS(0.25), INTS(0, 0, 1), INTS(1)}, {WEIGHTS}},
       .out = {{BINARY_COSTS}}},
      {"a positive past the classes", BINARY, .in = {{PREDICTIONS}, {.ids = INTS(0, 2)}, {WEIGHTS}},
       BAD_Y_BATCH("is 2", "below 2")},
      {"positives among more classes", BINARY, .in = {{PREDICTIONS}, {2, 3}, {WEIGHTS}},
       BAD_Y_BATCH("3 wide", "2")},
      {"soft labels", SOFT, .in = {{PREDICTIONS}, {2, 2, REALS(0.25, 1, 0.25, 0)}, {WEIGHTS}},
       .out = {{2, 1, REALS(4 * M_LN2, -5 * log(0.75) - 3 * log(0.25))}}},
      {"certain and right", SOFT,
       .in = {{1, 2, REALS(0, 1)}, {1, 2, REALS(0, 1)}, {1, 1, REALS(1)}},
       .out = {{1, 1, REALS(0)}}},
      {"self-normalised",
       COST_WITH("multi_class_cross_entropy_with_selfnorm", 2, 1, "softmax_selfnorm_alpha: 3"),
       .in = {{2, 2, REALS(1, 3, 0.75, 0.25)}, {.ids = INTS(0, 1)}, {WEIGHTS}},
       .out = {{2, 1, REALS(2 * (log(4) + 3 * log(4) * log(4)), 4 * log(4))}}}};
  CHECK_CASES(cases);
}

#define MISSES \
  {2, 2, REALS(1.5, -2, 1, 5)}, {2, 2, REALS(1, 1, 2.5, 5)}, { WEIGHTS }
#define MARGINS(type) DATA("p", 1) DATA("l", 2) LAYER("y", type, 1, INPUT("p") INPUT("l"))
#define RANK   \
  DATA("a", 1) \
  DATA("b", 1) \
  DATA("l", 1) DATA("v", 1) LAYER("y", "rank-cost", 1, INPUT("a") INPUT("b") INPUT("l") INPUT("v"))

static void distances_and_margins(void) {
  const slot scores = {4, 1, REALS(-3, 0.5, 0.5, -2)}, sides = {.ids = INTS(1, 1, 0, 0)};
  const slot left = {2, 1, REALS(3, 100)}, right = {2, 1, REALS(1, -100)};
  const layer_case cases[] = {
      {"smooth L1 has no delta", COST_WITH("smooth_l1", 2, 1, "delta: 2"), .in = {MISSES},
       .out = {{2, 1, REALS(2 * (0.125 + 2.5), 4)}}},
      {"Huber's regression", COST_WITH("huber_regression", 2, 1, "delta: 2"), .in = {MISSES},
       .out = {{2, 1, REALS(2 * (0.125 + 4), 4 * 1.125)}}},
      {"a negative delta", COST_WITH("huber_regression", 2, 1, "delta: -1"),
       BAD_Y_MODEL("delta is -1")},
      {"Huber's classification", MARGINS("huber_classification"), .in = {scores, sides},
       .out = {{4, 1, REALS(12, 0.25, 2.25, 0)}}},
      {"its old name", MARGINS("huber"), .in = {scores, sides},
       .out = {{4, 1, REALS(12, 0.25, 2.25, 0)}}},
      {"a third side", MARGINS("huber"), .in = {{1, 1}, {.ids = INTS(2)}},
       BAD_Y_BATCH("is 2", "below 2")},
      {"two scores for a side", COST("huber", 2, 1), BAD_Y_MODEL("size 2")},
      {"a sum", DATA("p", 2) LAYER("y", "sum_cost", 1, INPUT("p")),
       .in = {{2, 2, REALS(1, 2, 3, -5)}}, .out = {{2, 1, REALS(3, -2)}}},
      {"ranks by value, and a clamped margin", RANK,
       .in = {left, right, {2, 1, REALS(0.25, 0.5)}, {WEIGHTS}},
       .out = {{2, 1, REALS(2 * log1p(exp(2)) - 1, 80)}}},
      {"ranks by id", RANK, .in = {left, right, {.ids = INTS(1, 0)}, {WEIGHTS}},
       .out = {{2, 1, REALS(2 * log1p(exp(-2)), 160)}}}};
  CHECK_CASES(cases);
}

#define LISTS(...) \
  DATA("p", 1) DATA("l", 1) LAYER("y", "lambda_cost", 1, INPUT("p") INPUT("l") __VA_ARGS__)

static void lambda_cost(void) {
  const double first = (0 / log(2) + 3 / log(3)) / (3 / log(2) + 1 / log(3));
  const layer_case cases[] = {
      {"a tie, then lists that are empty, short and irrelevant", LISTS("NDCG_num: 2"),
       .in = {{6, 1, REALS(5, 9, 5, 1, 2, 3), .starts = INTS(0, 3, 3, 4, 6)},
              {6, 1, REALS(2, 0, 1, 4, 0, 0)}},
       .out = {{6, 1, REALS(first, first, first, 1, 0, 0)}}},
      {"a score that is no number", LISTS("NDCG_num: 1"),
       .in = {{2, 1, REALS(1, NAN), .starts = INTS(0, 2)}, {2, 1, REALS(1, 0)}},
       .out = {{2, 1, REALS(NAN, NAN)}}},
      {"plain rows", LISTS("NDCG_num: 2"), .in = {{2, 1}, {2, 1}}, BAD_Y_BATCH("start positions")},
      {"no cut-off", LISTS(""), BAD_Y_MODEL("NDCG_num is 0")},
      {"too few sorted", LISTS("NDCG_num: 3 max_sort_size: 2"), BAD_Y_MODEL("is 2", "of 3")}};
  CHECK_CASES(cases);
}

#define NOISY(inputs, fields)                                     \
  DATA("a", 1)                                                    \
  DATA("l", 3)                                                    \
  DATA("v", 1)                                                    \
  LAYER("y", "nce", 1, inputs BIAS("b") "num_classes: 3 " fields) \
  PARAMETER("w", 3) PARAMETER("b", 3)
#define NCE(fields) NOISY(WEIGHTED("a", "w") INPUT("l") INPUT("v"), fields)
#define ALWAYS_THE_LAST "neg_sampling_dist: [0, 0, 1] num_neg_samples: 2"

static void nce(void) {
  const weight table = {"w", REALS(1, 2, 3)}, bias = {"b", REALS(0, 0, 1)};
  const slot in = {2, 1, REALS(1, 2)};
  const layer_case cases[] = {
      {"ids", NCE(ALWAYS_THE_LAST), .weights = {table, bias},
       .in = {in, {.ids = INTS(0, 2)}, {WEIGHTS}},
       .out = {{2, 1, REALS(4 * log(6 / 2.), 4 * (log(9 / 7.) + 2 * log(9 / 2.)))}}},
      {"no true class, and two", NCE(ALWAYS_THE_LAST), .weights = {table, bias},
       .in = {in, {2, 3, .offsets = INTS(0, 0, 2), .columns = INTS(1, 2)}, {WEIGHTS}},
       .out = {{2, 1, REALS(4 * log(6 / 2.), 4 * (log(9 / 7.) + 2 * log(9 / 2.)))}}},
      {"even noise", NCE(ACTIVATION("sigmoid") "num_neg_samples: 6"),
       .weights = {{"w", REALS(0, 0, 0)}, {"b", REALS(0, 0, 0)}},
       .in = {in, {.ids = INTS(0, 2)}, {WEIGHTS}},
       .out = {{2, 1, REALS(2 * (log(5) + 6 * log(1.25)), 4 * (log(5) + 6 * log(1.25)))}}},
      {"a label past the classes", NCE(""), .in = {in, {.ids = INTS(0, 3)}, {WEIGHTS}},
       BAD_Y_BATCH("is 3", "below 3")},
      {"more draws than an int counts", NCE("num_neg_samples: 2000000000"),
       .in = {in, {.ids = INTS(0, 2)}, {WEIGHTS}}, BAD_Y_BATCH("limit")},
      {"no draws", NCE("num_neg_samples: 0"), BAD_Y_MODEL("num_neg_samples is 0")},
      {"noise for fewer classes", NCE("neg_sampling_dist: [1, 0]"),
       BAD_Y_MODEL("neg_sampling_dist", "2", "3")},
      {"negative noise", NCE("neg_sampling_dist: [1, -1, 1]"), BAD_Y_MODEL("-1 for class 1")},
      {"no noise", NCE("neg_sampling_dist: [0, 0, 0]"), BAD_Y_MODEL("sums to 0")},
      {"no table", NOISY(INPUT("a") INPUT("l"), ""), BAD_Y_MODEL("with a parameter")},
      {"no label", NOISY(WEIGHTED("a", "w") WEIGHTED("v", "w"), ""), BAD_Y_MODEL("takes a label")},
      {"a softmax", NCE(ACTIVATION("softmax")), REFUSED_MODEL(kPD_NOT_SUPPORTED, "softmax")}};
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

#define VALIDATED(type, inputs) \
  DATA("p", 2) DATA("l", 2) LAYER("y", type, 1, inputs) OUTPUT("p") OUTPUT("y")

static void layers_without_a_cost(void) {
  const layer_case cases[] = {
      {"AUC", VALIDATED("auc-validation", INPUT("p") INPUT("l")),
       .in = {{PREDICTIONS}, {.ids = INTS(0, 1)}}, .out = {{PREDICTIONS}}},
      {"pairs", VALIDATED("pnpair-validation", INPUT("p") INPUT("l") INPUT("l")),
       .in = {{PREDICTIONS}, {.ids = INTS(0, 1)}}, .out = {{PREDICTIONS}}},
      {"a beam", VALIDATED("cross_entropy_over_beam", INPUT("p")),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "cross_entropy_over_beam", "Cut it")}};
  CHECK_CASES(cases);
}

TEST_SUITE(cost, TEST(weights_and_sparse_labels), TEST(entropies), TEST(distances_and_margins),
           TEST(lambda_cost), TEST(nce), TEST(hsigmoid), TEST(layers_without_a_cost))
