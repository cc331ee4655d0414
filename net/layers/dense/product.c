#include "net/layers/dense/product.h"

#include "math/ops/dense.h"
#include "math/sparse.h"
#include "net/graph.h"

// A sparse batch reads the weight as it lies. Only a batch tells whether a data layer is sparse, so
// a weight that may get one is packed only if the copy costs little.
enum { MOST_PACKED_FOR_SPARSE = 1 << 20 };

static pd_strided oriented(const pd_node *node, pd_input_product product, paddle_real *values) {
  return product.transposed ? (pd_strided){values, 1, pd_input_size(node, product.input)}
                            : (pd_strided){values, product.cols, 1};
}

static bool may_be_sparse(const pd_node *node, pd_input_product product) {
  return node->inputs[product.input].producer->makes & PD_SPARSE;
}

paddle_error pd_product_init(pd_node *node, pd_input_product product) {
  size_t depth = pd_input_size(node, product.input);
  PD_TRY(pd_expect_positive("the size of an input", depth));
  PD_TRY(pd_expect_positive("its size", product.cols));
  node->inputs[product.input].needs.parts = PD_MATRIX_PARTS;
  if (product.transposed) return pd_node_use_weight(node, product.input, product.cols, depth);
  PD_TRY(pd_node_use_weight(node, product.input, depth, product.cols));
  if (may_be_sparse(node, product)) pd_node_reads_rows(node, product.input, product.cols);
  return kPD_NO_ERROR;
}

paddle_error pd_product_pack(const pd_node *node, pd_input_product product,
                             const pd_backend *backend, pd_weight *weight) {
  size_t depth = pd_input_size(node, product.input);
  bool used_once = pd_node_packs_each_batch(node) && node->scope->depth == 0;
  if (used_once ||
      (may_be_sparse(node, product) && depth * product.cols > MOST_PACKED_FOR_SPARSE)) {
    return kPD_NO_ERROR;
  }
  return pd_pack_weights(backend, &weight->packed[0], oriented(node, product, weight->values),
                         depth, product.cols);
}

paddle_error pd_multiply_sparse(const pd_backend *backend, pd_block out, pd_csr sparse,
                                pd_strided dense, bool add) {
  if (!add) PD_TRY(pd_fill(backend, out, 0));
  if (sparse.nnz == 0) return kPD_NO_ERROR;
  return backend->sparse_mul(
      &(pd_sparse_mul_args){pd_strided_of(out), dense, sparse, false, out.cols, 1});
}

paddle_error pd_product_forward(const pd_layer *layer, pd_input_product product, pd_block out,
                                bool add, paddle_real *bias, paddle_activation activation) {
  const pd_signal *in = layer->in[product.input];
  const pd_weight *weight = &layer->weights[product.input];
  pd_strided values = oriented(layer->node, product, weight->values);
  if (in->parts & PD_SPARSE) {
    PD_TRY(pd_multiply_sparse(layer->backend, out, pd_sparse_csr(in->sparse), values, add));
    return pd_finish_layer(layer->backend, out, bias, activation);
  }
  return pd_dense(layer->backend, &(pd_dense_args){out, in->value, values, weight->packed[0],
                                                   add ? 1 : 0, bias, activation});
}

paddle_error pd_multiply(const pd_backend *backend, pd_block out, pd_strided a, pd_strided b,
                         size_t depth, paddle_real kept) {
  if (!out.data || pd_block_is_empty(out)) return kPD_NO_ERROR;
  if (depth == 0) return pd_affine(backend, out, out, kept, 0);
  return backend->gemm(&(pd_gemm_args){out, a, b, depth, 1, kept, NULL, kPD_ACT_LINEAR});
}

static paddle_error sparse_backward(pd_layer *layer, pd_input_product product, pd_block gradient) {
  pd_csr in = pd_sparse_csr(layer->in[product.input]->sparse);
  pd_block weight;
  if (product.transposed) {
    weight = pd_weight_gradient(layer, product.input, product.cols, in.cols);
  } else {
    PD_TRY(pd_table_gradient(layer, product.input, &weight, in.cols, product.cols,
                             (pd_ints){in.indices, in.nnz}));
  }
  if (!weight.data || in.nnz == 0) return kPD_NO_ERROR;
  return layer->backend->sparse_mul(
      &(pd_sparse_mul_args){oriented(layer->node, product, weight.data), pd_strided_of(gradient),
                            in, true, product.cols, 1});
}

paddle_error pd_product_backward(pd_layer *layer, pd_input_product product, pd_block gradient) {
  const pd_backend *be = layer->backend;
  if (layer->in[product.input]->parts & PD_SPARSE) return sparse_backward(layer, product, gradient);
  pd_block in = layer->in[product.input]->value, in_gradient;
  pd_strided x = pd_strided_of(in), g = pd_strided_of(gradient);
  if (product.transposed) {
    pd_block weight = pd_weight_gradient(layer, product.input, product.cols, in.cols);
    PD_TRY(pd_multiply(be, weight, pd_transposed(g), x, in.rows, 1));
  } else {
    pd_block weight = pd_weight_gradient(layer, product.input, in.cols, product.cols);
    PD_TRY(pd_multiply(be, weight, pd_transposed(x), g, in.rows, 1));
  }
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, product.input, &in_gradient, &kept));
  pd_strided weight = oriented(layer->node, product, layer->weights[product.input].values);
  return pd_multiply(be, in_gradient, g, pd_transposed(weight), product.cols, kept);
}
