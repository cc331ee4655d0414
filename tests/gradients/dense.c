// The dense layers, and mixed and concat2 with the terms that are not about images.
#include "tests/gradients/check.h"
#include "tests/layers/term_config.h"

#define STATIC(name, size) "parameters { name: '" name "' size: " #size " is_static: true } "
#define PAIR(type, a, b, size, fields) \
  DATA("a", a) DATA("b", b) LAYER("y", type, size, fields " " INPUT("a") INPUT("b"))
#define TWICE(type, in, size, fields) \
  DATA("x", in) LAYER("y", type, size, fields " " INPUT("x") INPUT("x"))
#define FC(fields) \
  DATA("x", 5) LAYER("y", "fc", 3, WEIGHTED("x", "w") fields " ") PARAMETER("w", 15)
// An empty row, and a column that two rows have.
#define ENTRIES .offsets = INTS(0, 2, 2, 5), .columns = INTS(4, 1, 0, 1, 3)
#define SPARSE \
  { 3, 5, seeded(5, 1), ENTRIES }
#define BINARY \
  { 3, 5, ENTRIES }

static void products(void) {
  const gradient_case cases[] = {
      {{"a fused activation", FC(BIAS("b") ACTIVATION("tanh")) PARAMETER("b", 3), .in = {{4, 5}}}},
      {{"one row, softmax and dropout", FC(ACTIVATION("softmax") "drop_rate: 0.3"),
        .in = {{1, 5}}}},
      {{"a sparse input", FC(BIAS("b")) PARAMETER("b", 3), .in = {SPARSE}}},
      {{"a binary input", FC(""), .in = {BINARY}}},
      {{"no entries", FC(BIAS("b")) PARAMETER("b", 3),
        .in = {{2, 5, .offsets = INTS(0, 0, 0), .columns = NO_INTS}}}},
      {{"one weight for a dense and a sparse input", DATA("z", 5) FC(WEIGHTED("z", "w")),
        .in = {{3, 5}, SPARSE}}},
      {{"and in the other order", DATA("z", 5) FC(WEIGHTED("z", "w")), .in = {SPARSE, {3, 5}}}},
      {{"one input under a static weight and another",
        FC(WEIGHTED("x", "s") BIAS("b")) STATIC("s", 15) STATIC("b", 3), .in = {{2, 5}}}},
      {{"two layers with one weight and one bias",
        DATA("x", 3) LAYER("h", "fc", 3, WEIGHTED("x", "w") BIAS("b") ACTIVATION("sigmoid"))
            LAYER("y", "fc", 3, WEIGHTED("h", "w") BIAS("b")) PARAMETER("w", 9) PARAMETER("b", 3),
        .in = {{4, 3}}}},
      {{"wider than a vector",
        DATA("x", 19) LAYER("y", "fc", 21, WEIGHTED("x", "w")) PARAMETER("w", 399),
        .in = {{7, 19}}}},
      {{"trans_fc", MIXED(5, 3, TERM_W("trans_fc", 5, 3, "")) PARAMETER("w", 15), .in = {{4, 5}}}},
      {{"fc and trans_fc of a sparse input, with one weight",
        MIXED(5, 3, TERM_W("fc", 5, 3, "") TERM_W("trans_fc", 5, 3, "")) PARAMETER("w", 15),
        .in = {SPARSE}}},
      {{"both side by side",
        CONCAT2(5, 6, TERM_W("trans_fc", 5, 3, "") TERM_W("fc", 5, 3, "")) PARAMETER("w", 15),
        .in = {BINARY}}}};
  CHECK_GRADIENTS(cases);
}

static void row_by_row(void) {
  const gradient_case cases[] = {
      {{"addto", PAIR("addto", 3, 3, 3, BIAS("c") ACTIVATION("tanh")) PARAMETER("c", 3),
        .in = {{4, 3}, {4, 3}}}},
      {{"addto of one layer twice", TWICE("addto", 3, 3, ""), .in = {{2, 3}}}},
      {{"concat", PAIR("concat", 1, 3, 4, ACTIVATION("sigmoid")), .in = {{5, 1}, {5, 3}}}},
      {{"concat of one layer twice", TWICE("concat", 3, 6, ""), .in = {{2, 3}}}},
      {{"scaling", PAIR("scaling", 1, 2, 2, ""), .in = {{3, 1}, {3, 5}}}},
      {{"scaling by itself", TWICE("scaling", 1, 1, ""), .in = {{3, 1}}}},
      {{"slope_intercept",
        DATA("x", 3) LAYER("y", "slope_intercept", 3, INPUT("x") "slope: -1.5 intercept: 2"),
        .in = {{2, 3}}}},
      {{"cos", PAIR("cos", 5, 5, 1, "cos_scale: 3"), .in = {{3, 5}, {3, 5}}}},
      {{"cos with one row for all", PAIR("cos", 4, 4, 1, "cos_scale: -2"), .in = {{3, 4}, {1, 4}}}},
      {{"cos at a right angle", PAIR("cos", 2, 2, 1, "cos_scale: 1"),
        .in = {{1, 2, REALS(1, 2)}, {1, 2, REALS(-4, 2)}}}},
      {{"cos_vm", PAIR("cos_vm", 4, 12, 3, "cos_scale: 2"), .in = {{5, 4}, {5, 12}}}},
      {{"cos_vm of few rows", PAIR("cos_vm", 4, 12, 3, "cos_scale: 1"), .in = {{2, 4}, {2, 12}}}}};
  CHECK_GRADIENTS(cases);
}

