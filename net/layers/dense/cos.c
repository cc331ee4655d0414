// Cosine similarity: `cos` of two rows, and `cos_vm` of a row with each row of a matrix.
#include "net/layers/dense/common.h"

// The rows of the two inputs, of which each pair makes one value of the output.
typedef struct {
  pd_block rows[2], lengths[2];
} pairs;

static paddle_error measure_pairs(pd_layer *layer, pairs *p, pd_block a, pd_block b) {
  pd_block lengths;
  PD_TRY(pd_layer_scratch(layer, &lengths, 2, a.rows));
  p->rows[0] = a;
  p->rows[1] = b;
  for (size_t i = 0; i < 2; i++) {
    p->lengths[i] = pd_block_as_column(pd_block_rows(lengths, i, 1));
    PD_TRY(pd_measure_rows(layer->backend, PD_ROW_DOT, p->lengths[i], p->rows[i], p->rows[i], 1));
  }
  return pd_map1(layer->backend, PD_MAP_SQRT, lengths, lengths, 0, 0);
}

static paddle_real scale_of(const pd_layer *layer) {
  return (paddle_real)layer->node->config->cos_scale;
}

static paddle_error cosines(pd_layer *layer, const pairs *p) {
  const pd_backend *be = layer->backend;
  pd_block out = pd_block_as_column(layer->out->value), divisors = p->lengths[0];
  PD_TRY(pd_dot_mul(be, divisors, divisors, pd_strided_of(p->lengths[1]), 1, 0));
  PD_TRY(pd_measure_rows(be, PD_ROW_DOT, out, p->rows[0], p->rows[1], scale_of(layer)));
  return pd_map2(be, PD_MAP_DIV, out, out, pd_strided_of(divisors), 0, 0);
}

// By a row x that is paired with z, the derivative is (scale * z / |z| - out * x / |x|) / |x|.
static paddle_error input_backward(pd_layer *layer, const pairs *p, size_t input) {
  const pd_backend *be = layer->backend;
  pd_block x = p->rows[input], z = p->rows[1 - input], of_x, of_z, share;
  pd_strided length = pd_strided_of(p->lengths[input]);
  if (!pd_input_wants_gradient(layer, input)) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch(layer, &of_x, x.rows, 1));
  PD_TRY(pd_layer_scratch(layer, &of_z, x.rows, 1));
  PD_TRY(pd_layer_scratch(layer, &share, x.rows, x.cols));
  PD_TRY(pd_map2(be, PD_MAP_DIV, of_x, pd_block_as_column(layer->gradient), length, 0, 0));
  PD_TRY(pd_map2(be, PD_MAP_DIV, of_z, of_x, pd_strided_of(p->lengths[1 - input]), 0, 0));
  PD_TRY(pd_map2(be, PD_MAP_DIV, of_x, of_x, length, 0, 0));
  PD_TRY(pd_dot_mul(be, of_x, of_x, pd_strided_of(pd_block_as_column(layer->out->value)), 1, 0));
  PD_TRY(pd_dot_mul(be, share, z, pd_every_column(of_z), scale_of(layer), 0));
  PD_TRY(pd_dot_mul(be, share, x, pd_every_column(of_x), -1, 1));
  return pd_add_input_repeats(layer, input, share, x.cols);
}

static paddle_error cosines_backward(pd_layer *layer, const pairs *p) {
  PD_TRY(input_backward(layer, p, 0));
  return input_backward(layer, p, 1);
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

// An input 1 of one row stands for every row.
static paddle_error pair_rows(pd_layer *layer, pairs *p) {
  pd_block a = layer->in[0]->value, b = layer->in[1]->value;
  return measure_pairs(layer, p, a, b.rows == a.rows ? b : (pd_block){b.data, a.rows, b.cols, 0});
}

static paddle_error forward_cos(pd_layer *layer) {
  pairs p;
  PD_TRY(pair_rows(layer, &p));
  return cosines(layer, &p);
}

static paddle_error backward_cos(pd_layer *layer) {
  pairs p;
  PD_TRY(pair_rows(layer, &p));
  return cosines_backward(layer, &p);
}

const pd_layer_ops pd_layer_cos = {.type = "cos",
                                   .min_inputs = 2,
                                   .max_inputs = 2,
                                   .init = init_cos,
                                   .infer = infer_cos,
                                   .forward = forward_cos,
                                   .backward = backward_cos};

static paddle_error pair_with_matrices(pd_layer *layer, pairs *p) {
  pd_block vectors = layer->in[0]->value, repeated;
  size_t count = vectors.rows * layer->out->value.cols;
  PD_TRY(pd_layer_scratch(layer, &repeated, count, vectors.cols));
  PD_TRY(pd_repeat_rows(layer->backend, repeated, vectors));
  return measure_pairs(layer, p, repeated,
                       pd_block_reshaped(layer->in[1]->value, count, vectors.cols));
}

static paddle_error forward_cos_vm(pd_layer *layer) {
  pairs p;
  PD_TRY(pair_with_matrices(layer, &p));
  return cosines(layer, &p);
}

static paddle_error backward_cos_vm(pd_layer *layer) {
  pairs p;
  PD_TRY(pair_with_matrices(layer, &p));
  return cosines_backward(layer, &p);
}

const pd_layer_ops pd_layer_cos_vm = {.type = "cos_vm",
                                      .min_inputs = 2,
                                      .max_inputs = 2,
                                      .init = pd_init_vector_and_matrix,
                                      .forward = forward_cos_vm,
                                      .backward = backward_cos_vm};
