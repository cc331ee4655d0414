// seqconcat: each sequence of input 0, followed by its counterpart in input 1.
#include "net/layers/sequence/spans.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_need_sequences(node, 0));
  PD_TRY(pd_node_need_sequences(node, 1));
  node->inputs[1].needs.any_rows = true;
  node->sequence_source = PD_NONE;
  return pd_node_use_bias(node, node->size);
}

static paddle_error infer(pd_layer *layer) {
  pd_ints first = layer->in[0]->starts[0], second = layer->in[1]->starts[0];
  size_t rows = layer->in[0]->value.rows + layer->in[1]->value.rows;
  PD_TRY(pd_expect_one_each("sequences in input 1", pd_span_count(second), "in input 0", first));
  PD_TRY(pd_check_sequence_rows(rows));
  PD_TRY(pd_port_new_starts(layer->ports, 0, first.count));
  for (size_t s = 0; s < first.count; s++) {
    layer->out->starts[0].data[s] = first.data[s] + second.data[s];
  }
  pd_signal_shape(layer->out, rows, layer->node->size);
  return kPD_NO_ERROR;
}

// The input's row for each of the output's, or -1.
static paddle_error find_rows(pd_layer *layer, pd_ints *rows, size_t input) {
  PD_TRY(pd_layer_host_ints(layer, rows, layer->out->value.rows));
  int *next = rows->data;
  for (size_t s = 0; s < pd_span_count(layer->out->starts[0]); s++) {
    for (size_t i = 0; i < 2; i++) {
      const int *starts = layer->in[i]->starts[0].data;
      for (int row = starts[s]; row < starts[s + 1]; row++) *next++ = i == input ? row : -1;
    }
  }
  return kPD_NO_ERROR;
}

// Input 0 leaves zeros where input 1 is then added.
static paddle_error forward(pd_layer *layer) {
  for (size_t i = 0; i < 2; i++) {
    pd_ints rows;
    PD_TRY(find_rows(layer, &rows, i));
    PD_TRY(pd_layer_pick_rows(layer, layer->out->value, layer->in[i]->value, rows, i == 0 ? 0 : 1));
  }
  return pd_layer_add_bias(layer);
}

static paddle_error backward(pd_layer *layer) {
  for (size_t i = 0; i < 2; i++) {
    pd_ints rows;
    PD_TRY(find_rows(layer, &rows, i));
    PD_TRY(pd_picked_rows_backward(layer, i, rows));
  }
  return pd_layer_bias_backward(layer);
}

const pd_layer_ops pd_layer_seqconcat = {.type = "seqconcat",
                                         .flags = PD_LAYER_FINISHES,
                                         .min_inputs = 2,
                                         .max_inputs = 2,
                                         .init = init,
                                         .infer = infer,
                                         .forward = forward,
                                         .backward = backward};
