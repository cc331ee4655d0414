// Each value is divided by a power of the sum of squares over channels at its pixel.
#include <string.h>

#include "net/layers/image_input.h"

#define CROSS_CHANNEL_EPSILON 1e-6

typedef struct {
  pd_image_shape shape;
  pd_response_norm_args formula;  // without what a batch decides
  bool sets_frame;
} settings;

static paddle_error init_local_response(pd_node *node, const Pd__NormConfig *conf, settings *s) {
  PD_TRY(pd_expect_positive("the size of its window", conf->size));
  bool divided = strcmp(node->config->type, "mkldnn_lrn") != 0;
  paddle_real scale = (paddle_real)(divided ? conf->scale : conf->scale / conf->size);
  if (scale < 0 || !isfinite(scale) || !isfinite((paddle_real)conf->pow)) {
    return PD_BAD_MODEL("scale is %g and pow is %g; both must be finite, and scale 0 or more",
                        conf->scale, conf->pow);
  }
  s->formula = (pd_response_norm_args){.before = (conf->size - 1) / 2,
                                       .after = conf->size / 2,
                                       .offset = 1,
                                       .scale = scale,
                                       .power = (paddle_real)conf->pow};
  s->sets_frame = true;
  return kPD_NO_ERROR;
}

static paddle_error init_cross_channel(pd_node *node, settings *s) {
  s->formula = (pd_response_norm_args){.before = s->shape.channels,
                                       .after = s->shape.channels,
                                       .offset = (paddle_real)CROSS_CHANNEL_EPSILON,
                                       .scale = 1,
                                       .power = (paddle_real)0.5};
  return pd_node_use_weight(node, 0, s->shape.channels, 1);
}

static paddle_error init(pd_node *node) {
  const Pd__NormConfig *conf = node->inputs[0].config->norm_conf;
  PD_TRY(pd_expect_settings(conf, "norm_conf"));
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  size_t height = conf->has_img_size_y ? conf->img_size_y : conf->img_size;
  s->shape = (pd_image_shape){conf->channels, {height, conf->img_size}};
  PD_TRY(pd_node_need_images(node, 0, s->shape));
  PD_TRY(pd_node_expect_input_size(node, 0, node->size));
  if (strcmp(conf->norm_type, "cmrnorm-projection") == 0) return init_local_response(node, conf, s);
  if (strcmp(conf->norm_type, "cross-channel-norm") == 0) return init_cross_channel(node, s);
  return PD_FAIL(
      kPD_NOT_SUPPORTED,
      "norm_type \"%s\" is not supported, only cmrnorm-projection and cross-channel-norm",
      conf->norm_type);
}

static paddle_error infer(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_images in;
  PD_TRY(pd_input_images(&in, layer, 0, s->shape));
  PD_TRY(pd_output_images(layer, in.count, (pd_image_shape){in.channels, in.size}));
  if (!s->sets_frame) layer->out->frame = (pd_frame){0};
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_response_norm_args args = s->formula;
  args.out = layer->out->value;
  args.a = layer->in[0]->value;
  args.channels = s->shape.channels;
  args.pixels = args.channel_step = args.a.cols / args.channels;
  args.weights = layer->weights[0].values;
  return pd_response_norm(layer->backend, &args);
}

const pd_layer_ops pd_layer_norm = {.type = "norm",
                                    .min_inputs = 1,
                                    .max_inputs = 1,
                                    .init = init,
                                    .infer = infer,
                                    .forward = forward};
