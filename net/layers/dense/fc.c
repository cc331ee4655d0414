// The fully connected layer.
#include "math/ops/dense.h"
#include "net/layer.h"

static paddle_error init(pd_node *node) {
  for (size_t i = 0; i < node->input_count; i++) {
    PD_TRY(pd_node_use_weight(node, i, pd_input_size(node, i), node->size));
  }
  return pd_node_use_bias(node, node->size);
}

static paddle_error forward(pd_layer *layer) {
  for (size_t i = 0; i < layer->node->input_count; i++) {
    pd_dense_args args = {.out = layer->out->value,
                          .in = layer->in[i]->value,
                          .weights = {layer->weights[i].values, layer->node->size, 1},
                          .scale_out = i == 0 ? 0 : 1};
    PD_TRY(pd_dense(layer->backend, &args));
  }
  return pd_layer_add_bias(layer);
}

const pd_layer_ops pd_layer_fc = {.type = "fc",
                                  .flags = PD_LAYER_FINISHES,
                                  .min_inputs = 1,
                                  .max_inputs = PD_NONE,
                                  .init = init,
                                  .forward = forward};
