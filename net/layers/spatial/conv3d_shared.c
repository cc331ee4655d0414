#include "net/layers/image/convolution.h"
#include "net/layers/spatial/conv3d.h"

static pd_volume_slide slide_in(const Pd__ConvConfig *c) {
  return (pd_volume_slide){{c->filter_size_z, c->stride_z, c->padding_z, 1},
                           {{c->filter_size_y, c->stride_y, c->padding_y, 1},
                            {c->filter_size, c->stride, c->padding, 1}}};
}

static paddle_error read_sizes(pd_conv3d *conv, const Pd__ConvConfig *c, size_t filters) {
  conv->volume = (pd_volume){
      c->channels, c->img_size_z, {c->has_img_size_y ? c->img_size_y : c->img_size, c->img_size}};
  conv->windows.channels = filters;
  return pd_count_volume_windows(&conv->windows, &conv->slide, conv->volume, PD_ROUND_DOWN);
}

static paddle_error read_transposed_sizes(pd_conv3d *conv, const Pd__ConvConfig *c,
                                          size_t filters) {
  conv->windows = (pd_volume){
      c->channels, c->output_z, {c->has_output_y ? c->output_y : c->output_x, c->output_x}};
  conv->volume.channels = filters;
  return pd_volume_under(&conv->volume, &conv->slide, conv->windows);
}

// The config's writer gives deconv3d filters for as many input channels as it has output channels.
// What either side has to spare goes unused.
static paddle_error read_shape(pd_conv3d *conv, const Pd__ConvConfig *c, bool transposed) {
  size_t covered = (size_t)c->filter_channels * c->groups, channels = c->channels;
  if (!transposed && covered != channels) {
    return PD_BAD_MODEL("its filters are for %zu channels, but the input has %zu", covered,
                        channels);
  }
  size_t filters = transposed ? pd_min(covered, channels) : conv->windows.channels;
  conv->shape = (pd_conv_shape){conv->volume.channels, filters, c->groups, conv->slide.plane};
  PD_TRY(pd_blame_model(pd_check_conv_shape(&conv->shape)));
  conv->shape.channels *= conv->slide.z.taps;
  return kPD_NO_ERROR;
}

static paddle_error init_input(pd_node *node, size_t input, bool transposed) {
  const Pd__ConvConfig *c = node->inputs[input].config->conv_conf;
  PD_TRY(pd_expect_settings(c, "conv_conf"));
  pd_conv3d *conv = (pd_conv3d *)node->settings + input;
  size_t filters = node->config->num_filters, values = 0;
  conv->slide = slide_in(c);
  PD_TRY(transposed ? read_transposed_sizes(conv, c, filters) : read_sizes(conv, c, filters));
  PD_TRY(pd_node_need_volumes(node, input, transposed ? conv->windows : conv->volume));
  PD_TRY(read_shape(conv, c, transposed));
  PD_TRY(pd_count_volume_values(&values, transposed ? conv->volume : conv->windows));
  PD_TRY(pd_expect_equal("its size", node->size, values));
  PD_TRY(pd_blame_model(PD_COUNT_VALUES(&values, c->filter_channels, conv->slide.z.taps,
                                        pd_taps(&conv->slide.plane))));
  return pd_node_use_weight(node, input, filters, values);
}

static size_t bias_count(const pd_node *node) {
  return node->config->shared_biases ? node->config->num_filters : node->size;
}

paddle_error pd_conv3d_init(pd_node *node, bool transposed) {
  PD_TRY(pd_node_new_settings(node, node->input_count * sizeof(pd_conv3d)));
  for (size_t i = 0; i < node->input_count; i++) PD_TRY(init_input(node, i, transposed));
  return pd_node_use_bias(node, bias_count(node));
}

paddle_error pd_conv3d_start_output(pd_layer *layer) {
  pd_block out = layer->out->value;
  size_t biases = bias_count(layer->node);
  PD_TRY(pd_fill(layer->backend, out, 0));
  return pd_channel_norm(
      layer->backend,
      &(pd_channel_norm_args){out, out, biases, out.cols / biases, .shift = pd_layer_bias(layer)});
}

paddle_error pd_conv3d_bias_backward(pd_layer *layer) {
  return pd_channel_bias_backward(layer, bias_count(layer->node));
}
