// Turns each height x width plane of a row a quarter turn clockwise.
#include "net/layers/spatial/lattice.h"

static paddle_error init(pd_node *node) {
  size_t height = node->config->height, width = node->config->width;
  PD_TRY(pd_node_expect_input_size(node, 0, node->size));
  if (height == 0 || width == 0 || node->size % height != 0 || node->size / height % width != 0) {
    return PD_BAD_MODEL("its size, %zu, is not a number of %zu x %zu planes", node->size, height,
                        width);
  }
  return pd_expect_positive("its size", node->size);
}

static pd_rearrange_args move_of(const pd_layer *layer) {
  const pd_node *node = layer->node;
  pd_extent size = {node->config->height, node->config->width};
  pd_images in = pd_planar_images(layer->in[0]->value, node->size / pd_area(size), size);
  // The input's rows become columns, from the last to the first.
  pd_lattice out = pd_axes_swapped(
      pd_packed_lattice(layer->out->value.data, in.channels, size.width, size.height), PD_AXIS_Y,
      PD_AXIS_X);
  out.data += size.height - 1;
  out.steps[PD_AXIS_Y] = -1;
  return pd_images_to(out, &in);
}

static paddle_error forward(pd_layer *layer) {
  pd_rearrange_args move = move_of(layer);
  return pd_rearrange(layer->backend, &move);
}

static paddle_error backward(pd_layer *layer) {
  return pd_move_gradient_back(layer, move_of(layer));
}

const pd_layer_ops pd_layer_rotate = {.type = "rotate",
                                      .min_inputs = 1,
                                      .max_inputs = 1,
                                      .init = init,
                                      .forward = forward,
                                      .backward = backward};
