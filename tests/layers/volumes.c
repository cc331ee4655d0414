// conv3d, deconv3d and pool3d, against their definitions on seeded shapes.
#include <float.h>

#include "tests/layers/images.h"

enum { Z, Y, X, AXES };
enum { ROWS = 2, TRIALS = 24 };

typedef struct {
  size_t volume[AXES], taps[AXES], stride[AXES], padding[AXES], windows[AXES];
} geometry;

static size_t between(uint64_t *seed, size_t least, size_t most) {
  return (size_t)test_random(seed, (double)least, (double)most + 1);
}

static size_t cells(const size_t sides[AXES]) { return sides[Z] * sides[Y] * sides[X]; }

// With `exact`, the last window ends where the padding does.
static geometry seeded_geometry(uint64_t *seed, bool exact, bool rounds_up) {
  geometry g;
  for (size_t a = 0; a < AXES; a++) {
    g.taps[a] = between(seed, 1, 3);
    g.stride[a] = between(seed, 1, 3);
    g.padding[a] = between(seed, 0, 2);
    g.volume[a] = between(seed, 3, 6);
    size_t room = g.volume[a] + 2 * g.padding[a] - g.taps[a];
    g.windows[a] = (room + (rounds_up || exact ? g.stride[a] - 1 : 0)) / g.stride[a] + 1;
    if (exact) g.volume[a] += (g.windows[a] - 1) * g.stride[a] - room;
  }
  return g;
}

// The cell under a window's tap, or SIZE_MAX in the padding.
static size_t cell_under(const geometry *g, size_t window, size_t tap) {
  size_t cell = 0, step = 1;
  for (size_t a = AXES; a-- > 0; window /= g->windows[a], tap /= g->taps[a]) {
    size_t place = window % g->windows[a] * g->stride[a] + tap % g->taps[a] - g->padding[a];
    if (place >= g->volume[a]) return SIZE_MAX;
    cell += place * step;
    step *= g->volume[a];
  }
  return cell;
}

static const char *fields_of(const geometry *g, const char *taps, const char *x_suffix) {
  return pool_printf(
      "%s_z: %zu %s_y: %zu %s%s: %zu stride_z: %zu stride_y: %zu stride: %zu "
      "padding_z: %zu padding_y: %zu padding: %zu img_size_z: %zu img_size_y: %zu img_size: %zu "
      "output_z: %zu output_y: %zu output_x: %zu",
      taps, g->taps[Z], taps, g->taps[Y], taps, x_suffix, g->taps[X], g->stride[Z], g->stride[Y],
      g->stride[X], g->padding[Z], g->padding[Y], g->padding[X], g->volume[Z], g->volume[Y],
      g->volume[X], g->windows[Z], g->windows[Y], g->windows[X]);
}

typedef struct {
  geometry g;
  bool transposed;
  size_t groups, filter_channels, channels, filters;
} convolution;

// Adds what input channel `in` gives to output channel `out`. A filter's taps are `step` apart.
static void add_channel(const convolution *c, double *out, const double *in, const double *filter,
                        size_t step) {
  for (size_t window = 0; window < cells(c->g.windows); window++) {
    for (size_t tap = 0; tap < cells(c->g.taps); tap++) {
      size_t cell = cell_under(&c->g, window, tap);
      if (cell == SIZE_MAX) continue;
      out[c->transposed ? cell : window] += filter[tap * step] * in[c->transposed ? window : cell];
    }
  }
}

static void add_convolution(const convolution *c, double *out, const slot *in, reals filters) {
  size_t in_cells = in->cols / c->channels, taps = cells(c->g.taps);
  size_t used =
      c->channels / c->groups < c->filter_channels ? c->channels / c->groups : c->filter_channels;
  size_t out_cells = cells(c->transposed ? c->g.volume : c->g.windows);
  for (size_t plane = 0; plane < ROWS * c->filters; plane++) {
    size_t f = plane % c->filters, first = f / (c->filters / c->groups) * used;
    const double *filter = filters.data + f * c->filter_channels * taps;
    for (size_t k = 0; k < used; k++) {
      add_channel(c, out + plane * out_cells,
                  in->value.data + plane / c->filters * in->cols + (first + k) * in_cells,
                  filter + (c->transposed ? k : k * taps), c->transposed ? c->filter_channels : 1);
    }
  }
}

