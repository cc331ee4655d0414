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

static paddle_error backward(pd_layer *layer) {
  pd_block gradient;
  PD_TRY(pd_cost_open_gradient(layer, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(layer->backend->cross_entropy_gradient(gradient, layer->in[0]->value,
                                                layer->in[PD_COST_LABEL]->ids.data,
                                                (paddle_real)layer->node->config->coeff));
  return pd_cost_close_gradient(layer, gradient);
}

const pd_layer_ops pd_layer_cross_entropy = {.type = "multi-class-cross-entropy",
                                             .flags = PD_LAYER_COST,
                                             .min_inputs = 2,
                                             .max_inputs = 3,
                                             .init = init,
                                             .forward = forward,
                                             .backward = backward};
