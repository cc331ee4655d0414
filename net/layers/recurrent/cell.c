#include "net/layers/recurrent/cell.h"

#include "net/activation.h"
#include "net/graph.h"
#include "net/layers/dense/product.h"
#include "net/layers/recurrent/walk.h"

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

pd_cell_gradient_args pd_layer_cell_gradient(const pd_layer *layer, pd_cell_kind kind,
                                             pd_block gates) {
  const pd_cell_activations *activations = layer->node->settings;
  return (pd_cell_gradient_args){.kind = kind, .activations = *activations, .gates = gates};
}

paddle_error pd_keep_gates(pd_layer *layer, pd_block *gates) {
  pd_block input = layer->in[0]->value;
  *gates = (pd_block){0};
  if (!pd_layer_records(layer)) return kPD_NO_ERROR;
  // They are the largest block of a model, so where possible they and the gradient are one.
  if (layer->node->scope->depth == 0) {
    PD_TRY(pd_port_lend_gradient(layer->sources[0], layer->backend, gates));
  }
  return gates->data ? kPD_NO_ERROR : pd_layer_keep(layer, gates, input.rows, input.cols);
}

paddle_error pd_pass_gates_back(pd_layer *layer, pd_block gates, bool biased) {
  pd_block bias = biased ? pd_bias_gradient(layer, gates.cols) : (pd_block){0};
  if (bias.data) PD_TRY(pd_sum_columns(layer->backend, bias, gates, 1, 1));
  if (pd_port_adopt_gradient(layer->sources[0], layer->backend, gates)) return kPD_NO_ERROR;
  return pd_add_input_gradient(layer, 0, gates, 1);
}

static pd_block matrix_in(paddle_real *parameter, size_t size, pd_recurrent_matrix matrix) {
  size_t cols = matrix.parts * size;
  return (pd_block){parameter ? parameter + matrix.first * size * size : NULL, size, cols, cols};
}

// The bias is never packed, so its slots are free for the transposes.
static pd_storage **packed_transpose(const pd_node *node, pd_weight *weights,
                                     pd_recurrent_matrix matrix) {
  return &weights[node->input_count].packed[matrix.slot];
}

paddle_error pd_pack_recurrent(const pd_node *node, const pd_backend *backend, pd_weight *weights,
                               pd_recurrent_matrix matrix) {
  pd_block m = matrix_in(weights->values, node->size, matrix);
  PD_TRY(pd_pack_weights(backend, &weights->packed[matrix.slot], pd_strided_of(m), m.rows, m.cols));
  if (!pd_node_packs_each_batch(node)) return kPD_NO_ERROR;
  return pd_pack_weights(backend, packed_transpose(node, weights, matrix),
                         pd_transposed(pd_strided_of(m)), m.cols, m.rows);
}

static pd_strided values_of(const pd_layer *layer, pd_recurrent_matrix matrix) {
  return pd_strided_of(matrix_in(layer->weights->values, layer->node->size, matrix));
}

pd_dense_args pd_recurrent_product(const pd_layer *layer, pd_block out, pd_block state,
                                   pd_recurrent_matrix matrix) {
  return (pd_dense_args){.out = out,
                         .in = state,
                         .weights = values_of(layer, matrix),
                         .packed = layer->weights->packed[matrix.slot]};
}

pd_block pd_recurrent_part(const pd_layer *layer, pd_block sums, pd_recurrent_matrix matrix) {
  size_t size = layer->node->size;
  return pd_block_window(sums, (pd_window){0, sums.rows, matrix.first * size, matrix.parts * size});
}

paddle_error pd_recurrent_state_gradient(const pd_layer *layer, pd_block of_state, pd_block sums,
                                         pd_recurrent_matrix matrix, paddle_real kept) {
  pd_dense_args product = {.out = of_state,
                           .in = pd_recurrent_part(layer, sums, matrix),
                           .weights = pd_transposed(values_of(layer, matrix)),
                           .packed = *packed_transpose(layer->node, layer->weights, matrix),
                           .scale_out = kept};
  return pd_dense(layer->backend, &product);
}

static pd_block gradient_of(pd_layer *layer, pd_recurrent_matrix matrix) {
  return matrix_in(pd_weight_gradient(layer, 0, 0, 0).data, layer->node->size, matrix);
}

paddle_error pd_recurrent_weight_gradient(pd_layer *layer, pd_block state, pd_block sums,
                                          pd_recurrent_matrix matrix) {
  return pd_multiply(layer->backend, gradient_of(layer, matrix),
                     pd_transposed(pd_strided_of(state)),
                     pd_strided_of(pd_recurrent_part(layer, sums, matrix)), state.rows, 1);
}

paddle_error pd_recurrent_weight_gradient_along(pd_layer *layer, pd_block hidden, pd_block sums,
                                                pd_recurrent_matrix matrix, pd_block spare) {
  if (!gradient_of(layer, matrix).data) return kPD_NO_ERROR;
  PD_TRY(pd_pick_earlier_rows(layer, spare, hidden));
  return pd_recurrent_weight_gradient(layer, spare, sums, matrix);
}
