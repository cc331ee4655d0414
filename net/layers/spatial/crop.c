// A box out of a batch of images, as large as input 1's images or as the config's shape.
#include <inttypes.h>

#include "net/layers/spatial/lattice.h"

static bool has_reference(const pd_node *node) { return node->input_count == 2; }

static size_t offset_along(const Pd__LayerConfig *config, size_t axis) {
  size_t first = (size_t)config->axis;
  return axis < first ? 0 : config->offset[config->n_offset == 1 ? 0 : axis - first];
}

static paddle_error check_fit(const Pd__LayerConfig *config, size_t axis, size_t side,
                              size_t whole) {
  static const char *const units[PD_AXES] = {"images", "channels", "rows", "columns"};
  size_t offset = offset_along(config, axis);
  if (offset + side <= whole) return kPD_NO_ERROR;
  return PD_BAD_BATCH("%zu %s from offset %zu do not fit in the input's %zu", side, units[axis],
                      offset, whole);
}

static paddle_error check_shape(const Pd__LayerConfig *config, pd_image_shape in) {
  PD_TRY(pd_expect_equal("the count of shape", config->n_shape, PD_AXES));
  const size_t configured[PD_AXES] = {0, in.channels, in.size.height, in.size.width};
  for (size_t axis = (size_t)config->axis; axis < PD_AXES; axis++) {
    PD_TRY(pd_expect_positive("each side of its shape", config->shape[axis]));
    if (configured[axis] == 0) continue;
    PD_TRY(pd_blame_model(check_fit(config, axis, config->shape[axis], configured[axis])));
  }
  return kPD_NO_ERROR;
}

static paddle_error init(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  const Pd__ImageConfig *image = node->inputs[0].config->image_conf;
  PD_TRY(pd_expect_settings(image, "image_conf"));
  PD_TRY(pd_node_need_images(node, 0, pd_shape_in_config(image)));
  if (config->axis < 0 || config->axis >= PD_AXES) {
    return PD_BAD_MODEL("axis is %" PRId32 ", and must be from 0 to 3", config->axis);
  }
  size_t axes = PD_AXES - (size_t)config->axis;
  if (config->n_offset != 1 && config->n_offset < axes) {
    return PD_BAD_MODEL("it has %zu offsets for %zu axes", config->n_offset, axes);
  }
  if (has_reference(node)) {
    node->inputs[1].needs.width = 0;
    return kPD_NO_ERROR;
  }
  if (config->axis == PD_AXIS_IMAGE) node->sequence_source = PD_NONE;
  return check_shape(config, pd_shape_in_config(image));
}

// The sides that the cropped axes take.
static paddle_error target_of(size_t sides[PD_AXES], const pd_layer *layer, const pd_images *in) {
  const pd_node *node = layer->node;
  if (!has_reference(node)) {
    for (size_t axis = 0; axis < PD_AXES; axis++) sides[axis] = node->config->shape[axis];
    return kPD_NO_ERROR;
  }
  const Pd__ImageConfig *image = node->inputs[1].config->image_conf;
  pd_extent configured = image ? pd_shape_in_config(image).size : (pd_extent){0};
  pd_images reference;
  PD_TRY(pd_input_images(&reference, layer, 1, (pd_image_shape){0, configured}));
  sides[PD_AXIS_IMAGE] = in->count;
  sides[PD_AXIS_CHANNEL] = in->channels;
  sides[PD_AXIS_Y] = reference.size.height;
  sides[PD_AXIS_X] = reference.size.width;
  return kPD_NO_ERROR;
}

// Gives the box's extents, and the whole input.
static paddle_error find_box(pd_rearrange_args *box, const pd_layer *layer) {
  const pd_node *node = layer->node;
  pd_images in;
  size_t target[PD_AXES];
  PD_TRY(pd_input_images(&in, layer, 0, pd_shape_in_config(node->inputs[0].config->image_conf)));
  PD_TRY(target_of(target, layer, &in));
  *box = pd_images_to((pd_lattice){0}, &in);
  for (size_t axis = (size_t)node->config->axis; axis < PD_AXES; axis++) {
    PD_TRY(check_fit(node->config, axis, target[axis], box->extents[axis]));
    box->extents[axis] = target[axis];
  }
  return kPD_NO_ERROR;
}

static pd_image_shape shape_of(const pd_rearrange_args *box) {
  const size_t *sides = box->extents;
  return (pd_image_shape){sides[PD_AXIS_CHANNEL], {sides[PD_AXIS_Y], sides[PD_AXIS_X]}};
}

static paddle_error infer(pd_layer *layer) {
  pd_rearrange_args box;
  PD_TRY(find_box(&box, layer));
  return pd_output_images(layer, box.extents[PD_AXIS_IMAGE], shape_of(&box));
}

static paddle_error find_move(pd_rearrange_args *move, const pd_layer *layer) {
  PD_TRY(find_box(move, layer));
  size_t corner[PD_AXES];
  for (size_t axis = 0; axis < PD_AXES; axis++)
    corner[axis] = offset_along(layer->node->config, axis);
  move->a = pd_lattice_from(move->a, corner);
  move->out = pd_image_lattice(layer->out->value.data, shape_of(move));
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

const pd_layer_ops pd_layer_crop = {.type = "crop",
                                    .min_inputs = 1,
                                    .max_inputs = 2,
                                    .init = init,
                                    .infer = infer,
                                    .forward = forward,
                                    .backward = backward};
