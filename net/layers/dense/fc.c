// The sum of each input times its weight.
#include "net/layers/dense/fc.h"

#include "net/layers/dense/product.h"

typedef struct {
  paddle_activation activation;
  bool transposed;
} fc_settings;

static pd_input_product product_of(const pd_node *node, size_t input) {
  const fc_settings *settings = node->settings;
  return (pd_input_product){input, node->size, settings->transposed};
}

paddle_error pd_fc_init(pd_node *node, bool transposed) {
  PD_TRY(pd_node_new_settings(node, sizeof(fc_settings)));
  *(fc_settings *)node->settings = (fc_settings){pd_node_fuse_activation(node, ~0U), transposed};
  for (size_t i = 0; i < node->input_count; i++) PD_TRY(pd_product_init(node, product_of(node, i)));
  return pd_node_use_bias(node, node->size);
}

paddle_error pd_fc_pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  for (size_t i = 0; i < node->input_count; i++) {
    PD_TRY(pd_product_pack(node, product_of(node, i), backend, &weights[i]));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_fc_forward(pd_layer *layer) {
  const pd_node *node = layer->node;
  const fc_settings *settings = node->settings;
  for (size_t i = 0; i < node->input_count; i++) {
    bool last = i + 1 == node->input_count;
    PD_TRY(pd_product_forward(layer, product_of(node, i), layer->out->value, i > 0,
                              last ? pd_layer_bias(layer) : NULL,
                              last ? settings->activation : kPD_ACT_LINEAR));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_fc_backward(pd_layer *layer) {
  for (size_t i = 0; i < layer->node->input_count; i++) {
    PD_TRY(pd_product_backward(layer, product_of(layer->node, i), layer->gradient));
  }
  return pd_layer_bias_backward(layer);
}

static paddle_error init(pd_node *node) { return pd_fc_init(node, false); }

const pd_layer_ops pd_layer_fc = {.type = "fc",
                                  .flags = PD_LAYER_FINISHES,
                                  .min_inputs = 1,
                                  .max_inputs = PD_NONE,
                                  .init = init,
                                  .pack = pd_fc_pack,
                                  .forward = pd_fc_forward,
                                  .backward = pd_fc_backward};
