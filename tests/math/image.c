// Convolution and pooling against their definitions. Their shapes come from settings, which the
// tables under operations/ cannot describe.
#include <string.h>

#include "tests/math/support/operand.h"

// The operands, of which each call takes some.
enum { IMAGES, MAPS, FILTERS, BIAS, IMAGES_GRAD, MAPS_GRAD, FILTERS_GRAD, BIAS_GRAD, OPERANDS };

// A pooling has as many filters as channels, and reads the same settings.
typedef struct {
  const char *name;
  paddle_conv2d_settings s;
  size_t batch, height, width;  // the last two of the result
} image_case;

typedef struct {
  const image_case *c;
  grid wanted[OPERANDS];  // as given, until a model changes them
  operand operands[OPERANDS];
  void *h[OPERANDS];
} scene;

static size_t or_one(uint64_t value) { return value == 0 ? 1 : value; }

static size_t depth_of(const paddle_conv2d_settings *s) {
  return s->channels / or_one(s->groups) * s->y.size * s->x.size;
}

// Values are multiples of 1/4, so that sums are exact and maxima often tie.
static scene set_up(const image_case *c, layout l, double scale_out) {
  const paddle_conv2d_settings *s = &c->s;
  const size_t rows[] = {c->batch, c->batch, s->filters, 1};
  const size_t cols[] = {s->channels * s->height * s->width, s->filters * c->height * c->width,
                         depth_of(s), s->filters};
  scene x = {.c = c};
  uint64_t state = 5;
  for (size_t i = 0; i < OPERANDS; i++) {
    grid g = x.wanted[i] = grid_of(rows[i % IMAGES_GRAD], cols[i % IMAGES_GRAD], 0);
    bool is_result = i >= IMAGES_GRAD && i != MAPS_GRAD;
    for (size_t e = 0; e < grid_count(g); e++) {
      g.at[e] = is_result && scale_out == 0 ? (double)NAN : round(test_random(&state, -4, 4)) / 4;
    }
    x.operands[i] = operand_create(g, UPDATED, l, i + 1);
    x.h[i] = x.operands[i].handle;
  }
  return x;
}

static void expect_and_end(scene *x) {
  for (size_t i = 0; i < OPERANDS; i++) {
    grid got = operand_values(&x->operands[i]), wanted = x->wanted[i];
    size_t e = 0;
    while (e < grid_count(got) && (same_value(got.at[e], wanted.at[e]) ||
                                   fabs(got.at[e] - wanted.at[e]) <= 16 * REAL_EPSILON)) {
      e++;
    }
    EXPECT(e == grid_count(got) && operand_guards_hold(&x->operands[i]),
           "%s, %s: operand %zu is wrong from value %zu on", x->c->name,
           layout_name(x->operands[i].layout), i, e);
    grid_free(&got);
    grid_free(&x->wanted[i]);
    operand_destroy(&x->operands[i]);
  }
}

static void scale_grid(grid g, double by) {
  for (size_t e = 0; e < grid_count(g); e++) g.at[e] = by == 0 ? 0 : by * g.at[e];
}

// Where the batch has a tap of the window that gives `result`, or SIZE_MAX in the padding.
static size_t pixel_under(const image_case *c, size_t result, size_t channel, size_t tap) {
  const paddle_conv2d_settings *s = &c->s;
  size_t image = result / (s->filters * c->height * c->width);
  size_t y = result / c->width % c->height * or_one(s->y.stride) +
             tap / s->x.size * or_one(s->y.dilation) - s->y.padding;
  size_t x = result % c->width * or_one(s->x.stride) + tap % s->x.size * or_one(s->x.dilation) -
             s->x.padding;
  if (y >= s->height || x >= s->width) return SIZE_MAX;
  return ((image * s->channels + channel) * s->height + y) * s->width + x;
}

