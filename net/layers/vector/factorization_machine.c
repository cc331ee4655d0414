// All products of two different features, each weighted by the dot product of their factors. That
// is half of |xV|^2 less the features' products with themselves, x^2 times each factor's |v|^2.
#include "math/sparse.h"
#include "net/layers/dense/common.h"
#include "net/layers/dense/product.h"

static pd_input_product product_of(const pd_node *node) {
  return (pd_input_product){0, node->config->factor_size, false};
}

// The state is xV, which backward needs.
static paddle_error init(pd_node *node) {
  node->state_size = sizeof(pd_block);
  PD_TRY(pd_expect_equal("its size", node->size, 1));
  PD_TRY(pd_expect_positive("its factor_size", node->config->factor_size));
  return pd_product_init(node, product_of(node));
}

static pd_block factors_in(const pd_node *node, const pd_weight *weight) {
  size_t rank = node->config->factor_size;
  return (pd_block){weight->values, pd_input_size(node, 0), rank, rank};
}

// packed[1] gets each |v|^2, unless every batch would have to pay for the whole table.
static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  pd_block factors = factors_in(node, weights);
  if (!pd_node_packs_each_batch(node)) {
    PD_TRY(
        pd_storage_create_once(&weights->packed[1], backend, factors.rows * sizeof(paddle_real)));
    pd_block squares = {weights->packed[1]->data, factors.rows, 1, 1};
    PD_TRY(pd_measure_rows(backend, PD_ROW_DOT, squares, factors, factors, 1));
  }
  return pd_product_pack(node, product_of(node), backend, weights);
}

// Each |v|^2, as a column.
static paddle_error find_lengths(pd_layer *layer, pd_block *lengths) {
  pd_block factors = factors_in(layer->node, layer->weights);
  if (layer->weights->packed[1]) {
    *lengths = (pd_block){layer->weights->packed[1]->data, factors.rows, 1, 1};
    return kPD_NO_ERROR;
  }
  PD_TRY(pd_layer_scratch(layer, lengths, factors.rows, 1));
  return pd_measure_rows(layer->backend, PD_ROW_DOT, *lengths, factors, factors, 1);
}

static paddle_error square(pd_layer *layer, pd_block *values) {
  pd_block given = *values;
  PD_TRY(pd_layer_scratch(layer, values, given.rows, given.cols));
  return pd_dot_mul(layer->backend, *values, given, pd_strided_of(given), 1, 0);
}

// Multiplies the row of each entry by its value and by `scale`.
static paddle_error weigh(pd_layer *layer, pd_block rows, pd_csr entries, paddle_real scale) {
  if (!entries.values) return pd_affine(layer->backend, rows, rows, scale, 0);
  return pd_dot_mul(layer->backend, rows, rows, (pd_strided){entries.values, 1, 0}, scale, 0);
}

// A row of scale * x * v for each entry, of which there are some.
static paddle_error gather_terms(pd_layer *layer, pd_block *terms, pd_csr entries,
                                 paddle_real scale) {
  pd_block factors = factors_in(layer->node, layer->weights);
  PD_TRY(pd_layer_scratch(layer, terms, entries.nnz, factors.cols));
  PD_TRY(layer->backend->select_rows(*terms, factors, entries.indices, 0));
  return weigh(layer, *terms, entries, scale);
}

static paddle_error sum_sparse_self_products(pd_layer *layer, pd_block out, pd_csr entries) {
  const pd_backend *be = layer->backend;
  const pd_storage *lengths = layer->weights->packed[1];
  if (entries.nnz == 0) return pd_fill(be, out, 0);
  if (lengths) {
    pd_block values = {entries.values, 1, entries.nnz, entries.nnz};
    if (values.data) PD_TRY(square(layer, &values));
    entries.values = values.data;
    return pd_multiply_sparse(be, out, entries, (pd_strided){lengths->data, 1, 1}, false);
  }
  pd_block terms, squares;
  PD_TRY(gather_terms(layer, &terms, entries, 1));
  PD_TRY(pd_layer_scratch(layer, &squares, entries.nnz, 1));
  PD_TRY(pd_measure_rows(be, PD_ROW_DOT, squares, terms, terms, 1));
  return be->sequence_pool(out, squares, entries.offsets, kPD_SEQUENCE_SUM, 0);
}

