// The original logged its inputs here. This library never prints.
#include "net/layer.h"

static paddle_error init(pd_node *node) {
  for (size_t i = 0; i < node->input_count; i++) {
    node->inputs[i].needs = (pd_needs){.any_rows = true, .any_starts = true};
  }
  node->makes = 0;
  node->sequence_source = PD_NONE;
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_print = {.type = "print", .max_inputs = PD_NONE, .init = init};
