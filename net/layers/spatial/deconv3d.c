// Transposed convolution of volumes. The filters are stored as [F][kd][kh][kw][C/G].
#include "net/layers/spatial/conv3d.h"
#include "net/layers/spatial/lattice.h"

static paddle_error init(pd_node *node) { return pd_conv3d_init(node, true); }

// Transposes each group, which gives the filters of the convolution whose adjoint this is.
static paddle_error pack_input(const pd_backend *be, pd_weight *weight, const pd_conv_shape *shape,
                               size_t stored_channels) {
  size_t channels = shape->filters / shape->groups, depth = pd_filter_depth(shape);
  PD_TRY(
      pd_storage_create_once(&weight->packed[0], be, shape->filters * depth * sizeof(paddle_real)));
  pd_rearrange_args args = {
      .extents = {1, shape->groups, channels, depth},
      .out = pd_packed_lattice(weight->packed[0]->data, shape->groups, channels, depth),
      .a = pd_axes_swapped(pd_packed_lattice(weight->values, shape->groups, depth, stored_channels),
                           2, 3)};
  return pd_rearrange(be, &args);
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  const pd_conv3d *convs = node->settings;
  for (size_t i = 0; i < node->input_count; i++) {
    size_t stored_channels = node->inputs[i].config->conv_conf->filter_channels;
    PD_TRY(pack_input(backend, &weights[i], &convs[i].shape, stored_channels));
  }
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const pd_conv3d *first = layer->node->settings;
  layer->out->frame = pd_volume_frame(first->volume);
  return kPD_NO_ERROR;
}

static paddle_error add_input(pd_layer *layer, size_t input) {
  const pd_backend *be = layer->backend;
  const pd_conv3d *conv = (const pd_conv3d *)layer->node->settings + input;
  pd_block in = layer->in[input]->value, workspace;
  pd_conv_args args = {.shape = conv->shape, .filters = layer->weights[input].packed[0]->data};
  size_t bytes = 0;
  PD_TRY(pd_conv3d_scratch(layer, conv, in.rows, &args.out.images, &args.in));
  PD_TRY(pd_transposed_conv_workspace(layer->backend, &bytes, &args));
  PD_TRY(pd_layer_scratch(layer, &workspace, 1, bytes / sizeof(paddle_real)));
  pd_rearrange_args move = pd_conv3d_window_move(conv, &args.in, in);
  PD_TRY(pd_rearrange(be, &move));
  PD_TRY(pd_convolve_transposed(be, &args, workspace.data));
  for (size_t tap = 0; tap < conv->slide.z.taps; tap++) {
    PD_TRY(pd_add_back(be, pd_conv3d_tap_move(conv, &args.out.images, layer->out->value, tap)));
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  PD_TRY(pd_conv3d_start_output(layer));
  for (size_t i = 0; i < layer->node->input_count; i++) PD_TRY(add_input(layer, i));
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_deconv3d = {.type = "deconv3d",
                                        .flags = PD_LAYER_FINISHES,
                                        .min_inputs = 1,
                                        .max_inputs = PD_NONE,
                                        .init = init,
                                        .pack = pack,
                                        .infer = infer,
                                        .forward = forward};
