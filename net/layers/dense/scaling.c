// Each row of input 1 times the one value in that row of input 0.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_expect_input_size(node, 0, 1));
  return pd_init_like_last_input(node);
}

static paddle_error forward(pd_layer *layer) {
  return pd_dot_mul(layer->backend, layer->out->value, layer->in[1]->value,
                    pd_every_column(layer->in[0]->value), 1, 0);
}

static paddle_error backward(pd_layer *layer) {
  PD_TRY(pd_add_input_dots(layer, 0, layer->gradient, layer->in[1]->value));
  return pd_add_input_products(layer, 1, layer->gradient, pd_every_column(layer->in[0]->value), 1);
}

const pd_layer_ops pd_layer_scaling = {.type = "scaling",
                                       .min_inputs = 2,
                                       .max_inputs = 2,
                                       .init = init,
                                       .infer = pd_infer_like_last_input,
                                       .forward = forward,
                                       .backward = backward};
