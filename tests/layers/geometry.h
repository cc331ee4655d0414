// The sizes of a convolution, and its config.
#ifndef PD_TESTS_LAYERS_GEOMETRY_H
#define PD_TESTS_LAYERS_GEOMETRY_H

#include <string.h>

#include "tests/layers/support.h"

typedef struct {
  int taps, stride, padding, dilation, image, windows;
} axis;

// From `channels` images to `filters` maps with a value for each window. Transposed, the other way.
typedef struct {
  const char *name, *type;
  int channels, filters, groups;
  axis y, x;
  bool rounds_up;
} geometry;

static inline bool is_transposed(const geometry *g) { return g->type[strlen(g->type) - 1] == 't'; }
static inline int image_size(const geometry *g) { return g->channels * g->y.image * g->x.image; }
static inline int map_size(const geometry *g) { return g->filters * g->y.windows * g->x.windows; }
static inline int in_size(const geometry *g) {
  return is_transposed(g) ? map_size(g) : image_size(g);
}
static inline int out_size(const geometry *g) {
  return is_transposed(g) ? image_size(g) : map_size(g);
}
static inline int out_channels(const geometry *g) {
  return is_transposed(g) ? g->channels : g->filters;
}
static inline int depth_of(const geometry *g) {
  return g->channels / g->groups * g->y.taps * g->x.taps;
}
static inline int weight_count(const geometry *g) { return g->filters * depth_of(g); }

static inline const char *conv_conf(const geometry *g) {
  return pool_printf(
      "conv_conf { channels: %d groups: %d caffe_mode: %s filter_size_y: %d stride_y: %d "
      "padding_y: %d dilation_y: %d img_size_y: %d output_y: %d filter_size: %d stride: %d "
      "padding: %d dilation: %d img_size: %d output_x: %d }",
      is_transposed(g) ? g->filters : g->channels, g->groups, g->rounds_up ? "false" : "true",
      g->y.taps, g->y.stride, g->y.padding, g->y.dilation, g->y.image, g->y.windows, g->x.taps,
      g->x.stride, g->x.padding, g->x.dilation, g->x.image, g->x.windows);
}

// The input x, through the parameter w.
static inline const char *projection_input(const geometry *g) {
  return pool_printf(
      INPUT_WITH(
          "x",
          WEIGHT("w") "proj_conf { type: '%s' input_size: %d output_size: %d num_filters: %d %s }"),
      g->type, in_size(g), out_size(g), out_channels(g), conv_conf(g));
}

#define SIZED(name, type) "layers { name: '" name "' type: '" type "' size: %d "
#define SIZED_PARAMETER(name) "parameters { name: '" name "' size: %d } "

#endif
