// Cosine similarity: `cos` of two rows, and `cos_vm` of a row with each row of a matrix.
#include "net/layers/dense/common.h"

// `out` is a column. A `b` of one row stands for every row.
static paddle_error cosines(pd_layer *layer, pd_block out, pd_block a, pd_block b) {
  const pd_backend *be = layer->backend;
  if (b.rows != a.rows) b = (pd_block){b.data, a.rows, b.cols, 0};
  pd_block norms;
  PD_TRY(pd_layer_scratch(layer, &norms, 2, a.rows));
  pd_block of_a = pd_block_as_column(pd_block_rows(norms, 0, 1));
  pd_block of_b = pd_block_as_column(pd_block_rows(norms, 1, 1));
  PD_TRY(pd_measure_rows(be, PD_ROW_DOT, of_a, a, a, 1));
  PD_TRY(pd_measure_rows(be, PD_ROW_DOT, of_b, b, b, 1));
  PD_TRY(pd_map1(be, PD_MAP_SQRT, norms, norms, 0, 0));
  PD_TRY(pd_dot_mul(be, of_a, of_a, pd_strided_of(of_b), 1, 0));
  PD_TRY(pd_measure_rows(be, PD_ROW_DOT, out, a, b, (paddle_real)layer->node->config->cos_scale));
  return pd_map2(be, PD_MAP_DIV, out, out, pd_strided_of(of_a), 0, 0);
}

static paddle_error init_cos(pd_node *node) {
  node->inputs[1].needs.any_rows = true;
  return pd_init_row_measure(node);
}

static paddle_error infer_cos(pd_layer *layer) {
  pd_block a = layer->in[0]->value, b = layer->in[1]->value;
  if (b.rows != a.rows && b.rows != 1) {
    return PD_BAD_BATCH("input 1 has %zu rows, and 1 or %zu are needed", b.rows, a.rows);
  }
  return pd_layer_expect_width(layer, 1, a.cols);
}

static paddle_error forward_cos(pd_layer *layer) {
  return cosines(layer, layer->out->value, layer->in[0]->value, layer->in[1]->value);
}

const pd_layer_ops pd_layer_cos = {.type = "cos",
                                   .min_inputs = 2,
                                   .max_inputs = 2,
                                   .init = init_cos,
                                   .infer = infer_cos,
                                   .forward = forward_cos};

static paddle_error forward_cos_vm(pd_layer *layer) {
  pd_block out = pd_block_as_column(layer->out->value), vectors = layer->in[0]->value, repeated;
  PD_TRY(pd_layer_scratch(layer, &repeated, out.rows, vectors.cols));
  PD_TRY(pd_repeat_rows(layer->backend, repeated, vectors));
  return cosines(layer, out, repeated,
                 pd_block_reshaped(layer->in[1]->value, out.rows, vectors.cols));
}

const pd_layer_ops pd_layer_cos_vm = {.type = "cos_vm",
                                      .min_inputs = 2,
                                      .max_inputs = 2,
                                      .init = pd_init_vector_and_matrix,
                                      .forward = forward_cos_vm};