static void model_convolution(const image_case *c, const grid *g, paddle_activation activation) {
  size_t depth = depth_of(&c->s), taps = c->s.y.size * c->s.x.size;
  for (size_t e = 0; e < grid_count(g[MAPS]); e++) {
    size_t filter = e / (c->height * c->width) % c->s.filters;
    size_t first = filter / (c->s.filters / or_one(c->s.groups)) * (depth / taps);
    double sum = g[BIAS].at[filter];
    for (size_t k = 0; k < depth; k++) {
      size_t pixel = pixel_under(c, e, first + k / taps, k % taps), weight = filter * depth + k;
      if (pixel == SIZE_MAX) continue;
      sum += g[FILTERS].at[weight] * g[IMAGES].at[pixel];
      g[IMAGES_GRAD].at[pixel] += g[FILTERS].at[weight] * g[MAPS_GRAD].at[e];
      g[FILTERS_GRAD].at[weight] += g[IMAGES].at[pixel] * g[MAPS_GRAD].at[e];
    }
    g[BIAS_GRAD].at[filter] += g[MAPS_GRAD].at[e];
    g[MAPS].at[e] = activation == kPD_ACT_RELU   ? fmax(sum, 0)
                    : activation == kPD_ACT_TANH ? tanh(sum)
                                                 : sum;
  }
}

static const double scales[] = {[OWN_BUFFER] = 0, [COLUMN_VIEW] = -0.5, [OFFSET_VIEW] = 1};

static void check_convolution(const image_case *c, layout l, paddle_activation activation) {
  uint64_t height = 0, width = 0;
  EXPECT_OK(paddle_conv2d_get_output_size(&c->s, &height, &width));
  EXPECT(height == c->height && width == c->width, "%s: the size of the result", c->name);
  scene x = set_up(c, l, scales[l]);
  void *const *h = x.h;
  paddle_real scale = (paddle_real)scales[l];
  EXPECT_OK(paddle_matrix_conv2d(h[MAPS], h[IMAGES], h[FILTERS], h[BIAS], &c->s, activation));
  EXPECT_OK(
      paddle_matrix_conv2d_input_gradient(h[IMAGES_GRAD], h[MAPS_GRAD], h[FILTERS], &c->s, scale));
  EXPECT_OK(paddle_matrix_conv2d_filter_gradient(h[FILTERS_GRAD], h[BIAS_GRAD], h[MAPS_GRAD],
                                                 h[IMAGES], &c->s, scale));
  for (size_t i = IMAGES_GRAD; i < OPERANDS; i++)
    scale_grid(x.wanted[i], i == MAPS_GRAD ? 1 : scales[l]);
  model_convolution(c, x.wanted, activation);
  expect_and_end(&x);
}

static void convolutions_hold(void) {
  static const image_case cases[] = {
      {"plain", {3, 5, 7, 4, 0, {2, 0, 0, 0}, {3, 0, 0, 0}, false}, 2, 4, 5},
      {"strided, padded, rounded up", {2, 6, 7, 19, 1, {3, 2, 0, 1}, {2, 3, 1, 1}, true}, 3, 3, 4},
      {"dilated groups", {4, 5, 9, 6, 2, {3, 1, 2, 2}, {2, 2, 0, 3}, false}, 2, 5, 3},
      {"depthwise", {18, 4, 5, 36, 18, {3, 1, 1, 1}, {3, 2, 1, 1}, false}, 2, 4, 3},
      {"pointwise", {3, 23, 23, 2, 1, {1, 1, 0, 1}, {1, 1, 0, 1}, false}, 2, 23, 23},
      {"no images", {3, 5, 7, 4, 1, {2, 1, 0, 1}, {3, 1, 0, 1}, false}, 0, 4, 5}};
  static const paddle_activation activations[] = {kPD_ACT_LINEAR, kPD_ACT_TANH, kPD_ACT_RELU};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    for (layout l = OWN_BUFFER; l <= OFFSET_VIEW; l++)
      check_convolution(&cases[i], l, activations[l]);
  }
}

