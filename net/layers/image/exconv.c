// The sum of each input's convolution, or transposed convolution, with filters of its own.
#include "net/layers/image/exconv.h"

#include <string.h>

typedef struct {
  bool transposed, rounds_down;
  bool shares_bias;  // or has none
  bool relu;
} conv_settings;

pd_convolution pd_exconv_convolution(const pd_node *node, size_t input) {
  const conv_settings *s = node->settings;
  return (pd_convolution){input, node->inputs[input].config->conv_conf, node->config->num_filters,
                          s->transposed, s->rounds_down};
}

bool pd_exconv_shares_bias(const pd_node *node) {
  return ((const conv_settings *)node->settings)->shares_bias;
}

static paddle_error init_either(pd_node *node, bool transposed) {
  const Pd__LayerConfig *config = node->config;
  PD_TRY(pd_node_new_settings(node, sizeof(conv_settings)));
  conv_settings *s = node->settings;
  s->transposed = transposed;
  s->rounds_down = strcmp(config->type, "cudnn_conv") == 0;
  for (size_t i = 0, weights = 0; i < node->input_count; i++) {
    pd_convolution conv = pd_exconv_convolution(node, i);
    PD_TRY(pd_convolution_init(node, &conv, node->size, &weights));
    PD_TRY(pd_node_use_weight(node, i, 1, weights));
  }
  PD_TRY(pd_node_use_bias(node, config->shared_biases ? config->num_filters : node->size));
  s->shares_bias = config->shared_biases || node->bias == PD_NONE;
  s->relu = s->shares_bias && pd_node_fuse_activation(node, 1U << kPD_ACT_RELU) == kPD_ACT_RELU;
  return kPD_NO_ERROR;
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  for (size_t i = 0; i < node->input_count; i++) {
    pd_convolution conv = pd_exconv_convolution(node, i);
    PD_TRY(pd_convolution_pack(node, &conv, backend, &weights[i]));
  }
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const pd_node *node = layer->node;
  pd_image_shape first = {0}, own = {0};
  for (size_t i = 0; i < node->input_count; i++) {
    pd_convolution conv = pd_exconv_convolution(node, i);
    PD_TRY(pd_convolution_infer(&own, layer, &conv));
    if (i == 0) first = own;
    if (own.size.height == first.size.height && own.size.width == first.size.width) continue;
    return PD_BAD_BATCH("input %zu gives images of %zu x %zu, and input 0 of %zu x %zu", i,
                        own.size.height, own.size.width, first.size.height, first.size.width);
  }
  PD_TRY(pd_output_images(layer, layer->out->value.rows, first));
  size_t width = layer->out->value.cols;
  if (pd_exconv_shares_bias(node) || width == node->size) return kPD_NO_ERROR;
  return PD_BAD_BATCH("the output has width %zu, which its %zu biases do not fit", width,
                      node->size);
}

static paddle_error forward(pd_layer *layer) {
  const pd_node *node = layer->node;
  const conv_settings *s = node->settings;
  for (size_t i = 0; i < node->input_count; i++) {
    pd_convolution conv = pd_exconv_convolution(node, i);
    bool last = i + 1 == node->input_count;
    pd_convolution_call call = {layer->out->value, .add = i > 0, .relu = last && s->relu,
                                .bias = last && s->shares_bias ? pd_layer_bias(layer) : NULL,
                                .layout = layer->out->layout};
    PD_TRY(pd_convolution_forward(layer, &conv, &call));
  }
  return s->shares_bias ? kPD_NO_ERROR : pd_layer_add_bias(layer);
}

static paddle_error backward(pd_layer *layer) {
  const pd_node *node = layer->node;
  for (size_t i = 0; i < node->input_count; i++) {
    pd_convolution conv = pd_exconv_convolution(node, i);
    PD_TRY(pd_convolution_backward(layer, &conv, layer->gradient, PD_NONE));
  }
  if (!pd_exconv_shares_bias(node)) return pd_layer_bias_backward(layer);
  return pd_channel_bias_backward(layer, node->config->num_filters);
}

static paddle_error init(pd_node *node) { return init_either(node, false); }
static paddle_error init_transposed(pd_node *node) { return init_either(node, true); }

const pd_layer_ops pd_layer_exconv = {.type = "exconv",
                                      .flags = PD_LAYER_FINISHES,
                                      .min_inputs = 1,
                                      .max_inputs = PD_NONE,
                                      .init = init,
                                      .pack = pack,
                                      .infer = infer,
                                      .forward = forward,
                                      .backward = backward};

const pd_layer_ops pd_layer_exconvt = {.type = "exconvt",
                                       .flags = PD_LAYER_FINISHES,
                                       .min_inputs = 1,
                                       .max_inputs = PD_NONE,
                                       .init = init_transposed,
                                       .pack = pack,
                                       .infer = infer,
                                       .forward = forward,
                                       .backward = backward};
