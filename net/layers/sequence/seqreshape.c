// seqreshape: each sequence's values, in rows of another width.
#include "net/layers/sequence/spans.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_positive("its size", node->size));
  node->inputs[0].needs.width = 0;
  node->sequence_source = PD_NONE;
  return pd_node_use_bias(node, node->size);
}

static paddle_error infer(pd_layer *layer) {
  pd_block in = layer->in[0]->value;
  pd_ints starts = layer->in[0]->starts[0];
  size_t width = layer->node->size, rows = in.rows * in.cols / width;
  size_t sequences = starts.count > 0 ? pd_span_count(starts) : in.rows;
  PD_TRY(pd_check_sequence_rows(rows));
  PD_TRY(pd_port_new_starts(layer->ports, 0, sequences + 1));
  int *scaled = layer->out->starts[0].data;
  scaled[0] = 0;
  for (size_t s = 0; s < sequences; s++) {
    size_t values = (starts.count > 0 ? pd_span_length(starts, s) : 1) * in.cols;
    if (values % width != 0) {
      return PD_BAD_BATCH("sequence %zu has %zu values, which do not fill rows of %zu", s, values,
                          width);
    }
    scaled[s + 1] = scaled[s] + (int)(values / width);
  }
  pd_signal_shape(layer->out, rows, width);
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value;
  pd_block in = pd_block_reshaped(layer->in[0]->value, out.rows, out.cols);
  PD_TRY(pd_affine(layer->backend, out, in, 1, 0));
  return pd_layer_add_bias(layer);
}

static paddle_error backward(pd_layer *layer) {
  PD_TRY(pd_add_input_gradient(layer, 0, layer->gradient, 1));
  return pd_layer_bias_backward(layer);
}

const pd_layer_ops pd_layer_seqreshape = {.type = "seqreshape",
                                          .flags = PD_LAYER_FINISHES,
                                          .min_inputs = 1,
                                          .max_inputs = 1,
                                          .init = init,
                                          .infer = infer,
                                          .forward = forward,
                                          .backward = backward};
