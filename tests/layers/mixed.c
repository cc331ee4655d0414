// mixed and concat2, with the projections and operators that are not about images.
#include "tests/layers/term_config.h"

static void terms_add_and_sit_side_by_side(void) {
  const layer_case cases[] = {
      {"each kind adds to what is there",
       MIXED(2, 2,
             TERM("identity", 2, 2, "") TERM_W("dot_mul", 2, 2, "")
                 TERM("identity_offset", 2, 2, "")
                     TERM("slice", 2, 2, SLICE(1, 2) SLICE(1, 1) SLICE(0, 1))
                         TERM("context", 2, 2, WINDOW(1, 1))) PARAMETER("w", 2),
       {{"w", REALS(10, 100)}},
       .in = {{2, 2, REALS(1, 2, 3, 4), .starts = INTS(0, 2)}},
       .out = {{2, 2, REALS(17, 209, 40, 411)}}},
      {"each kind keeps to its columns",
       CONCAT2(2, 9,
               TERM_W("dot_mul", 2, 2, "") TERM("identity_offset", 2, 1, "offset: 1")
                   TERM_W("trans_fc", 2, 1, "") TERM("slice", 2, 1, SLICE(0, 1))
                       TERM("context", 2, 4, WINDOW(0, 2))) PARAMETER("w", 2),
       {{"w", REALS(10, 100)}},
       .in = {{2, 2, REALS(1, 2, 3, 4), .starts = INTS(0, 2)}},
       .out = {{2, 9, REALS(10, 200, 2, 210, 1, 1, 2, 3, 4, 30, 400, 4, 430, 3, 3, 4, 0, 0)}}},
      {"in concat2, identity is one run across the rows",
       CONCAT2(2, 3, TERM("identity", 2, 2, "") TERM("slice", 2, 1, SLICE(0, 1))),
       .in = {{2, 2, REALS(1, 2, 30, 40)}}, .out = {{2, 3, REALS(1, 2, 31, 40, 0, 30)}}},
      {"trans_fc of a sparse matrix",
       MIXED(3, 2, TERM_W("trans_fc", 3, 2, "")) PARAMETER("w", 6),
       {{"w", REALS(1, 2, 3, 4, 5, 6)}},
       .in = {{2, 3, REALS(10, 1, 2), INTS(0, 2, 3), INTS(2, 0, 1)}},
       .out = {{2, 2, REALS(31, 64, 4, 10)}}},
      {"an id of -1 adds nothing",
       MIXED(2, 1, TERM_W("table", 2, 1, "") TERM_W("table", 2, 1, "")) PARAMETER("w", 2),
       {{"w", REALS(3, 4)}},
       .in = {{.ids = INTS(1, -1, 0)}},
       .out = {{3, 1, REALS(8, 0, 6)}}},
      {"an operator comes after the projections",
       MIXED(2, 2, INPUT("x") TERM("identity", 2, 2, "") OPERATOR("dot_mul", "[0, 0]", 2)),
       .in = {{1, 2, REALS(3, 4)}}, .out = {{1, 2, REALS(12, 20)}}},
      {"shared biases",
       MIXED(4, 4, TERM("identity", 4, 4, "") BIAS("b") "shared_biases: true bias_size: 2")
           PARAMETER("b", 2),
       {{"b", REALS(10, 20)}},
       .in = {{2, 4, REALS(1, 2, 3, 4, 5, 6, 7, 8)}},
       .out = {{2, 4, REALS(11, 12, 23, 24, 15, 16, 27, 28)}}},
      {"a bias without a bias_size",
       CONCAT2(1, 2, TERM("identity", 1, 1, "") TERM("identity", 1, 1, "") BIAS("b"))
           PARAMETER("b", 2),
       {{"b", REALS(10, 20)}},
       .in = {{1, 1, REALS(1)}},
       .out = {{1, 2, REALS(11, 21)}}}};
  CHECK_CASES(cases);
}

