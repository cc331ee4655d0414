#include "net/layers/image_input.h"

static bool is_unknown(pd_extent size) { return size.height == 0 || size.width == 0; }

static paddle_error count_values(size_t *values, pd_image_shape shape) {
  return PD_COUNT_VALUES(values, shape.channels, shape.size.height, shape.size.width);
}

paddle_error pd_node_need_images(pd_node *node, size_t input, pd_image_shape shape) {
  PD_TRY(pd_expect_positive("the number of channels", shape.channels));
  node->inputs[input].needs.width = 0;
  if (is_unknown(shape.size)) return kPD_NO_ERROR;
  size_t values = 0;
  PD_TRY(pd_blame_model(count_values(&values, shape)));
  if (values == pd_input_size(node, input)) return kPD_NO_ERROR;
  return PD_BAD_MODEL("input %zu has size %zu, but %zu channels of %zu x %zu make %zu", input,
                      pd_input_size(node, input), shape.channels, shape.size.height,
                      shape.size.width, values);
}

paddle_error pd_node_expect_image_size(const pd_node *node, pd_image_shape shape) {
  if (is_unknown(shape.size)) return kPD_NO_ERROR;
  size_t values = 0;
  PD_TRY(pd_blame_model(count_values(&values, shape)));
  return pd_expect_equal("its size", node->size, values);
}

static size_t first_known(size_t frame, size_t configured, uint64_t declared) {
  return frame > 0 ? frame : configured > 0 ? configured : (size_t)declared;
}

paddle_error pd_input_images(pd_images *images, const pd_layer *layer, size_t input,
                             pd_image_shape configured) {
  const pd_signal *in = layer->in[input];
  const Pd__LayerConfig *producer = layer->node->inputs[input].producer->config;
  pd_image_shape shape = {configured.channels,
                          {first_known(in->frame.height, configured.size.height, producer->height),
                           first_known(in->frame.width, configured.size.width, producer->width)}};
  if (is_unknown(shape.size)) {
    return PD_BAD_BATCH("input %zu has no frame size, and the config gives none", input);
  }
  size_t width = in->value.cols, values = 0;
  if (shape.channels == 0) shape.channels = pd_max(width / shape.size.height / shape.size.width, 1);
  if (count_values(&values, shape) != kPD_NO_ERROR || values != width) {
    return PD_BAD_BATCH("input %zu has width %zu, which is not %zu channels of %zu x %zu", input,
                        width, shape.channels, shape.size.height, shape.size.width);
  }
  *images = pd_planar_images(in->value, shape.channels, shape.size);
  images->layout = in->layout;
  return kPD_NO_ERROR;
}

paddle_error pd_output_images(pd_layer *layer, size_t rows, pd_image_shape shape) {
  size_t values = 0;
  PD_TRY(count_values(&values, shape));
  pd_signal_shape(layer->out, rows, values);
  layer->out->frame = (pd_frame){shape.size.height, shape.size.width, 0};
  return kPD_NO_ERROR;
}
