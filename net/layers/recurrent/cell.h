// What the recurrent layers share.
#ifndef PD_NET_LAYERS_RECURRENT_CELL_H
#define PD_NET_LAYERS_RECURRENT_CELL_H

#include "math/ops/dense.h"
#include "net/backward.h"

// Checks the width of input 0, and that of the previous state if that is input 1. The settings
// become the config's pd_cell_activations.
paddle_error pd_node_init_cell(pd_node *node, pd_cell_kind kind);

// A cell over input 0, with the layer's activations.
pd_cell_args pd_layer_cell(const pd_layer *layer, pd_cell_kind kind);

pd_cell_gradient_args pd_layer_cell_gradient(const pd_layer *layer, pd_cell_kind kind,
                                             pd_block gates);

// Memory with the shape of input 0 for the gates, which backward turns into that input's gradient.
// The data is NULL unless the layer records.
paddle_error pd_keep_gates(pd_layer *layer, pd_block *gates);

// Hands that gradient to input 0, and its column sums to the start of the bias, if `biased`.
paddle_error pd_pass_gates_back(pd_layer *layer, pd_block gates, bool biased);

// A matrix in the parameter of input 0, with a row for each value of the state.
typedef struct {
  size_t slot;          // in pd_weight's `packed`
  size_t first, parts;  // where it starts and how wide it is, in squares of the layer's size
} pd_recurrent_matrix;

// For training it packs the transpose too.
paddle_error pd_pack_recurrent(const pd_node *node, const pd_backend *backend, pd_weight *weights,
                               pd_recurrent_matrix matrix);

// out = state * matrix.
pd_dense_args pd_recurrent_product(const pd_layer *layer, pd_block out, pd_block state,
                                   pd_recurrent_matrix matrix);

// The columns of a block of sums that the matrix adds to.
pd_block pd_recurrent_part(const pd_layer *layer, pd_block sums, pd_recurrent_matrix matrix);

// The way back through that product. `sums` is the gradient of all the parts.
// of_state = sums * the transposed matrix + kept * of_state.
paddle_error pd_recurrent_state_gradient(const pd_layer *layer, pd_block of_state, pd_block sums,
                                         pd_recurrent_matrix matrix, paddle_real kept);
paddle_error pd_recurrent_weight_gradient(pd_layer *layer, pd_block state, pd_block sums,
                                          pd_recurrent_matrix matrix);

// The same for all steps in one product, where each row's state is the row of `hidden` a step
// before it. `spare` has the shape of that, and is overwritten.
paddle_error pd_recurrent_weight_gradient_along(pd_layer *layer, pd_block hidden, pd_block sums,
                                                pd_recurrent_matrix matrix, pd_block spare);

#endif
