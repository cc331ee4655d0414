// Layers that hand on a signal as it is: another layer's second output, or a group's out-link.
#include "net/backward.h"
#include "net/layers/group/group.h"

static paddle_error infer(pd_layer *layer) {
  *layer->out = *layer->in[0];
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  return pd_port_copy(layer->ports, layer->backend, layer->in[0]);
}

static paddle_error backward(pd_layer *layer) {
  return pd_add_input_gradient(layer, 0, layer->gradient, 1);
}

static paddle_error init_get_output(pd_node *node) {
  pd_node_input *input = node->inputs;
  if (input->port == 0) return PD_BAD_MODEL("its input names no input_layer_argument");
  input->needs.width = 0;
  return kPD_NO_ERROR;
}

static paddle_error init_gather(pd_node *node) {
  if (node->input_count == 0) return PD_BAD_MODEL("no group before it has an out-link to it");
  node->inputs->needs = (pd_needs){.any_starts = true};
  node->makes = pd_group_link_makes(node->inputs->producer, node->inputs->port);
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_get_output = {.type = "get_output",
                                          .min_inputs = 1,
                                          .max_inputs = 1,
                                          .init = init_get_output,
                                          .infer = infer,
                                          .forward = forward,
                                          .backward = backward};
const pd_layer_ops pd_layer_gather_agent = {.type = "gather_agent",
                                            .init = init_gather,
                                            .infer = infer,
                                            .forward = forward,
                                            .backward = backward};
