// multi-class-cross-entropy: -ln of the probability that each row gives its label.
#include "net/layers/cost/cost.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  return pd_node_need_ids(node, PD_COST_LABEL, 0, pd_input_size(node, 0));
}

static paddle_error forward(pd_layer *layer) {
  const int *labels = layer->in[PD_COST_LABEL]->ids.data;
  PD_TRY(layer->backend->cross_entropy(layer->out->value, layer->in[0]->value, labels));
  return pd_layer_weigh_costs(layer);
}

const pd_layer_ops pd_layer_cross_entropy = {.type = "multi-class-cross-entropy",
                                             .min_inputs = 2,
                                             .max_inputs = 3,
                                             .init = init,
                                             .forward = forward};
