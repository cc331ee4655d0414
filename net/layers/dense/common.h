// What the layers that work row by row share.
#ifndef PD_NET_LAYERS_DENSE_COMMON_H
#define PD_NET_LAYERS_DENSE_COMMON_H

#include "net/backward.h"

// The inputs from `first` on have the layer's size.
paddle_error pd_node_expect_inputs_like_output(const pd_node *node, size_t first);

// Every input has the layer's size.
paddle_error pd_init_elementwise(pd_node *node);

// Two inputs of one size, but of any width in a batch, make one value for each row.
paddle_error pd_init_row_measure(pd_node *node);

// A row of input 1 is a matrix, whose sides are the size of input 0 and that of the layer.
paddle_error pd_init_vector_and_matrix(pd_node *node);

// The last input has the layer's size, but any width in a batch, and the output takes its shape.
paddle_error pd_init_like_last_input(pd_node *node);
paddle_error pd_infer_like_last_input(pd_layer *layer);

paddle_error pd_layer_expect_width(const pd_layer *layer, size_t input, size_t width);

// out = a + out, if `add`.
paddle_error pd_copy_or_add(const pd_backend *backend, pd_block out, pd_block a, bool add);

// Fills `out` with each row of `a` several times over. Neither block is empty or has gaps, and the
// values of `out` are a multiple of those of `a`.
paddle_error pd_repeat_rows(const pd_backend *backend, pd_block out, pd_block a);

// Makes *row a row of `width` values, in which each of the given ones covers an equal run.
paddle_error pd_layer_spread(pd_layer *layer, pd_block *row, size_t width, paddle_real *values,
                             size_t count);

// Adds to each of the values of `gradient`, if it is wanted, the sum of its run in all of `rows`.
paddle_error pd_layer_spread_backward(pd_layer *layer, pd_block gradient, pd_block rows);

// The same for the sums of a * b, value by value.
paddle_error pd_layer_spread_products(pd_layer *layer, pd_block gradient, pd_block a, pd_block b);

// Each of these adds to an input's gradient, if it is wanted.

// scale * a * b, value by value. `a` has as many values as the input.
paddle_error pd_add_input_products(pd_layer *layer, size_t input, pd_block a, pd_strided b,
                                   paddle_real scale);
// The dot product of each pair of rows. There are as many as the input has values.
paddle_error pd_add_input_dots(pd_layer *layer, size_t input, pd_block a, pd_block b);
// The backward of pd_repeat_rows, whose `a` was the input in rows of `width`.
paddle_error pd_add_input_repeats(pd_layer *layer, size_t input, pd_block repeats, size_t width);

// Each row's sum of pd_row_term, times `scale`, into a column.
static inline paddle_error pd_measure_rows(const pd_backend *backend, pd_row_op op, pd_block out,
                                           pd_block a, pd_block b, paddle_real scale) {
  return pd_reduce_rows(backend, &(pd_row_reduce_args){op, out, a, b, scale, 0});
}

static inline pd_block pd_block_columns(pd_block b, size_t first, size_t count) {
  return pd_block_window(b, (pd_window){0, b.rows, first, count});
}

// All values of a block without gaps, one to a row.
static inline pd_block pd_block_as_column(pd_block b) {
  return pd_block_reshaped(b, b.rows * b.cols, 1);
}

#endif
