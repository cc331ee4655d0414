// The vector layers.
#include <math.h>
#include <string.h>

#include "tests/gradients/check.h"

#define STATIC(name, size) "parameters { name: '" name "' size: " #size " is_static: true } "
#define ONE(type, in, size, fields) DATA("x", in) LAYER("y", type, size, INPUT("x") fields " ")
#define ONE_W(type, in, size, fields) \
  DATA("x", in) LAYER("y", type, size, WEIGHTED("x", "w") fields " ")
#define PAIR(type, a, b, size) \
  DATA("a", a) DATA("b", b) LAYER("y", type, size, INPUT("a") INPUT("b"))
#define TWICE(type, in, size) ONE(type, in, size, INPUT("x"))
#define CLIP(size) \
  DATA("x", size) LAYER("y", "clip", size, INPUT_WITH("x", "clip_conf { min: -0.5 max: 0.25 }"))
#define DATA_NORM(strategy) ONE_W("data_norm", 3, 3, "data_norm_strategy: '" strategy "'")
#define POSITIVE(rows, cols) \
  { rows, cols, seeded_in((size_t)(rows) * (cols), 5, 0.5, 2) }

static void of_one_input(void) {
  const gradient_case cases[] = {
      {{"clip", CLIP(5), .in = {{3, 5}}}},
      {{"min-max", DATA_NORM("min-max") STATIC("w", 15), .in = {{2, 3}}}},
      {{"z-score", DATA_NORM("z-score") STATIC("w", 15), .in = {{2, 3}}}},
      {{"decimal-scaling", DATA_NORM("decimal-scaling") STATIC("w", 15), .in = {{2, 3}}}},
      {{"featmap_expand", ONE("featmap_expand", 2, 6, "num_filters: 3 " ACTIVATION("tanh")),
        .in = {{4, 2}}}},
      {{"featmap_expand of few rows", ONE("featmap_expand", 3, 12, "num_filters: 4"),
        .in = {{2, 3}}}},
      {{"featmap_expand in place",
        ONE("featmap_expand", 2, 6, "num_filters: 3 user_arg: 'as_col_vec'"), .in = {{4, 2}}}},
      {{"prelu", ONE_W("prelu", 6, 6, "partial_sum: 1") PARAMETER("w", 6), .in = {{4, 6}}}},
      {{"prelu in runs", ONE_W("prelu", 6, 6, "partial_sum: 3") PARAMETER("w", 2), .in = {{4, 6}}}},
      {{"prelu with one slope", ONE_W("prelu", 6, 6, "partial_sum: 6") PARAMETER("w", 1),
        .in = {{4, 6}}}},
      {{"trans", ONE("trans", 3, 3, ""), .in = {{5, 3}}}},
      {{"resize", ONE("resize", 6, 4, ""), .in = {{2, 6}}}},
      {{"row_l2_norm", ONE("row_l2_norm", 5, 5, ""), .in = {{3, 5}}}},
      {{"sum_to_one_norm", ONE("sum_to_one_norm", 5, 5, ""), .in = {POSITIVE(3, 5)}}},
      {{"scale_shift", ONE_W("scale_shift", 4, 4, BIAS("b")) PARAMETER("w", 1) PARAMETER("b", 1),
        .in = {{3, 5}}}},
      {{"scale_shift without a bias", ONE_W("scale_shift", 1, 1, "") PARAMETER("w", 1),
        .in = {{3, 1}}}}};
  CHECK_GRADIENTS(cases);
}

#define TENSOR(fields) \
  DATA("a", 2) DATA("b", 4) LAYER("y", "tensor", 3, WEIGHTED("a", "w") INPUT("b") fields " ")

