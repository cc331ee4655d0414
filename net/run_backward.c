// Going back through the layers of a forward that recorded.
#include "net/activation.h"
#include "net/network.h"

static bool has_gradient(const pd_layer *layer) {
  if (layer->node->ops->flags & PD_LAYER_COST) return !pd_block_is_empty(layer->out->value);
  if (layer->node->has_cost) return true;
  for (size_t i = 0; i < layer->node->port_count; i++) {
    if (pd_port_has_gradient(&layer->ports[i])) return true;
  }
  return false;
}

static paddle_error go_back(pd_layer *layer) {
  const pd_node *node = layer->node;
  layer->gradient = (pd_block){0};
  if (pd_port_wants_gradient(layer->ports)) {
    PD_TRY(pd_port_total_gradient(layer->ports, layer->backend, &layer->gradient));
    if (node->activation) PD_TRY(pd_layer_finish_backward(layer));
  }
  return node->ops->backward(layer);
}

paddle_error pd_layer_backward(pd_layer *layer) {
  if (!layer->records || !has_gradient(layer)) return kPD_NO_ERROR;
  pd_run_mark mark = pd_mark_scratch(layer->run);
  return pd_in_layer(layer->node->config, pd_rewind_scratch(layer->run, mark, go_back(layer)));
}

paddle_error pd_network_backward(pd_network *network) {
  for (size_t i = network->count; i-- > 0;) PD_TRY(pd_layer_backward(&network->layers[i]));
  return kPD_NO_ERROR;
}
