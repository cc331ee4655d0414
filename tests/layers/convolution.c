// Convolutions as layers, projections and operators, against their definition.
#include <math.h>

#include "tests/layers/geometry.h"

enum { BATCH = 2 };

// Each weight joins one pixel to one window, whichever way the values flow.
static void add_one_row(double *out, const geometry *g, const double *in, const double *weights) {
  int taps = g->y.taps * g->x.taps, depth = depth_of(g), windows = g->y.windows * g->x.windows;
  bool transposed = is_transposed(g);
  for (int w = 0; w < weight_count(g); w++) {
    int filter = w / depth, u = w % taps / g->x.taps, v = w % g->x.taps;
    int channel = filter / (g->filters / g->groups) * (g->channels / g->groups) + w % depth / taps;
    for (int i = 0; i < windows; i++) {
      int y = i / g->x.windows * g->y.stride - g->y.padding + u * g->y.dilation;
      int x = i % g->x.windows * g->x.stride - g->x.padding + v * g->x.dilation;
      if (y < 0 || y >= g->y.image || x < 0 || x >= g->x.image) continue;
      int pixel = (channel * g->y.image + y) * g->x.image + x, window = filter * windows + i;
      out[transposed ? pixel : window] += weights[w] * in[transposed ? window : pixel];
    }
  }
}

// `weight_step` is from one row's weights to the next's.
static double *convolved(const geometry *g, reals in, reals weights, size_t weight_step) {
  double *out = pool_alloc(BATCH * (size_t)out_size(g), sizeof *out);
  for (size_t row = 0; row < BATCH; row++) {
    add_one_row(out + row * (size_t)out_size(g), g, in.data + row * (size_t)in_size(g),
                weights.data + row * weight_step);
  }
  return out;
}

// Small enough that the longest sums keep the usual tolerance.
static reals weights_for(const geometry *g, size_t rows) {
  double most = 1 / sqrt(depth_of(g));
  return seeded_in(rows * (size_t)weight_count(g), 2, -most, most);
}

static slot batch_of(int width, const double *values) {
  return (slot){BATCH, (size_t)width, {values, BATCH * (size_t)width}};
}

static void layers_match_the_definition(void) {
  static const geometry cases[] = {
      {"rounding up", "exconv", 3, 5, 1, {3, 2, 0, 1, 6, 3}, {2, 3, 1, 1, 7, 4}, true},
      {"a window over the edge", "exconv", 2, 3, 1, {3, 2, 0, 1, 2, 1}, {3, 2, 0, 1, 2, 1}, true},
      {"padding past the window", "exconv", 17, 9, 1, {1, 2, 3, 1, 2, 4}, {2, 1, 4, 1, 1, 8}},
      {"dilated groups", "mkldnn_conv", 36, 20, 2, {3, 1, 2, 2, 5, 5}, {2, 2, 0, 3, 9, 3}},
      {"a large multiplier", "cudnn_conv", 2, 34, 2, {3, 1, 1, 1, 4, 4}, {3, 1, 1, 1, 5, 5}},
      {"past the workspace", "exconv", 1, 2, 1, {33, 1, 16, 1, 45, 45}, {33, 1, 16, 1, 45, 45}},
      {"transposed, dilated", "exconvt", 4, 6, 2, {2, 2, 1, 3, 6, 3}, {3, 1, 0, 2, 8, 4}},
      {"transposed, rounding up", "exconvt", 3, 2, 1, {3, 2, 0, 1, 6, 3}, {4, 3, 1, 1, 6, 3}, true},
      {"transposed, with gaps", "cudnn_convt", 3, 3, 3, {1, 3, 0, 1, 7, 3}, {2, 3, 0, 1, 5, 2}},
      {"transposed, past the workspace",
       "exconvt",
       2,
       1,
       1,
       {33, 1, 16, 1, 45, 45},
       {33, 1, 16, 1, 45, 45}}};
  for (const geometry *g = cases; g < cases + COUNT_OF(cases); g++) {
    reals in = seeded(BATCH * (size_t)in_size(g), 1), weights = weights_for(g, 1);
    reals bias = seeded((size_t)out_channels(g), 3);
    double *out = convolved(g, in, weights, 0);
    for (int i = 0; i < BATCH * out_size(g); i++) {
      out[i] = fmax(out[i] + bias.data[i % out_size(g) / (out_size(g) / out_channels(g))], 0);
    }
    const char *config = pool_printf(
        SIZED("x", "data") "} " SIZED("y", "%s") "num_filters: %d shared_biases: true " BIAS("b")
            ACTIVATION("relu") INPUT_WITH("x", WEIGHT("w") "%s") "} " SIZED_PARAMETER("w")
                SIZED_PARAMETER("b"),
        in_size(g), g->type, out_size(g), out_channels(g), conv_conf(g), weight_count(g),
        out_channels(g));
    layer_case c = {g->name,
                    config,
                    {{"w", weights}, {"b", bias}},
                    {batch_of(in_size(g), in.data)},
                    {batch_of(out_size(g), out)}};
    CHECK_CASE(&c);
  }
}