static void context_stops_at_each_sequence(void) {
  const layer_case cases[] = {
      {"a window longer than the sequences, one of them empty",
       MIXED(1, 5, TERM_W("context", 1, 5, WINDOW(-2, 5) PADDED)) PARAMETER("w", 4),
       {{"w", REALS(10, 20, 30, 40)}},
       .in = {{3, 1, REALS(1, 2, 3), .starts = INTS(0, 1, 1, 3)}},
       .out = {{3, 5, REALS(10, 20, 1, 30, 40, 10, 20, 2, 3, 30, 20, 2, 3, 30, 40)}}},
      {"a window wholly ahead",
       MIXED(1, 1, TERM_W("context", 1, 1, WINDOW(3, 1) PADDED)) PARAMETER("w", 3),
       {{"w", REALS(10, 20, 30)}},
       .in = {{2, 1, REALS(1, 2), .starts = INTS(0, 2)}},
       .out = {{2, 1, REALS(20, 30)}}},
      {"a window wholly behind",
       MIXED(1, 1, TERM_W("context", 1, 1, WINDOW(-3, 1) PADDED)) PARAMETER("w", 3),
       {{"w", REALS(10, 20, 30)}},
       .in = {{2, 1, REALS(1, 2), .starts = INTS(0, 2)}},
       .out = {{2, 1, REALS(10, 20)}}},
      {"padding of no rows has no parameter",
       MIXED(1, 1, TERM("context", 1, 1, WINDOW(0, 1) PADDED)),
       .in = {{2, 1, REALS(1, 2), .starts = INTS(0, 2)}}, .out = {{2, 1, REALS(1, 2)}}},
      {"sub-sequences do not count", MIXED(1, 1, TERM("context", 1, 1, WINDOW(1, 1))),
       .in = {{3, 1, REALS(1, 2, 3), .starts = INTS(0, 3), .substarts = INTS(0, 1, 3)}},
       .out = {{3, 1, REALS(2, 3, 0), .starts = INTS(0, 3), .substarts = INTS(0, 1, 3)}}},
      {"the last offset that an int holds",
       MIXED(1, 2, TERM("context", 1, 2, WINDOW(2147483647, 2))),
       .in = {{2, 1, REALS(1, 2), .starts = INTS(0, 2)}}, .out = {{2, 2, REALS(0, 0, 0, 0)}}},
      {"the first", MIXED(1, 1, TERM("context", 1, 1, WINDOW(-2147483648, 1))),
       .in = {{2, 1, REALS(1, 2), .starts = INTS(0, 2)}}, .out = {{2, 1, REALS(0, 0)}}}};
  CHECK_CASES(cases);
}

static void bad_projections_are_refused(void) {
  const layer_case cases[] = {
      {"an unknown one", MIXED(2, 2, TERM("twist", 2, 2, "")),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "projection 0", "twist")},
      {"another input_size", MIXED(2, 3, TERM_W("fc", 4, 3, "")) PARAMETER("w", 12),
       BAD_Y_MODEL("2", "4")},
      {"another output_size", MIXED(2, 3, TERM_W("fc", 2, 4, "")) PARAMETER("w", 8),
       BAD_Y_MODEL("4", "3")},
      {"an output_size of 0", CONCAT2(2, 2, TERM("identity", 2, 2, "") TERM("slice", 2, 0, "")),
       BAD_Y_MODEL("projection 1", "output_size is 0")},
      {"a small table", MIXED(4, 3, TERM_W("table", 4, 3, "")) PARAMETER("w", 11),
       BAD_Y_MODEL("11", "12")},
      {"an identity that grows", MIXED(2, 3, TERM("identity", 2, 3, "")), BAD_Y_MODEL("2", "3")},
      {"an offset past the end", MIXED(5, 3, TERM("identity_offset", 5, 3, "offset: 4")),
       BAD_Y_MODEL("3", "4", "5")},
      {"an offset that wraps",
       MIXED(5, 3, TERM("identity_offset", 5, 3, "offset: 18446744073709551615")),
       BAD_Y_MODEL("18446744073709551615")},
      {"a slice past the end", MIXED(5, 3, TERM("slice", 5, 3, SLICE(4, 7))),
       BAD_Y_MODEL("3", "4", "5")},
      {"a slice backwards", MIXED(5, 3, TERM("slice", 5, 3, SLICE(4, 1))), BAD_Y_MODEL("4", "1")},
      {"too few slices", MIXED(5, 3, TERM("slice", 5, 3, SLICE(0, 2))), BAD_Y_MODEL("3", "2")},
      {"a dot_mul that grows", MIXED(2, 3, TERM_W("dot_mul", 2, 3, "")) PARAMETER("w", 3),
       BAD_Y_MODEL("2", "3")},
      {"scaling by a vector", MIXED(2, 2, TERM_W("scaling", 2, 2, "")) PARAMETER("w", 2),
       BAD_Y_MODEL("2", "1")},
      {"a negative window", MIXED(2, 2, TERM("context", 2, 2, WINDOW(0, -1))), BAD_Y_MODEL("-1")},
      {"a window of another size", MIXED(2, 4, TERM("context", 2, 4, WINDOW(0, 3))),
       BAD_Y_MODEL("4", "6")},
      {"too little padding",
       MIXED(2, 6, TERM_W("context", 2, 6, WINDOW(-1, 3) PADDED)) PARAMETER("w", 2),
       BAD_Y_MODEL("2", "4")},
      {"too much padding", MIXED(1, 1, TERM("context", 1, 1, WINDOW(-2147483648, 1) PADDED)),
       BAD_Y_MODEL("2147483648")}};
  CHECK_CASES(cases);
}

