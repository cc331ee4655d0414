// slope * x + intercept, with both numbers from the config.
#include "net/layers/dense/common.h"

static paddle_error forward(pd_layer *layer) {
  const Pd__LayerConfig *config = layer->node->config;
  return pd_map1(layer->backend, PD_MAP_AFFINE, layer->out->value, layer->in[0]->value,
                 (paddle_real)config->slope, (paddle_real)config->intercept);
}

static paddle_error backward(pd_layer *layer) {
  return pd_add_input_gradient(layer, 0, layer->gradient, (paddle_real)layer->node->config->slope);
}

const pd_layer_ops pd_layer_slope_intercept = {.type = "slope_intercept",
                                               .min_inputs = 1,
                                               .max_inputs = 1,
                                               .init = pd_init_elementwise,
                                               .forward = forward,
                                               .backward = backward};
