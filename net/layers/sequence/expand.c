// expand: each row of input 0 is repeated over one span of input 1.
#include "net/layers/sequence/spans.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_expect_input_size(node, 0, node->size));
  PD_TRY(pd_node_new_settings(node, sizeof(unsigned)));
  node->inputs[1].needs = (pd_needs){.parts = PD_ANY_INPUT, .any_rows = true};
  PD_TRY(pd_node_use_trans_type(node, 1, node->settings));
  node->sequence_source = 1;
  return pd_node_use_bias(node, node->size);
}

static unsigned level_of(const pd_layer *layer) { return *(const unsigned *)layer->node->settings; }

static paddle_error infer(pd_layer *layer) {
  unsigned level = level_of(layer);
  PD_TRY(pd_expect_one_each("rows in input 0", layer->in[0]->value.rows,
                            level == 1 ? "sub-sequences in input 1" : "sequences in input 1",
                            layer->in[1]->starts[level]));
  pd_signal_shape(layer->out, pd_signal_rows(layer->in[1]), layer->node->size);
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_ints starts = layer->in[1]->starts[level_of(layer)], rows;
  PD_TRY(pd_layer_host_ints(layer, &rows, layer->out->value.rows));
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    for (int row = starts.data[s]; row < starts.data[s + 1]; row++) rows.data[row] = (int)s;
  }
  PD_TRY(pd_layer_pick_rows(layer, layer->out->value, layer->in[0]->value, rows, 0));
  return pd_layer_add_bias(layer);
}

static paddle_error backward(pd_layer *layer) {
  pd_block gradient;
  pd_ints starts;
  paddle_real kept = 0;
  PD_TRY(pd_layer_bias_backward(layer));
  PD_TRY(pd_input_gradient_to_set(layer, 0, &gradient, &kept));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(pd_layer_upload_ints(layer, &starts, layer->in[1]->starts[level_of(layer)]));
  return layer->backend->sequence_pool(gradient, layer->gradient, starts.data, kPD_SEQUENCE_SUM,
                                       kept);
}

const pd_layer_ops pd_layer_expand = {.type = "expand",
                                      .min_inputs = 2,
                                      .max_inputs = 2,
                                      .init = init,
                                      .infer = infer,
                                      .forward = forward,
                                      .backward = backward};
