// What the sequence layers share: levels of starts, and rows that are picked by number.
#ifndef PD_NET_LAYERS_SEQUENCE_SPANS_H
#define PD_NET_LAYERS_SEQUENCE_SPANS_H

#include "net/backward.h"

// The level of starts that the config's trans_type names. The input must then have it.
paddle_error pd_node_use_trans_type(pd_node *node, size_t input, unsigned *level);

// The input must be sequences of dense rows as wide as the layer.
paddle_error pd_node_need_sequences(pd_node *node, size_t input);

// `what` names the things counted, as in "rows in input 1", and `spans` what each belongs to.
paddle_error pd_expect_one_each(const char *what, size_t count, const char *spans, pd_ints starts);

// Starts are ints, which limits the rows of a sequence output.
paddle_error pd_check_sequence_rows(uint64_t rows);

// Fills `firsts`, which is as long as the signal's outer starts, with starts that count
// sub-sequences.
void pd_count_subsequences(int *firsts, const pd_signal *nested);

size_t pd_longest_span(pd_ints starts);

// out[i] = source[rows[i]] + scale_out * out[i], where -1 picks zeros. The layer has made `rows`
// itself, on the host, so no device waits for a check of them.
paddle_error pd_layer_pick_rows(pd_layer *layer, pd_block out, pd_block source, pd_ints rows,
                                paddle_real scale_out);

// The way back: target[rows[i]] += gradient[i]. A target with NULL data is not wanted.
paddle_error pd_layer_return_rows(pd_layer *layer, pd_block target, pd_block gradient,
                                  pd_ints rows);

// The backward of an output that is these rows of an input.
paddle_error pd_picked_rows_backward(pd_layer *layer, size_t input, pd_ints rows);

#endif