static const geometry terms[] = {
    {"conv", "conv", 3, 18, 1, {3, 2, 1, 1, 5, 3}, {2, 1, 0, 1, 4, 3}},
    {"convt", "convt", 3, 2, 1, {3, 2, 1, 1, 5, 3}, {2, 1, 0, 1, 4, 3}}};

// Twice, so that the second adds to the first, or lies beside it.
static void check_projections(const geometry *g, bool side_by_side) {
  reals in = seeded(BATCH * (size_t)in_size(g), 1), weights = weights_for(g, 1);
  int one = out_size(g), size = side_by_side ? 2 * one : one;
  double *single = convolved(g, in, weights, 0),
         *out = pool_alloc(BATCH * (size_t)size, sizeof *out);
  for (int i = 0; i < BATCH * size; i++) {
    out[i] = single[i / size * one + i % one] * (side_by_side ? 1 : 2);
  }
  const char *input = projection_input(g);
  const char *config = pool_printf(
      SIZED("x", "data") "} " SIZED("y", "%s") "%s %s } " SIZED_PARAMETER("w"), in_size(g),
      side_by_side ? "concat2" : "mixed", size, input, input, weight_count(g));
  layer_case c = {
      g->name, config, {{"w", weights}}, {batch_of(in_size(g), in.data)}, {batch_of(size, out)}};
  CHECK_CASE(&c);
}

static void projections_match_the_definition(void) {
  for (size_t i = 0; i < 2 * COUNT_OF(terms); i++) check_projections(&terms[i / 2], i % 2);
}

static void operators_take_each_rows_own_filters(void) {
  for (const geometry *g = terms; g < terms + COUNT_OF(terms); g++) {
    reals in = seeded(BATCH * (size_t)in_size(g), 1), weights = weights_for(g, BATCH);
    const char *config = pool_printf(
        SIZED("x", "data") "} " SIZED("w", "data") "} " SIZED("y", "mixed") INPUT("x") INPUT("w")
        "operator_confs { type: '%s' input_indices: [0, 1] output_size: %d num_filters: %d %s } }",
        in_size(g), weight_count(g), out_size(g), g->type, out_size(g), out_channels(g), conv_conf(g));
    layer_case c = {
        g->name, config,
        .in = {batch_of(in_size(g), in.data), batch_of(weight_count(g), weights.data)},
        .out = {batch_of(out_size(g), convolved(g, in, weights, (size_t)weight_count(g)))}};
    CHECK_CASE(&c);
  }
}

// Over a row of four pixels, unless `fields` say otherwise.
#define ROW_CONF(fields) \
  "conv_conf { filter_size_y: 1 stride_y: 1 img_size_y: 1 output_y: 1 " fields " }"
#define PAIRS "channels: 1 groups: 1 filter_size: 2 stride: 2 img_size: 4 output_x: 2"
#define ROW_INPUT(name, fields) INPUT_WITH(name, WEIGHT("w") ROW_CONF(fields))
#define ROW_CONV(type, size, extra, fields) \
  DATA("x", 4)                              \
  LAYER("y", type, size, "num_filters: 1 " extra ROW_INPUT("x", fields)) PARAMETER("w", 2)
#define ONE_CHANNEL "channels: 1 groups: 1 img_size: 4 "
#define BAD(...) REFUSED_MODEL(kPD_PROTOBUF_ERROR, __VA_ARGS__)

