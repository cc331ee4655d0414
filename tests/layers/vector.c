// The element-wise and vector layers, beyond their recordings.
#include <math.h>
#include <string.h>

#include "tests/layers/support.h"

#define ONE(type, in, size, fields) DATA("x", in) LAYER("y", type, size, fields " " INPUT("x"))
#define ONE_W(type, in, size, fields, count) \
  DATA("x", in) LAYER("y", type, size, fields " " WEIGHTED("x", "w")) PARAMETER("w", count)
#define TWO(type, a, b, size) \
  DATA("a", a) DATA("b", b) LAYER("y", type, size, INPUT("a") INPUT("b"))
#define THREE(type, a, b, c, size) \
  DATA("a", a) DATA("b", b) DATA("c", c) LAYER("y", type, size, INPUT("a") INPUT("b") INPUT("c"))
#define CLIP(bounds) DATA("x", 2) LAYER("y", "clip", 2, INPUT_WITH("x", "clip_conf { " bounds " }"))
#define TENSOR(count) \
  DATA("a", 2)        \
  DATA("b", 3) LAYER("y", "tensor", 4, WEIGHTED("a", "w") INPUT("b")) PARAMETER("w", count)

static void results_follow_the_formulas(void) {
  const char *machine = ONE_W("factorization_machine", 3, 1, "factor_size: 2", 6);
  const layer_case cases[] = {
      {"scale_shift without a bias",
       ONE_W("scale_shift", 2, 2, "", 1),
       {{"w", REALS(3)}},
       .in = {{1, 2, REALS(1, -2)}},
       .out = {{1, 2, REALS(3, -6)}}},
      {"clip keeps the width of the batch", CLIP("min: -1 max: 2"), .in = {{1, 3, REALS(-5, 1, 5)}},
       .out = {{1, 3, REALS(-1, 1, 2)}}},
      {"powers of negative numbers and of 0", TWO("power", 1, 2, 2),
       .in = {{3, 1, REALS(3, 0.5, 0)}, {3, 2, REALS(-2, 0, -4, 9, 0, -7)}},
       .out = {{3, 2, REALS(-8, 0, NAN, 3, 1, 1)}}},
      {"more taps than the circle has values", TWO("conv_shift", 2, 7, 2),
       .in = {{1, 2, REALS(1, 100)}, {1, 7, REALS(1, 2, 3, 4, 5, 6, 7)}},
       .out = {{1, 2, REALS(1612, 1216)}}},
      {"an outer product with one column", TWO("out_prod", 2, 1, 2),
       .in = {{2, 2, REALS(1, 2, 3, 4)}, {2, 1, REALS(10, 100)}},
       .out = {{2, 2, REALS(10, 20, 300, 400)}}},
      {"binary features",
       machine,
       {{"w", REALS(1, 2, 3, 4, 5, 6)}},
       .in = {{3, 3, .offsets = INTS(0, 2, 2, 3), .columns = INTS(2, 0, 1)}},
       .out = {{3, 1, REALS(17, 0, 0)}}},
      {"no features", machine, .in = {{1, 3, {(const double[]){0}, 0}, INTS(0, 0), NO_INTS}},
       .out = {{1, 1, REALS(0)}}},
      {"a row of zeros has no direction", ONE("row_l2_norm", 2, 2, ""),
       .in = {{2, 2, REALS(3, -4, 0, 0)}}, .out = {{2, 2, REALS(0.6, -0.8, NAN, NAN)}}},
      {"a sequence transposed twice",
       DATA("x", 3) LAYER("t", "trans", 3, INPUT("x")) LAYER("y", "trans", 3, INPUT("t")),
       .in = {{2, 3, REALS(1, 2, 3, 4, 5, 6), .starts = INTS(0, 1, 2)}},
       .out = {{2, 3, REALS(1, 2, 3, 4, 5, 6), .starts = INTS(0, 1, 2)}}},
      {"resize of no rows", ONE("resize", 2, 3, ""), .in = {{0, 2}}, .out = {{0, 3}}},
      {"the last column takes what the others leave", ONE("sampling_id", 3, 3, ""),
       .in = {{2, 3, REALS(0, 0, 0, 0, 2, 0), .starts = INTS(0, 2)}},
       .out = {{.ids = INTS(2, 1), .starts = INTS(0, 2)}}}};
  CHECK_CASES(cases);
}

