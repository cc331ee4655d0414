// A fully connected layer with transposed weights. Its last input may be a sparse mask, and then it
// works out only the columns that the mask names.
#include "math/sparse.h"
#include "math/transfer.h"
#include "net/activation.h"
#include "net/layers/dense/fc.h"
#include "net/layers/dense/product.h"

static bool has_mask(const pd_node *node) { return node->config->has_selected_colums; }

static paddle_error init_masked(pd_node *node) {
  size_t mask = node->input_count - 1;
  if (mask == 0) return PD_BAD_MODEL("it has 1 input, and takes at least 2 with its mask");
  for (size_t i = 0; i < mask; i++) {
    PD_TRY(pd_product_init(node, (pd_input_product){i, node->size, true}));
    node->inputs[i].needs.parts = PD_DENSE;
    pd_node_reads_rows(node, i, pd_input_size(node, i));
  }
  node->inputs[mask].needs = (pd_needs){.parts = PD_SPARSE, .width = node->size, .on_host = true};
  if (node->config->selective_fc_pass_generation) {
    if (node->activation->over_sequences) {
      return PD_BAD_MODEL("its output is sparse, which %s cannot take", node->activation->name);
    }
    node->makes = PD_MATRIX_PARTS;
  }
  PD_TRY(pd_node_use_bias(node, node->size));
  pd_node_reads_rows(node, node->input_count, 1);
  return kPD_NO_ERROR;
}

static paddle_error init(pd_node *node) {
  return has_mask(node) ? init_masked(node) : pd_fc_init(node, true);
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  return has_mask(node) ? kPD_NO_ERROR : pd_fc_pack(node, backend, weights);
}

static pd_csr mask_of(const pd_layer *layer) {
  return pd_sparse_csr(layer->in[layer->node->input_count - 1]->sparse);
}

static pd_block values_of(pd_csr entries, size_t rows, size_t cols) {
  return (pd_block){entries.values, rows, cols, cols};
}

static paddle_error compute_entries(pd_layer *layer, pd_csr entries) {
  if (entries.nnz == 0) return kPD_NO_ERROR;
  for (size_t i = 0; i + 1 < layer->node->input_count; i++) {
    pd_block in = layer->in[i]->value;
    pd_strided weights = {layer->weights[i].values, 1, in.cols};
    PD_TRY(layer->backend->sampled_mul(
        &(pd_sampled_mul_args){entries, pd_strided_of(in), weights, in.cols, 1, i > 0 ? 1 : 0}));
  }
  pd_block biases = {pd_layer_bias(layer), entries.cols, 1, 1};
  if (!biases.data) return kPD_NO_ERROR;
  return layer->backend->select_rows(values_of(entries, entries.nnz, 1), biases, entries.indices,
                                     1);
}

static paddle_error count_per_row(size_t *count, pd_csr mask) {
  pd_ints offsets = {mask.offsets, mask.rows + 1};
  *count = mask.rows > 0 ? pd_span_length(offsets, 0) : mask.cols;
  if (*count == 0) return PD_BAD_BATCH("row 0 of the mask selects no column");
  for (size_t row = 1; row < mask.rows; row++) {
    if (pd_span_length(offsets, row) == *count) continue;
    return PD_BAD_BATCH("row %zu of the mask selects %zu columns, and row 0 selects %zu", row,
                        pd_span_length(offsets, row), *count);
  }
  return kPD_NO_ERROR;
}

// The mask on the layer's device, with the given values.
static paddle_error upload_entries(pd_layer *layer, pd_csr *entries, pd_csr mask, pd_block values) {
  pd_ints offsets, indices;
  PD_TRY(pd_layer_upload_ints(layer, &offsets, (pd_ints){mask.offsets, mask.rows + 1}));
  PD_TRY(pd_layer_upload_ints(layer, &indices, (pd_ints){mask.indices, mask.nnz}));
  *entries = (pd_csr){offsets.data, indices.data, values.data, mask.rows, mask.cols, mask.nnz};
  return kPD_NO_ERROR;
}

static paddle_error forward_packed(pd_layer *layer, pd_csr mask) {
  size_t count = 0;
  PD_TRY(count_per_row(&count, mask));
  pd_signal_shape(layer->out, mask.rows, count);
  PD_TRY(pd_layer_allocate(layer));
  if (mask.rows == 0) return kPD_NO_ERROR;
  pd_csr entries;
  PD_TRY(upload_entries(layer, &entries, mask, layer->out->value));
  return compute_entries(layer, entries);
}

