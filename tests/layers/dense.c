// fc, addto, concat, scaling, slope_intercept and cos, beyond their recordings.
#include <math.h>

#include "tests/layers/support.h"

#define FC(type) DATA("x", 2) LAYER("y", type, 3, WEIGHTED("x", "w")) PARAMETER("w", 6)
#define PAIR(type, a, b, size, fields) \
  DATA("a", a) DATA("b", b) LAYER("y", type, size, fields " " INPUT("a") INPUT("b"))

static void results_follow_the_formulas(void) {
  const layer_case cases[] = {
      {"mkldnn_fc",
       FC("mkldnn_fc"),
       {{"w", REALS(1, 2, 3, 4, 5, 6)}},
       .in = {{1, 2, REALS(1, 10)}},
       .out = {{1, 3, REALS(41, 52, 63)}}},
      {"mkldnn_addto", PAIR("mkldnn_addto", 2, 2, 2, ""),
       .in = {{1, 2, REALS(1, 2)}, {1, 2, REALS(10, 20)}}, .out = {{1, 2, REALS(11, 22)}}},
      {"mkldnn_concat", PAIR("mkldnn_concat", 1, 2, 3, ""),
       .in = {{2, 1, REALS(1, 2)}, {2, 2, REALS(3, 4, 5, 6)}},
       .out = {{2, 3, REALS(1, 3, 4, 2, 5, 6)}}},
      {"a sparse batch without entries",
       DATA("x", 2) LAYER("y", "fc", 2, WEIGHTED("x", "w") BIAS("b") ACTIVATION("relu"))
           PARAMETER("w", 4) PARAMETER("b", 2),
       {{"b", REALS(-1, 5)}},
       .in = {{2, 2, .offsets = INTS(0, 0, 0), .columns = NO_INTS}},
       .out = {{2, 2, REALS(0, 5, 0, 5)}}},
      {"a sparse input comes last, and softmax sees the whole sum",
       DATA("a", 1) DATA("b", 2)
           LAYER("y", "fc", 2, WEIGHTED("a", "u") WEIGHTED("b", "v") ACTIVATION("softmax"))
               PARAMETER("u", 2) PARAMETER("v", 4),
       {{"u", REALS(3, 0)}, {"v", REALS(9, 9, 0, 3)}},
       .in = {{1, 1, REALS(1)}, {1, 2, .offsets = INTS(0, 1), .columns = INTS(1)}},
       .out = {{1, 2, REALS(0.5, 0.5)}}},
      {"no rows", FC("fc"), .in = {{0, 2}}, .out = {{0, 3}}},
      {"addto of one input and a bias",
       DATA("x", 2) LAYER("y", "addto", 2, INPUT("x") BIAS("b")) PARAMETER("b", 2),
       {{"b", REALS(10, 20)}},
       .in = {{2, 2, REALS(1, 2, 3, 4)}},
       .out = {{2, 2, REALS(11, 22, 13, 24)}}},
      {"scaling keeps the width of the batch", PAIR("scaling", 1, 2, 2, ""),
       .in = {{1, 1, REALS(2)}, {1, 3, REALS(1, 2, 3)}}, .out = {{1, 3, REALS(2, 4, 6)}}},
      {"one row of cos stands for all", PAIR("cos", 2, 2, 1, "cos_scale: 5"),
       .in = {{3, 2, REALS(3, 4, 0, -7, 1, 0)}, {1, 2, REALS(0, 2)}},
       .out = {{3, 1, REALS(4, -5, 0)}}},
      {"cos has no epsilon", PAIR("cos", 2, 2, 1, "cos_scale: 1"),
       .in = {{1, 2, REALS(0, 0)}, {1, 2, REALS(0, 2)}}, .out = {{1, 1, REALS(NAN)}}}};
  CHECK_CASES(cases);
}

typedef struct {
  size_t depth, size;
  bool transposed;
} weight_shape;

static reals relu_of_product(weight_shape s, size_t rows, reals in, reals weights, reals bias) {
  double *out = pool_alloc(rows * s.size, sizeof *out);
  for (size_t i = 0; i < rows; i++) {
    for (size_t j = 0; j < s.size; j++) {
      double sum = bias.data[j];
      for (size_t k = 0; k < s.depth; k++) {
        sum += in.data[i * s.depth + k] *
               weights.data[s.transposed ? j * s.depth + k : k * s.size + j];
      }
      out[i * s.size + j] = fmax(sum, 0);
    }
  }
  return (reals){out, rows * s.size};
}

