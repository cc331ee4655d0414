// The layers that take any inputs and give nothing. The original logged the inputs of print, and
// this library never prints. The validation layers name those of a metric, for an evaluator.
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

const pd_layer_ops pd_layer_auc_validation = {
    .type = "auc-validation", .min_inputs = 2, .max_inputs = 3, .init = init};

const pd_layer_ops pd_layer_pnpair_validation = {
    .type = "pnpair-validation", .min_inputs = 3, .max_inputs = 4, .init = init};
