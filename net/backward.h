// What a layer's backward has at hand.
//
// Gradients are summed: over the readers of an output, over the users of a parameter, and over the
// batch. So a backward adds to the blocks that it gets here. One with NULL data is not wanted, and
// the work for it is left out. All are on the layer's device and have no gaps.
#ifndef PD_NET_BACKWARD_H
#define PD_NET_BACKWARD_H

#include "net/layer.h"

// Whether a backward may follow this forward, which must then keep what that needs. It is decided
// after infer, which may use nothing of this file.
static inline bool pd_layer_records(const pd_layer *layer) { return layer->records; }

// Like the scratch functions of layer.h, but while the layer records, the memory lasts until its
// next forward. Its address goes in the layer's state.
paddle_error pd_layer_keep(pd_layer *layer, pd_block *block, size_t rows, size_t cols);
paddle_error pd_layer_keep_ints(pd_layer *layer, pd_ints *ints, size_t count);
paddle_error pd_layer_keep_on_host(pd_layer *layer, void *memory, size_t count, size_t size);

static inline bool pd_input_wants_gradient(const pd_layer *layer, size_t input) {
  return pd_port_wants_gradient(layer->sources[input]);
}

// It has the shape of the input's value. Two inputs that name one layer get the same block.
paddle_error pd_input_gradient(pd_layer *layer, size_t input, pd_block *gradient);

// For a backward that writes every value, and so can save a pass: the block must become the layer's
// share + *kept * itself. *kept is 1, or 0 if it holds nothing yet and must not be read.
paddle_error pd_input_gradient_to_set(pd_layer *layer, size_t input, pd_block *gradient,
                                      paddle_real *kept);

// Adds scale * share, which has as many values as the input, if its gradient is wanted.
paddle_error pd_add_input_gradient(pd_layer *layer, size_t input, pd_block share,
                                   paddle_real scale);

// What the readers of another port than 0 gave; zeros if they gave nothing. It may be overwritten.
paddle_error pd_output_gradient(pd_layer *layer, size_t port, pd_block *gradient);

// Of the input's parameter.
pd_block pd_weight_gradient(pd_layer *layer, size_t input, size_t rows, size_t cols);

// The same for a table of which only the rows `ids` will be written, so that an update can pass
// over the rest. `ids` are on the layer's device, and may be -1. Init has declared the table with
// pd_node_reads_rows.
paddle_error pd_table_gradient(pd_layer *layer, size_t input, pd_block *gradient, size_t rows,
                               size_t cols, pd_ints ids);

static inline pd_block pd_bias_gradient(pd_layer *layer, size_t count) {
  return pd_weight_gradient(layer, layer->node->input_count, 1, count);
}

// The backward of pd_layer_add_bias.
paddle_error pd_layer_bias_backward(pd_layer *layer);

#endif
