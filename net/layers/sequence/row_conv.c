// row_conv: each row is a weighted sum of itself and the next rows of its sequence.
#include "net/layers/sequence/spans.h"

static paddle_error init(pd_node *node) {
  const Pd__RowConvConfig *conv = node->inputs[0].config->row_conv_conf;
  if (!conv) return PD_BAD_MODEL("its input has no row_conv_conf");
  PD_TRY(pd_expect_positive("its context_length", conv->context_length));
  PD_TRY(pd_node_need_sequences(node, 0));
  return pd_node_use_weight(node, 0, conv->context_length, node->size);
}

// The row that lies `distance` after each, or -1. False if none has one.
static bool find_rows_ahead(pd_ints rows, pd_ints starts, size_t distance) {
  bool any = false;
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    size_t end = (size_t)starts.data[s + 1];
    any |= pd_span_length(starts, s) > distance;
    for (size_t row = (size_t)starts.data[s]; row < end; row++) {
      rows.data[row] = row + distance < end ? (int)(row + distance) : -1;
    }
  }
  return any;
}

static size_t context_of(const pd_layer *layer) {
  return layer->node->inputs[0].config->row_conv_conf->context_length;
}

static paddle_error forward(pd_layer *layer) {
  size_t context = context_of(layer);
  pd_block out = layer->out->value, in = layer->in[0]->value, ahead;
  pd_block weights = pd_layer_weight(layer, 0, context, out.cols);
  pd_ints rows;
  PD_TRY(pd_layer_scratch(layer, &ahead, out.rows, out.cols));
  PD_TRY(pd_layer_host_ints(layer, &rows, out.rows));
  PD_TRY(pd_dot_mul(layer->backend, out, in, pd_every_row(weights), 1, 0));
  for (size_t j = 1; j < context && find_rows_ahead(rows, layer->in[0]->starts[0], j); j++) {
    PD_TRY(pd_layer_pick_rows(layer, ahead, in, rows, 0));
    PD_TRY(
        pd_dot_mul(layer->backend, out, ahead, pd_every_row(pd_block_rows(weights, j, 1)), 1, 1));
  }
  return kPD_NO_ERROR;
}

// Through row `j` of the weights, which met these rows of the input.
static paddle_error go_back_through(pd_layer *layer, size_t j, pd_ints rows, pd_block work) {
  const pd_backend *be = layer->backend;
  pd_block gradient = layer->gradient;
  pd_block weights = pd_weight_gradient(layer, 0, context_of(layer), work.cols), in;
  if (weights.data) {
    PD_TRY(pd_layer_pick_rows(layer, work, layer->in[0]->value, rows, 0));
    PD_TRY(pd_dot_mul(be, work, work, pd_strided_of(gradient), 1, 0));
    PD_TRY(pd_sum_columns(be, pd_block_rows(weights, j, 1), work, 1, 1));
  }
  PD_TRY(pd_input_gradient(layer, 0, &in));
  if (!in.data) return kPD_NO_ERROR;
  pd_block weight = pd_block_rows(pd_layer_weight(layer, 0, weights.rows, work.cols), j, 1);
  PD_TRY(pd_dot_mul(be, work, gradient, pd_every_row(weight), 1, 0));
  return pd_layer_return_rows(layer, in, work, rows);
}

static paddle_error backward(pd_layer *layer) {
  pd_block work;
  pd_ints rows;
  PD_TRY(pd_layer_scratch(layer, &work, layer->gradient.rows, layer->gradient.cols));
  PD_TRY(pd_layer_host_ints(layer, &rows, work.rows));
  for (size_t j = 0; j < context_of(layer) && find_rows_ahead(rows, layer->in[0]->starts[0], j);
       j++) {
    PD_TRY(go_back_through(layer, j, rows, work));
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_row_conv = {.type = "row_conv",
                                        .flags = PD_LAYER_FINISHES,
                                        .min_inputs = 1,
                                        .max_inputs = 1,
                                        .init = init,
                                        .forward = forward,
                                        .backward = backward};
