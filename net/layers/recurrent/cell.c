#include "net/layers/recurrent/cell.h"

#include "net/activation.h"

static paddle_error read_activation(paddle_activation *kernel, const char *field,
                                    const char *name) {
  const pd_activation *activation;
  PD_TRY(pd_find_activation(&activation, name));
  if (activation->apply || activation->mixes_values) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "its %s is %s, and must be sigmoid, tanh, relu or linear",
                   field, name);
  }
  *kernel = activation->kernel;
  return kPD_NO_ERROR;
}

paddle_error pd_node_init_cell(pd_node *node, pd_cell_kind kind) {
  const Pd__LayerConfig *config = node->config;
  uint64_t parts = kind == PD_CELL_LSTM ? PD_LSTM_PARTS : PD_GRU_PARTS;
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(pd_node_expect_input_size(node, 0, parts * node->size));
  if (node->input_count == 2) PD_TRY(pd_node_expect_input_size(node, 1, node->size));
  PD_TRY(pd_node_new_settings(node, sizeof(pd_cell_activations)));
  pd_cell_activations *f = node->settings;
  PD_TRY(read_activation(&f->candidate, "active_type", config->active_type));
  PD_TRY(read_activation(&f->gate, "active_gate_type", config->active_gate_type));
  if (kind != PD_CELL_LSTM) return kPD_NO_ERROR;
  return read_activation(&f->state, "active_state_type", config->active_state_type);
}

pd_cell_args pd_layer_cell(const pd_layer *layer, pd_cell_kind kind) {
  const pd_cell_activations *activations = layer->node->settings;
  return (pd_cell_args){.kind = kind, .activations = *activations, .input = layer->in[0]->value};
}

static pd_strided values_of(const pd_weight *weight, size_t size, pd_recurrent_matrix matrix) {
  return (pd_strided){weight->values + matrix.first * size * size, matrix.parts * size, 1};
}

paddle_error pd_pack_recurrent(const pd_node *node, const pd_backend *backend, pd_weight *weights,
                               pd_recurrent_matrix matrix) {
  return pd_pack_weights(backend, &weights->packed[matrix.slot],
                         values_of(weights, node->size, matrix), node->size,
                         matrix.parts * node->size);
}

pd_dense_args pd_recurrent_product(const pd_layer *layer, pd_block out, pd_block state,
                                   pd_recurrent_matrix matrix) {
  return (pd_dense_args){.out = out,
                         .in = state,
                         .weights = values_of(layer->weights, layer->node->size, matrix),
                         .packed = layer->weights->packed[matrix.slot]};
}
