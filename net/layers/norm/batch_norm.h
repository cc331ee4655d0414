// What the passes over a plan need to know of a batch_norm layer.
#ifndef PD_NET_LAYERS_NORM_BATCH_NORM_H
#define PD_NET_LAYERS_NORM_BATCH_NORM_H

#include "net/layer.h"

size_t pd_batch_norm_channels(const pd_node *node);

// A test pass uses the stored statistics, and so changes nothing.
bool pd_batch_norm_tests_with_stored(const pd_node *node);

// The arguments that normalise `a` by those, without an activation.
pd_channel_norm_args pd_batch_norm_with_stored(const pd_layer *layer, pd_block out, pd_block a);

#endif
