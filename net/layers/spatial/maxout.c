// Each output channel is the maximum of `groups` neighbouring input channels.
#include "math/ops/image.h"
#include "net/backward.h"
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

// The first maximum takes the whole gradient, where a pooling would give it to every tie. So each
// channel of a group takes what is left if it is the maximum, and otherwise passes that on.
static paddle_error backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  const Pd__MaxOutConfig *conf = conf_of(layer->node);
  pd_block in = layer->in[0]->value, gradient, passed;
  size_t pixels = in.cols / conf->image_conf->channels, width = conf->groups * pixels;
  size_t planes = in.rows * (in.cols / width);
  pd_block maxima = pd_block_reshaped(layer->out->value, planes, pixels);
  pd_block left = pd_block_reshaped(layer->gradient, planes, pixels);
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  PD_TRY(pd_layer_scratch(layer, &passed, planes, pixels));
  for (size_t first = 0; first < width; first += pixels) {
    pd_block share = {gradient.data + first, planes, pixels, width}, spare = left;
    PD_TRY(pd_add(be, passed, maxima, 1, (pd_strided){in.data + first, width, 1}, -1));
    PD_TRY(pd_map2(be, PD_MAP_RELU_DERIVATIVE, passed, left, pd_strided_of(passed), 0, 0));
    PD_TRY(pd_map2(be, PD_MAP_ADD_DIFFERENCE, share, left, pd_strided_of(passed), 1, 0));
    left = passed;
    passed = spare;
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_maxout = {.type = "maxout",
                                      .min_inputs = 1,
                                      .max_inputs = 1,
                                      .init = init,
                                      .infer = infer,
                                      .forward = forward,
                                      .backward = backward};
