// The activations that a config can name, and dropout.
#ifndef PD_NET_ACTIVATION_H
#define PD_NET_ACTIVATION_H

#include "net/layer.h"

struct pd_activation {
  const char *name;
  // In place. NULL for one that is exactly `kernel`.
  paddle_error (*apply)(pd_layer *layer, pd_block values);
  paddle_activation kernel;
  bool mixes_values;  // so it is not element-wise
  bool over_sequences;
};

// An absent or empty name is linear.
paddle_error pd_find_activation(const pd_activation **activation, const char *name);

paddle_error pd_layer_activate(pd_layer *layer, pd_block values, const pd_activation *activation);

// Dropout on the layer's output, at the config's rate.
paddle_error pd_layer_drop(pd_layer *layer);
paddle_error pd_check_drop_rate(const pd_node *node);

// The steps of a type that has PD_LAYER_FINISHES: after its infer, and after its forward.
paddle_error pd_layer_check_finish(const pd_layer *layer);
paddle_error pd_layer_finish(pd_layer *layer);

#endif
