// All products of two different features, each weighted by the dot product of their factors. That
// is half of |xV|^2 less the features' products with themselves, x^2 times each factor's |v|^2.
#include "math/sparse.h"
#include "net/layers/dense/common.h"
#include "net/layers/dense/product.h"

static pd_input_product product_of(const pd_node *node) {
  return (pd_input_product){0, node->config->factor_size, false};
}

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_equal("its size", node->size, 1));
  PD_TRY(pd_expect_positive("its factor_size", node->config->factor_size));
  return pd_product_init(node, product_of(node));
}

// packed[1] gets each |v|^2.
static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  size_t features = pd_input_size(node, 0), rank = node->config->factor_size;
  PD_TRY(pd_storage_create_once(&weights->packed[1], backend, features * sizeof(paddle_real)));
  pd_block factors = {weights->values, features, rank, rank};
  pd_block squares = {weights->packed[1]->data, features, 1, 1};
  PD_TRY(pd_measure_rows(backend, PD_ROW_DOT, squares, factors, factors, 1));
  return pd_product_pack(node, product_of(node), backend, weights);
}

static paddle_error square(pd_layer *layer, pd_block *values) {
  pd_block given = *values;
  PD_TRY(pd_layer_scratch(layer, values, given.rows, given.cols));
  return pd_dot_mul(layer->backend, *values, given, pd_strided_of(given), 1, 0);
}

static paddle_error sum_self_products(pd_layer *layer, pd_block out) {
  const pd_signal *in = layer->in[0];
  paddle_real *lengths = layer->weights[0].packed[1]->data;
  if (in->parts & PD_SPARSE) {
    pd_csr entries = pd_sparse_csr(in->sparse);
    pd_block values = {entries.values, 1, entries.nnz, entries.nnz};
    if (values.data && entries.nnz > 0) PD_TRY(square(layer, &values));
    entries.values = values.data;
    return pd_multiply_sparse(layer->backend, out, entries, (pd_strided){lengths, 1, 1}, false);
  }
  pd_block values = in->value;
  PD_TRY(square(layer, &values));
  pd_block in_every_row = {lengths, values.rows, values.cols, 0};
  return pd_measure_rows(layer->backend, PD_ROW_DOT, out, values, in_every_row, 1);
}

static paddle_error forward(pd_layer *layer) {
  pd_input_product product = product_of(layer->node);
  pd_block out = layer->out->value, sums;
  PD_TRY(sum_self_products(layer, out));
  PD_TRY(pd_layer_scratch(layer, &sums, out.rows, product.cols));
  PD_TRY(pd_product_forward(layer, product, sums, false, NULL, kPD_ACT_LINEAR));
  const paddle_real half = (paddle_real)0.5;
  return pd_reduce_rows(layer->backend,
                        &(pd_row_reduce_args){PD_ROW_DOT, out, sums, sums, half, -half});
}

const pd_layer_ops pd_layer_factorization_machine = {.type = "factorization_machine",
                                                     .flags = PD_LAYER_FINISHES,
                                                     .min_inputs = 1,
                                                     .max_inputs = 1,
                                                     .init = init,
                                                     .pack = pack,
                                                     .forward = forward};
