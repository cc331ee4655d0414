// Each output channel is the maximum of `groups` neighbouring input channels.
#include "math/ops/image.h"
#include "net/layers/image_input.h"

static const Pd__MaxOutConfig *conf_of(const pd_node *node) {
  return node->inputs[0].config->maxout_conf;
}

static paddle_error init(pd_node *node) {
  const Pd__MaxOutConfig *conf = conf_of(node);
  PD_TRY(pd_expect_settings(conf, "maxout_conf"));
  pd_image_shape shape = pd_shape_in_config(conf->image_conf);
  PD_TRY(pd_node_need_images(node, 0, shape));
  size_t groups = conf->groups;
  if (groups == 0 || shape.channels % groups != 0) {
    return PD_BAD_MODEL("groups is %zu, which does not divide %zu channels", groups,
                        shape.channels);
  }
  return pd_node_expect_image_size(node, (pd_image_shape){shape.channels / groups, shape.size});
}

static paddle_error infer(pd_layer *layer) {
  const Pd__MaxOutConfig *conf = conf_of(layer->node);
  pd_images in;
  PD_TRY(pd_input_images(&in, layer, 0, pd_shape_in_config(conf->image_conf)));
  return pd_output_images(layer, in.count, (pd_image_shape){in.channels / conf->groups, in.size});
}

// As a pooling down images that have a row of pixels for each channel of a group.
static paddle_error forward(pd_layer *layer) {
  const Pd__MaxOutConfig *conf = conf_of(layer->node);
  size_t groups = conf->groups, channels = conf->image_conf->channels / groups;
  size_t pixels = layer->out->value.cols / channels;
  pd_pool_args args = {
      .out = pd_planar_images(layer->out->value, channels, (pd_extent){1, pixels}),
      .in = pd_planar_images(layer->in[0]->value, channels, (pd_extent){groups, pixels}),
      .slide = pd_pointwise(),
      .kind = PD_POOL_MAX};
  args.slide.y.taps = groups;
  return pd_pool(layer->backend, &args);
}

const pd_layer_ops pd_layer_maxout = {.type = "maxout",
                                      .min_inputs = 1,
                                      .max_inputs = 1,
                                      .init = init,
                                      .infer = infer,
                                      .forward = forward};
