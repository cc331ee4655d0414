// Each row of input 0, taken as a circle, convolved with that row of input 1.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(pd_node_expect_input_size(node, 0, node->size));
  if (pd_input_size(node, 1) % 2 == 1) return kPD_NO_ERROR;
  return PD_BAD_MODEL("input 1 has size %zu, which must be odd", pd_input_size(node, 1));
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, in = layer->in[0]->value, taps = layer->in[1]->value;
  for (size_t j = 0; j < taps.cols; j++) {
    size_t shift = (j + out.cols - taps.cols / 2 % out.cols) % out.cols, rest = out.cols - shift;
    pd_strided tap = pd_every_column(pd_block_columns(taps, j, 1));
    paddle_real kept = j > 0 ? 1 : 0;
    PD_TRY(pd_dot_mul(layer->backend, pd_block_columns(out, 0, rest),
                      pd_block_columns(in, shift, rest), tap, 1, kept));
    PD_TRY(pd_dot_mul(layer->backend, pd_block_columns(out, rest, shift),
                      pd_block_columns(in, 0, shift), tap, 1, kept));
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_conv_shift = {
    .type = "conv_shift", .min_inputs = 2, .max_inputs = 2, .init = init, .forward = forward};