static void sizes_follow_the_batch(void) {
  const layer_case cases[] = {
      {"another frame",
       ROW_CONV("exconv", 2, "", PAIRS),
       {{"w", REALS(1, 10)}},
       .in = {{1, 6, REALS(1, 2, 3, 4, 5, 6), .frame_height = 3, .frame_width = 2}},
       .out = {{1, 3, REALS(21, 43, 65)}}},
      {"no rows", ROW_CONV("exconv", 2, "", PAIRS), .in = {{0, 4}}, .out = {{0, 2}}},
      {"cuDNN rounds down",
       ROW_CONV("cudnn_conv", 2, "", ONE_CHANNEL "filter_size: 2 stride: 3 caffe_mode: false"),
       {{"w", REALS(1, 10)}},
       .in = {{1, 4, REALS(1, 2, 3, 4)}},
       .out = {{1, 1, REALS(21)}}},
      {"a frame that does not fill the row", ROW_CONV("exconv", 2, "", PAIRS),
       .in = {{1, 4, .frame_height = 2, .frame_width = 3}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "width 4", "2 x 3")},
      {"a wide row", ROW_CONV("exconv", 2, "", PAIRS), .in = {{1, 5}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "width 5", "1 x 4")},
      {"a frame narrower than the filter", ROW_CONV("exconv", 2, "", PAIRS),
       .in = {{1, 4, .frame_height = 4, .frame_width = 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "window of 2", "image of 1")},
      {"a bias for each pixel, and more pixels",
       ROW_CONV("exconv", 2, BIAS("b"), PAIRS) PARAMETER("b", 2),
       .in = {{1, 6, .frame_height = 1, .frame_width = 6}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "width 3", "2 biases")},
      {"inputs that disagree", DATA("z", 4) ROW_CONV("exconv", 2, ROW_INPUT("z", PAIRS), PAIRS),
       .in = {{1, 4}, {1, 4, .frame_height = 2, .frame_width = 2}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 x 1", "1 x 2")}};
  CHECK_CASES(cases);
}

static void bad_configs_are_refused(void) {
  const layer_case cases[] = {
      {"no settings", DATA("x", 4) LAYER("y", "exconv", 2, INPUT("x")), BAD("conv_conf")},
      {"no filters", DATA("x", 4) LAYER("y", "exconv", 2, ROW_INPUT("x", PAIRS)) PARAMETER("w", 2),
       BAD("num_filters")},
      {"no stride", ROW_CONV("exconv", 2, "", ONE_CHANNEL "filter_size: 2 stride: 0"),
       BAD("stride along x is 0")},
      {"no taps", ROW_CONV("exconv", 2, "", ONE_CHANNEL "filter_size: 0 stride: 1"),
       BAD("window along x is 0")},
      {"no dilation", ROW_CONV("exconv", 2, "", PAIRS " dilation_y: 0"),
       BAD("dilation along y is 0")},
      {"a huge dilation", ROW_CONV("exconv", 2, "", PAIRS " dilation: 2147483647"),
       BAD("dilated window", "2147483648")},
      {"a huge padding",
       ROW_CONV("exconv", 2, "", PAIRS " padding: 2147483647 padding_y: 2147483647"),
       BAD("result along x")},
      {"no groups",
       ROW_CONV("exconv", 2, "", "channels: 1 groups: 0 img_size: 4 filter_size: 2 stride: 2"),
       BAD("0 groups")},
      {"groups that do not divide",
       ROW_CONV("exconv", 1, "", "channels: 2 groups: 2 img_size: 2 filter_size: 2 stride: 2"),
       BAD("2 groups", "2 and 1")},
      {"a filter wider than the image",
       ROW_CONV("exconv", 1, "", ONE_CHANNEL "filter_size: 5 stride: 2"),
       BAD("window of 5", "image of 4")},
      {"another input size",
       ROW_CONV("exconv", 2, "", "channels: 1 groups: 1 img_size: 5 filter_size: 2 stride: 2"),
       BAD("size 4", "1 x 5")},
      {"another size", ROW_CONV("exconv", 3, "", PAIRS), BAD("3", "2")},
      {"too few weights", ROW_CONV("exconv", 2, "", ONE_CHANNEL "filter_size: 3 stride: 1"),
       BAD("2", "3")},
      {"a padding that leaves nothing",
       ROW_CONV("exconvt", 1, "",
                "channels: 1 groups: 1 output_x: 4 filter_size: 2 stride: 1 padding: 3"),
       BAD("padding of 3", "5")}};
  CHECK_CASES(cases);
}

TEST_SUITE(convolution, TEST(layers_match_the_definition), TEST(projections_match_the_definition),
           TEST(operators_take_each_rows_own_filters), TEST(sizes_follow_the_batch),
           TEST(bad_configs_are_refused))
