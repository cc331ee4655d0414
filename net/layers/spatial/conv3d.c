// Convolution of volumes. The filters, [F][C/G][kd][kh][kw], are as they stand those for the
// images.
#include "net/layers/spatial/conv3d.h"

static paddle_error init(pd_node *node) { return pd_conv3d_init(node, false); }

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  const pd_conv3d *convs = node->settings;
  for (size_t i = 0; i < node->input_count; i++) {
    PD_TRY(pd_pack_filters(backend, &weights[i].packed[0], &convs[i].shape, weights[i].values));
  }
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const pd_conv3d *first = layer->node->settings;
  layer->out->frame = pd_volume_frame(first->windows);
  return kPD_NO_ERROR;
}

static paddle_error add_input(pd_layer *layer, size_t input) {
  const pd_weight *weight = &layer->weights[input];
  pd_conv3d_images images;
  PD_TRY(pd_conv3d_scratch(&images, layer, input));
  PD_TRY(pd_conv3d_load_volumes(&images, layer->in[input]->value));
  return pd_conv3d_add_windows(&images, layer->out->value, weight->values, weight->packed[0]);
}

static paddle_error forward(pd_layer *layer) {
  PD_TRY(pd_conv3d_start_output(layer));
  for (size_t i = 0; i < layer->node->input_count; i++) PD_TRY(add_input(layer, i));
  return kPD_NO_ERROR;
}

static paddle_error input_backward(pd_layer *layer, size_t input) {
  pd_conv3d_images images;
  PD_TRY(pd_conv3d_scratch(&images, layer, input));
  PD_TRY(pd_conv3d_load_windows(&images, layer->gradient));
  const pd_conv_shape *shape = &images.conv->shape;
  pd_block filters = pd_weight_gradient(layer, input, shape->filters, pd_filter_depth(shape)), in;
  if (filters.data) {
    PD_TRY(pd_conv3d_load_volumes(&images, layer->in[input]->value));
    PD_TRY(pd_conv3d_add_filter_gradient(&images, filters));
  }
  PD_TRY(pd_input_gradient(layer, input, &in));
  return in.data ? pd_conv3d_add_volumes(&images, in, layer->weights[input].values) : kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  for (size_t i = 0; i < layer->node->input_count; i++) PD_TRY(input_backward(layer, i));
  return pd_conv3d_bias_backward(layer);
}

const pd_layer_ops pd_layer_conv3d = {.type = "conv3d",
                                      .flags = PD_LAYER_FINISHES,
                                      .min_inputs = 1,
                                      .max_inputs = PD_NONE,
                                      .init = init,
                                      .pack = pack,
                                      .infer = infer,
                                      .forward = forward,
                                      .backward = backward};
