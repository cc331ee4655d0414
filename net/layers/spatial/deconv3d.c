// Transposed convolution of volumes. The filters are stored as [F][kd][kh][kw][C/G].
#include "net/layers/spatial/conv3d.h"

static paddle_error init(pd_node *node) { return pd_conv3d_init(node, true); }

static size_t stored_channels(const pd_node *node, size_t input) {
  return node->inputs[input].config->conv_conf->filter_channels;
}

// Transposes each group, which gives the filters of the convolution whose adjoint this is.
static pd_rearrange_args filter_move(const pd_node *node, size_t input, paddle_real *filters,
                                     paddle_real *stored) {
  const pd_conv_shape *shape = &((const pd_conv3d *)node->settings)[input].shape;
  size_t channels = shape->filters / shape->groups, depth = pd_filter_depth(shape);
  pd_lattice from = pd_packed_lattice(stored, shape->groups, depth, stored_channels(node, input));
  return (pd_rearrange_args){.extents = {1, shape->groups, channels, depth},
                             .out = pd_packed_lattice(filters, shape->groups, channels, depth),
                             .a = pd_axes_swapped(from, 2, 3)};
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  const pd_conv3d *convs = node->settings;
  for (size_t i = 0; i < node->input_count; i++) {
    size_t values = convs[i].shape.filters * pd_filter_depth(&convs[i].shape);
    PD_TRY(pd_storage_create_once(&weights[i].packed[0], backend, values * sizeof(paddle_real)));
    pd_rearrange_args move = filter_move(node, i, weights[i].packed[0]->data, weights[i].values);
    PD_TRY(pd_rearrange(backend, &move));
  }
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const pd_conv3d *first = layer->node->settings;
  layer->out->frame = pd_volume_frame(first->volume);
  return kPD_NO_ERROR;
}

static paddle_error add_input(pd_layer *layer, size_t input) {
  pd_conv3d_images images;
  PD_TRY(pd_conv3d_scratch(&images, layer, input));
  PD_TRY(pd_conv3d_load_windows(&images, layer->in[input]->value));
  return pd_conv3d_add_volumes(&images, layer->out->value, layer->weights[input].packed[0]->data);
}

static paddle_error forward(pd_layer *layer) {
  PD_TRY(pd_conv3d_start_output(layer));
  for (size_t i = 0; i < layer->node->input_count; i++) PD_TRY(add_input(layer, i));
  return kPD_NO_ERROR;
}

static paddle_error filter_backward(pd_layer *layer, size_t input, const pd_conv3d_images *images) {
  const pd_conv_shape *shape = &images->conv->shape;
  size_t depth = pd_filter_depth(shape);
  pd_block filters, stored = pd_weight_gradient(layer, input, shape->groups * depth,
                                                stored_channels(layer->node, input));
  if (!stored.data) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch(layer, &filters, shape->filters, depth));
  PD_TRY(pd_fill(layer->backend, filters, 0));
  PD_TRY(pd_conv3d_load_windows(images, layer->in[input]->value));
  PD_TRY(pd_conv3d_add_filter_gradient(images, filters));
  return pd_add_back(layer->backend, filter_move(layer->node, input, filters.data, stored.data));
}

static paddle_error input_backward(pd_layer *layer, size_t input) {
  pd_conv3d_images images;
  pd_block in;
  PD_TRY(pd_conv3d_scratch(&images, layer, input));
  PD_TRY(pd_conv3d_load_volumes(&images, layer->gradient));
  PD_TRY(filter_backward(layer, input, &images));
  PD_TRY(pd_input_gradient(layer, input, &in));
  if (!in.data) return kPD_NO_ERROR;
  return pd_conv3d_add_windows(&images, in, layer->weights[input].packed[0]->data, NULL);
}

static paddle_error backward(pd_layer *layer) {
  for (size_t i = 0; i < layer->node->input_count; i++) PD_TRY(input_backward(layer, i));
  return pd_conv3d_bias_backward(layer);
}

const pd_layer_ops pd_layer_deconv3d = {.type = "deconv3d",
                                        .flags = PD_LAYER_FINISHES,
                                        .min_inputs = 1,
                                        .max_inputs = PD_NONE,
                                        .init = init,
                                        .pack = pack,
                                        .infer = infer,
                                        .forward = forward,
                                        .backward = backward};
