#include "net/layers/dense/product.h"

#include "math/ops/dense.h"
#include "math/sparse.h"

// A sparse batch reads the weight as it lies. Only a batch tells whether a data layer is sparse, so
// a weight that may get one is packed only if the copy costs little.
enum { MOST_PACKED_FOR_SPARSE = 1 << 20 };

static pd_strided oriented(const pd_node *node, pd_input_product product, paddle_real *values) {
  return product.transposed ? (pd_strided){values, 1, pd_input_size(node, product.input)}
                            : (pd_strided){values, product.cols, 1};
}

paddle_error pd_product_init(pd_node *node, pd_input_product product) {
  size_t depth = pd_input_size(node, product.input);
  PD_TRY(pd_expect_positive("the size of an input", depth));
  PD_TRY(pd_expect_positive("its size", product.cols));
  node->inputs[product.input].needs.parts = PD_MATRIX_PARTS;
  return product.transposed ? pd_node_use_weight(node, product.input, product.cols, depth)
                            : pd_node_use_weight(node, product.input, depth, product.cols);
}

paddle_error pd_product_pack(const pd_node *node, pd_input_product product,
                             const pd_backend *backend, pd_weight *weight) {
  size_t depth = pd_input_size(node, product.input);
  bool may_be_sparse = node->inputs[product.input].producer->makes & PD_SPARSE;
  if (may_be_sparse && depth * product.cols > MOST_PACKED_FOR_SPARSE) return kPD_NO_ERROR;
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
