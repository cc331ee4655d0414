// Running the layers that have been planned.
#include "net/activation.h"
#include "net/network.h"

paddle_error pd_layer_fetch_inputs(pd_layer *layer, size_t first) {
  for (size_t i = 0; i < layer->node->input_count; i++) {
    const pd_node_input *input = &layer->node->inputs[i];
    const pd_node *producer = input->producer;
    const pd_backend *backend = input->needs.on_host ? pd_cpu_backend() : layer->backend;
    PD_TRY(pd_port_view(&layer->in[i], layer->sources[i], backend));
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

// A layer records if a gradient could reach a parameter or a wanted input through it.
static void decide_on_recording(pd_layer *layer) {
  const pd_node *node = layer->node;
  bool wanted = node->learns;
  for (size_t i = 0; i < node->input_count; i++) wanted |= layer->sources[i]->wants_gradient;
  layer->records = wanted && layer->run->training && node->ops->backward;
  layer->kept[0].used = layer->kept[1].used = 0;
  for (size_t i = 0; i < node->port_count; i++) {
    layer->ports[i].wants_gradient = layer->records && !(node->ops->flags & PD_LAYER_COST);
  }
}

static paddle_error count_cost(pd_layer *layer) {
  double cost = 0;
  if (pd_block_is_empty(layer->out->value)) return kPD_NO_ERROR;
  PD_TRY(layer->backend->total(&cost, PD_TOTAL_SUM, layer->out->value));
  layer->run->cost += cost;
  if (isfinite(cost) || !layer->run->training) return kPD_NO_ERROR;
  return PD_BAD_BATCH("its cost is %g: an input or a weight is not finite or too large", cost);
}

paddle_error pd_layer_run(pd_layer *layer, size_t first) {
  const pd_layer_ops *ops = layer->node->ops;
  bool trains = layer->run->trainable != NULL;
  PD_TRY(pd_layer_fetch_inputs(layer, first));
  if (trains) decide_on_recording(layer);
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
  return trains && (ops->flags & PD_LAYER_COST) ? count_cost(layer) : kPD_NO_ERROR;
}

paddle_error pd_network_run_by(pd_network *network, pd_layer_runner *runner, void *context) {
  for (size_t first = 0, end = 0; first < network->count; first = end) {
    PD_TRY(pd_plan_layers(&end, network, first));
    for (pd_layer *layer = &network->layers[first]; layer < &network->layers[end]; layer++) {
      const pd_node *node = layer->node;
      pd_run *run = layer->run;
      if (!(node->ops->flags & PD_LAYER_SOURCE)) {
        pd_run_mark mark = pd_mark_scratch(run);
        paddle_error error = pd_rewind_scratch(run, mark, runner(layer, first, context));
        if (error) return pd_in_layer(node->config, error);
      }
      if (run->observe && node->scope->depth == 0) run->observe(run->observer, node);
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error run_plainly(pd_layer *layer, size_t first, void *context) {
  (void)context;
  return pd_layer_run(layer, first);
}

paddle_error pd_network_run(pd_network *network) {
  return pd_network_run_by(network, run_plainly, NULL);
}
