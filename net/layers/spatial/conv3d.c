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
  const pd_backend *be = layer->backend;
  const pd_conv3d *conv = (const pd_conv3d *)layer->node->settings + input;
  const pd_weight *weight = &layer->weights[input];
  pd_block in = layer->in[input]->value, workspace;
  pd_conv_args args = {.shape = conv->shape,
                       .filters = weight->values,
                       .packed = weight->packed[0] ? weight->packed[0]->data : NULL};
  PD_TRY(pd_conv3d_scratch(layer, conv, in.rows, &args.in, &args.out.images));
  PD_TRY(
      pd_layer_scratch(layer, &workspace, 1, pd_conv_workspace(be, &args) / sizeof(paddle_real)));
  pd_block stacks = {args.in.data, args.in.count, args.in.stride, args.in.stride};
  if (conv->slide.z.padding > 0) PD_TRY(pd_fill(be, stacks, 0));
  for (size_t tap = 0; tap < conv->slide.z.taps; tap++) {
    pd_rearrange_args move = pd_conv3d_tap_move(conv, &args.in, in, tap);
    PD_TRY(pd_rearrange(be, &move));
  }
  PD_TRY(pd_convolve(be, &args, workspace.data));
  return pd_add_back(be, pd_conv3d_window_move(conv, &args.out.images, layer->out->value));
}

static paddle_error forward(pd_layer *layer) {
  PD_TRY(pd_conv3d_start_output(layer));
  for (size_t i = 0; i < layer->node->input_count; i++) PD_TRY(add_input(layer, i));
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_conv3d = {.type = "conv3d",
                                      .flags = PD_LAYER_FINISHES,
                                      .min_inputs = 1,
                                      .max_inputs = PD_NONE,
                                      .init = init,
                                      .pack = pack,
                                      .infer = infer,
                                      .forward = forward};
