// Sums over each channel of a batch whose rows are [channels][pixels].
#ifndef PD_NET_LAYERS_NORM_CHANNEL_SUMS_H
#define PD_NET_LAYERS_NORM_CHANNEL_SUMS_H

#include "net/layer.h"

// As pd_reduce_rows, for PD_ROW_SUM and PD_ROW_DOT, but `out` is a row with a value for each
// channel. `a` and `b` have no gaps. Uses the layer's scratch.
paddle_error pd_reduce_channels(pd_layer *layer, pd_row_reduce_args args);

#endif
