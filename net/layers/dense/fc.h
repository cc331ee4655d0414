// The steps of `fc`, which a `selective_fc` that selects nothing takes too.
#ifndef PD_NET_LAYERS_DENSE_FC_H
#define PD_NET_LAYERS_DENSE_FC_H

#include "net/layer.h"

// `transposed` says that each weight is stored [the layer's size][the input's size].
paddle_error pd_fc_init(pd_node *node, bool transposed);
paddle_error pd_fc_pack(const pd_node *node, const pd_backend *backend, pd_weight *weights);
paddle_error pd_fc_forward(pd_layer *layer);
paddle_error pd_fc_backward(pd_layer *layer);

#endif
