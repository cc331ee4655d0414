// sum_cost: the sum of each row, for a cost that other layers have computed.
#include "net/layers/cost/cost.h"

static paddle_error forward(pd_layer *layer) {
  return pd_cost_sum_rows(layer, layer->out->value, layer->in[0]->value);
}

static paddle_error backward(pd_layer *layer) {
  pd_block gradient;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, 0, &gradient, &kept));
  return gradient.data ? pd_affine(layer->backend, gradient, gradient, kept, 1) : kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_sum_cost = {.type = "sum_cost",
                                        .flags = PD_LAYER_COST,
                                        .min_inputs = 1,
                                        .max_inputs = 1,
                                        .init = pd_node_init_cost,
                                        .forward = forward,
                                        .backward = backward};
