// Each image becomes a sequence, with a row for each window on it.
#include <limits.h>

#include "math/ops/image.h"
#include "net/backward.h"
#include "net/layers/image_input.h"

typedef struct {
  pd_image_shape shape;
  pd_slide slide;
} settings;

static paddle_error init(pd_node *node) {
  const Pd__BlockExpandConfig *conf = node->inputs[0].config->block_expand_conf;
  PD_TRY(pd_expect_settings(conf, "block_expand_conf"));
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  *s = (settings){{conf->channels, {conf->img_size_y, conf->img_size_x}},
                  {{conf->block_y, conf->stride_y, conf->padding_y, 1},
                   {conf->block_x, conf->stride_x, conf->padding_x, 1}}};
  PD_TRY(pd_node_need_images(node, 0, s->shape));
  PD_TRY(pd_blame_model(pd_check_slide(&s->slide)));
  node->sequence_source = PD_NONE;
  pd_image_shape window = {conf->channels, {conf->block_y, conf->block_x}};
  return pd_node_expect_image_size(node, window);
}

// Unlike a pooling, it has one even where that is larger than the image.
static size_t windows_along(pd_axis axis, size_t length) {
  size_t padded = length + 2 * axis.padding;
  return 1 + pd_div_up(padded - pd_min(padded, axis.taps), axis.stride);
}

static paddle_error find_windows(pd_unfold_args *args, const pd_layer *layer) {
  const settings *s = layer->node->settings;
  *args = (pd_unfold_args){.slide = s->slide};
  PD_TRY(pd_input_images(&args->in, layer, 0, s->shape));
  args->windows = (pd_extent){windows_along(s->slide.y, args->in.size.height),
                              windows_along(s->slide.x, args->in.size.width)};
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  pd_unfold_args args;
  PD_TRY(find_windows(&args, layer));
  size_t images = args.in.count, size = layer->node->size, values = 0;
  PD_TRY(PD_COUNT_VALUES(&values, images, args.windows.height, args.windows.width, size));
  size_t rows = values / size;
  if (rows > INT_MAX) return PD_BAD_BATCH("%zu windows are more than an int can number", rows);
  pd_signal_shape(layer->out, rows, size);
  PD_TRY(pd_port_new_starts(layer->ports, 0, images + 1));
  for (size_t i = 0; i <= images; i++) {
    layer->out->starts[0].data[i] = (int)(i * pd_area(args.windows));
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value;
  pd_unfold_args args;
  PD_TRY(find_windows(&args, layer));
  PD_TRY(pd_layer_scratch(layer, &args.columns, out.cols, out.rows));
  PD_TRY(layer->backend->unfold(&args));
  return pd_transpose(layer->backend, out, args.columns);
}

static paddle_error backward(pd_layer *layer) {
  pd_unfold_args windows;
  pd_block gradient, columns;
  paddle_real kept = 0;
  PD_TRY(find_windows(&windows, layer));
  PD_TRY(pd_input_gradient_to_set(layer, 0, &gradient, &kept));
  PD_TRY(pd_layer_scratch(layer, &columns, layer->gradient.cols, layer->gradient.rows));
  PD_TRY(pd_transpose(layer->backend, columns, layer->gradient));
  pd_images images = pd_planar_images(gradient, windows.in.channels, windows.in.size);
  return layer->backend->fold(
      &(pd_fold_args){.out = {.images = images, .addend = kept == 0 ? NULL : gradient.data},
                      .columns = columns,
                      .slide = windows.slide,
                      .windows = windows.windows,
                      .pixels = images.count * pd_area(images.size)});
}

const pd_layer_ops pd_layer_blockexpand = {.type = "blockexpand",
                                           .min_inputs = 1,
                                           .max_inputs = 1,
                                           .init = init,
                                           .infer = infer,
                                           .forward = forward,
                                           .backward = backward};
