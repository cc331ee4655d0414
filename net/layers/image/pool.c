// The maximum or the average of each window. One pool_type also tells where each maximum was.
#include "net/layers/image/pool.h"

#include <string.h>

static const Pd__PoolConfig *config_of(const pd_node *node) {
  return node->inputs[0].config->pool_conf;
}

static paddle_error init(pd_node *node) {
  PD_TRY(pd_pooling_init(node, 0, config_of(node), node->size));
  pd_pool_kind kind = PD_POOL_MAX;
  PD_TRY(pd_find_pool_kind(&kind, config_of(node)));
  node->port_count = kind == PD_POOL_POSITIVE_MAX ? 2 : 1;
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  pd_pool_args args;
  PD_TRY(pd_pooling_infer(&args, layer, 0, config_of(layer->node)));
  PD_TRY(
      pd_output_images(layer, args.out.count, (pd_image_shape){args.out.channels, args.out.size}));
  if (layer->node->port_count == 2) layer->ports[1].signal = *layer->out;
  return kPD_NO_ERROR;
}

paddle_error pd_pool_layer_args(pd_pool_args *args, const pd_layer *layer) {
  const pd_node *node = layer->node;
  PD_TRY(pd_pooling_infer(args, layer, 0, config_of(node)));
  args->out = pd_planar_images(layer->out->value, args->out.channels, args->out.size);
  args->out.layout = layer->out->layout;
  if (node->port_count == 2) args->winners = layer->ports[1].signal.value.data;
  // MKL-DNN's average never counts padding.
  if (pd_pool_averages(args->kind) && strcmp(node->config->type, "mkldnn_pool") == 0) {
    args->kind = PD_POOL_AVERAGE;
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_pool_args args;
  PD_TRY(pd_pool_layer_args(&args, layer));
  return pd_pool(layer->backend, &args);
}

static paddle_error backward(pd_layer *layer) {
  pd_pool_args args;
  PD_TRY(pd_pool_layer_args(&args, layer));
  return pd_pooling_backward(layer, 0, &args, layer->gradient);
}

const pd_layer_ops pd_layer_pool = {.type = "pool",
                                    .min_inputs = 1,
                                    .max_inputs = 1,
                                    .second_output = "mask",
                                    .init = init,
                                    .infer = infer,
                                    .forward = forward,
                                    .backward = backward};
