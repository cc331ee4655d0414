// w * x + b, where the weight and the bias are one number each.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_init_like_last_input(node));
  PD_TRY(pd_node_use_weight(node, 0, 1, 1));
  return pd_node_use_bias(node, 1);
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value;
  pd_strided scale = {layer->weights[0].values, 0, 0}, shift = {pd_layer_bias(layer), 0, 0};
  PD_TRY(pd_dot_mul(layer->backend, out, layer->in[0]->value, scale, 1, 0));
  return shift.data ? pd_add(layer->backend, out, out, 1, shift, 1) : kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  pd_block g = layer->gradient;
  PD_TRY(pd_layer_spread_backward(layer, pd_bias_gradient(layer, 1), g));
  PD_TRY(
      pd_layer_spread_products(layer, pd_weight_gradient(layer, 0, 1, 1), g, layer->in[0]->value));
  return pd_add_input_products(layer, 0, g, (pd_strided){layer->weights[0].values, 0, 0}, 1);
}

const pd_layer_ops pd_layer_scale_shift = {.type = "scale_shift",
                                           .min_inputs = 1,
                                           .max_inputs = 1,
                                           .init = init,
                                           .infer = pd_infer_like_last_input,
                                           .forward = forward,
                                           .backward = backward};
