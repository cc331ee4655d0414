// What the passes over a plan need to know of an exconv layer.
#ifndef PD_NET_LAYERS_IMAGE_EXCONV_H
#define PD_NET_LAYERS_IMAGE_EXCONV_H

#include "net/layers/image/convolution.h"

pd_convolution pd_exconv_convolution(const pd_node *node, size_t input);

// Its bias has one value for each channel, or there is none.
bool pd_exconv_shares_bias(const pd_node *node);

#endif
