// selective_fc with a mask, of which there is no recording.
#include "tests/layers/support.h"

#define SELECTIVE(fields)                                                \
  DATA("x", 2)                                                           \
  DATA("mask", 3)                                                        \
  LAYER("y", "selective_fc", 3, WEIGHTED("x", "w") fields INPUT("mask")) \
  PARAMETER("w", 6) PARAMETER("b", 3)
#define GENERATES "selective_fc_pass_generation: true "
// Tests read a sparse output through a product with the identity.
#define AS_DENSE LAYER("z", "fc", 3, WEIGHTED("y", "identity")) PARAMETER("identity", 9)
#define WEIGHTS                                                      \
  {                                                                  \
    {"w", REALS(1, 2, 3, 4, 5, 6)}, {"b", REALS(0.25, 0.5, 0.75)}, { \
      "identity", REALS(1, 0, 0, 0, 1, 0, 0, 0, 1)                   \
    }                                                                \
  }
// Its whole product is 21, 43, 65 and -1, -3, -5.
#define X \
  { 2, 2, REALS(1, 10, -1, 0) }
#define EVEN_MASK \
  { 2, 3, .offsets = INTS(0, 2, 4), .columns = INTS(2, 0, 1, 2) }
#define UNEVEN_MASK \
  { 2, 3, .offsets = INTS(0, 1, 3), .columns = INTS(1, 0, 2) }
#define EMPTY_MASK \
  { 2, 3, .offsets = INTS(0, 0, 0), .columns = NO_INTS }

static void the_mask_picks_the_columns(void) {
  const layer_case cases[] = {
      {"packed in the mask's order", SELECTIVE(BIAS("b")), WEIGHTS, .in = {X, EVEN_MASK},
       .out = {{2, 2, REALS(65.75, 21.25, -2.5, -4.25)}}},
      {"two inputs, an activation and dropout",
       SELECTIVE(WEIGHTED("x", "w") ACTIVATION("relu") "drop_rate: 0.25 "), WEIGHTS,
       .in = {X, EVEN_MASK}, .out = {{2, 2, REALS(97.5, 31.5, 0, 0)}}},
      {"softmax over what was picked, whatever values the mask has",
       SELECTIVE(ACTIVATION("softmax")), WEIGHTS,
       .in = {X, {2, 3, REALS(0, 7), INTS(0, 1, 2), INTS(0, 1)}}, .out = {{2, 1, REALS(1, 1)}}},
      {"sparse", SELECTIVE(GENERATES BIAS("b")) AS_DENSE, WEIGHTS, .in = {X, UNEVEN_MASK},
       .out = {{2, 3, REALS(0, 43.5, 0, -0.75, 0, -4.25)}}},
      {"sparse, with one softmax over all entries",
       SELECTIVE(GENERATES ACTIVATION("softmax")) AS_DENSE, WEIGHTS,
       .in = {{2, 2, REALS(0, 0, 0, 0)}, EVEN_MASK},
       .out = {{2, 3, REALS(0.25, 0, 0.25, 0, 0.25, 0.25)}}},
      {"sparse and empty", SELECTIVE(GENERATES BIAS("b") ACTIVATION("softmax")) AS_DENSE, WEIGHTS,
       .in = {X, EMPTY_MASK}, .out = {{2, 3, REALS(0, 0, 0, 0, 0, 0)}}},
      {"the best candidates",
       SELECTIVE(GENERATES) LAYER("z", "maxid", 2, INPUT("y") "beam_size: 2"), WEIGHTS,
       .in = {X, {2, 3, .offsets = INTS(0, 1, 4), .columns = INTS(1, 2, 0, 1)}},
       .out = {{.ids = INTS(1, -1, 0, 1)}}},
      {"all columns of a sparse input",
       DATA("x", 2) LAYER("y", "selective_fc", 3, WEIGHTED("x", "w") "has_selected_colums: false")
           PARAMETER("w", 6),
       WEIGHTS, .in = {{1, 2, .offsets = INTS(0, 1), .columns = INTS(1)}},
       .out = {{1, 3, REALS(2, 4, 6)}}}};
  CHECK_CASES(cases);
}

