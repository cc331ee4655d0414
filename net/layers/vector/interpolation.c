// w * input 1 + (1 - w) * input 2, where w is the one value in each row of input 0.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_expect_input_size(node, 0, 1));
  return pd_node_expect_inputs_like_output(node, 1);
}

static paddle_error forward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block out = layer->out->value, share = layer->in[0]->value, rest;
  PD_TRY(pd_layer_scratch(layer, &rest, out.rows, 1));
  PD_TRY(pd_affine(be, rest, share, -1, 1));
  PD_TRY(pd_dot_mul(be, out, layer->in[1]->value, pd_every_column(share), 1, 0));
  return pd_dot_mul(be, out, layer->in[2]->value, pd_every_column(rest), 1, 1);
}

static paddle_error backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block g = layer->gradient, share = layer->in[0]->value, rest, difference;
  PD_TRY(pd_layer_scratch(layer, &rest, g.rows, 1));
  PD_TRY(pd_affine(be, rest, share, -1, 1));
  PD_TRY(pd_add_input_products(layer, 1, g, pd_every_column(share), 1));
  PD_TRY(pd_add_input_products(layer, 2, g, pd_every_column(rest), 1));
  if (!pd_input_wants_gradient(layer, 0)) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch(layer, &difference, g.rows, g.cols));
  PD_TRY(pd_add(be, difference, layer->in[1]->value, 1, pd_strided_of(layer->in[2]->value), -1));
  return pd_add_input_dots(layer, 0, g, difference);
}

const pd_layer_ops pd_layer_interpolation = {.type = "interpolation",
                                             .min_inputs = 3,
                                             .max_inputs = 3,
                                             .init = init,
                                             .forward = forward,
                                             .backward = backward};