#define TABLE TERM_W("table", 5, 3, "")
#define IDS \
  { .ids = INTS(4, -1, 0, 4) }

static void terms(void) {
  const gradient_case cases[] = {
      {{"a table with an id twice, and -1", MIXED(5, 3, TABLE) PARAMETER("w", 15), .in = {IDS}}},
      {{"one table side by side", CONCAT2(5, 6, TABLE TABLE) PARAMETER("w", 15), .in = {IDS}}},
      {{"a table that is also the output's weight",
        MIXED(5, 3, TABLE)
            LAYER("z", "mixed", 5, INPUT_WITH("y", WEIGHT("w") PROJECTION("trans_fc", 3, 5, "")))
                PARAMETER("w", 15),
        .in = {IDS}}},
      {{"a static table", MIXED(5, 3, TABLE BIAS("b")) STATIC("w", 15) PARAMETER("b", 3),
        .in = {IDS}}},
      {{"identity, dot_mul and shared biases",
        MIXED(6, 6,
              TERM("identity", 6, 6, "") TERM_W("dot_mul", 6, 6, "") BIAS("b") ACTIVATION(
                  "tanh") "shared_biases: true bias_size: 2") PARAMETER("w", 6) PARAMETER("b", 2),
        .in = {{3, 6}}}},
      {{"scaling", MIXED(4, 4, TERM_W("scaling", 4, 4, "")) PARAMETER("w", 1), .in = {{3, 4}}}},
      {{"static weights", MIXED(4, 4, TERM_W("dot_mul", 4, 4, "")) STATIC("w", 4), .in = {{3, 4}}}},
      {{"an offset, and slices that overlap or are empty",
        MIXED(6, 4,
              TERM("identity_offset", 6, 4, "offset: 1")
                  TERM("slice", 6, 4, SLICE(3, 6) SLICE(2, 2) SLICE(4, 5))),
        .in = {{3, 6}}}},
      {{"an operator",
        PAIR("mixed", 4, 4, 4,
             "operator_confs { type: 'dot_mul' input_indices: [0, 1] output_size: 4 dotmul_scale: "
             "-2.5 }"),
        .in = {{3, 4}, {3, 4}}}},
      {{"an operator that squares, after a projection",
        MIXED(4, 4, INPUT("x") TERM("identity", 4, 4, "") OPERATOR("dot_mul", "[0, 0]", 4)),
        .in = {{3, 4}}}},
      {{"each kind in its own columns",
        CONCAT2(
            2, 11,
            TERM_W("dot_mul", 2, 2, "") TERM("identity_offset", 2, 1, "offset: 1") TERM_W(
                "fc", 2, 1, "") TERM("slice", 2, 1, SLICE(0, 1)) TERM("context", 2, 4, WINDOW(0, 2))
                INPUT_WITH("x", WEIGHT("s") PROJECTION("scaling", 2, 2, "")) BIAS("b")
                    ACTIVATION("tanh")) PARAMETER("w", 2) PARAMETER("s", 1) PARAMETER("b", 11),
        .in = {{3, 2, .starts = INTS(0, 3)}}}},
      {{"identity in concat2, which crosses the rows",
        CONCAT2(3, 8,
                TERM("identity", 3, 3, "") TERM("slice", 3, 2, SLICE(0, 2))
                    TERM("identity", 3, 3, "")),
        .in = {{4, 3}}}}};
  CHECK_GRADIENTS(cases);
}

#define POOL                                                                                      \
  TERM("pool", 4, 2,                                                                              \
       "pool_conf { pool_type: 'avg-projection' channels: 1 img_size: 4 img_size_y: 1 size_x: 2 " \
       "size_y: 1 stride: 2 }")

static void a_pool_replaces_what_came_before(void) {
  const gradient_case cases[] = {
      {{"in mixed",
        MIXED(4, 2, TERM_W("fc", 4, 2, "") POOL TERM("slice", 4, 2, SLICE(1, 3)) BIAS("b"))
            PARAMETER("w", 8) PARAMETER("b", 2),
        .in = {{3, 4}}}},
      {{"in concat2, where identity crosses its columns",
        CONCAT2(4, 10, TERM("identity", 4, 4, "") POOL TERM("identity", 4, 4, "")),
        .in = {{3, 4}}}}};
  CHECK_GRADIENTS(cases);
}

#define SEQUENCES \
  { 7, 2, .starts = INTS(0, 1, 1, 5, 7) }

static void context(void) {
  const gradient_case cases[] = {
      {{"zeros outside", MIXED(2, 6, TERM("context", 2, 6, WINDOW(-1, 3))), .in = {SEQUENCES}}},
      {{"padding on both sides",
        MIXED(2, 8, TERM_W("context", 2, 8, WINDOW(-2, 4) PADDED)) PARAMETER("w", 6),
        .in = {SEQUENCES}}},
      {{"wholly ahead", MIXED(2, 4, TERM_W("context", 2, 4, WINDOW(2, 2) PADDED)) PARAMETER("w", 6),
        .in = {SEQUENCES}}},
      {{"wholly behind",
        MIXED(2, 4, TERM_W("context", 2, 4, WINDOW(-3, 2) PADDED)) PARAMETER("w", 6),
        .in = {SEQUENCES}}},
      {{"static padding", MIXED(2, 4, TERM_W("context", 2, 4, WINDOW(0, 2) PADDED)) STATIC("w", 2),
        .in = {SEQUENCES}}}};
  CHECK_GRADIENTS(cases);
}

TEST_SUITE(dense, TEST(products), TEST(row_by_row), TEST(terms),
           TEST(a_pool_replaces_what_came_before), TEST(context))
