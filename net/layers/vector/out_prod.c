// The outer product of each pair of rows.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  size_t size = 0;
  PD_TRY(PD_COUNT_VALUES(&size, pd_input_size(node, 0), pd_input_size(node, 1)));
  PD_TRY(pd_expect_positive("its size", node->size));
  return pd_expect_equal("its size", node->size, size);
}

static paddle_error forward(pd_layer *layer) {
  pd_block left = pd_block_as_column(layer->in[0]->value), right = layer->in[1]->value;
  pd_block out = pd_block_reshaped(layer->out->value, left.rows, right.cols);
  PD_TRY(pd_repeat_rows(layer->backend, out, right));
  return pd_dot_mul(layer->backend, out, out, pd_every_column(left), 1, 0);
}

static paddle_error backward(pd_layer *layer) {
  pd_block left = pd_block_as_column(layer->in[0]->value), right = layer->in[1]->value;
  pd_block g = pd_block_reshaped(layer->gradient, left.rows, right.cols), repeated;
  if (pd_input_wants_gradient(layer, 0)) {
    PD_TRY(pd_layer_scratch(layer, &repeated, g.rows, g.cols));
    PD_TRY(pd_repeat_rows(layer->backend, repeated, right));
    PD_TRY(pd_add_input_dots(layer, 0, g, repeated));
  }
  if (!pd_input_wants_gradient(layer, 1)) return kPD_NO_ERROR;
  PD_TRY(pd_dot_mul(layer->backend, g, g, pd_every_column(left), 1, 0));
  return pd_add_input_repeats(layer, 1, g, right.cols);
}

const pd_layer_ops pd_layer_out_prod = {.type = "out_prod",
                                        .min_inputs = 2,
                                        .max_inputs = 2,
                                        .init = init,
                                        .forward = forward,
                                        .backward = backward};
