// Layers that take the runs of rows that their other inputs choose.
#include <limits.h>
#include <math.h>

#include "tests/layers/support.h"

#define SIX_ROWS 6, 1, REALS(10, 11, 12, 13, 14, 15)
#define FLAT SIX_ROWS, .starts = INTS(0, 2, 6)
#define NESTED SIX_ROWS, .starts = INTS(0, 3, 6), .substarts = INTS(0, 1, 3, 6)
#define TWO_INPUTS(type, ...) \
  DATA("x", 1) DATA("i", 2) LAYER("y", type, 1, INPUT("x") INPUT("i") __VA_ARGS__)
#define THREE_INPUTS(type, ...) \
  DATA("x", 1)                  \
  DATA("i", 2) DATA("j", 2) LAYER("y", type, 1, INPUT("x") INPUT("i") INPUT("j") __VA_ARGS__)

static void subseq(void) {
  const char *plain = THREE_INPUTS("subseq", "");
  const layer_case cases[] = {
      {"an empty run, a bias and an activation",
       THREE_INPUTS("subseq", BIAS("b") ACTIVATION("relu")) PARAMETER("b", 1),
       .weights = {{"b", REALS(-14)}}, .in = {{FLAT}, {.ids = INTS(2, 1)}, {.ids = INTS(0, 3)}},
       .out = {{3, 1, REALS(0, 0, 1), .starts = INTS(0, 0, 3)}}},
      {"into the next sequence", plain, .in = {{FLAT}, {.ids = INTS(1, 0)}, {.ids = INTS(2, 1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "offset 1", "size 2", "sequence 0", "2 rows")},
      {"a negative offset", plain, .in = {{FLAT}, {.ids = INTS(0, -1)}, {.ids = INTS(1, 1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "offset -1")},
      {"a negative size", plain, .in = {{FLAT}, {.ids = INTS(0, 1)}, {.ids = INTS(1, -1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "size -1")},
      {"a sum past an int", plain,
       .in = {{FLAT}, {.ids = INTS(INT_MAX, 0)}, {.ids = INTS(INT_MAX, 0)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2147483647")},
      {"too many offsets", plain, .in = {{FLAT}, {.ids = INTS(0, 0, 0)}, {.ids = INTS(1, 1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "3 offsets", "2 sequences")},
      {"too few sizes", plain, .in = {{FLAT}, {.ids = INTS(0, 0)}, {.ids = INTS(1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "1 sizes", "2 sequences")}};
  CHECK_CASES(cases);
}

static void seq_slice(void) {
  const char *from = TWO_INPUTS("seq_slice", "select_first: true");
  const char *to = TWO_INPUTS("seq_slice", ""), *between = THREE_INPUTS("seq_slice", "");
  const layer_case cases[] = {
      {"starts alone", from, .in = {{FLAT}, {2, 2, REALS(1, -1, 3, 2)}},
       .out = {{4, 1, REALS(11, 15, 14, 15), .starts = INTS(0, 1, 2, 4)}}},
      {"ends alone, and nothing after -1", to, .in = {{FLAT}, {2, 2, REALS(-1, NAN, 0, 1)}},
       .out = {{3, 1, REALS(12, 12, 13), .starts = INTS(0, 1, 3)}}},
      {"nested", between,
       .in = {{NESTED}, {3, 2, REALS(0, 0, 1, -1, 1, 0)}, {3, 2, REALS(0, -1, 1, 1, 2, 0)}},
       .out = {{5, 1, REALS(10, 12, 14, 15, 13), .starts = INTS(0, 2, 5),
                .substarts = INTS(0, 1, 2, 4, 5)}}},
      {"nothing chosen", to, .in = {{FLAT}, {2, 2, REALS(-1, -1, -1, -1)}},
       .out = {{0, 1, .starts = INTS(0)}}},
      {"an end before its start", between,
       .in = {{FLAT}, {2, 2, REALS(0, -1, 3, -1)}, {2, 2, REALS(0, -1, 2, -1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "row 1", "starts at 3", "ends at 2")},
      {"a slice of an empty sequence", from,
       .in = {{SIX_ROWS, .starts = INTS(0, 0, 6)}, {2, 2, REALS(0, -1, 0, -1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "row 0", "below 0")},
      {"fewer ends than starts", between, .in = {{FLAT}, {2, 2}, {1, 2}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 x 2", "1 x 2")},
      {"a row for each outer sequence", to, .in = {{NESTED}, {2, 2}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 rows", "3 innermost")}};
  CHECK_CASES(cases);
}

static void sub_nested_seq(void) {
  const char *plain = TWO_INPUTS("sub_nested_seq", "");
  const layer_case cases[] = {
      {"reordered, and none", plain, .in = {{NESTED}, {2, 2, REALS(1, 0, -1, 0)}},
       .out = {{3, 1, REALS(11, 12, 10), .starts = INTS(0, 3, 3), .substarts = INTS(0, 2, 3)}}},
      {"the best by their scores",
       DATA("x", 1) LAYER("s", "max", 1, INPUT("x") "trans_type: 'seq'")
           LAYER("k", "kmax_seq_score", 0, INPUT("s") "beam_size: 1")
               LAYER("y", "sub_nested_seq", 1, INPUT("x") INPUT("k")),
       .in = {{NESTED}},
       .out = {{5, 1, REALS(11, 12, 13, 14, 15), .starts = INTS(0, 2, 5),
                .substarts = INTS(0, 2, 5)}}},
      {"no sub-sequences", plain, .in = {{FLAT}, {2, 2}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "needs 2")},
      {"a row too many", plain, .in = {{NESTED}, {3, 2}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "3 rows", "2 sequences")}};
  CHECK_CASES(cases);
}

// In both types, row 0 of the indices has two things to choose from.
static void odd_indices_are_refused(void) {
  static const double indices[] = {2, -2, 0.5, -0.5, 1e30, INFINITY, -INFINITY, NAN};
  for (size_t i = 0; i < COUNT_OF(indices); i++) {
    const char *name = pool_printf("is %g,", indices[i]);
    const slot chosen = {2, 2, REALS(0, indices[i], 0, -1)};
    const layer_case cases[] = {{name, TWO_INPUTS("seq_slice", ""), .in = {{FLAT}, chosen},
                                 REFUSED_BATCH(kPD_OUT_OF_RANGE, "row 0, column 1", name)},
                                {name, TWO_INPUTS("sub_nested_seq", ""), .in = {{NESTED}, chosen},
                                 REFUSED_BATCH(kPD_OUT_OF_RANGE, "row 0, column 1", name)}};
    CHECK_CASES(cases);
  }
}

TEST_SUITE(slices, TEST(subseq), TEST(seq_slice), TEST(sub_nested_seq),
           TEST(odd_indices_are_refused))
