#include "net/layers/dense/common.h"

paddle_error pd_node_expect_inputs_like_output(const pd_node *node, size_t first) {
  PD_TRY(pd_expect_positive("its size", node->size));
  for (size_t i = first; i < node->input_count; i++) {
    PD_TRY(pd_node_expect_input_size(node, i, node->size));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_init_elementwise(pd_node *node) {
  return pd_node_expect_inputs_like_output(node, 0);
}

paddle_error pd_init_row_measure(pd_node *node) {
  PD_TRY(pd_expect_equal("its size", node->size, 1));
  node->inputs[0].needs.width = node->inputs[1].needs.width = 0;
  return pd_node_expect_input_size(node, 1, pd_input_size(node, 0));
}

paddle_error pd_init_vector_and_matrix(pd_node *node) {
  size_t count = 0;
  PD_TRY(PD_COUNT_VALUES(&count, pd_input_size(node, 0), node->size));
  PD_TRY(pd_expect_positive("its size times that of input 0", count));
  return pd_node_expect_input_size(node, 1, count);
}

paddle_error pd_init_like_last_input(pd_node *node) {
  node->inputs[node->input_count - 1].needs.width = 0;
  return pd_node_expect_inputs_like_output(node, node->input_count - 1);
}

paddle_error pd_infer_like_last_input(pd_layer *layer) {
  pd_block last = layer->in[layer->node->input_count - 1]->value;
  pd_signal_shape(layer->out, last.rows, last.cols);
  return kPD_NO_ERROR;
}

paddle_error pd_layer_expect_width(const pd_layer *layer, size_t input, size_t width) {
  size_t actual = layer->in[input]->value.cols;
  if (actual == width) return kPD_NO_ERROR;
  return PD_BAD_BATCH("input %zu has width %zu, and %zu is needed", input, actual, width);
}

paddle_error pd_copy_or_add(const pd_backend *backend, pd_block out, pd_block a, bool add) {
  return pd_add(backend, out, a, 1, pd_strided_of(out), add ? 1 : 0);
}

paddle_error pd_repeat_rows(const pd_backend *backend, pd_block out, pd_block a) {
  size_t run = out.rows * out.cols / a.rows, times = run / a.cols;
  pd_rearrange_args args = {.extents = {1, a.rows, times, a.cols},
                            .out = {out.data, {0, (ptrdiff_t)run, (ptrdiff_t)a.cols, 1}},
                            .a = {a.data, {0, (ptrdiff_t)a.cols, 0, 1}}};
  if (a.cols == 1) {  // the last axis is the one that kernels run along
    args.extents[2] = 1;
    args.extents[3] = times;
    args.a.steps[3] = 0;
  }
  return pd_rearrange(backend, &args);
}

paddle_error pd_layer_spread(pd_layer *layer, pd_block *row, size_t width, paddle_real *values,
                             size_t count) {
  pd_block given = {values, 1, count, count};
  *row = given;
  if (count == width) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch(layer, row, 1, width));
  return pd_repeat_rows(layer->backend, *row, pd_block_as_column(given));
}

paddle_error pd_layer_spread_backward(pd_layer *layer, pd_block gradient, pd_block rows) {
  const pd_backend *be = layer->backend;
  if (!gradient.data) return kPD_NO_ERROR;
  if (gradient.cols == rows.cols) return pd_sum_columns(be, gradient, rows, 1, 1);
  pd_block sums;
  PD_TRY(pd_layer_scratch(layer, &sums, 1, rows.cols));
  return pd_sum_column_runs(be, gradient, rows, 1, 1, sums.data);
}

paddle_error pd_layer_spread_products(pd_layer *layer, pd_block gradient, pd_block a, pd_block b) {
  pd_block products;
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch(layer, &products, a.rows, a.cols));
  PD_TRY(pd_dot_mul(layer->backend, products, a, pd_strided_of(b), 1, 0));
  return pd_layer_spread_backward(layer, gradient, products);
}

paddle_error pd_add_input_products(pd_layer *layer, size_t input, pd_block a, pd_strided b,
                                   paddle_real scale) {
  pd_block to;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, input, &to, &kept));
  if (!to.data) return kPD_NO_ERROR;
  return pd_dot_mul(layer->backend, pd_block_reshaped(to, a.rows, a.cols), a, b, scale, kept);
}

paddle_error pd_add_input_dots(pd_layer *layer, size_t input, pd_block a, pd_block b) {
  pd_block to;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, input, &to, &kept));
  if (!to.data) return kPD_NO_ERROR;
  return pd_reduce_rows(layer->backend,
                        &(pd_row_reduce_args){PD_ROW_DOT, pd_block_as_column(to), a, b, 1, kept});
}

paddle_error pd_add_input_repeats(pd_layer *layer, size_t input, pd_block repeats, size_t width) {
  const pd_backend *be = layer->backend;
  pd_block to;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, input, &to, &kept));
  if (!to.data) return kPD_NO_ERROR;
  to = pd_block_reshaped(to, to.rows * to.cols / width, width);
  pd_block runs = pd_block_reshaped(repeats, to.rows, repeats.rows * repeats.cols / to.rows);
  if (width == 1) {
    return pd_reduce_rows(be, &(pd_row_reduce_args){PD_ROW_SUM, to, runs, runs, 1, kept});
  }
  // One call for each row or one for each copy, whichever are fewer.
  size_t times = runs.cols / width;
  for (size_t i = 0; i < pd_min(to.rows, times); i++) {
    if (to.rows < times) {
      pd_block copies = {pd_row(runs, i), times, width, width};
      PD_TRY(pd_sum_columns(be, pd_block_rows(to, i, 1), copies, 1, kept));
    } else {
      PD_TRY(pd_copy_or_add(be, to, pd_block_columns(runs, i * width, width), i > 0 || kept != 0));
    }
  }
  return kPD_NO_ERROR;
}
