// Running the layers that have been planned.
#include "net/activation.h"
#include "net/network.h"

// `first` is the first layer of the plan: what earlier ones gave was checked in planning.
static paddle_error fetch_inputs(pd_layer *layer, const pd_network *network, size_t first) {
  for (size_t i = 0; i < layer->node->input_count; i++) {
    const pd_node_input *input = &layer->node->inputs[i];
    const pd_node *producer = input->producer;
    const pd_backend *backend = input->needs.on_host ? pd_cpu_backend() : layer->backend;
    PD_TRY(pd_port_view(&layer->in[i], pd_network_input(network, input), backend));
    if (producer->position >= first && !(producer->ops->flags & PD_LAYER_SOURCE)) {
      PD_TRY(pd_check_input_ids(input, layer->in[i]));
    }
  }
  return kPD_NO_ERROR;
}

static bool has_values(const pd_signal *s) {
  return ((s->parts & PD_MATRIX_PARTS) && !pd_block_is_empty(s->value)) ||
         ((s->parts & PD_IDS) && s->ids.count > 0);
}

static paddle_error run_layer(pd_layer *layer, const pd_network *network, size_t first) {
  const pd_layer_ops *ops = layer->node->ops;
  PD_TRY(fetch_inputs(layer, network, first));
  if (ops->flags & PD_LAYER_SIZES_ITSELF) {
    PD_TRY(ops->forward(layer));
    PD_TRY(pd_layer_check_finish(layer));
  } else {
    PD_TRY(pd_layer_allocate(layer));
    if (ops->forward && has_values(layer->out)) PD_TRY(ops->forward(layer));
  }
  if (layer->node->activation && has_values(layer->out)) PD_TRY(pd_layer_finish(layer));
  for (size_t i = 0; i < layer->node->port_count; i++) {
    pd_port_publish(&layer->ports[i], layer->backend);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_network_run(pd_network *network) {
  for (size_t first = 0, end = 0; first < network->count; first = end) {
    PD_TRY(pd_plan_layers(&end, network, first));
    for (pd_layer *layer = &network->layers[first]; layer < &network->layers[end]; layer++) {
      const pd_node *node = layer->node;
      pd_run *run = layer->run;
      if (!(node->ops->flags & PD_LAYER_SOURCE)) {
        pd_run_mark mark = pd_mark_scratch(run);
        paddle_error error = pd_rewind_scratch(run, mark, run_layer(layer, network, first));
        if (error) return pd_in_layer(node->config, error);
      }
      if (run->observe && node->scope->depth == 0) run->observe(run->observer, node);
    }
  }
  return kPD_NO_ERROR;
}
