// Convolution and pooling, as layers, projections and operators.
#include "tests/gradients/check.h"
#include "tests/layers/geometry.h"
#include "tests/layers/images.h"

static slot batch_for(int width) { return (slot){2, (size_t)width}; }

// With a bias for each channel, or for each value.
static void check_layer(const geometry *g, bool shares_bias) {
  const char *config = pool_printf(
      SIZED("x", "data") "} " SIZED("y", "%s") "num_filters: %d shared_biases: %s " BIAS("b")
          INPUT_WITH("x", WEIGHT("w") "%s") "} " SIZED_PARAMETER("w") SIZED_PARAMETER("b"),
      in_size(g), g->type, out_size(g), out_channels(g), shares_bias ? "true" : "false",
      conv_conf(g), weight_count(g), shares_bias ? out_channels(g) : out_size(g));
  const gradient_case cases[] = {{{g->name, config, .in = {batch_for(in_size(g))}}}};
  CHECK_GRADIENTS(cases);
}

static void convolutions(void) {
  static const geometry cases[] = {
      {"plain", "exconv", 2, 3, 1, {2, 1, 0, 1, 4, 3}, {3, 1, 0, 1, 5, 3}},
      {"pointwise", "exconv", 3, 2, 1, {1, 1, 0, 1, 2, 2}, {1, 1, 0, 1, 3, 3}},
      {"rounding up", "exconv", 2, 3, 1, {3, 2, 0, 1, 6, 3}, {2, 3, 1, 1, 7, 4}, true},
      {"unread pixels", "cudnn_conv", 2, 2, 1, {1, 2, 0, 1, 4, 2}, {2, 3, 0, 1, 7, 2}},
      {"padding past the window", "exconv", 2, 2, 1, {1, 2, 3, 1, 2, 4}, {2, 1, 4, 1, 1, 8}},
      {"dilated groups", "mkldnn_conv", 4, 6, 2, {3, 1, 2, 2, 3, 3}, {2, 2, 0, 3, 6, 2}},
      {"depthwise", "exconv", 3, 3, 3, {3, 2, 1, 1, 5, 3}, {2, 1, 1, 2, 4, 4}},
      {"depthwise, multiplied", "exconv", 2, 6, 2, {2, 1, 0, 1, 3, 2}, {3, 2, 1, 1, 5, 3}},
      {"too wide to stage", "exconv", 2, 2, 1, {2, 1, 20, 40, 2, 2}, {2, 1, 20, 40, 3, 3}},
      {"transposed", "exconvt", 2, 3, 1, {3, 2, 1, 1, 5, 3}, {2, 1, 0, 1, 4, 3}},
      {"transposed, dilated groups", "exconvt", 4, 6, 2, {2, 2, 1, 3, 6, 3}, {3, 1, 0, 2, 6, 2}},
      {"transposed, rounding up", "exconvt", 3, 2, 1, {3, 2, 0, 1, 6, 3}, {4, 3, 1, 1, 6, 3}, true},
      {"transposed, with gaps", "cudnn_convt", 3, 3, 3, {1, 3, 0, 1, 7, 3}, {2, 3, 0, 1, 5, 2}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) check_layer(&cases[i], i % 3 != 0);
}

#define PAIRS(name, parameter) \
  INPUT_WITH(name, WEIGHT(parameter) "conv_conf { channels: 1 groups: 1 filter_size: 2 "    \
                                     "stride: 1 img_size: 4 output_x: 3 filter_size_y: 1 " \
                                     "stride_y: 1 img_size_y: 1 output_y: 1 }")
#define ONE_INPUT(fields) \
  DATA("x", 4) LAYER("y", "exconv", 6, PAIRS("x", "w") "num_filters: 2 shared_biases: true " fields)
#define STATIC(name, size) "parameters { name: '" name "' is_static: true size: " #size " } "

static void convolutions_in_a_model(void) {
  const gradient_case cases[] = {
      {{"a fused relu",
        ONE_INPUT(BIAS("b") ACTIVATION("relu")) PARAMETER("w", 4) PARAMETER("b", 2),
        {{"w", REALS(1, -1, 2, 1)}, {"b", REALS(0.5, -0.5)}},
        .in = {{2, 4, REALS(1, 3, -2, 0, -1, 1, 0, 2)}}}},
      {{"several inputs, one of them twice",
        DATA("z", 4) ONE_INPUT(PAIRS("z", "w") PAIRS("x", "v") ACTIVATION("tanh")) PARAMETER("w", 4)
            PARAMETER("v", 4),
        .in = {{3, 4}, {3, 4}}}},
      {{"another frame", ONE_INPUT(BIAS("b")) PARAMETER("w", 4) PARAMETER("b", 2),
        .in = {{2, 15, FRAME(3, 5)}}}},
      {{"static parameters", ONE_INPUT(BIAS("b")) STATIC("w", 4) STATIC("b", 2), .in = {{2, 4}}}}};
  CHECK_GRADIENTS(cases);
}

static const geometry terms[] = {
    {"conv", "conv", 2, 3, 1, {3, 2, 1, 1, 5, 3}, {2, 1, 0, 1, 4, 3}},
    {"convt", "convt", 3, 2, 1, {3, 2, 1, 1, 5, 3}, {2, 1, 0, 1, 4, 3}}};

// Twice, so that the second adds to the first, or lies beside it.
static void check_projections(const geometry *g, bool side_by_side) {
  const char *input = projection_input(g);
  const char *config = pool_printf(SIZED("x", "data") "} " SIZED("y", "%s")
                                       ACTIVATION("tanh") "%s %s } " SIZED_PARAMETER("w"),
                                   in_size(g), side_by_side ? "concat2" : "mixed",
                                   (1 + side_by_side) * out_size(g), input, input, weight_count(g));
  const gradient_case cases[] = {{{g->name, config, .in = {batch_for(in_size(g))}}}};
  CHECK_GRADIENTS(cases);
}

static void convolving_projections(void) {
  for (size_t i = 0; i < 2 * COUNT_OF(terms); i++) check_projections(&terms[i / 2], i % 2);
}

static void check_operator(const geometry *g, const char *filters) {
  const char *config = pool_printf(
      SIZED("x", "data") "} " SIZED("w", "data") "} " SIZED("y", "mixed") INPUT("x") INPUT("%s")
      "operator_confs { type: '%s' input_indices: [0, 1] output_size: %d num_filters: %d %s } }",
      in_size(g), weight_count(g), out_size(g), filters, g->type, out_size(g), out_channels(g),
      conv_conf(g));
  const gradient_case cases[] = {
      {{g->name, config, .in = {batch_for(in_size(g)), batch_for(weight_count(g))}}}};
  CHECK_GRADIENTS(cases);
}

static void convolving_operators(void) {
  static const geometry own = {"by itself",       "conv", 1, 1, 1, {2, 1, 1, 1, 2, 3},
                               {3, 1, 1, 1, 3, 3}};
  for (size_t i = 0; i < COUNT_OF(terms); i++) check_operator(&terms[i], "w");
  check_operator(&own, "x");
}

// Distinct values, far enough apart that a small step changes no maximum.
static reals spaced(size_t count) {
  double *values = pool_alloc(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = ((double)(i * 37 % 101) - 30.5) / 10;
  return (reals){values, count};
}

#define POOL_CONF(type, fields) \
  "pool_conf { pool_type: '" type "' channels: 2 img_size_y: 4 img_size: 5 " fields " }"
#define POOL(layer, size, type, fields) \
  DATA("x", 40) LAYER("y", layer, size, INPUT_WITH("x", POOL_CONF(type, fields)))
#define SPACED .in = {{2, 40, spaced(80)}}
// The windows overlap, and the last ones pass the padding.
#define THREES "size_x: 3 stride: 2 padding: 1 "
#define NAMED(type) type, POOL("pool", 18, type, THREES), SPACED

static void pools(void) {
  const gradient_case cases[] = {
      {{NAMED("max-projection")}},
      {{NAMED("max-pool-with-mask")}},
      {{NAMED("avg-projection")}},
      {{NAMED("cudnn-avg-incl-pad-pool")}},
      {{"MKL-DNN", POOL("mkldnn_pool", 18, "avg-projection", THREES "exclude_mode: false"),
        SPACED}},
      {{"halving", POOL("pool", 12, "max-projection", "size_x: 2 stride: 2"), SPACED}},
      {{"not square, with gaps",
        POOL("pool", 12, "avg-projection", "size_x: 2 stride: 3 size_y: 2 stride_y: 1"), SPACED}},
      {{"another frame", POOL("pool", 18, "max-projection", THREES),
        .in = {{2, 42, spaced(84), FRAME(7, 3)}}}}};
  CHECK_GRADIENTS(cases);
}

#define POOLING(type)                                                                   \
  INPUT_WITH("x", "proj_conf { type: 'pool' input_size: 40 output_size: 18 " POOL_CONF( \
                      type, THREES) " }")
#define ADDED INPUT_WITH("z", "proj_conf { type: 'identity' input_size: 18 output_size: 18 }")

static void pooling_projections(void) {
  const gradient_case cases[] = {
      {{"under a sum",
        DATA("x", 40) DATA("z", 18) LAYER("y", "mixed", 18, POOLING("max-projection") ADDED),
        .in = {{2, 40, spaced(80)}, {2, 18}}}},
      {{"replacing an earlier term",
        DATA("x", 40) DATA("z", 18) LAYER("y", "mixed", 18, ADDED POOLING("avg-projection")),
        .in = {{2, 40}, {2, 18}}}},
      {{"side by side",
        DATA("x", 40) LAYER("y", "concat2", 36,
                            POOLING("avg-projection") POOLING("max-projection") ACTIVATION("tanh")),
        SPACED}}};
  CHECK_GRADIENTS(cases);
}

static void equal_maxima_each_get_the_gradient(void) {
  // The maxima are 5 and 2, so the gradients that reach them are 10 and 4.
  const layer_case c = {
      "ties",
      DATA("x", 4) DATA("label", 2)
          LAYER("y", "pool", 2,
                INPUT_WITH("x",
                           "pool_conf { pool_type: 'max-projection' channels: 1 img_size: 4 "
                           "img_size_y: 1 size_x: 2 size_y: 1 stride: 2 }"))
              LAYER("cost", "square_error", 1, INPUT("y") INPUT("label")),
      .in = {{1, 4, REALS(5, 5, 1, 2)}, {1, 2, REALS(0, 0)}}};
  reals got = input_gradient_of(&c, 0), wanted = REALS(10, 10, 0, 4);
  if (!EXPECT(got.count == wanted.count, "%zu values", got.count)) return;
  for (size_t i = 0; i < got.count; i++) {
    EXPECT(got.data[i] == wanted.data[i], "value %zu is %g", i, got.data[i]);
  }
}

TEST_SUITE(image, TEST(convolutions), TEST(convolutions_in_a_model), TEST(convolving_projections),
           TEST(convolving_operators), TEST(pools), TEST(pooling_projections),
           TEST(equal_maxima_each_get_the_gradient))
