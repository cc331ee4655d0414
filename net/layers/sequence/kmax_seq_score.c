// kmax_seq_score: where each innermost sequence has its best scores.
#include "net/layers/sequence/spans.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_positive("its beam_size", node->config->beam_size));
  node->size = node->config->beam_size;  // configs give none
  node->inputs[0].needs.levels = 1;
  node->sequence_source = PD_NONE;
  return pd_node_expect_input_size(node, 0, 1);
}

static paddle_error infer(pd_layer *layer) {
  pd_signal_shape(layer->out, pd_span_count(pd_innermost_starts(layer->in[0])), layer->node->size);
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, in = layer->in[0]->value;
  pd_ints starts = pd_innermost_starts(layer->in[0]), best;
  PD_TRY(pd_layer_host_ints(layer, &best, pd_min(out.cols, in.rows)));
  for (size_t s = 0; s < out.rows; s++) {
    size_t length = pd_span_length(starts, s), found = pd_min(out.cols, length);
    if (found > 0) {
      pd_block scores = pd_block_reshaped(pd_block_sequence(in, starts.data, s), 1, length);
      PD_TRY(pd_row_max(layer->backend, (pd_block){NULL, 1, found, found}, best.data, scores));
    }
    for (size_t k = 0; k < out.cols; k++) {
      pd_row(out, s)[k] = k < found ? (paddle_real)best.data[k] : -1;
    }
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_kmax_seq_score = {.type = "kmax_seq_score",
                                              .flags = PD_LAYER_ON_HOST,
                                              .min_inputs = 1,
                                              .max_inputs = 1,
                                              .init = init,
                                              .infer = infer,
                                              .forward = forward};
