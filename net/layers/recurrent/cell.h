// What the recurrent layers share.
#ifndef PD_NET_LAYERS_RECURRENT_CELL_H
#define PD_NET_LAYERS_RECURRENT_CELL_H

#include "math/ops/dense.h"
#include "net/layer.h"

// Checks the width of input 0, and that of the previous state if that is input 1. The settings
// become the config's pd_cell_activations.
paddle_error pd_node_init_cell(pd_node *node, pd_cell_kind kind);

// A cell over input 0, with the layer's activations.
pd_cell_args pd_layer_cell(const pd_layer *layer, pd_cell_kind kind);

// A matrix in the parameter of input 0, with a row for each value of the state.
typedef struct {
  size_t slot;          // in pd_weight's `packed`
  size_t first, parts;  // where it starts and how wide it is, in squares of the layer's size
} pd_recurrent_matrix;

paddle_error pd_pack_recurrent(const pd_node *node, const pd_backend *backend, pd_weight *weights,
                               pd_recurrent_matrix matrix);

// out = state * matrix.
pd_dense_args pd_recurrent_product(const pd_layer *layer, pd_block out, pd_block state,
                                   pd_recurrent_matrix matrix);

#endif
