// Zeros before and after an image's channels, rows and columns.
#include "net/layers/spatial/lattice.h"

static const Pd__PadConfig *conf_of(const pd_node *node) {
  return node->inputs[0].config->pad_conf;
}

static size_t padded_side(size_t side, const uint32_t *margins) {
  return side == 0 ? 0 : side + margins[0] + margins[1];
}

static pd_image_shape padded(const Pd__PadConfig *conf, pd_extent size) {
  return (pd_image_shape){
      padded_side(conf->image_conf->channels, conf->pad_c),
      {padded_side(size.height, conf->pad_h), padded_side(size.width, conf->pad_w)}};
}

static paddle_error init(pd_node *node) {
  const Pd__PadConfig *conf = conf_of(node);
  PD_TRY(pd_expect_settings(conf, "pad_conf"));
  PD_TRY(pd_expect_equal("the count of pad_c", conf->n_pad_c, 2));
  PD_TRY(pd_expect_equal("the count of pad_h", conf->n_pad_h, 2));
  PD_TRY(pd_expect_equal("the count of pad_w", conf->n_pad_w, 2));
  pd_image_shape shape = pd_shape_in_config(conf->image_conf);
  PD_TRY(pd_node_need_images(node, 0, shape));
  return pd_node_expect_image_size(node, padded(conf, shape.size));
}

static paddle_error input_of(pd_images *in, const pd_layer *layer) {
  return pd_input_images(in, layer, 0, pd_shape_in_config(conf_of(layer->node)->image_conf));
}

static paddle_error infer(pd_layer *layer) {
  pd_images in;
  PD_TRY(input_of(&in, layer));
  PD_TRY(pd_output_images(layer, in.count, padded(conf_of(layer->node), in.size)));
  layer->out->frame = (pd_frame){0};
  return kPD_NO_ERROR;
}

static paddle_error find_move(pd_rearrange_args *move, const pd_layer *layer) {
  const Pd__PadConfig *conf = conf_of(layer->node);
  pd_images in;
  PD_TRY(input_of(&in, layer));
  const size_t corner[PD_AXES] = {0, conf->pad_c[0], conf->pad_h[0], conf->pad_w[0]};
  pd_lattice out = pd_image_lattice(layer->out->value.data, padded(conf, in.size));
  *move = pd_images_to(pd_lattice_from(out, corner), &in);
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_rearrange_args move;
  PD_TRY(find_move(&move, layer));
  PD_TRY(pd_fill(layer->backend, layer->out->value, 0));
  return pd_rearrange(layer->backend, &move);
}

static paddle_error backward(pd_layer *layer) {
  pd_rearrange_args move;
  PD_TRY(find_move(&move, layer));
  return pd_move_gradient_back(layer, move);
}

const pd_layer_ops pd_layer_pad = {.type = "pad",
                                   .min_inputs = 1,
                                   .max_inputs = 1,
                                   .init = init,
                                   .infer = infer,
                                   .forward = forward,
                                   .backward = backward};
