// Spatial pyramid pooling: level l pools each channel to 2^l x 2^l bins, and the levels are joined.
#include "net/layers/image/pooling.h"

// One level more would pass the most values in a row.
enum { MOST_LEVELS = 16 };

typedef struct {
  pd_image_shape shape;
  size_t levels;
  pd_pool_kind kind;
} settings;

static pd_axis axis_of(size_t length, size_t bins) {
  size_t taps = pd_div_up(length, bins);
  return (pd_axis){taps, taps, (taps * bins - length + 1) / 2, 1};
}

// The windows are fixed by the config's size.
static pd_slide slide_of(const settings *s, size_t bins) {
  return (pd_slide){axis_of(s->shape.size.height, bins), axis_of(s->shape.size.width, bins)};
}

// For one channel, over the levels before this one.
static size_t bins_below(size_t level) { return (((size_t)1 << 2 * level) - 1) / 3; }

static paddle_error init(pd_node *node) {
  const Pd__SppConfig *conf = node->inputs[0].config->spp_conf;
  PD_TRY(pd_expect_settings(conf, "spp_conf"));
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  *s = (settings){.shape = pd_shape_in_config(conf->image_conf), .levels = conf->pyramid_height};
  PD_TRY(pd_find_pool_kind(&s->kind, &(Pd__PoolConfig){.pool_type = conf->pool_type}));
  PD_TRY(pd_node_need_images(node, 0, s->shape));
  pd_slide whole = slide_of(s, 1);
  PD_TRY(pd_blame_model(pd_check_slide(&whole)));
  if (s->levels == 0 || s->levels > MOST_LEVELS) {
    return PD_BAD_MODEL("pyramid_height is %zu, and must be from 1 to %d", s->levels, MOST_LEVELS);
  }
  return pd_node_expect_image_size(node,
                                   (pd_image_shape){s->shape.channels, {1, bins_below(s->levels)}});
}

// Another length will do if the same windows still cover it, and each starts before its end.
static bool covers(size_t length, size_t configured, size_t bins) {
  pd_axis axis = axis_of(configured, bins);
  return length == configured || pd_div_up(length + 2 * axis.padding, axis.stride) == bins;
}

static paddle_error infer(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_extent size = s->shape.size;
  pd_images in;
  PD_TRY(pd_input_images(&in, layer, 0, s->shape));
  for (size_t level = 0, bins = 1; level < s->levels; level++, bins *= 2) {
    if (!covers(in.size.height, size.height, bins) || !covers(in.size.width, size.width, bins)) {
      return PD_BAD_BATCH("its windows are for images of %zu x %zu, and do not fit %zu x %zu",
                          size.height, size.width, in.size.height, in.size.width);
    }
  }
  return kPD_NO_ERROR;
}

// The part of the output, or of its gradient, that is a level's.
static pd_block level_in(pd_block rows, const settings *s, size_t level) {
  rows.data += s->shape.channels * bins_below(level);
  return rows;
}

static paddle_error find_pooling(pd_pool_args *args, const pd_layer *layer, size_t level) {
  const settings *s = layer->node->settings;
  size_t bins = (size_t)1 << level;
  *args = (pd_pool_args){.out = pd_planar_images(level_in(layer->out->value, s, level),
                                                 s->shape.channels, (pd_extent){bins, bins}),
                         .slide = slide_of(s, bins),
                         .kind = s->kind};
  return pd_input_images(&args->in, layer, 0, s->shape);
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  for (size_t level = 0; level < s->levels; level++) {
    pd_pool_args args;
    PD_TRY(find_pooling(&args, layer, level));
    PD_TRY(pd_pool(layer->backend, &args));
  }
  return kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  for (size_t level = 0; level < s->levels; level++) {
    pd_pool_args args;
    PD_TRY(find_pooling(&args, layer, level));
    PD_TRY(pd_pooling_backward(layer, 0, &args, level_in(layer->gradient, s, level)));
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_spp = {.type = "spp",
                                   .min_inputs = 1,
                                   .max_inputs = 1,
                                   .init = init,
                                   .infer = infer,
                                   .forward = forward,
                                   .backward = backward};
