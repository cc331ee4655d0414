// Relu with learnt slopes below zero. A run of partial_sum columns shares a slope.
#include "net/layers/dense/common.h"

static size_t slope_count(const pd_node *node) { return node->size / node->config->partial_sum; }

static paddle_error init(pd_node *node) {
  size_t run = node->config->partial_sum;
  PD_TRY(pd_init_elementwise(node));
  PD_TRY(pd_expect_positive("its partial_sum", run));
  if (node->size % run != 0) {
    return PD_BAD_MODEL("its size, %zu, is no multiple of its partial_sum, %zu", node->size, run);
  }
  return pd_node_use_weight(node, 0, 1, slope_count(node));
}

static paddle_error spread_slopes(pd_layer *layer, pd_block *slopes) {
  const pd_node *node = layer->node;
  return pd_layer_spread(layer, slopes, node->size, layer->weights[0].values, slope_count(node));
}

static paddle_error forward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block out = layer->out->value, in = layer->in[0]->value, slopes, negative;
  PD_TRY(spread_slopes(layer, &slopes));
  PD_TRY(pd_layer_scratch(layer, &negative, out.rows, out.cols));
  PD_TRY(pd_clip(be, negative, in, -INFINITY, 0));
  PD_TRY(pd_activate(be, out, in, kPD_ACT_RELU));
  return pd_dot_mul(be, out, negative, pd_every_row(slopes), 1, 1);
}

static paddle_error backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block below = layer->gradient, in = layer->in[0]->value, above, slopes;
  PD_TRY(pd_layer_scratch(layer, &above, in.rows, in.cols));
  PD_TRY(pd_map2(be, PD_MAP_RELU_DERIVATIVE, above, layer->gradient, pd_strided_of(in), 0, 0));
  PD_TRY(pd_add(be, below, layer->gradient, 1, pd_strided_of(above), -1));
  PD_TRY(spread_slopes(layer, &slopes));
  PD_TRY(pd_add_input_gradient(layer, 0, above, 1));
  PD_TRY(pd_add_input_products(layer, 0, below, pd_every_row(slopes), 1));
  pd_block of_slopes = pd_weight_gradient(layer, 0, 1, slope_count(layer->node));
  return pd_layer_spread_products(layer, of_slopes, below, in);
}

const pd_layer_ops pd_layer_prelu = {.type = "prelu",
                                     .min_inputs = 1,
                                     .max_inputs = 1,
                                     .init = init,
                                     .forward = forward,
                                     .backward = backward};