static void samples_follow_the_probabilities(void) {
  enum { ROWS = 4000, COLS = 4 };
  static const double chances[COLS] = {0.125, 0, 0.625, 0.25};
  double *values = pool_alloc(ROWS, sizeof chances);
  for (size_t row = 0; row < ROWS; row++) memcpy(values + row * COLS, chances, sizeof chances);
  const layer_case c = {"sampling_id", ONE("sampling_id", 4, 4, ""),
                        .in = {{ROWS, COLS, {values, (size_t)ROWS * COLS}}}};
  paddle_gradient_machine machine = make_machine(&c);
  const slot *first = machine ? run_batch(machine, &c) : NULL;
  const slot *second = first ? run_batch(machine, &c) : NULL;
  paddle_gradient_machine_destroy(machine);
  if (!second || !EXPECT(first->ids.count == ROWS, "%zu ids", first->ids.count)) return;
  EXPECT(memcmp(first->ids.data, second->ids.data, ROWS * sizeof(int)) != 0, "the draws repeat");
  for (int column = 0; column < COLS; column++) {
    double count = 0, wanted = ROWS * chances[column];
    for (size_t row = 0; row < ROWS; row++) count += first->ids.data[row] == column;
    EXPECT(fabs(count - wanted) <= 6 * sqrt(wanted * (1 - chances[column])),
           "column %d was drawn %g times, and %g were likely", column, count, wanted);
  }
}

static void bad_configs_are_refused(void) {
  const layer_case cases[] = {
      {"interpolation by a vector", THREE("interpolation", 2, 2, 2, 2),
       BAD_Y_MODEL("\"a\"", "2", "1")},
      {"interpolation of two sizes", THREE("interpolation", 1, 2, 3, 2),
       BAD_Y_MODEL("\"c\"", "3", "2")},
      {"a vector of exponents", TWO("power", 2, 2, 2), BAD_Y_MODEL("\"a\"", "2", "1")},
      {"clip without bounds", ONE("clip", 2, 2, ""), BAD_Y_MODEL("clip_conf")},
      {"clip with swapped bounds", CLIP("min: 4 max: 3"), BAD_Y_MODEL("4", "3")},
      {"scale_shift by a vector", ONE_W("scale_shift", 2, 2, "", 2), BAD_Y_MODEL("2", "1")},
      {"prelu without partial_sum", ONE_W("prelu", 4, 4, "", 4), BAD_Y_MODEL("partial_sum is 0")},
      {"prelu with uneven runs", ONE_W("prelu", 4, 4, "partial_sum: 3", 1), BAD_Y_MODEL("4", "3")},
      {"prelu with few slopes", ONE_W("prelu", 4, 4, "partial_sum: 2", 1), BAD_Y_MODEL("1", "2")},
      {"dot_prod of two sizes", TWO("dot_prod", 2, 3, 1), BAD_Y_MODEL("3", "2")},
      {"a wide l2_distance", TWO("l2_distance", 2, 2, 3), BAD_Y_MODEL("3", "1")},
      {"a small out_prod", TWO("out_prod", 2, 3, 5), BAD_Y_MODEL("5", "6")},
      {"cos_vm of a small matrix", TWO("cos_vm", 2, 5, 3), BAD_Y_MODEL("5", "6")},
      {"convex_comb of a small matrix", TWO("convex_comb", 2, 5, 3), BAD_Y_MODEL("5", "6")},
      {"conv_shift with even taps", TWO("conv_shift", 5, 4, 5), BAD_Y_MODEL("4", "odd")},
      {"conv_shift to another size", TWO("conv_shift", 5, 3, 6), BAD_Y_MODEL("5", "6")},
      {"sum_to_one_norm to another size", ONE("sum_to_one_norm", 2, 3, ""), BAD_Y_MODEL("2", "3")},
      {"row_l2_norm to another size", ONE("row_l2_norm", 2, 3, ""), BAD_Y_MODEL("2", "3")},
      {"a small tensor", TENSOR(23), BAD_Y_MODEL("23", "24")},
      {"no factors", ONE_W("factorization_machine", 3, 1, "", 6), BAD_Y_MODEL("factor_size is 0")},
      {"few factors", ONE_W("factorization_machine", 3, 1, "factor_size: 3", 6),
       BAD_Y_MODEL("6", "9")},
      {"few statistics", ONE_W("data_norm", 2, 2, "data_norm_strategy: 'z-score'", 8),
       BAD_Y_MODEL("8", "10")},
      {"an unknown strategy", ONE_W("data_norm", 2, 2, "data_norm_strategy: 'median'", 10),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "median")},
      {"featmap_expand to another size", ONE("featmap_expand", 2, 7, "num_filters: 3"),
       BAD_Y_MODEL("7", "6")},
      {"multiplex of two sizes", THREE("multiplex", 2, 4, 3, 4), BAD_Y_MODEL("\"c\"", "3", "4")},
      {"sampling from nothing", ONE("sampling_id", 0, 1, ""),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "is 0")},
      {"resize to nothing", ONE("resize", 2, 0, ""), BAD_Y_MODEL("size is 0")}};
  CHECK_CASES(cases);
}

