// Data layers hand on what they are given.
#include "tests/layers/support.h"

static void inputs_can_be_outputs(void) {
  const layer_case cases[] = {
      {"an empty list of starts", DATA("x", 1),
       .in = {{2, 1, .starts = NO_INTS, .substarts = INTS(0, 2)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"x\"", "lack even the first 0")},
      {"an empty list of sub-sequence starts", DATA("x", 1),
       .in = {{2, 1, .starts = INTS(0, 2), .substarts = NO_INTS}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"x\"", "sub-sequence start positions lack")},
      {"a slot that no layer reads may be empty",
       DATA("label", 1) DATA("x", 2) LAYER("y", "addto", 2, INPUT("x")),
       .in = {[1] = {1, 2, REALS(1, 2)}}, .out = {{1, 2, REALS(1, 2)}}},
      {"values", DATA("x", 2), .in = {{2, 2, REALS(1, 2, 3, 4)}},
       .out = {{2, 2, REALS(1, 2, 3, 4)}}},
      {"nested ids", DATA("x", 9),
       .in = {{.ids = INTS(8, 0, 3), .starts = INTS(0, 3), .substarts = INTS(0, 1, 3)}},
       .out = {{.ids = INTS(8, 0, 3), .starts = INTS(0, 3), .substarts = INTS(0, 1, 3)}}},
      {"two, in the order of their names",
       DATA("a", 1) DATA("b", 2) "input_layer_names: ['b', 'a'] " OUTPUT("a") OUTPUT("b"),
       .in = {{1, 2, REALS(1, 2)}, {1, 1, REALS(3)}},
       .out = {{1, 1, REALS(3)}, {1, 2, REALS(1, 2)}}}};
  CHECK_CASES(cases);
}

TEST_SUITE(data, TEST(inputs_can_be_outputs))
