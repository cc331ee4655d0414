// The costs against finite differences. cost_values.c has what those cannot check.
#include "tests/gradients/check.h"

#define PLAIN(type, size, ...) \
  DATA("p", size) DATA("l", size) LAYER("y", type, 1, INPUT("p") INPUT("l") __VA_ARGS__)
#define WITH_WEIGHTS(type, size, ...) \
  DATA("p", size)                     \
  DATA("l", size) DATA("v", 1) LAYER("y", type, 1, INPUT("p") INPUT("l") INPUT("v") __VA_ARGS__)

static void row_costs(void) {
  const slot p = {2, 3, seeded_in(6, 1, 0.2, 0.8)}, far = {2, 3, REALS(-3, 0.25, 2, 1.25, -0.5, 0)};
  const slot ids = {.ids = INTS(2, 0)}, dense = {2, 3, REALS(0, 0.125, 1, 0.75, 0, 0.375)};
  const slot sparse = {2, 3, REALS(0.5, 2), INTS(0, 0, 2), INTS(2, 0)};
  const struct {
    const char *type, *fields;
    slot prediction, label;
  } rows[] = {{"multi-class-cross-entropy", "", p, ids},
              {"multi_class_cross_entropy_with_selfnorm", "softmax_selfnorm_alpha: 0.7", p, ids},
              {"square_error", "", far, dense},
              {"square_error", "", far, sparse},
              {"multi_binary_label_cross_entropy", "", p, ids},
              {"multi_binary_label_cross_entropy", "", p, dense},
              {"multi_binary_label_cross_entropy", "", p, sparse},
              {"soft_binary_class_cross_entropy", "", p, dense},
              {"smooth_l1", "", {2, 3, REALS(-3, 0.25, 2.5, 1.25, -0.5, 0)}, dense},
              {"huber_regression", "delta: 0.4", far, dense}};
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    const char *name = pool_printf("%s, row %zu", rows[i].type, i);
    const gradient_case cases[] = {
        {{name, pool_printf(PLAIN("%s", 3, "%s"), rows[i].type, rows[i].fields),
          .in = {rows[i].prediction, rows[i].label}},
         CONSTANT(1)},
        {{name, pool_printf(WITH_WEIGHTS("%s", 3, "%s"), rows[i].type, rows[i].fields),
          .in = {rows[i].prediction, rows[i].label, {2, 1}}},
         CONSTANT(1) | CONSTANT(2)}};
    CHECK_GRADIENTS(cases);
  }
}

#define PAIRS(right, ...) \
  DATA("a", 1)            \
  DATA("b", 1)            \
  DATA("l", 1)            \
  DATA("v", 1) LAYER("y", "rank-cost", 1, INPUT("a") INPUT(right) INPUT("l") __VA_ARGS__)

static void margins_and_sums(void) {
  const slot scores = {6, 1, REALS(-3, 0.5, 2, -3, 0.25, 2)},
             sides = {.ids = INTS(1, 1, 1, 0, 0, 0)};
  const gradient_case cases[] = {
      {{"each piece for each side", WITH_WEIGHTS("huber_classification", 1, ""),
        .in = {scores, sides, {6, 1}}},
       CONSTANT(2)},
      {{"a sum", DATA("p", 3) LAYER("y", "sum_cost", 1, INPUT("p")), .in = {{2, 3}}}},
      {{"a sum that is its input's only reader",
        DATA("p", 3) LAYER("h", "addto", 3, INPUT("p") ACTIVATION("tanh"))
            LAYER("y", "sum_cost", 1, INPUT("h")),
        .in = {{2, 3}}}},
      {{"ranks by id", PAIRS("b", ""), .in = {scores, {6, 1}, sides, {6, 1}}}, CONSTANT(3)},
      {{"weighted ranks by value", PAIRS("b", INPUT("v")),
        .in = {scores, {6, 1}, {6, 1, seeded_in(6, 2, 0, 1)}, {6, 1}}},
       CONSTANT(2) | CONSTANT(3)}};
  CHECK_GRADIENTS(cases);
}

