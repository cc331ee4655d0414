// The costs and metrics that have no forward here. The registry lists their names.
#include "net/layer.h"

static paddle_error refuse_cost(pd_node *node) {
  (void)node;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "it is a training cost or metric, which inference does not need. Cut it from the "
                 "config, and name the layer that feeds it as the output");
}

const pd_layer_ops pd_layer_training_cost = {
    .type = "training cost", .max_inputs = PD_NONE, .init = refuse_cost};