static void expect_sparse_output(paddle_gradient_machine machine, const layer_case *c) {
  paddle_arguments in = make_inputs(c, false), out = paddle_arguments_create_none();
  paddle_matrix value = paddle_matrix_create_none();
  int *offsets = NULL, *columns = NULL;
  paddle_real *values = NULL;
  uint64_t count = 0;
  if (EXPECT_OK(paddle_gradient_machine_forward(machine, in, out, false)) &&
      EXPECT_OK(paddle_arguments_get_value(out, 0, value)) &&
      EXPECT_OK(paddle_matrix_sparse_get_buffers(value, &offsets, &columns, &values, &count)) &&
      EXPECT(count == c->out->value.count, "%d entries", (int)count)) {
    for (size_t i = 0; i <= c->in[1].rows; i++)
      CU_ASSERT_EQUAL(offsets[i], c->in[1].offsets.data[i]);
    for (size_t i = 0; i < count; i++) {
      CU_ASSERT_EQUAL(columns[i], c->in[1].columns.data[i]);
      CU_ASSERT_DOUBLE_EQUAL(values[i], c->out->value.data[i], 0);
    }
  }
  paddle_matrix_destroy(value);
  paddle_arguments_destroy(in);
  paddle_arguments_destroy(out);
}

static void only_a_test_pass_is_sparse(void) {
  const layer_case training = {"training",
                               SELECTIVE(GENERATES),
                               WEIGHTS,
                               .in = {X, EVEN_MASK},
                               .out = {{2, 2, REALS(65, 21, -3, -5)}},
                               .train = true};
  const layer_case smaller = {"fewer entries", .in = {X, UNEVEN_MASK},
                              .out = {{.value = REALS(43, -1, -5)}}};
  paddle_gradient_machine machine = make_machine(&training);
  for (int round = 0; machine && round < 2; round++) {
    expect_sparse_output(machine, &smaller);
    expect_sparse_output(machine, &training);
    CHECK_BATCH(machine, &training);
  }
  paddle_gradient_machine_destroy(machine);
}

static void bad_configs_and_masks_are_refused(void) {
  const layer_case cases[] = {
      {"no mask", DATA("x", 2) LAYER("y", "selective_fc", 3, WEIGHTED("x", "w")) PARAMETER("w", 6),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "mask")},
      {"a second input without a weight", SELECTIVE(INPUT("x")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "input 1")},
      {"entries have no sequences", SELECTIVE(GENERATES ACTIVATION("sequence_softmax")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "sequence_softmax")},
      {"uneven rows", SELECTIVE(""), .in = {X, UNEVEN_MASK}, BAD_Y_BATCH("selects 2", "selects 1")},
      {"empty rows", SELECTIVE(""), .in = {X, EMPTY_MASK}, BAD_Y_BATCH("no column")},
      {"a wide mask", SELECTIVE(""),
       .in = {X, {2, 9, .offsets = INTS(0, 1, 2), .columns = INTS(8, 8)}}, BAD_Y_BATCH("9", "3")},
      {"a tall mask", SELECTIVE(""), .in = {{1, 2}, EVEN_MASK}, BAD_Y_BATCH("2 rows", "has 1")},
      {"a dense mask", SELECTIVE(""), .in = {X, {2, 3}},
       REFUSED_BATCH(kPD_NOT_SUPPORTED, "sparse")},
      {"a sparse input", SELECTIVE(""),
       .in = {{2, 2, .offsets = INTS(0, 0, 1), .columns = INTS(1)}, EVEN_MASK},
       REFUSED_BATCH(kPD_NOT_SUPPORTED, "dense")}};
  CHECK_CASES(cases);
}

TEST_SUITE(selective_fc, TEST(the_mask_picks_the_columns), TEST(only_a_test_pass_is_sparse),
           TEST(bad_configs_and_masks_are_refused))
