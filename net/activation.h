// The activations that a config can name, and dropout.
#ifndef PD_NET_ACTIVATION_H
#define PD_NET_ACTIVATION_H

#include "net/layer.h"

struct pd_activation {
  const char *name;
  // In place. NULL for one that is exactly `kernel`.
  paddle_error (*apply)(pd_layer *layer, pd_block values);
  // With `apply`: writes the derivative at each value, from the output or else from the input.
  paddle_error (*slopes)(pd_layer *layer, pd_block slopes, pd_block basis);
  paddle_real inverse_slope;  // in place of `slopes`: the derivative is 1 / (this * basis)
  bool derives_from_input;
  paddle_activation kernel;
  bool mixes_values;  // so it is not element-wise
  bool over_sequences;
};

// The last has no name.
extern const pd_activation pd_activations[];

// An absent or empty name is linear.
paddle_error pd_find_activation(const pd_activation **activation, const char *name);

paddle_error pd_layer_activate(pd_layer *layer, pd_block values, const pd_activation *activation);

// Turns the gradient of an activation's output into that of its input, in place. `basis` is the
// output, or the input if the activation derives from that.
paddle_error pd_layer_derive(pd_layer *layer, pd_block gradient, pd_block basis,
                             const pd_activation *activation);

// finish.c

// Dropout on the layer's output, at the config's rate.
paddle_error pd_layer_drop(pd_layer *layer);
// On layer->gradient: the config's error clipping, then the same mask.
paddle_error pd_layer_drop_backward(pd_layer *layer);
paddle_error pd_check_drop_rate(const pd_node *node);

// The steps of a type that has PD_LAYER_FINISHES: after infer, after forward, before backward.
paddle_error pd_layer_check_finish(const pd_layer *layer);
paddle_error pd_layer_finish(pd_layer *layer);
paddle_error pd_layer_finish_backward(pd_layer *layer);

#endif