static void bad_layers_are_refused(void) {
  const layer_case cases[] = {
      {"no term", MIXED(2, 2, INPUT("x")), BAD_Y_MODEL("no projection")},
      {"an unknown operator", MIXED(2, 2, INPUT("x") OPERATOR("twist", "[0, 0]", 2)),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "operator 0", "twist")},
      {"an operator of one input", MIXED(2, 2, INPUT("x") OPERATOR("dot_mul", "[0]", 2)),
       BAD_Y_MODEL("1", "2")},
      {"an operator past the inputs", MIXED(2, 2, INPUT("x") OPERATOR("dot_mul", "[0, 1]", 2)),
       BAD_Y_MODEL("input 1")},
      {"an operator before them", MIXED(2, 2, INPUT("x") OPERATOR("dot_mul", "[-1, 0]", 2)),
       BAD_Y_MODEL("input -1")},
      {"an operator on a table's ids",
       MIXED(2, 2, TERM_W("table", 2, 2, "") OPERATOR("dot_mul", "[0, 0]", 2)) PARAMETER("w", 4),
       BAD_Y_MODEL("belongs to a projection")},
      {"an operator that grows", MIXED(2, 3, INPUT("x") OPERATOR("dot_mul", "[0, 0]", 3)),
       BAD_Y_MODEL("2", "3")},
      {"a short bias",
       MIXED(4, 4, TERM("identity", 4, 4, "") BIAS("b") "bias_size: 2") PARAMETER("b", 2),
       BAD_Y_MODEL("2", "4")},
      {"biases that cannot be shared",
       MIXED(4, 4, TERM("identity", 4, 4, "") BIAS("b") "shared_biases: true bias_size: 3")
           PARAMETER("b", 3),
       BAD_Y_MODEL("4", "3")},
      {"concat2 of too little", CONCAT2(2, 3, TERM("identity", 2, 2, "")), BAD_Y_MODEL("3", "2")},
      {"concat2 of a bare input", CONCAT2(2, 2, TERM("identity", 2, 2, "") INPUT("x")),
       BAD_Y_MODEL("projections")},
      {"concat2 of an operator", CONCAT2(2, 2, INPUT("x") OPERATOR("dot_mul", "[0, 0]", 2)),
       BAD_Y_MODEL("operators")}};
  CHECK_CASES(cases);
}

static void bad_batches_are_refused(void) {
  const char *table = MIXED(7, 1, TERM_W("table", 7, 1, "")) PARAMETER("w", 7);
  const char *context = MIXED(2, 2, TERM("context", 2, 2, WINDOW(1, 1)));
  const layer_case cases[] = {
      {"an id past the table", table, .in = {{.ids = INTS(0, 9)}}, BAD_Y_BATCH("9", "7")},
      {"an id below -1", table, .in = {{.ids = INTS(-2)}}, BAD_Y_BATCH("-2")},
      {"values for a table", table, .in = {{1, 7}}, REFUSED_BATCH(kPD_NOT_SUPPORTED, "ids")},
      {"context without sequences", context, .in = {{3, 2}}, BAD_Y_BATCH("start positions")},
      {"context of another width", context, .in = {{1, 5, .starts = INTS(0, 1)}},
       BAD_Y_BATCH("5", "2")},
      {"too narrow for the offset", MIXED(5, 2, TERM("identity_offset", 5, 2, "offset: 3")),
       .in = {{1, 4}}, BAD_Y_BATCH("4", "5")},
      {"terms of unequal batches",
       DATA("z", 2)
           MIXED(2, 2, TERM("identity", 2, 2, "") INPUT("z") OPERATOR("dot_mul", "[1, 1]", 2)),
       .in = {{4, 2}, {3, 2}}, BAD_Y_BATCH("4", "3")}};
  CHECK_CASES(cases);
}

TEST_SUITE(mixed, TEST(terms_add_and_sit_side_by_side), TEST(context_stops_at_each_sequence),
           TEST(bad_projections_are_refused), TEST(bad_layers_are_refused),
           TEST(bad_batches_are_refused))