#define CRF(parameter, ...)                                       \
  DATA("x", 3)                                                    \
  DATA("l", 3)                                                    \
  DATA("v", 1)                                                    \
  LAYER("y", "crf", 3, WEIGHTED("x", "w") INPUT("l") __VA_ARGS__) \
  "parameters { name: 'w' size: 15 " parameter " } "

static void sequence_costs(void) {
  const ints starts = INTS(0, 1, 1, 7, 10);
  const slot x = {10, 3, .starts = starts}, path = {.ids = INTS(2, 0, 1, 1, 2, 0, 0, 1, 2, 2)};
  const slot p = {10, 3, seeded_in(30, 1, 0.2, 0.8), .starts = starts};
  const ints of_labels = INTS(0, 1, 1, 5, 5);
  const gradient_case cases[] = {
      {{"a weighted CRF", CRF("", INPUT("v")), .in = {x, path, {4, 1}}}, CONSTANT(2)},
      {{"a static CRF", CRF("is_static: true", ""), .in = {x, path, {4, 1}}}, CONSTANT(2)},
      {{"CTC", PLAIN("ctc", 3, ""), .in = {p, {.ids = INTS(1, 0, 1, 1, 0), .starts = of_labels}}}},
      {{"a blank among the classes", PLAIN("warp_ctc", 3, "blank: 1"),
        .in = {x, {.ids = INTS(2, 0, 2, 2, 0), .starts = of_labels}}}}};
  CHECK_GRADIENTS(cases);
}

// Five rows in each table.
#define PICKING(type, classes, rest)                                                     \
  DATA("a", 2)                                                                           \
  DATA("b", 3)                                                                           \
  DATA("l", classes)                                                                     \
  DATA("v", 1)                                                                           \
  LAYER("y", type, 1,                                                                    \
        WEIGHTED("a", "u") WEIGHTED("b", "w") INPUT("l") rest " num_classes: " #classes) \
  PARAMETER("u", 10) PARAMETER("w", 15) PARAMETER("c", 5)
#define TWICE(type, classes, rest)                                               \
  DATA("a", 2)                                                                   \
  DATA("l", classes)                                                             \
  LAYER("y", type, 1,                                                            \
        WEIGHTED("a", "u") WEIGHTED("a", "s") WEIGHTED("a", "u") INPUT("l") rest \
        " num_classes: " #classes)                                               \
  PARAMETER("u", 10) "parameters { name: 's' size: 10 is_static: true } "

static void costs_over_picked_rows(void) {
  const slot a = {4, 2}, b = {4, 3}, v = {4, 1}, ids = {.ids = INTS(4, 0, 2, 4)};
  const slot sparse = {4, 5, .offsets = INTS(0, 2, 2, 3, 4), .columns = INTS(3, 1, 0, 3)};
  const gradient_case cases[] = {
      {{"paths of two lengths", PICKING("hsigmoid", 6, BIAS("c")), .in = {a, b, ids, v}},
       CONSTANT(3)},
      {{"a tree with shared and static tables", TWICE("hsigmoid", 6, ""), .in = {a, ids}}},
      {{"even noise and weights", PICKING("nce", 5, INPUT("v") BIAS("c") ACTIVATION("sigmoid")),
        .in = {a, b, ids, v}},
       CONSTANT(3)},
      {{"uneven noise and several true classes",
        PICKING("nce", 5,
                ACTIVATION(
                    "exponential") "num_neg_samples: 3 neg_sampling_dist: [0.1, 0.4, 0.2, 0.3, 0]"),
        .in = {a, b, sparse, v}},
       CONSTANT(3)},
      {{"an activation that derives from its input",
        PICKING("nce", 5, BIAS("c") ACTIVATION("square")),
        .weights = {{"c", REALS(7, -7, 8, -8, 9)}}, .in = {a, b, ids, v}},
       CONSTANT(3)},
      {{"noise with shared and static tables", TWICE("nce", 5, ACTIVATION("sigmoid")),
        .in = {a, ids}}}};
  CHECK_GRADIENTS(cases);
}

TEST_SUITE(cost, TEST(row_costs), TEST(margins_and_sums), TEST(sequence_costs),
           TEST(costs_over_picked_rows))
