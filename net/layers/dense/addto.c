// The sum of the inputs. With one input, it is how a config applies dropout or an activation.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_init_elementwise(node));
  return pd_node_use_bias(node, node->size);
}

static paddle_error forward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block out = layer->out->value, sum = layer->in[0]->value;
  for (size_t i = 1; i < layer->node->input_count; i++, sum = out) {
    PD_TRY(pd_add(be, out, sum, 1, pd_strided_of(layer->in[i]->value), 1));
  }
  paddle_real *bias = pd_layer_bias(layer);
  return pd_add(be, out, sum, 1, (pd_strided){bias, 0, 1}, bias ? 1 : 0);
}

static paddle_error backward(pd_layer *layer) {
  for (size_t i = 0; i < layer->node->input_count; i++) {
    PD_TRY(pd_add_input_gradient(layer, i, layer->gradient, 1));
  }
  return pd_layer_bias_backward(layer);
}

const pd_layer_ops pd_layer_addto = {.type = "addto",
                                     .flags = PD_LAYER_FINISHES,
                                     .min_inputs = 1,
                                     .max_inputs = PD_NONE,
                                     .init = init,
                                     .forward = forward,
                                     .backward = backward};
