// From [image][channel][y][x] to [image][y][x][channel], as a matrix of the config's choosing.
#include <inttypes.h>

#include "net/layers/spatial/lattice.h"

static const Pd__ReshapeConfig *conf_of(const pd_node *node) {
  static const Pd__ReshapeConfig absent = PD__RESHAPE_CONFIG__INIT;
  return node->config->reshape_conf ? node->config->reshape_conf : &absent;
}

static paddle_error mark_axes(unsigned *seen, const uint32_t *axes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (axes[i] >= PD_AXES || *seen & 1U << axes[i]) {
      return PD_BAD_MODEL(
          "reshape_conf names axis %" PRIu32 ", but may name only 0 to 3, once each", axes[i]);
    }
    *seen |= 1U << axes[i];
  }
  return kPD_NO_ERROR;
}

static paddle_error init(pd_node *node) {
  const Pd__ReshapeConfig *conf = conf_of(node);
  unsigned seen = 0;
  node->inputs[0].needs.width = 0;
  PD_TRY(mark_axes(&seen, conf->height_axis, conf->n_height_axis));
  return mark_axes(&seen, conf->width_axis, conf->n_width_axis);
}

static paddle_error input_of(pd_images *in, const pd_layer *layer) {
  const Pd__ImageConfig *image = layer->node->inputs[0].config->image_conf;
  pd_extent configured = image ? pd_shape_in_config(image).size : (pd_extent){0};
  return pd_input_images(in, layer, 0, (pd_image_shape){0, configured});
}

static size_t product_along(const pd_images *in, const uint32_t *axes, size_t count) {
  const size_t sides[PD_AXES] = {in->count, in->size.height, in->size.width, in->channels};
  size_t product = 1;
  for (size_t i = 0; i < count; i++) product *= sides[axes[i]];
  return product;
}

static paddle_error infer(pd_layer *layer) {
  const Pd__ReshapeConfig *conf = conf_of(layer->node);
  pd_signal *out = layer->out;
  pd_images in;
  PD_TRY(input_of(&in, layer));
  size_t rows = product_along(&in, conf->height_axis, conf->n_height_axis);
  size_t cols = product_along(&in, conf->width_axis, conf->n_width_axis);
  out->frame = (pd_frame){rows, cols, 0};
  if (conf->n_height_axis == 0) {
    pd_signal_shape(out, in.count, pd_image_values(&in));
    return kPD_NO_ERROR;
  }
  if (rows * cols != pd_pixel_count(&in)) {
    return PD_BAD_BATCH("reshape_conf gives %zu x %zu, but the batch has %zu values", rows, cols,
                        pd_pixel_count(&in));
  }
  pd_signal_shape(out, rows, cols);
  if (rows != in.count) out->starts[0] = out->starts[1] = (pd_ints){0};
  return kPD_NO_ERROR;
}

static paddle_error find_move(pd_rearrange_args *move, const pd_layer *layer) {
  pd_images in;
  PD_TRY(input_of(&in, layer));
  size_t pixels = pd_area(in.size);
  *move =
      (pd_rearrange_args){.extents = {in.count, 1, pixels, in.channels},
                          .out = pd_packed_lattice(layer->out->value.data, 1, pixels, in.channels),
                          .a = pd_axes_swapped(pd_packed_lattice(in.data, 1, in.channels, pixels),
                                               PD_AXIS_Y, PD_AXIS_X)};
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_rearrange_args move;
  PD_TRY(find_move(&move, layer));
  return pd_rearrange(layer->backend, &move);
}

static paddle_error backward(pd_layer *layer) {
  pd_rearrange_args move;
  PD_TRY(find_move(&move, layer));
  return pd_move_gradient_back(layer, move);
}

const pd_layer_ops pd_layer_switch_order = {.type = "switch_order",
                                            .flags = PD_LAYER_FINISHES,
                                            .min_inputs = 1,
                                            .max_inputs = 1,
                                            .init = init,
                                            .infer = infer,
                                            .forward = forward,
                                            .backward = backward};
