// The layers that pool, repeat, join and cut sequences.
#include "tests/gradients/check.h"

#define FLAT 7, 3, .starts = INTS(0, 2, 3, 7)
#define WITH_EMPTY 7, 3, .starts = INTS(0, 0, 2, 2, 7)
#define NESTED 7, 3, .starts = INTS(0, 3, 7), .substarts = INTS(0, 1, 3, 5, 7)
#define BY_SUBSEQUENCE "trans_type: 'seq' "
#define FINISHED BIAS("b") ACTIVATION("tanh") "drop_rate: 0.2 "
#define Y(type, fields) LAYER("y", type, 3, INPUT("x") fields " ") PARAMETER("b", 3)
#define UNARY(type, fields) DATA("x", 3) Y(type, fields)
#define BINARY(type, size, fields) DATA("x", 3) DATA("z", size) Y(type, INPUT("z") fields " ")
#define TERNARY(type, size, fields) \
  DATA("x", 3) DATA("z", size) DATA("w", size) Y(type, INPUT("z") INPUT("w") fields " ")
#define AVERAGE(strategy, fields) UNARY("average", "average_strategy: '" strategy "' " fields)

static void pooling(void) {
  const gradient_case cases[] = {
      {{"max", UNARY("max", FINISHED), .in = {{FLAT}}}},
      {{"max of sub-sequences", UNARY("max", BY_SUBSEQUENCE), .in = {{NESTED}}}},
      {{"max of windows", UNARY("max", "seq_pool_stride: 2"), .in = {{WITH_EMPTY}}}},
      {{"the rows of the maxima are constants", UNARY("max", "output_max_index: true " BIAS("b")),
        .in = {{FLAT}}}},
      {{"average", AVERAGE("average", FINISHED), .in = {{WITH_EMPTY}}}},
      {{"sum of sub-sequences", AVERAGE("sum", BY_SUBSEQUENCE), .in = {{NESTED}}}},
      {{"squarerootn of windows", AVERAGE("squarerootn", "seq_pool_stride: 3"), .in = {{FLAT}}}},
      {{"average of no rows", AVERAGE("average", BIAS("b")), .in = {{0, 3, .starts = INTS(0, 0)}}}},
      {{"last", UNARY("seqlastins", FINISHED), .in = {{NESTED}}}},
      {{"first of sub-sequences", UNARY("seqlastins", BY_SUBSEQUENCE "select_first: true"),
        .in = {{NESTED}}}},
      {{"first of windows", UNARY("seqlastins", "seq_pool_stride: 3 select_first: true"),
        .in = {{WITH_EMPTY}}}}};
  CHECK_GRADIENTS(cases);
}

static void a_tie_goes_to_the_first_row(void) {
  const layer_case c = {"a tie",
                        DATA("x", 1) LAYER("y", "max", 1, INPUT("x")) DATA("label", 1)
                            LAYER("cost", "square_error", 1, INPUT("y") INPUT("label")),
                        .in = {{3, 1, REALS(1, 2, 2), .starts = INTS(0, 3)}, {1, 1, REALS(0)}}};
  reals g = input_gradient_of(&c, 0);
  EXPECT(g.count == 3 && g.data[0] == 0 && g.data[1] == 4 && g.data[2] == 0, "the gradient");
}

#define ROW_CONV(context, values, fields)                                             \
  DATA("x", 3)                                                                        \
  LAYER("y", "row_conv", 3,                                                           \
        INPUT_WITH("x", WEIGHT("w") "row_conv_conf { context_length: " #context " }") \
            ACTIVATION("tanh"))                                                       \
  "parameters { name: 'w' size: " #values " " fields " }"

static void reshaping(void) {
  const gradient_case cases[] = {
      {{"expand", BINARY("expand", 3, BIAS("b")), .in = {{4, 3}, {WITH_EMPTY}}}},
      {{"expand over sub-sequences of ids", BINARY("expand", 9, BY_SUBSEQUENCE),
        .in = {{2, 3}, {.ids = INTS(1, 2, 3), .starts = INTS(0, 3), .substarts = INTS(0, 1, 3)}}}},
      {{"seqconcat", BINARY("seqconcat", 3, FINISHED),
        .in = {{WITH_EMPTY}, {4, 3, .starts = INTS(0, 1, 1, 1, 4)}}}},
      {{"seqconcat with itself", UNARY("seqconcat", INPUT("x")), .in = {{FLAT}}}},
      {{"seqreshape", DATA("x", 6) Y("seqreshape", FINISHED),
        .in = {{4, 6, .starts = INTS(0, 1, 1, 4)}}}},
      {{"row_conv", ROW_CONV(3, 9, ""), .in = {{WITH_EMPTY}}}},
      {{"row_conv past every end", ROW_CONV(6, 18, ""), .in = {{FLAT}}}},
      {{"row_conv with static weights", ROW_CONV(2, 6, "is_static: true"), .in = {{FLAT}}}}};
  CHECK_GRADIENTS(cases);
}

static void slices(void) {
  const gradient_case cases[] = {
      {{"subseq", TERNARY("subseq", 9, FINISHED),
        .in = {{FLAT}, {.ids = INTS(1, 0, 1)}, {.ids = INTS(1, 0, 3)}}}},
      {{"slices that overlap", TERNARY("seq_slice", 2, ""),
        .in = {{FLAT}, {3, 2, REALS(0, 1, -1, -1, 0, 1)}, {3, 2, REALS(1, 1, -1, -1, 2, 3)}}},
       CONSTANT(1) | CONSTANT(2)},
      {{"slices of sub-sequences", BINARY("seq_slice", 1, "select_first: true"),
        .in = {{NESTED}, {4, 1, REALS(0, 1, -1, 0)}}},
       CONSTANT(1)},
      {{"a sub-sequence taken twice", BINARY("sub_nested_seq", 2, ""),
        .in = {{NESTED}, {2, 2, REALS(1, 1, 0, -1)}}},
       CONSTANT(1)}};
  CHECK_GRADIENTS(cases);
}

TEST_SUITE(sequence, TEST(pooling), TEST(a_tie_goes_to_the_first_row), TEST(reshaping),
           TEST(slices))
