// Each channel is shifted and scaled to a mean of 0 and a variance of 1, then by its parameters.
#include <string.h>

#include "net/layers/image_input.h"

// All three inputs are the same layer, and are there for their parameters.
enum { SCALE, MOVING_MEAN, MOVING_VARIANCE, INPUTS };

#define LEAST_CUDNN_EPSILON 1e-5

typedef struct {
  size_t channels;
  paddle_real epsilon;
  bool relu;
} settings;

// The slices of a volume count as channels, for the sake of checking sizes.
static pd_image_shape slices(const pd_node *node, size_t frame_depth) {
  const Pd__ImageConfig *image = node->inputs[0].config->image_conf;
  pd_image_shape shape = pd_shape_in_config(image);
  shape.channels *= frame_depth > 0 ? frame_depth : pd_max(image->img_size_z, 1);
  return shape;
}

static paddle_error check_scalars(const Pd__LayerConfig *config) {
  if (!(config->epsilon >= 0 && isfinite((paddle_real)config->epsilon))) {
    return PD_BAD_MODEL("epsilon is %g, and must be 0 or more", config->epsilon);
  }
  double fraction = config->moving_average_fraction;
  if (fraction >= 0 && fraction <= 1) return kPD_NO_ERROR;
  return PD_BAD_MODEL("moving_average_fraction is %g, and must be from 0 to 1", fraction);
}

static paddle_error init(pd_node *node) {
  const Pd__ImageConfig *image = node->inputs[0].config->image_conf;
  PD_TRY(pd_expect_settings(image, "image_conf"));
  PD_TRY(check_scalars(node->config));
  PD_TRY(pd_node_need_images(node, 0, slices(node, 0)));
  PD_TRY(pd_node_expect_input_size(node, 0, node->size));
  for (size_t i = 0; i < INPUTS; i++) {
    node->inputs[i].needs.width = 0;
    PD_TRY(pd_node_use_weight(node, i, 1, image->channels));
  }
  PD_TRY(pd_node_use_bias(node, image->channels));

  double epsilon = node->config->epsilon;
  if (strcmp(node->config->type, "cudnn_batch_norm") == 0) {
    epsilon = fmax(epsilon, LEAST_CUDNN_EPSILON);
  }
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  *(settings *)node->settings =
      (settings){image->channels, (paddle_real)epsilon,
                 pd_node_fuse_activation(node, 1U << kPD_ACT_RELU) == kPD_ACT_RELU};
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const pd_signal *in = layer->in[0];
  pd_images images;
  PD_TRY(pd_input_images(&images, layer, 0, slices(layer->node, in->frame.depth)));
  pd_signal_shape(layer->out, in->value.rows, in->value.cols);
  layer->out->frame = in->frame;
  return kPD_NO_ERROR;
}

// The mean over each channel of the batch's values, or with PD_ROW_DOT of their squares.
static paddle_error average_channels(pd_layer *layer, pd_block means, pd_block values,
                                     pd_row_op op) {
  size_t pixels = values.cols / means.cols;
  pd_block planes = pd_block_reshaped(values, values.rows * means.cols, pixels), sums;
  PD_TRY(pd_layer_scratch(layer, &sums, planes.rows, 1));
  PD_TRY(pd_reduce_rows(layer->backend, &(pd_row_reduce_args){op, sums, planes, planes, 1, 0}));
  return pd_sum_columns(layer->backend, means, pd_block_reshaped(sums, values.rows, means.cols),
                        1 / (paddle_real)(values.rows * pixels), 0);
}

static paddle_error move_toward(pd_layer *layer, size_t input, pd_block measured) {
  paddle_real kept = (paddle_real)layer->node->config->moving_average_fraction;
  PD_TRY(pd_layer_own_weight(layer, input));
  pd_block moving = pd_layer_weight(layer, input, 1, measured.cols);
  return pd_add(layer->backend, moving, moving, kept, pd_strided_of(measured), 1 - kept);
}

// Centres the batch, and changes `args` to finish from there. Taking the variance after that keeps
// its digits where the mean is large.
static paddle_error use_batch_statistics(pd_layer *layer, pd_channel_norm_args *args) {
  pd_block mean, variance;
  PD_TRY(pd_layer_scratch(layer, &mean, 1, args->channels));
  PD_TRY(pd_layer_scratch(layer, &variance, 1, args->channels));
  PD_TRY(average_channels(layer, mean, args->a, PD_ROW_SUM));
  args->mean = mean.data;
  PD_TRY(pd_channel_norm(layer->backend, args));
  PD_TRY(average_channels(layer, variance, args->out, PD_ROW_DOT));
  args->a = args->out;
  args->mean = NULL;
  args->variance = variance.data;
  PD_TRY(move_toward(layer, MOVING_MEAN, mean));
  return move_toward(layer, MOVING_VARIANCE, variance);
}

static bool measures_the_batch(const pd_layer *layer) {
  const Pd__LayerConfig *config = layer->node->config;
  return pd_layer_is_training(layer) || (config->has_use_global_stats && !config->use_global_stats);
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_block in = layer->in[0]->value;
  pd_channel_norm_args args = {.out = layer->out->value,
                               .a = in,
                               .channels = s->channels,
                               .pixels = in.cols / s->channels,
                               .epsilon = s->epsilon};
  if (measures_the_batch(layer)) {
    PD_TRY(use_batch_statistics(layer, &args));
  } else {
    args.mean = layer->weights[MOVING_MEAN].values;
    args.variance = layer->weights[MOVING_VARIANCE].values;
  }
  args.scale = layer->weights[SCALE].values;
  args.shift = pd_layer_bias(layer);
  args.relu = s->relu;
  return pd_channel_norm(layer->backend, &args);
}

const pd_layer_ops pd_layer_batch_norm = {.type = "batch_norm",
                                          .flags = PD_LAYER_FINISHES,
                                          .min_inputs = INPUTS,
                                          .max_inputs = INPUTS,
                                          .init = init,
                                          .infer = infer,
                                          .forward = forward};
