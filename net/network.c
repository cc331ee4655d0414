#include "net/network.h"

#include <stdlib.h>
#include <string.h>

static paddle_error make_layer(pd_network *network, const pd_node *node, pd_run *run) {
  pd_layer *layer = pd_network_layer(network, node);
  *layer = (pd_layer){.node = node, .backend = pd_node_backend(node, run->backend), .run = run};
  PD_TRY(PD_NEW_ARRAY(layer->in, node->input_count));
  PD_TRY(PD_NEW_ARRAY(layer->ports, node->port_count));
  PD_TRY(PD_NEW_ARRAY(layer->weights, node->input_count + 1));
  PD_TRY(PD_NEW_ARRAY(layer->sources, node->input_count));
  for (size_t i = 0; i < node->input_count; i++) {
    layer->sources[i] = pd_network_input(network, &node->inputs[i]);
  }
  layer->out = &layer->ports[0].signal;
  return node->state_size > 0 ? pd_new_array(&layer->state, 1, node->state_size) : kPD_NO_ERROR;
}

static paddle_error make_layers(pd_network *network, const pd_subgraph *subgraph, pd_run *run) {
  PD_TRY(PD_NEW_ARRAY(network->layers, subgraph->count));
  while (network->count < subgraph->count) {
    PD_TRY(make_layer(network, &subgraph->nodes[network->count++], run));
  }
  return kPD_NO_ERROR;
}

static void drop_private_weights(pd_layer *layer) {
  for (size_t i = 0; layer->private_weights && i < layer->node->input_count; i++) {
    pd_array_release(layer->private_weights[i]);
  }
  free(layer->private_weights);
  layer->private_weights = NULL;
}

paddle_error pd_network_prepare(pd_network *network, const pd_subgraph *subgraph, pd_run *run) {
  if (network->weights_serial == run->weights->serial) return kPD_NO_ERROR;
  paddle_error error = network->layers ? kPD_NO_ERROR : make_layers(network, subgraph, run);
  if (error) {
    pd_network_free(network);
    return error;
  }
  for (size_t i = 0; i < network->count; i++) {
    pd_layer *layer = &network->layers[i];
    drop_private_weights(layer);
    memcpy(layer->weights, &run->weights->weights[layer->node->first_weight],
           (layer->node->input_count + 1) * sizeof(pd_weight));
  }
  network->weights_serial = run->weights->serial;
  return kPD_NO_ERROR;
}

void pd_layer_clear(pd_layer *layer) {
  const pd_node *node = layer->node;
  for (size_t i = 0; layer->ports && i < node->port_count; i++) pd_port_clear(&layer->ports[i]);
  pd_workspace_clear(&layer->kept[0]);
  pd_workspace_clear(&layer->kept[1]);
  if (!layer->state) return;
  if (node->ops->release_state) node->ops->release_state(layer);
  memset(layer->state, 0, node->state_size);
}

void pd_network_free(pd_network *network) {
  for (size_t i = 0; i < network->count; i++) {
    pd_layer *layer = &network->layers[i];
    pd_layer_clear(layer);
    drop_private_weights(layer);
    free(layer->in);
    free(layer->sources);
    free(layer->ports);
    free(layer->weights);
    free(layer->state);
  }
  free(network->layers);
  *network = (pd_network){0};
}
