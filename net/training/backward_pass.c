// The backward pass of a whole machine.
#include "net/machine.h"

static paddle_error check_output_gradient(const pd_port *port, const pd_array *given) {
  pd_block value = port->signal.value;
  PD_TRY(pd_array_require_packed(given));
  PD_TRY(pd_array_require_data(given));
  if (!(port->signal.parts & PD_DENSE)) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the output holds %s, which has no gradient",
                   pd_parts_text(port->signal.parts));
  }
  if (given->rows == value.rows && given->cols == value.cols) return kPD_NO_ERROR;
  return PD_BAD_BATCH("it is %zux%zu, and the output is %zux%zu", given->rows, given->cols,
                      value.rows, value.cols);
}

static pd_layer *output_layer(const pd_machine *machine, size_t slot) {
  return pd_network_layer(&machine->network, pd_machine_graph(machine)->outputs[slot]);
}

paddle_error pd_check_output_gradients(const pd_machine *machine, const pd_arguments *given) {
  const pd_graph *graph = pd_machine_graph(machine);
  bool has_source = graph->has_cost;
  if (given && given->count != graph->output_count) {
    return PD_BAD_BATCH("outGrads has %zu slots, and the model has %zu outputs", given->count,
                        graph->output_count);
  }
  for (size_t i = 0; given && i < given->count; i++) {
    const pd_array *gradient = given->slots[i].fields[PD_SLOT_VALUE];
    if (!gradient) continue;
    const pd_layer *layer = output_layer(machine, i);
    paddle_error error = layer->node->ops->flags & PD_LAYER_COST
                             ? PD_FAIL(kPD_NOT_SUPPORTED, "the output is a cost, which takes none")
                             : check_output_gradient(layer->ports, gradient);
    if (error) {
      pd_message_prefix("gradient %zu, for layer \"%.200s\"", i, layer->node->config->name);
      return error;
    }
    has_source = true;
  }
  if (has_source) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "the model has no cost layer, and no output was given a gradient");
}

static paddle_error give_output_gradient(pd_port *port, const pd_array *given) {
  const pd_backend *backend = pd_array_backend(given);
  pd_block gradient;
  paddle_real kept = 0;
  PD_TRY(pd_port_open_gradient(port, backend, &gradient, &kept));
  if (!gradient.data) return kPD_NO_ERROR;
  return pd_add(backend, gradient, pd_array_block(given), 1, pd_strided_of(gradient), kept);
}

static paddle_error finish_parameter(pd_machine *machine, size_t parameter,
                                     pd_gradient_listener listener) {
  pd_gradient *gradient = &machine->run.trainable->gradients[parameter];
  if (!gradient->array) return kPD_NO_ERROR;
  PD_TRY(pd_gradient_collect(gradient));
  return listener.finished ? listener.finished(parameter, listener.context) : kPD_NO_ERROR;
}

paddle_error pd_backward_pass(pd_machine *machine, const pd_arguments *given,
                              pd_gradient_listener listener) {
  const pd_graph *graph = pd_machine_graph(machine);
  for (size_t i = 0; given && i < given->count; i++) {
    const pd_array *gradient = given->slots[i].fields[PD_SLOT_VALUE];
    if (gradient) PD_TRY(give_output_gradient(output_layer(machine, i)->ports, gradient));
  }
  for (size_t i = 0; i < graph->config.model->n_parameters; i++) {
    if (!graph->uses[i].bound) PD_TRY(finish_parameter(machine, i, listener));
  }
  size_t waiting = graph->bound_count;
  for (size_t position = machine->network.count; position-- > 0;) {
    PD_TRY(pd_layer_backward(&machine->network.layers[position]));
    while (waiting > 0 && graph->uses[graph->bound[waiting - 1]].first_user == position) {
      PD_TRY(finish_parameter(machine, graph->bound[--waiting], listener));
    }
  }
  return kPD_NO_ERROR;
}