static paddle_error make_sparse_output(pd_layer *layer, pd_csr mask) {
  pd_array **own = &layer->ports[0].own[PD_SLOT_VALUE];
  if (!*own || !pd_array_is_sparse(*own)) {
    pd_array *made = NULL;
    pd_sparse_shape shape = {kPD_MATRIX_CSR, false, mask.rows, mask.cols, mask.nnz};
    PD_TRY(pd_sparse_create(&made, layer->backend, shape));
    pd_array_release(*own);
    *own = made;
  }
  PD_TRY(pd_sparse_resize(*own, mask.rows, mask.cols, mask.nnz));
  pd_signal_describe(layer->out, *own, NULL, NULL);
  return kPD_NO_ERROR;
}

static paddle_error forward_sparse(pd_layer *layer, pd_csr mask) {
  const pd_backend *be = layer->backend;
  PD_TRY(make_sparse_output(layer, mask));
  pd_csr entries = pd_sparse_csr(layer->out->sparse);
  PD_TRY(pd_copy_bytes(be, entries.offsets, mask.offsets, (mask.rows + 1) * sizeof(int)));
  PD_TRY(pd_copy_bytes(be, entries.indices, mask.indices, mask.nnz * sizeof(int)));
  PD_TRY(compute_entries(layer, entries));
  return pd_layer_activate(layer, values_of(entries, 1, entries.nnz), layer->node->activation);
}

static paddle_error forward(pd_layer *layer) {
  const pd_node *node = layer->node;
  if (!has_mask(node)) {
    PD_TRY(pd_layer_allocate(layer));
    return layer->out->value.rows > 0 ? pd_fc_forward(layer) : kPD_NO_ERROR;
  }
  pd_csr mask = mask_of(layer);
  bool generates = node->config->selective_fc_pass_generation && !pd_layer_is_training(layer);
  return generates ? forward_sparse(layer, mask) : forward_packed(layer, mask);
}

static paddle_error input_backward(pd_layer *layer, size_t input, pd_csr gradient) {
  const pd_backend *be = layer->backend;
  pd_block in = layer->in[input]->value, of_in, of_weight;
  paddle_real kept = 0;
  PD_TRY(pd_table_gradient(layer, input, &of_weight, gradient.cols, in.cols,
                           (pd_ints){gradient.indices, gradient.nnz}));
  if (of_weight.data) {
    PD_TRY(be->sparse_mul(&(pd_sparse_mul_args){pd_strided_of(of_weight), pd_strided_of(in),
                                                gradient, true, in.cols, 1}));
  }
  PD_TRY(pd_input_gradient_to_set(layer, input, &of_in, &kept));
  if (!of_in.data) return kPD_NO_ERROR;
  pd_block weight = pd_layer_weight(layer, input, gradient.cols, in.cols);
  return pd_multiply_sparse(be, of_in, gradient, pd_strided_of(weight), kept != 0);
}

// A pass that records never generates, so its output is packed.
static paddle_error backward(pd_layer *layer) {
  size_t count = layer->node->input_count;
  if (!has_mask(layer->node)) return pd_fc_backward(layer);
  pd_csr gradient;
  pd_block of_biases;
  PD_TRY(upload_entries(layer, &gradient, mask_of(layer), layer->gradient));
  for (size_t i = 0; i + 1 < count; i++) PD_TRY(input_backward(layer, i, gradient));
  PD_TRY(pd_table_gradient(layer, count, &of_biases, gradient.cols, 1,
                           (pd_ints){gradient.indices, gradient.nnz}));
  if (!of_biases.data) return kPD_NO_ERROR;
  return layer->backend->add_to_rows(of_biases, values_of(gradient, gradient.nnz, 1),
                                     gradient.indices, 1);
}

const pd_layer_ops pd_layer_selective_fc = {.type = "selective_fc",
                                            .flags = PD_LAYER_FINISHES | PD_LAYER_SIZES_ITSELF,
                                            .min_inputs = 1,
                                            .max_inputs = PD_NONE,
                                            .init = init,
                                            .pack = pack,
                                            .forward = forward,
                                            .backward = backward};