static void model_pooling(const image_case *c, const grid *g, paddle_pool2d_kind kind) {
  size_t taps = c->s.y.size * c->s.x.size;
  for (size_t e = 0; e < grid_count(g[MAPS]); e++) {
    size_t channel = e / (c->height * c->width) % c->s.channels, pixels[16], count = 0;
    double sum = 0, most = -(double)FLT_MAX;
    for (size_t tap = 0; tap < taps; tap++) {
      pixels[count] = pixel_under(c, e, channel, tap);
      if (pixels[count] == SIZE_MAX) continue;
      sum += g[IMAGES].at[pixels[count]];
      most = fmax(most, g[IMAGES].at[pixels[count++]]);
    }
    double cells = (double)(kind == kPD_POOL2D_AVERAGE ? or_one(count) : taps);
    g[MAPS].at[e] = kind == kPD_POOL2D_MAX ? most : sum / cells;
    for (size_t i = 0; i < count; i++) {
      double share = kind == kPD_POOL2D_MAX ? (double)(g[IMAGES].at[pixels[i]] == most) : 1 / cells;
      g[IMAGES_GRAD].at[pixels[i]] += share * g[MAPS_GRAD].at[e];
    }
  }
}

static paddle_pool2d_settings pooling_like(const paddle_conv2d_settings *s,
                                           paddle_pool2d_kind kind) {
  return (paddle_pool2d_settings){s->channels, s->height, s->width, kind, s->y, s->x, s->round_up};
}

static void check_pooling(const image_case *c, layout l, paddle_pool2d_kind kind) {
  paddle_pool2d_settings s = pooling_like(&c->s, kind);
  uint64_t height = 0, width = 0;
  EXPECT_OK(paddle_pool2d_get_output_size(&s, &height, &width));
  EXPECT(height == c->height && width == c->width, "%s: the size of the result", c->name);
  scene x = set_up(c, l, scales[l]);
  bool spares = kind == kPD_POOL2D_AVERAGE;
  EXPECT_OK(paddle_matrix_pool2d(x.h[MAPS], x.h[IMAGES], &s));
  EXPECT_OK(paddle_matrix_pool2d_gradient(x.h[IMAGES_GRAD], x.h[MAPS_GRAD],
                                          spares ? NULL : x.h[IMAGES], spares ? NULL : x.h[MAPS],
                                          &s, (paddle_real)scales[l]));
  scale_grid(x.wanted[IMAGES_GRAD], scales[l]);
  model_pooling(c, x.wanted, kind);
  expect_and_end(&x);
}

static const image_case halving = {
    "halving", {2, 4, 18, 2, 1, {2, 2, 0, 0}, {2, 2, 0, 0}, false}, 3, 2, 9};

static void pools_hold(void) {
  const image_case cases[] = {
      halving,
      {"overlapping, rounded up", {3, 4, 7, 3, 1, {3, 2, 1, 1}, {4, 0, 1, 1}, true}, 2, 3, 6},
      {"windows on nothing", {1, 3, 4, 1, 1, {1, 2, 0, 1}, {2, 3, 2, 1}, false}, 2, 2, 3},
      {"no images", halving.s, 0, 2, 9}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    for (unsigned k = 0; k < 9; k++)
      check_pooling(&cases[i], (layout)(k % 3), (paddle_pool2d_kind)(k / 3));
  }
}

#define EXPECT_FAILURE(call, code, cause) \
  (EXPECT_CODE(call, code),               \
   EXPECT(strstr(paddle_last_error(), cause) != NULL, "%s", paddle_last_error()))