static void of_several_inputs(void) {
  const gradient_case cases[] = {
      {{"conv_shift", PAIR("conv_shift", 6, 3, 6), .in = {{2, 6}, {2, 3}}}},
      {{"conv_shift around and around", PAIR("conv_shift", 2, 7, 2), .in = {{3, 2}, {3, 7}}}},
      {{"conv_shift by itself", TWICE("conv_shift", 3, 3), .in = {{2, 3}}}},
      {{"convex_comb", PAIR("convex_comb", 3, 12, 4), .in = {{2, 3}, {2, 12}}}},
      {{"convex_comb with itself", TWICE("convex_comb", 3, 1), .in = {{2, 3}}}},
      {{"dot_prod", PAIR("dot_prod", 4, 4, 1), .in = {{3, 4}, {3, 4}}}},
      {{"dot_prod with itself", TWICE("dot_prod", 4, 1), .in = {{3, 4}}}},
      {{"l2_distance", PAIR("l2_distance", 4, 4, 1), .in = {{3, 4}, {3, 4}}}},
      {{"out_prod", PAIR("out_prod", 2, 3, 6), .in = {{4, 2}, {4, 3}}}},
      {{"out_prod with itself", TWICE("out_prod", 3, 9), .in = {{2, 3}}}},
      {{"power", PAIR("power", 1, 4, 4), .in = {{3, 1}, POSITIVE(3, 4)}}},
      {{"power of itself", TWICE("power", 1, 1), .in = {POSITIVE(3, 1)}}},
      {{"interpolation",
        DATA("w", 1) DATA("a", 4) DATA("b", 4)
            LAYER("y", "interpolation", 4, INPUT("w") INPUT("a") INPUT("b")),
        .in = {{3, 1}, {3, 4}, {3, 4}}}},
      {{"multiplex, with an input twice and one never picked",
        DATA("id", 4) DATA("a", 3) DATA("b", 3) DATA("c", 3)
            LAYER("y", "multiplex", 3,
                  INPUT("id") INPUT("a") INPUT("b") INPUT("c") INPUT("a") ACTIVATION("tanh")),
        .in = {{.ids = INTS(3, 1, 0, 1)}, {4, 3}, {4, 3}, {4, 3}}}},
      {{"tensor", TENSOR(BIAS("c") ACTIVATION("tanh")) PARAMETER("w", 24) PARAMETER("c", 3),
        .in = {{5, 2}, {5, 4}}}},
      {{"a static tensor", TENSOR("") STATIC("w", 24), .in = {{1, 2}, {1, 4}}}},
      {{"tensor with itself", ONE_W("tensor", 3, 2, INPUT("x")) PARAMETER("w", 18),
        .in = {{4, 3}}}}};
  CHECK_GRADIENTS(cases);
}

#define FACTORS(fields) ONE_W("factorization_machine", 6, 1, "factor_size: 3 " fields)
#define ALL_COLUMNS                                                                       \
  ONE_W("selective_fc", 6, 4, "has_selected_colums: false " BIAS("b") ACTIVATION("tanh")) \
  PARAMETER("w", 24) PARAMETER("b", 4)
#define MASKED(fields) \
  DATA("x", 2)         \
  DATA("mask", 6) LAYER("y", "selective_fc", 6, WEIGHTED("x", "w") fields INPUT("mask"))
// Both leave out the columns 2 and 5.
#define ENTRIES .offsets = INTS(0, 3, 3, 4, 6), .columns = INTS(4, 1, 0, 3, 1, 3)
#define MASK \
  { 3, 6, .offsets = INTS(0, 2, 4, 6), .columns = INTS(4, 1, 0, 3, 1, 3) }

static void with_sparse_inputs(void) {
  const gradient_case cases[] = {
      {{"factors of a dense input", FACTORS(ACTIVATION("sigmoid")) PARAMETER("w", 18),
        .in = {{4, 6}}}},
      {{"static factors", FACTORS("") STATIC("w", 18), .in = {{2, 6}}}},
      {{"factors of a sparse input", FACTORS(ACTIVATION("tanh")) PARAMETER("w", 18),
        .in = {{4, 6, seeded(6, 1), ENTRIES}}}},
      {{"factors of a binary input", FACTORS("") PARAMETER("w", 18), .in = {{4, 6, ENTRIES}}}},
      {{"all columns", ALL_COLUMNS, .in = {{3, 6}}}},
      {{"all columns of a sparse input", ALL_COLUMNS, .in = {{4, 6, seeded(6, 1), ENTRIES}}}},
      {{"a mask", MASKED(BIAS("b") ACTIVATION("softmax")) PARAMETER("w", 12) PARAMETER("b", 6),
        .in = {{3, 2}, MASK}}},
      {{"a mask that generates in a test pass, and a static weight",
        MASKED(WEIGHTED("x", "s") "selective_fc_pass_generation: true ") PARAMETER("w", 12)
            STATIC("s", 12),
        .in = {{3, 2}, MASK}}}};
  CHECK_GRADIENTS(cases);
}

#define SUMMED LAYER("cost", "sum_cost", 1, INPUT("y"))

