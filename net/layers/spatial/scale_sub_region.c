// Multiplies one box of each image by a constant.
#include "math/transfer.h"
#include "net/backward.h"
#include "net/layers/image_input.h"

enum { IMAGES, BOXES, INPUTS };
// A box has a first and a last place along each, counted from 1.
enum { CHANNELS, ROWS, COLUMNS, SIDES };

static const Pd__ScaleSubRegionConfig *conf_of(const pd_node *node) {
  return node->inputs[IMAGES].config->scale_sub_region_conf;
}

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_settings(conf_of(node), "scale_sub_region_conf"));
  PD_TRY(pd_node_need_images(node, IMAGES, pd_shape_in_config(conf_of(node)->image_conf)));
  PD_TRY(pd_node_expect_input_size(node, IMAGES, node->size));
  return pd_node_expect_input_size(node, BOXES, UINT64_C(2) * SIDES);
}

static paddle_error input_of(pd_images *in, const pd_layer *layer) {
  return pd_input_images(in, layer, IMAGES, pd_shape_in_config(conf_of(layer->node)->image_conf));
}

static paddle_error infer(pd_layer *layer) {
  pd_images in;
  PD_TRY(input_of(&in, layer));
  return pd_output_images(layer, in.count, (pd_image_shape){in.channels, in.size});
}

static paddle_error read_box(pd_range box[SIDES], pd_block boxes, size_t row, const pd_images *in) {
  static const char *const names[SIDES] = {"channels", "rows", "columns"};
  const size_t lengths[SIDES] = {in->channels, in->size.height, in->size.width};
  for (size_t side = 0; side < SIDES; side++) {
    double first = (double)pd_row(boxes, row)[2 * side],
           last = (double)pd_row(boxes, row)[2 * side + 1];
    if (!(first >= 1 && last <= (double)lengths[side])) {
      return PD_BAD_BATCH("box %zu covers %s %g to %g, but they run from 1 to %zu", row,
                          names[side], first, last, lengths[side]);
    }
    box[side] = first > last ? (pd_range){0} : (pd_range){(size_t)first - 1, (size_t)ceil(last)};
  }
  return kPD_NO_ERROR;
}

static void scale_box(const pd_images *images, size_t image, const pd_range box[SIDES],
                      paddle_real factor) {
  for (size_t c = box[CHANNELS].first; c < box[CHANNELS].end; c++) {
    for (size_t y = box[ROWS].first; y < box[ROWS].end; y++) {
      paddle_real *line = pd_plane(images, image, c) + y * images->size.width;
      for (size_t x = box[COLUMNS].first; x < box[COLUMNS].end; x++) line[x] *= factor;
    }
  }
}

// `rows` are shaped like the images.
static paddle_error scale_boxes(const pd_layer *layer, pd_block rows) {
  pd_images in;
  PD_TRY(input_of(&in, layer));
  pd_images images = pd_planar_images(rows, in.channels, in.size);
  for (size_t i = 0; i < in.count; i++) {
    pd_range box[SIDES];
    PD_TRY(read_box(box, layer->in[BOXES]->value, i, &in));
    scale_box(&images, i, box, (paddle_real)conf_of(layer->node)->value);
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_block in = layer->in[IMAGES]->value, out = layer->out->value;
  PD_TRY(pd_copy_bytes(layer->backend, out.data, in.data, in.rows * in.cols * sizeof *in.data));
  return scale_boxes(layer, out);
}

static paddle_error backward(pd_layer *layer) {
  PD_TRY(scale_boxes(layer, layer->gradient));
  return pd_add_input_gradient(layer, IMAGES, layer->gradient, 1);
}

const pd_layer_ops pd_layer_scale_sub_region = {.type = "scale_sub_region",
                                                .flags = PD_LAYER_ON_HOST,
                                                .min_inputs = INPUTS,
                                                .max_inputs = INPUTS,
                                                .init = init,
                                                .infer = infer,
                                                .forward = forward,
                                                .backward = backward};
