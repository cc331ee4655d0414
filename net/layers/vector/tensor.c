// A bilinear form for each output: input 0, times that output's matrix, times input 1.
#include "math/ops/dense.h"
#include "net/layers/dense/common.h"
#include "net/layers/dense/product.h"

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

static paddle_error backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block g = layer->gradient, left = layer->in[0]->value, right = layer->in[1]->value;
  pd_block matrices = pd_layer_weight(layer, 0, g.cols * left.cols, right.cols);
  pd_block of_matrices = pd_weight_gradient(layer, 0, matrices.rows, matrices.cols);
  pd_block of_left, of_right, g_left, g_right;
  PD_TRY(pd_input_gradient(layer, 0, &of_left));
  PD_TRY(pd_input_gradient(layer, 1, &of_right));
  PD_TRY(pd_layer_scratch(layer, &g_left, g.rows, left.cols));
  PD_TRY(pd_layer_scratch(layer, &g_right, g.rows, right.cols));
  for (size_t n = 0; n < g.cols; n++) {
    pd_strided column = pd_every_column(pd_block_columns(g, n, 1));
    pd_strided matrix = pd_strided_of(pd_block_rows(matrices, n * left.cols, left.cols));
    PD_TRY(pd_dot_mul(be, g_left, left, column, 1, 0));
    PD_TRY(pd_dot_mul(be, g_right, right, column, 1, 0));
    PD_TRY(pd_multiply(be, pd_block_rows(of_matrices, n * left.cols, left.cols),
                       pd_transposed(pd_strided_of(left)), pd_strided_of(g_right), g.rows, 1));
    PD_TRY(pd_multiply(be, of_left, pd_strided_of(g_right), pd_transposed(matrix), right.cols, 1));
    PD_TRY(pd_multiply(be, of_right, pd_strided_of(g_left), matrix, left.cols, 1));
  }
  return pd_layer_bias_backward(layer);
}

const pd_layer_ops pd_layer_tensor = {.type = "tensor",
                                      .flags = PD_LAYER_FINISHES,
                                      .min_inputs = 2,
                                      .max_inputs = 2,
                                      .init = init,
                                      .forward = forward,
                                      .backward = backward};