static void bad_batches_are_refused(void) {
  const char *multiplex = THREE("multiplex", 9, 1, 1, 1), *norm = ONE("sum_to_one_norm", 2, 2, "");
  const layer_case cases[] = {
      {"few shares", THREE("interpolation", 1, 2, 2, 2), .in = {{3, 1}, {4, 2}, {4, 2}},
       BAD_Y_BATCH("3", "4")},
      {"few exponents", TWO("power", 1, 2, 2), .in = {{3, 1}, {4, 2}}, BAD_Y_BATCH("3", "4")},
      {"prelu of another width", ONE_W("prelu", 4, 4, "partial_sum: 2", 2), .in = {{1, 6}},
       BAD_Y_BATCH("6", "4")},
      {"dot_prod of unequal widths", TWO("dot_prod", 2, 2, 1), .in = {{1, 5}, {1, 2}},
       BAD_Y_BATCH("5", "2")},
      {"l2_distance of one row", TWO("l2_distance", 2, 2, 1), .in = {{4, 2}, {1, 2}},
       BAD_Y_BATCH("4", "1")},
      {"out_prod with the widths swapped", TWO("out_prod", 2, 3, 6), .in = {{1, 3}, {1, 2}},
       BAD_Y_BATCH("3", "2")},
      {"cos_vm of a small matrix", TWO("cos_vm", 2, 6, 3), .in = {{1, 2}, {1, 4}},
       BAD_Y_BATCH("4", "6")},
      {"convex_comb of few matrices", TWO("convex_comb", 2, 6, 3), .in = {{4, 2}, {3, 6}},
       BAD_Y_BATCH("4", "3")},
      {"conv_shift with other taps", TWO("conv_shift", 5, 3, 5), .in = {{1, 5}, {1, 4}},
       BAD_Y_BATCH("4", "3")},
      {"a negative sum", norm, .in = {{2, 2, REALS(1, 2, 1, -4)}}, BAD_Y_BATCH("-3")},
      {"a sum of 0", norm, .in = {{1, 2, REALS(1, -1)}}, BAD_Y_BATCH("sums to 0")},
      {"a sum that is no number", norm, .in = {{2, 2, REALS(1, NAN, 1, 2)}}, BAD_Y_BATCH("nan")},
      {"tensor of another width", TENSOR(24), .in = {{1, 2}, {1, 5}}, BAD_Y_BATCH("5", "3")},
      {"more features than factors", ONE_W("factorization_machine", 3, 1, "factor_size: 2", 6),
       .in = {{1, 8, .offsets = INTS(0, 1), .columns = INTS(7)}}, BAD_Y_BATCH("8", "3")},
      {"data_norm of another width", ONE_W("data_norm", 2, 2, "data_norm_strategy: 'min-max'", 10),
       .in = {{1, 7}}, BAD_Y_BATCH("7", "2")},
      {"featmap_expand of another width", ONE("featmap_expand", 2, 6, "num_filters: 3"),
       .in = {{1, 7}}, BAD_Y_BATCH("7", "2")},
      {"an id past the candidates", multiplex, .in = {{.ids = INTS(2)}, {1, 1}, {1, 1}},
       BAD_Y_BATCH("is 2", "below 2")},
      {"a negative id", multiplex, .in = {{.ids = INTS(-1)}, {1, 1}, {1, 1}}, BAD_Y_BATCH("-1")},
      {"sampling from another width", ONE("sampling_id", 3, 3, ""), .in = {{1, 7}},
       BAD_Y_BATCH("7", "3")},
      {"trans of ids", ONE("trans", 3, 3, ""), .in = {{.ids = INTS(1)}},
       REFUSED_BATCH(kPD_NOT_SUPPORTED, "ids")},
      {"resize with a remainder", ONE("resize", 5, 3, ""), .in = {{2, 5}}, BAD_Y_BATCH("10", "3")}};
  CHECK_CASES(cases);
}

TEST_SUITE(vector, TEST(results_follow_the_formulas), TEST(samples_follow_the_probabilities),
           TEST(bad_configs_are_refused), TEST(bad_batches_are_refused))