static void where_there_is_no_derivative(void) {
  const struct {
    layer_case model;
    size_t input;
    reals want;
  } cases[] = {
      {{"clip at its bounds", CLIP(4) SUMMED, .in = {{1, 4, REALS(-0.5, 0.25, 1, -INFINITY)}}},
       0,
       REALS(1, 1, 0, 0)},
      {{"prelu at 0",
        ONE_W("prelu", 2, 2, "partial_sum: 2") SUMMED PARAMETER("w", 1),
        {{"w", REALS(0.25)}},
        .in = {{1, 2, REALS(0, 1)}}},
       0,
       REALS(0.25, 1)},
      {{"l2_distance of equal rows", PAIR("l2_distance", 2, 2, 1) SUMMED,
        .in = {{2, 2, REALS(1, 2, 0, 3)}, {2, 2, REALS(1, 2, 0, 1)}}},
       1,
       REALS(0, 0, 0, -1)},
      {{"power by a base of 0 or below", PAIR("power", 1, 1, 1) SUMMED,
        .in = {{4, 1, REALS(2, 1, 0.5, 3)}, {4, 1, REALS(0, 0, 0, -2)}}},
       1,
       REALS(0, 1, 0, 12)},
      {{"power by the exponent of 0", PAIR("power", 1, 2, 2) SUMMED,
        .in = {{1, 1, REALS(2)}, {1, 2, REALS(0, 1)}}},
       0,
       REALS(0)}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    reals gradient = input_gradient_of(&cases[i].model, cases[i].input);
    slot got = {1, gradient.count, gradient}, want = {1, cases[i].want.count, cases[i].want};
    const char *fault = slot_mismatch(&got, &want, (tolerance){0, 1e-6});
    EXPECT(!fault, "%s: %s", cases[i].model.name, fault ? fault : "");
  }
}

// As bits, or all of them if the gradient may be anywhere.
static unsigned listed_rows(paddle_gradient_machine machine, uint64_t parameter) {
  paddle_ivector list = paddle_ivector_create_none();
  bool whole = true;
  uint64_t count = 0;
  int *rows = NULL;
  EXPECT_OK(paddle_gradient_machine_get_gradient_rows(machine, parameter, list, &whole));
  EXPECT_OK(paddle_ivector_get_size(list, &count));
  EXPECT_OK(paddle_ivector_get(list, &rows));
  unsigned bits = whole ? ~0U : 0;
  for (size_t i = 0; i < count; i++) bits |= 1U << rows[i];
  paddle_ivector_destroy(list);
  return bits;
}

static void only_the_named_rows_are_touched(void) {
  const layer_case cases[] = {
      {"factors", FACTORS("") PARAMETER("w", 18), .in = {{4, 6, ENTRIES}}},
      {"masked weights", MASKED("") PARAMETER("w", 12), .in = {{3, 2}, MASK}},
      {"masked biases", MASKED(BIAS("b")) PARAMETER("b", 6) PARAMETER("w", 12),
       .in = {{3, 2}, MASK}}};
  for (const layer_case *c = cases; c < cases + COUNT_OF(cases); c++) {
    paddle_gradient_machine machine = make_training_machine(c, test_use_gpu());
    paddle_arguments args = make_inputs(c, false);
    EXPECT_OK(paddle_gradient_machine_forward(machine, args, args, true));
    EXPECT_OK(paddle_gradient_machine_backward(machine, args, NULL, NULL));
    unsigned rows = listed_rows(machine, 0);
    EXPECT(rows == (1U << 0 | 1U << 1 | 1U << 3 | 1U << 4), "%s: the rows are %#x", c->name, rows);
    paddle_arguments_destroy(args);
    paddle_gradient_machine_destroy(machine);
  }
}

// A training machine works them out in another way, from the rows that a batch names.
static void factors_give_the_same_values_in_training(void) {
  const slot inputs[] = {{4, 6},
                         {4, 6, seeded(6, 1), ENTRIES},
                         {4, 6, ENTRIES},
                         {2, 6, .offsets = INTS(0, 0, 0), .columns = NO_INTS}};
  for (size_t i = 0; i < COUNT_OF(inputs); i++) {
    layer_case c = {pool_printf("input %zu", i), FACTORS("") PARAMETER("w", 18), .in = {inputs[i]}};
    const slot *want = run_case(&c);
    paddle_gradient_machine machine = make_training_machine(&c, test_use_gpu());
    if (want) c.out[0] = *want;
    if (machine) CHECK_BATCH(machine, &c);
    paddle_gradient_machine_destroy(machine);
  }
}

static void statistics_do_not_learn(void) {
  paddle_gradient_machine machine = NULL;
  byte_span config = config_bytes(DATA_NORM("z-score") PARAMETER("w", 15));
  paddle_error error = paddle_gradient_machine_create_for_training_from_buffer(
      &machine, config.data, config.size, test_use_gpu());
  EXPECT(error == kPD_PROTOBUF_ERROR && strstr(paddle_last_error(), "static"), "%s",
         paddle_last_error());
}

TEST_SUITE(vector, TEST(of_one_input), TEST(of_several_inputs), TEST(with_sparse_inputs),
           TEST(where_there_is_no_derivative), TEST(only_the_named_rows_are_touched),
           TEST(factors_give_the_same_values_in_training), TEST(statistics_do_not_learn))