static paddle_error sum_self_products(pd_layer *layer, pd_block out) {
  const pd_signal *in = layer->in[0];
  if (in->parts & PD_SPARSE) return sum_sparse_self_products(layer, out, pd_sparse_csr(in->sparse));
  pd_block values = in->value, lengths;
  PD_TRY(square(layer, &values));
  PD_TRY(find_lengths(layer, &lengths));
  pd_block in_every_row = {lengths.data, values.rows, values.cols, 0};
  return pd_measure_rows(layer->backend, PD_ROW_DOT, out, values, in_every_row, 1);
}

static paddle_error forward(pd_layer *layer) {
  pd_input_product product = product_of(layer->node);
  pd_block out = layer->out->value, *sums = layer->state;
  PD_TRY(sum_self_products(layer, out));
  PD_TRY(pd_layer_keep(layer, sums, out.rows, product.cols));
  PD_TRY(pd_product_forward(layer, product, *sums, false, NULL, kPD_ACT_LINEAR));
  const paddle_real half = (paddle_real)0.5;
  return pd_reduce_rows(layer->backend,
                        &(pd_row_reduce_args){PD_ROW_DOT, out, *sums, *sums, half, -half});
}

// By the factors of an entry x, the derivative is x * (xV - x * v).
static paddle_error sparse_backward(pd_layer *layer, pd_block sums, pd_csr entries) {
  const pd_backend *be = layer->backend;
  pd_block table, terms, weights;
  PD_TRY(pd_table_gradient(layer, 0, &table, entries.cols, sums.cols,
                           (pd_ints){entries.indices, entries.nnz}));
  if (!table.data || entries.nnz == 0) return kPD_NO_ERROR;
  PD_TRY(gather_terms(layer, &terms, entries, -1));
  PD_TRY(be->sequence_pool_gradient(terms, sums, entries.offsets, kPD_SEQUENCE_SUM));
  PD_TRY(pd_layer_scratch(layer, &weights, entries.nnz, 1));
  PD_TRY(pd_fill(be, weights, 0));
  PD_TRY(be->sequence_pool_gradient(weights, layer->gradient, entries.offsets, kPD_SEQUENCE_SUM));
  PD_TRY(weigh(layer, weights, entries, 1));
  PD_TRY(pd_dot_mul(be, terms, terms, pd_every_column(weights), 1, 0));
  return be->add_to_rows(table, terms, entries.indices, 1);
}

static paddle_error self_products_backward(pd_layer *layer, pd_block in) {
  const pd_backend *be = layer->backend;
  pd_block factors = factors_in(layer->node, layer->weights), weighted, per_feature;
  PD_TRY(pd_layer_scratch(layer, &weighted, in.rows, in.cols));
  PD_TRY(pd_dot_mul(be, weighted, in, pd_every_column(layer->gradient), 1, 0));
  if (pd_input_wants_gradient(layer, 0)) {
    PD_TRY(find_lengths(layer, &per_feature));
    PD_TRY(pd_add_input_products(layer, 0, weighted, pd_every_row(per_feature), -1));
  }
  pd_block of_factors = pd_weight_gradient(layer, 0, factors.rows, factors.cols);
  if (!of_factors.data) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch(layer, &per_feature, 1, in.cols));
  PD_TRY(pd_dot_mul(be, weighted, weighted, pd_strided_of(in), 1, 0));
  PD_TRY(pd_sum_columns(be, per_feature, weighted, 1, 0));
  return pd_dot_mul(be, of_factors, factors, pd_every_column(pd_block_as_column(per_feature)), -1,
                    1);
}

static paddle_error backward(pd_layer *layer) {
  const pd_signal *in = layer->in[0];
  pd_block sums = *(const pd_block *)layer->state;
  if (in->parts & PD_SPARSE) return sparse_backward(layer, sums, pd_sparse_csr(in->sparse));
  PD_TRY(pd_dot_mul(layer->backend, sums, sums, pd_every_column(layer->gradient), 1, 0));
  PD_TRY(pd_product_backward(layer, product_of(layer->node), sums));
  return self_products_backward(layer, in->value);
}

const pd_layer_ops pd_layer_factorization_machine = {.type = "factorization_machine",
                                                     .flags = PD_LAYER_FINISHES,
                                                     .min_inputs = 1,
                                                     .max_inputs = 1,
                                                     .init = init,
                                                     .pack = pack,
                                                     .forward = forward,
                                                     .backward = backward};
