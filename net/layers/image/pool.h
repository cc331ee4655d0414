// What the passes over a plan need to know of a pool layer.
#ifndef PD_NET_LAYERS_IMAGE_POOL_H
#define PD_NET_LAYERS_IMAGE_POOL_H

#include "net/layers/image/pooling.h"

// This batch's pooling, from the layer's input to its output.
paddle_error pd_pool_layer_args(pd_pool_args *args, const pd_layer *layer);

#endif
