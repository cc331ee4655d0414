#include "net/layers/image/pooling.h"

#include <string.h>

#include "math/settings.h"

// `old` is the meaning up to v0.10, whose configs have no exclude_mode.
static const struct {
  const char *name;
  pd_pool_kind kind, old;
} pool_types[] = {{"max-projection", PD_POOL_MAX, PD_POOL_MAX},
                  {"avg-projection", PD_POOL_AVERAGE, PD_POOL_AVERAGE_PADDED},
                  {"max-pool-with-mask", PD_POOL_POSITIVE_MAX, PD_POOL_POSITIVE_MAX},
                  {"cudnn-max-pool", PD_POOL_MAX, PD_POOL_MAX},
                  {"cudnn-avg-pool", PD_POOL_AVERAGE, PD_POOL_AVERAGE_WHOLE},
                  {"cudnn-avg-excl-pad-pool", PD_POOL_AVERAGE, PD_POOL_AVERAGE},
                  {"cudnn-avg-incl-pad-pool", PD_POOL_AVERAGE_WHOLE, PD_POOL_AVERAGE_WHOLE}};

paddle_error pd_find_pool_kind(pd_pool_kind *kind, const Pd__PoolConfig *config) {
  for (size_t i = 0; i < sizeof pool_types / sizeof *pool_types; i++) {
    if (strcmp(config->pool_type, pool_types[i].name) != 0) continue;
    bool old = pd_settings_current()->legacy_avg_pool && !config->has_exclude_mode;
    *kind = old ? pool_types[i].old : pool_types[i].kind;
    bool counts_padding = config->has_exclude_mode && !config->exclude_mode;
    if (counts_padding && strcmp(config->pool_type, "avg-projection") == 0) {
      *kind = PD_POOL_AVERAGE_WHOLE;
    }
    return kPD_NO_ERROR;
  }
  return PD_FAIL(kPD_NOT_SUPPORTED, "the pool_type \"%s\" is unknown", config->pool_type);
}

pd_slide pd_pooling_slide(const Pd__PoolConfig *c) {
  return (pd_slide){
      {c->has_size_y ? c->size_y : c->size_x, c->has_stride_y ? c->stride_y : c->stride,
       c->has_padding_y ? c->padding_y : c->padding, 1},
      {c->size_x, c->stride, c->padding, 1}};
}

pd_image_shape pd_pooling_input(const Pd__PoolConfig *c) {
  return (pd_image_shape){c->channels,
                          {c->has_img_size_y ? c->img_size_y : c->img_size, c->img_size}};
}

static paddle_error output_size(size_t *values, const Pd__PoolConfig *config,
                                pd_rounding rounding) {
  pd_slide slide = pd_pooling_slide(config);
  pd_extent windows;
  PD_TRY(pd_count_windows(&windows, &slide, pd_pooling_input(config).size, rounding));
  return PD_COUNT_VALUES(values, config->channels, windows.height, windows.width);
}

// A config may have been written for rounding down, although running it always rounds up.
static paddle_error check_output_size(const Pd__PoolConfig *config, size_t size) {
  size_t up = 0, down = 0;
  PD_TRY(output_size(&up, config, PD_ROUND_UP));
  if (size == up) return kPD_NO_ERROR;
  if (output_size(&down, config, PD_ROUND_DOWN) == kPD_NO_ERROR && size == down)
    return kPD_NO_ERROR;
  return pd_expect_equal("its size", size, up);
}

paddle_error pd_pooling_init(pd_node *node, size_t input, const Pd__PoolConfig *config,
                             size_t size) {
  PD_TRY(pd_expect_settings(config, "pool_conf"));
  pd_pool_kind kind = PD_POOL_MAX;
  PD_TRY(pd_find_pool_kind(&kind, config));
  pd_slide slide = pd_pooling_slide(config);
  PD_TRY(pd_blame_model(pd_check_slide(&slide)));
  pd_image_shape in = pd_pooling_input(config);
  PD_TRY(pd_node_need_images(node, input, in));
  return pd_area(in.size) == 0 ? kPD_NO_ERROR : pd_blame_model(check_output_size(config, size));
}

paddle_error pd_pooling_infer(pd_pool_args *args, const pd_layer *layer, size_t input,
                              const Pd__PoolConfig *config) {
  *args = (pd_pool_args){.slide = pd_pooling_slide(config)};
  PD_TRY(pd_find_pool_kind(&args->kind, config));
  PD_TRY(pd_input_images(&args->in, layer, input, pd_pooling_input(config)));
  args->out = (pd_images){.count = args->in.count, .channels = args->in.channels};
  return pd_count_windows(&args->out.size, &args->slide, args->in.size, PD_ROUND_UP);
}

paddle_error pd_pooling_backward(pd_layer *layer, size_t input, const pd_pool_args *forward,
                                 pd_block gradient) {
  pd_block in;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, input, &in, &kept));
  if (!in.data) return kPD_NO_ERROR;
  size_t channels = forward->in.channels;
  return pd_pool_gradient(
      layer->backend, &(pd_pool_gradient_args){
                          pd_planar_images(in, channels, forward->in.size),
                          pd_planar_images(gradient, channels, forward->out.size), *forward, kept});
}
