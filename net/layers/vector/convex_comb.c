// Each row of input 0 times the matrix in that row of input 1.
#include "net/layers/dense/common.h"
#include "net/layers/dense/product.h"

// The matrices lie one under another, so the weights are the entries of a block-diagonal matrix.
static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, weights = layer->in[0]->value;
  size_t count = weights.rows * weights.cols;
  pd_ints ints;
  PD_TRY(pd_layer_host_ints(layer, &ints, count + out.rows + 1));
  for (size_t i = 0; i < count; i++) ints.data[i] = (int)i;
  for (size_t row = 0; row <= out.rows; row++) ints.data[count + row] = (int)(row * weights.cols);
  PD_TRY(pd_layer_upload_ints(layer, &ints, ints));
  pd_csr diagonal = {ints.data + count, ints.data, weights.data, out.rows, count, count};
  pd_block matrices = pd_block_reshaped(layer->in[1]->value, count, out.cols);
  return pd_multiply_sparse(layer->backend, out, diagonal, pd_strided_of(matrices), false);
}

static paddle_error backward(pd_layer *layer) {
  pd_block weights = pd_block_as_column(layer->in[0]->value), repeated;
  pd_block matrices = pd_block_reshaped(layer->in[1]->value, weights.rows, layer->gradient.cols);
  PD_TRY(pd_layer_scratch(layer, &repeated, matrices.rows, matrices.cols));
  PD_TRY(pd_repeat_rows(layer->backend, repeated, layer->gradient));
  PD_TRY(pd_add_input_dots(layer, 0, repeated, matrices));
  return pd_add_input_products(layer, 1, repeated, pd_every_column(weights), 1);
}

const pd_layer_ops pd_layer_convex_comb = {.type = "convex_comb",
                                           .min_inputs = 2,
                                           .max_inputs = 2,
                                           .init = pd_init_vector_and_matrix,
                                           .forward = forward,
                                           .backward = backward};
