// A bilinear form for each output: input 0, times that output's matrix, times input 1.
#include "math/ops/dense.h"
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  size_t matrix = 0;
  PD_TRY(PD_COUNT_VALUES(&matrix, pd_input_size(node, 0), pd_input_size(node, 1)));
  PD_TRY(pd_expect_positive("the product of its inputs' sizes", matrix));
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(pd_node_use_weight(node, 0, node->size, matrix));
  return pd_node_use_bias(node, node->size);
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, left = layer->in[0]->value, right = layer->in[1]->value;
  pd_block matrices = pd_layer_weight(layer, 0, out.cols, left.cols * right.cols);
  pd_dense_args half = {.in = left};
  PD_TRY(pd_layer_scratch(layer, &half.out, out.rows, right.cols));
  for (size_t n = 0; n < out.cols; n++) {
    half.weights = (pd_strided){pd_row(matrices, n), right.cols, 1};
    PD_TRY(pd_dense(layer->backend, &half));
    PD_TRY(pd_measure_rows(layer->backend, PD_ROW_DOT, pd_block_columns(out, n, 1), half.out, right,
                           1));
  }
  return pd_layer_add_bias(layer);
}

const pd_layer_ops pd_layer_tensor = {.type = "tensor",
                                      .flags = PD_LAYER_FINISHES,
                                      .min_inputs = 2,
                                      .max_inputs = 2,
                                      .init = init,
                                      .forward = forward};