static void bad_settings_are_refused(void) {
  static const struct {
    paddle_conv2d_settings s;
    const char *cause;
  } cases[] = {
      {{0, 4, 4, 2, 1, {2, 1, 0, 1}, {2, 1, 0, 1}, false}, "0 channels"},
      {{2, 0, 4, 2, 1, {2, 1, 0, 1}, {2, 1, 0, 1}, false}, "image along y is 0"},
      {{2, 4, 4, 2, 1, {2, 1, 0, 1}, {0, 1, 0, 1}, false}, "window along x is 0"},
      {{2, 4, 4, 2, 1, {5, 1, 0, 1}, {2, 1, 0, 1}, false}, "window of 5"},
      {{2, 4, 4, 2, 1, {2, 1, UINT64_MAX, 1}, {2, 1, 0, 1}, false}, "padding along y"},
      {{1ULL << 40, 1 << 20, 1 << 20, 2, 1, {2, 1, 0, 1}, {2, 1, 0, 1}, false}, "1099511627776"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    paddle_pool2d_settings pooling = pooling_like(&cases[i].s, kPD_POOL2D_MAX);
    uint64_t size = 0;
    EXPECT_FAILURE(paddle_conv2d_get_output_size(&cases[i].s, &size, &size), kPD_OUT_OF_RANGE,
                   cases[i].cause);
    EXPECT_FAILURE(paddle_pool2d_get_output_size(&pooling, &size, &size), kPD_OUT_OF_RANGE,
                   cases[i].cause);
  }
}

static void refusals_change_nothing(void) {
  scene x = set_up(&halving, OWN_BUFFER, 1);
  void *const *h = x.h;
  const paddle_conv2d_settings *s = &halving.s;
  paddle_conv2d_settings grouped = *s;
  grouped.groups = 3;
  paddle_pool2d_settings max = pooling_like(s, kPD_POOL2D_MAX), dilated = max, unknown = max;
  dilated.x.dilation = 2;
  unknown.kind = (paddle_pool2d_kind)3;
  paddle_matrix fewer = paddle_matrix_create(2, 36, test_use_gpu());
  uint64_t size = 0;
  EXPECT_FAILURE(paddle_conv2d_get_output_size(s, &size, NULL), kPD_NULLPTR, "width");
  EXPECT_FAILURE(paddle_matrix_conv2d(h[MAPS], h[IMAGES], h[FILTERS], NULL, NULL, kPD_ACT_RELU),
                 kPD_NULLPTR, "settings");
  EXPECT_FAILURE(paddle_matrix_conv2d(h[MAPS], h[IMAGES], h[FILTERS], NULL, &grouped, kPD_ACT_RELU),
                 kPD_OUT_OF_RANGE, "3 groups");
  EXPECT_FAILURE(
      paddle_matrix_conv2d(h[MAPS], h[IMAGES], h[FILTERS], NULL, s, (paddle_activation)7),
      kPD_OUT_OF_RANGE, "7");
  EXPECT_FAILURE(paddle_matrix_conv2d(fewer, h[IMAGES], h[FILTERS], NULL, s, kPD_ACT_RELU),
                 kPD_OUT_OF_RANGE, "out is 2x36, and must be 3x36");
  EXPECT_FAILURE(paddle_matrix_conv2d_input_gradient(h[IMAGES_GRAD], h[MAPS], h[BIAS], s, 0),
                 kPD_OUT_OF_RANGE, "filters is 1x2, and must be 2x8");
  EXPECT_FAILURE(
      paddle_matrix_conv2d_filter_gradient(h[FILTERS_GRAD], fewer, h[MAPS], h[IMAGES], s, 0),
      kPD_OUT_OF_RANGE, "biasGrad");
  EXPECT_FAILURE(paddle_matrix_pool2d(h[MAPS], h[MAPS_GRAD], &max), kPD_OUT_OF_RANGE,
                 "images is 3x36, and must be 3x144");
  EXPECT_FAILURE(paddle_matrix_pool2d(h[MAPS], h[IMAGES], &dilated), kPD_NOT_SUPPORTED, "dilation");
  EXPECT_FAILURE(paddle_matrix_pool2d(h[MAPS], h[IMAGES], &unknown), kPD_OUT_OF_RANGE, "kind");
  EXPECT_FAILURE(
      paddle_matrix_pool2d_gradient(h[IMAGES_GRAD], h[MAPS_GRAD], h[IMAGES], NULL, &max, 0),
      kPD_NULLPTR, "out");
  EXPECT_FAILURE(
      paddle_matrix_pool2d_gradient(h[IMAGES], h[MAPS_GRAD], h[IMAGES], h[MAPS], &max, 0),
      kPD_NOT_SUPPORTED, "overlap");
  EXPECT_OK(paddle_matrix_destroy(fewer));
  expect_and_end(&x);
}

TEST_SUITE(image, TEST(convolutions_hold), TEST(pools_hold), TEST(bad_settings_are_refused),
           TEST(refusals_change_nothing))