// The layer reads the same input twice, with different filters.
static void check_convolution(uint64_t seed, bool transposed) {
  convolution c = {seeded_geometry(&seed, transposed, false), transposed, between(&seed, 1, 2),
                   between(&seed, 1, 3)};
  c.channels = c.groups * (transposed ? between(&seed, 1, 3) : c.filter_channels);
  c.filters = c.groups * between(&seed, 1, 3);
  const size_t *out = transposed ? c.g.volume : c.g.windows;
  size_t width = c.channels * cells(transposed ? c.g.windows : c.g.volume),
         size = c.filters * cells(out);
  size_t weights = c.filters * c.filter_channels * cells(c.g.taps);
  bool shared = between(&seed, 0, 1);
  size_t biases = shared ? c.filters : size;
  const char *conf =
      pool_printf("conv_conf { channels: %zu groups: %zu filter_channels: %zu %s }", c.channels,
                  c.groups, c.filter_channels, fields_of(&c.g, "filter_size", ""));
  const char *config = pool_printf(
      "layers { name: 'x' type: 'data' size: %zu } layers { name: 'y' type: '%s' size: %zu num_filters: %zu shared_biases: %s "
      BIAS("b") INPUT_WITH("x", WEIGHT("v") "%s") INPUT_WITH("x", WEIGHT("w") "%s")
      "} parameters { name: 'v' size: %zu } parameters { name: 'w' size: %zu } parameters { name: 'b' size: %zu }",
      width, transposed ? "deconv3d" : "conv3d", size, c.filters, shared ? "true" : "false", conf, conf, weights, weights, biases);
  double *want = pool_alloc(ROWS * size, sizeof *want);
  layer_case trial = {
      config,
      config,
      {{"v", seeded(weights, 1)}, {"w", seeded(weights, 2)}, {"b", seeded(biases, 3)}},
      {{ROWS, width, seeded(ROWS * width, 4)}},
      {{ROWS, size, {want, ROWS * size}, FRAME(out[Y], out[X])}}};
  for (size_t i = 0; i < ROWS * size; i++)
    want[i] = trial.weights[2].values.data[i % size / (size / biases)];
  for (size_t i = 0; i < 2; i++) add_convolution(&c, want, trial.in, trial.weights[i].values);
  CHECK_CASE(&trial);
}

static void convolutions_follow_the_definition(void) {
  for (uint64_t seed = 0; seed < TRIALS; seed++) check_convolution(seed, seed % 2);
}

static double pooled(const geometry *g, const double *in, size_t window, bool takes_max) {
  double best = (double)-FLT_MAX, sum = 0, count = 0;
  for (size_t tap = 0; tap < cells(g->taps); tap++) {
    size_t cell = cell_under(g, window, tap);
    if (cell == SIZE_MAX) continue;
    best = fmax(best, in[cell]);
    sum += in[cell];
    count++;
  }
  return takes_max ? best : sum / fmax(count, 1);
}

