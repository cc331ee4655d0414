// Each row of input 1 to the power of the one value in that row of input 0.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_expect_input_size(node, 0, 1));
  return pd_node_expect_inputs_like_output(node, 1);
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, exponents = layer->in[0]->value, bases = layer->in[1]->value;
  for (size_t i = 0; i < out.rows; i++) {
    for (size_t j = 0; j < out.cols; j++) {
      pd_row(out, i)[j] = pow(pd_row(bases, i)[j], exponents.data[i]);
    }
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_power = {.type = "power",
                                     .flags = PD_LAYER_ON_HOST,
                                     .min_inputs = 2,
                                     .max_inputs = 2,
                                     .init = init,
                                     .forward = forward};
