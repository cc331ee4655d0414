// The product of an input, dense or sparse, with the weight that is tied to it.
#ifndef PD_NET_LAYERS_DENSE_PRODUCT_H
#define PD_NET_LAYERS_DENSE_PRODUCT_H

#include "net/backward.h"

typedef struct {
  size_t input, cols;
  bool transposed;  // the weight is stored [cols][the input's size]
} pd_input_product;

paddle_error pd_product_init(pd_node *node, pd_input_product product);

// `weight` is that of the product's input.
paddle_error pd_product_pack(const pd_node *node, pd_input_product product,
                             const pd_backend *backend, pd_weight *weight);

// out = activation(the product + out, if `add`, + bias). The bias may be NULL.
paddle_error pd_product_forward(const pd_layer *layer, pd_input_product product, pd_block out,
                                bool add, paddle_real *bias, paddle_activation activation);

// `gradient` is that of the product.
paddle_error pd_product_backward(pd_layer *layer, pd_input_product product, pd_block gradient);

// out = a * b + kept * out, with a out.rows x depth. Does nothing if `out` has NULL data.
paddle_error pd_multiply(const pd_backend *backend, pd_block out, pd_strided a, pd_strided b,
                         size_t depth, paddle_real kept);

// out = sparse * dense + out, if `add`. The indices have been checked, and `out` is not empty.
paddle_error pd_multiply_sparse(const pd_backend *backend, pd_block out, pd_csr sparse,
                                pd_strided dense, bool add);

#endif