static void pooling_follows_the_definition(void) {
  static const char *const types[] = {"max", "avg", "max-projection", "avg-projection"};
  const size_t channels = 3;
  for (uint64_t number = 0; number < TRIALS; number++) {
    uint64_t seed = number;
    geometry g = seeded_geometry(&seed, false, number % 3 != 0);
    size_t width = channels * cells(g.volume), size = channels * cells(g.windows);
    const char *config = pool_printf(
        "layers { name: 'x' type: 'data' size: %zu } layers { name: 'y' type: 'pool3d' size: "
        "%zu " ACTIVATION("abs")
            INPUT_WITH("x", "pool_conf { pool_type: '%s' channels: %zu %s }") "}",
        width, size, types[number % 4], channels, fields_of(&g, "size", "_x"));
    reals in = seeded(ROWS * width, number);
    double *want = pool_alloc(ROWS * size, sizeof *want);
    for (size_t i = 0; i < ROWS * size; i++) {
      const double *plane = in.data + i / cells(g.windows) * cells(g.volume);
      want[i] = fabs(pooled(&g, plane, i % cells(g.windows), number % 2 == 0));
    }
    const layer_case trial = {
        config, config, .in = {{ROWS, width, in}},
        .out = {{ROWS, size, {want, ROWS * size}, FRAME(g.windows[Y], g.windows[X])}}};
    CHECK_CASE(&trial);
  }
}

// Two channels of 2 x 1 x 1, and two filters.
#define CONV(type, size, fields)                                                                   \
  DATA("x", 4)                                                                                     \
  LAYER(                                                                                           \
      "y", type, size,                                                                             \
      "num_filters: 2 " INPUT_WITH(                                                                \
          "x",                                                                                     \
          WEIGHT("w") "conv_conf { channels: 2 img_size_z: 2 output_z: 2 img_size: 1 output_x: 1 " \
                      "filter_size: 1 filter_size_y: 1 stride: 1 stride_y: 1 " fields " }"))       \
  PARAMETER("w", 4)
#define PLAIN "groups: 1 filter_channels: 2 padding_z: 0 "
#define POOL(size, type, fields)                        \
  DATA("x", 4)                                          \
  LAYER("y", "pool3d", size,                            \
        INPUT_WITH("x", "pool_conf { pool_type: '" type \
                        "' channels: 2 img_size: 1 size_x: 1 padding_z: 0 " fields " }"))

static void refusals(void) {
  const layer_case cases[] = {
      {"no conv_conf", DATA("x", 4) LAYER("y", "conv3d", 4, INPUT("x")), BAD_MODEL("conv_conf")},
      {"a stride of 0", CONV("conv3d", 4, PLAIN "stride_z: 0"), BAD_MODEL("z", "stride", "0")},
      {"a filter deeper than the volume", CONV("conv3d", 4, PLAIN "filter_size_z: 3"),
       BAD_MODEL("z", "3", "2")},
      {"no groups", CONV("conv3d", 4, "filter_channels: 2"), BAD_MODEL("0 channels", "2")},
      {"another size", CONV("conv3d", 6, PLAIN), BAD_MODEL("6", "4")},
      {"too few weights", CONV("conv3d", 2, PLAIN "filter_size_z: 2"), BAD_MODEL("4", "8")},
      {"padding that overflows",
       CONV("conv3d", 4, PLAIN "padding: 1000000000 padding_y: 1000000000"), BAD_MODEL("limit")},
      {"another width", CONV("conv3d", 4, PLAIN), .in = {{1, 6}}, BAD_BATCH("6")},
      {"filters for no channels", CONV("deconv3d", 4, "groups: 1 padding_z: 0"),
       BAD_MODEL("groups", "0 channels")},
      {"padding that leaves nothing", CONV("deconv3d", 4, "groups: 1 filter_channels: 2"),
       BAD_MODEL("z", "leaves nothing")},
      {"another type of pooling", POOL(4, "median", "img_size_z: 2"),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "median")},
      {"an empty window", POOL(4, "max", "img_size_z: 2 size_z: 0"), BAD_MODEL("z", "window", "0")},
      {"another volume", POOL(4, "max", "img_size_z: 3"), BAD_MODEL("4", "6")},
      {"another pooled size", POOL(3, "max", "img_size_z: 2"), BAD_MODEL("3", "4")}};
  CHECK_CASES(cases);
}

TEST_SUITE(volumes, TEST(convolutions_follow_the_definition), TEST(pooling_follows_the_definition),
           TEST(refusals))
