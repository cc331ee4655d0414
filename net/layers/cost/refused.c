// cross_entropy_over_beam, the one cost that is not built here.
#include "net/layer.h"

static paddle_error refuse(pd_node *node) {
  (void)node;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "this cost is not supported, and inference does not need it. Cut it from the "
                 "config, and name the layer that feeds it as the output");
}

const pd_layer_ops pd_layer_cross_entropy_over_beam = {
    .type = "cross_entropy_over_beam", .max_inputs = PD_NONE, .init = refuse};
