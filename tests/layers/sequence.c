// Layers that pool, repeat, join and reshape sequences, where no recording covers them.
#include <math.h>

#include "tests/layers/support.h"

#define POOL(type, ...) DATA("x", 1) LAYER("y", type, 1, INPUT("x") __VA_ARGS__)
#define AVERAGE(strategy, ...) POOL("average", "average_strategy: '" strategy "' " __VA_ARGS__)
#define BY_SUBSEQUENCE "trans_type: 'seq' "
#define FIVE_ROWS 5, 1, REALS(3, -1, 4, 4, -5)

static void pooling(void) {
  const layer_case cases[] = {
      {"an empty sequence averages to 0", AVERAGE("average", ""),
       .in = {{FIVE_ROWS, .starts = INTS(0, 0, 5, 5)}}, .out = {{3, 1, REALS(0, 1, 0)}}},
      {"no rows at all leave the bias", AVERAGE("squarerootn", BIAS("b")) PARAMETER("b", 1),
       .weights = {{"b", REALS(7)}}, .in = {{0, 1, .starts = INTS(0, 0, 0)}},
       .out = {{2, 1, REALS(7, 7)}}},
      {"empty sub-sequences go to the later sequence", AVERAGE("sum", BY_SUBSEQUENCE),
       .in = {{FIVE_ROWS, .starts = INTS(0, 2, 5), .substarts = INTS(0, 2, 2, 3, 5, 5)}},
       .out = {{5, 1, REALS(2, 0, 4, -1, 0), .starts = INTS(0, 1, 5)}}},
      {"an empty sequence keeps an empty sub-sequence", AVERAGE("sum", BY_SUBSEQUENCE),
       .in = {{FIVE_ROWS, .starts = INTS(0, 0, 5), .substarts = INTS(0, 0, 5)}},
       .out = {{2, 1, REALS(0, 5), .starts = INTS(0, 1, 2)}}},
      {"an empty sequence without sub-sequences", POOL("max", BY_SUBSEQUENCE),
       .in = {{FIVE_ROWS, .starts = INTS(0, 0, 2, 2, 5), .substarts = INTS(0, 1, 2, 5)}},
       .out = {{3, 1, REALS(3, -1, 4), .starts = INTS(0, 0, 2, 2, 3)}}},
      {"windows pass over an empty sequence", POOL("max", "seq_pool_stride: 2"),
       .in = {{FIVE_ROWS, .starts = INTS(0, 0, 5)}},
       .out = {{3, 1, REALS(3, 4, -5), .starts = INTS(0, 0, 3)}}},
      {"the short window comes first", POOL("seqlastins", "seq_pool_stride: 2 select_first: true"),
       .in = {{FIVE_ROWS, .starts = INTS(0, 5)}},
       .out = {{3, 1, REALS(3, -1, 4), .starts = INTS(0, 3)}}},
      {"the longest stride", POOL("seqlastins", "seq_pool_stride: 2147483647 select_first: true"),
       .in = {{FIVE_ROWS, .starts = INTS(0, 1, 5)}},
       .out = {{2, 1, REALS(3, -1), .starts = INTS(0, 1, 2)}}},
      {"bias, activation, then dropout",
       POOL("seqlastins", BIAS("b") ACTIVATION("relu") "drop_rate: 0.5") PARAMETER("b", 1),
       .weights = {{"b", REALS(3)}}, .in = {{FIVE_ROWS, .starts = INTS(0, 2, 5)}},
       .out = {{2, 1, REALS(1, 0)}}},
      {"the first winner's row, unfinished",
       POOL("max", BIAS("b") ACTIVATION("tanh") "drop_rate: 0.5 output_max_index: true")
           PARAMETER("b", 1),
       .in = {{FIVE_ROWS, .starts = INTS(0, 1, 5)}}, .out = {{2, 1, REALS(0, 2)}}},

      {"the maximum of nothing", POOL("max", ""), .in = {{FIVE_ROWS, .starts = INTS(0, 0, 5)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "sequence 0", "empty")},
      {"the last of nothing", POOL("seqlastins", BY_SUBSEQUENCE),
       .in = {{FIVE_ROWS, .starts = INTS(0, 5), .substarts = INTS(0, 5, 5)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "sub-sequence 1", "empty")},
      {"sub-sequences of no sequence", AVERAGE("sum", BY_SUBSEQUENCE),
       .in = {{0, 1, .starts = INTS(0), .substarts = INTS(0, 0, 0)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 sub-sequences in 0 sequences")},
      {"plain rows", AVERAGE("sum", ""), .in = {{FIVE_ROWS}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "start positions")},
      {"no sub-sequences", POOL("max", BY_SUBSEQUENCE), .in = {{FIVE_ROWS, .starts = INTS(0, 5)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "needs 2")},
      {"windows on nested sequences", POOL("max", "seq_pool_stride: 2"),
       .in = {{FIVE_ROWS, .starts = INTS(0, 5), .substarts = INTS(0, 5)}},
       REFUSED_BATCH(kPD_NOT_SUPPORTED, "seq_pool_stride", "nested")},
      {"windows by sub-sequence", POOL("max", BY_SUBSEQUENCE "seq_pool_stride: 2"),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "seq_pool_stride", "trans_type")},
      {"an unknown level", POOL("max", "trans_type: 'word'"),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "trans_type", "word")},
      {"an unknown strategy", AVERAGE("median", ""), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "median")},
      {"another size", DATA("x", 3) LAYER("y", "seqlastins", 4, INPUT("x")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "size 3", "4")}};
  CHECK_CASES(cases);
}

#define BINARY(type, ...) \
  DATA("a", 1) DATA("b", 1) LAYER("y", type, 1, INPUT("a") INPUT("b") __VA_ARGS__)

static void expand_and_seqconcat(void) {
  const layer_case cases[] = {
      {"over ids, with a bias and no activation",
       BINARY("expand", BIAS("c") ACTIVATION("relu")) PARAMETER("c", 1),
       .weights = {{"c", REALS(-10)}},
       .in = {{3, 1, REALS(1, 2, 3)}, {.ids = INTS(0, 0, 0), .starts = INTS(0, 1, 1, 3)}},
       .out = {{3, 1, REALS(-9, -7, -7), .starts = INTS(0, 1, 1, 3)}}},
      {"a row too few", BINARY("expand", ""), .in = {{1, 1}, {3, 1, .starts = INTS(0, 1, 3)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "1 rows", "2 sequences")},
      {"a row for each sequence, not sub-sequence", BINARY("expand", BY_SUBSEQUENCE),
       .in = {{1, 1}, {3, 1, .starts = INTS(0, 3), .substarts = INTS(0, 1, 3)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "1 rows", "2 sub-sequences")},
      {"over plain rows", BINARY("expand", ""), .in = {{1, 1}, {1, 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "start positions")},

      {"empty halves", BINARY("seqconcat", BIAS("c") ACTIVATION("square")) PARAMETER("c", 1),
       .weights = {{"c", REALS(1)}},
       .in = {{2, 1, REALS(1, 2), .starts = INTS(0, 0, 1, 2)},
              {3, 1, REALS(3, 4, 5), .starts = INTS(0, 1, 3, 3)}},
       .out = {{5, 1, REALS(16, 4, 25, 36, 9), .starts = INTS(0, 1, 4, 5)}}},
      {"one side without rows", BINARY("seqconcat", ""),
       .in = {{0, 1, .starts = INTS(0, 0)}, {1, 1, REALS(3), .starts = INTS(0, 1)}},
       .out = {{1, 1, REALS(3), .starts = INTS(0, 1)}}},
      {"unequal batches", BINARY("seqconcat", ""),
       .in = {{2, 1, .starts = INTS(0, 2)}, {2, 1, .starts = INTS(0, 1, 2)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 sequences in input 1", "1 in input 0")},
      {"unequal widths",
       DATA("a", 1) DATA("b", 2) LAYER("y", "seqconcat", 1, INPUT("a") INPUT("b")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"b\"", "size 2")}};
  CHECK_CASES(cases);
}

#define RESHAPE(from, to) DATA("x", from) LAYER("y", "seqreshape", to, INPUT("x"))
#define ROW_CONV(length)                                                              \
  DATA("x", 1)                                                                        \
  LAYER("y", "row_conv", 1,                                                           \
        INPUT_WITH("x", WEIGHT("w") "row_conv_conf { context_length: " #length " }")) \
  PARAMETER("w", 4)

static void seqreshape_and_row_conv(void) {
  const layer_case cases[] = {
      {"plain rows become sequences", RESHAPE(2, 1), .in = {{2, 2, REALS(1, 2, 3, 4)}},
       .out = {{4, 1, REALS(1, 2, 3, 4), .starts = INTS(0, 2, 4)}}},
      {"the batch fills rows, but a sequence does not", RESHAPE(1, 2),
       .in = {{6, 1, .starts = INTS(0, 2, 5, 6)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "sequence 1", "3 values", "of 2")},
      {"no width", RESHAPE(1, 0), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "size is 0")},

      {"a context longer than any sequence", ROW_CONV(4),
       .weights = {{"w", REALS(1, 10, 100, 1000)}},
       .in = {{5, 1, REALS(1, 2, 3, 4, 5), .starts = INTS(0, 3, 3, 5)}},
       .out = {{5, 1, REALS(321, 32, 3, 54, 5), .starts = INTS(0, 3, 3, 5)}}},
      {"no context", ROW_CONV(0), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "context_length")},
      {"too few weights", ROW_CONV(5), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "4 values", "5")},
      {"no settings", POOL("row_conv", ""), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "row_conv_conf")}};
  CHECK_CASES(cases);
}

#define KMAX(width, k) DATA("x", width) LAYER("y", "kmax_seq_score", 0, INPUT("x") "beam_size: " #k)

static void kmax_seq_score(void) {
  const layer_case cases[] = {
      {"sub-sequences, short and empty, and ties", KMAX(1, 3),
       .in = {{FIVE_ROWS, .starts = INTS(0, 5), .substarts = INTS(0, 1, 1, 5)}},
       .out = {{3, 3, REALS(0, -1, -1, -1, -1, -1, 1, 2, 0)}}},
      {"NaN ranks first", KMAX(1, 2), .in = {{3, 1, REALS(1, NAN, 2), .starts = INTS(0, 3)}},
       .out = {{1, 2, REALS(1, 2)}}},
      {"an output past the limit", KMAX(1, 2147483647),
       .in = {{FIVE_ROWS, .starts = INTS(0, 1, 2, 5)}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "limit")},
      {"no beam", KMAX(1, 0), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "beam_size")},
      {"two scores in a row", KMAX(2, 1), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "size 2", "1")}};
  CHECK_CASES(cases);
}

TEST_SUITE(sequence, TEST(pooling), TEST(expand_and_seqconcat), TEST(seqreshape_and_row_conv),
           TEST(kmax_seq_score))