// The recorded weights are mostly too small to be packed.
static void large_weights_serve_any_batch(void) {
  static const weight_shape shapes[] = {{70, 131, false}, {601, 80, false}, {70, 131, true}};
  static const size_t batches[] = {1, 2, 19, 5};
  for (const weight_shape *s = shapes; s < shapes + COUNT_OF(shapes); s++) {
    layer_case c = {
        .config = pool_printf(
            "layers { name: 'x' type: 'data' size: %zu } layers { name: 'y' type: '%s' size: %zu "
            "has_selected_colums: false " WEIGHTED("x", "w") BIAS("b") ACTIVATION(
                "relu") "} "
                        "parameters { name: 'w' size: %zu } parameters { name: 'b' size: %zu }",
            s->depth, s->transposed ? "selective_fc" : "fc", s->size, s->depth * s->size, s->size),
        .weights = {{"w", seeded_in(s->depth * s->size, 1, -0.1, 0.1)}, {"b", seeded(s->size, 2)}}};
    c.name = c.config;
    paddle_gradient_machine machine = make_machine(&c);
    for (size_t i = 0; machine && i < COUNT_OF(batches); i++) {
      size_t rows = batches[i];
      c.in[0] = (slot){rows, s->depth, seeded(rows * s->depth, i)};
      c.out[0] = (slot){
          rows, s->size,
          relu_of_product(*s, rows, c.in[0].value, c.weights[0].values, c.weights[1].values)};
      CHECK_BATCH(machine, &c);
    }
    paddle_gradient_machine_destroy(machine);
  }
}

static void bad_configs_are_refused(void) {
  const layer_case cases[] = {
      {"fc without a weight", DATA("x", 2) LAYER("y", "fc", 3, INPUT("x")),
       BAD_Y_MODEL("parameter")},
      {"fc with a small weight",
       DATA("x", 2) LAYER("y", "fc", 3, WEIGHTED("x", "w")) PARAMETER("w", 5),
       BAD_Y_MODEL("5", "6")},
      {"fc with a small bias",
       DATA("x", 2) LAYER("y", "fc", 3, WEIGHTED("x", "w") BIAS("b")) PARAMETER("w", 6)
           PARAMETER("b", 2),
       BAD_Y_MODEL("2", "3")},
      {"fc of size 0", DATA("x", 2) LAYER("y", "fc", 0, WEIGHTED("x", "w")) PARAMETER("w", 6),
       BAD_Y_MODEL("size is 0")},
      {"addto of two sizes", PAIR("addto", 2, 3, 2, ""), BAD_Y_MODEL("\"b\"", "3", "2")},
      {"concat of too little", PAIR("concat", 2, 3, 6, ""), BAD_Y_MODEL("6", "5")},
      {"scaling by a vector", PAIR("scaling", 2, 2, 2, ""), BAD_Y_MODEL("\"a\"", "2", "1")},
      {"scaling to another size", PAIR("scaling", 1, 2, 3, ""), BAD_Y_MODEL("\"b\"", "2", "3")},
      {"slope_intercept to another size", DATA("x", 2) LAYER("y", "slope_intercept", 3, INPUT("x")),
       BAD_Y_MODEL("2", "3")},
      {"cos of two sizes", PAIR("cos", 2, 3, 1, ""), BAD_Y_MODEL("3", "2")},
      {"a wide cos", PAIR("cos", 2, 2, 4, ""), BAD_Y_MODEL("4", "1")}};
  CHECK_CASES(cases);
}

static void bad_batches_are_refused(void) {
  const layer_case cases[] = {
      {"fc of another width", FC("fc"), .in = {{1, 5}}, BAD_Y_BATCH("5", "2")},
      {"fc of a wider sparse matrix", FC("fc"),
       .in = {{1, 5, .offsets = INTS(0, 1), .columns = INTS(4)}}, BAD_Y_BATCH("5", "2")},
      {"fc of ids", FC("fc"), .in = {{.ids = INTS(1)}}, REFUSED_BATCH(kPD_NOT_SUPPORTED, "ids")},
      {"addto of unequal batches", PAIR("addto", 2, 2, 2, ""), .in = {{4, 2}, {3, 2}},
       BAD_Y_BATCH("4", "3")},
      {"addto of a sparse matrix", PAIR("addto", 2, 2, 2, ""),
       .in = {{1, 2}, {1, 2, .offsets = INTS(0, 1), .columns = INTS(1)}},
       REFUSED_BATCH(kPD_NOT_SUPPORTED, "sparse")},
      {"concat of another width", PAIR("concat", 2, 3, 5, ""), .in = {{1, 2}, {1, 4}},
       BAD_Y_BATCH("4", "3")},
      {"scaling by wide rows", PAIR("scaling", 1, 2, 2, ""), .in = {{1, 7}, {1, 2}},
       BAD_Y_BATCH("7", "1")},
      {"slope_intercept of another width",
       DATA("x", 2) LAYER("y", "slope_intercept", 2, INPUT("x")), .in = {{1, 7}},
       BAD_Y_BATCH("7", "2")},
      {"cos of unequal batches", PAIR("cos", 2, 2, 1, ""), .in = {{4, 2}, {3, 2}},
       BAD_Y_BATCH("4", "3")},
      {"cos of unequal widths", PAIR("cos", 2, 2, 1, ""), .in = {{1, 5}, {1, 2}},
       BAD_Y_BATCH("5", "2")}};
  CHECK_CASES(cases);
}

TEST_SUITE(dense, TEST(results_follow_the_formulas), TEST(large_weights_serve_any_batch),
           TEST(bad_configs_are_refused), TEST(bad_batches_are_refused))
