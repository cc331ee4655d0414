// Each channel is shifted and scaled to a mean of 0 and a variance of 1, then by its parameters.
#include "net/layers/norm/batch_norm.h"

#include <string.h>

#include "net/backward.h"
#include "net/layers/image_input.h"
#include "net/layers/norm/channel_sums.h"

// All three inputs are the same layer, and are there for their parameters.
enum { SCALE, MOVING_MEAN, MOVING_VARIANCE, INPUTS };

#define LEAST_CUDNN_EPSILON 1e-5

typedef struct {
  size_t channels;
  paddle_real epsilon;
  bool relu;
} settings;

typedef struct {
  pd_block mean, variance;  // of the batch
} state;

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
  node->state_size = sizeof(state);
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

// The mean over each channel of the batch's values a, or with PD_ROW_DOT of a * b.
static paddle_error average_channels(pd_layer *layer, pd_row_op op, pd_block means, pd_block a,
                                     pd_block b) {
  size_t count = a.rows * (a.cols / means.cols);
  return pd_reduce_channels(layer,
                            (pd_row_reduce_args){op, means, a, b, 1 / (paddle_real)count, 0});
}

static paddle_error move_toward(pd_layer *layer, size_t input, pd_block measured) {
  paddle_real kept = (paddle_real)layer->node->config->moving_average_fraction;
  PD_TRY(pd_layer_own_weight(layer, input));
  pd_block moving = pd_layer_weight(layer, input, 1, measured.cols);
  return pd_add(layer->backend, moving, moving, kept, pd_strided_of(measured), 1 - kept);
}

// A moving value would never recover from one that is not finite, and the cost need not show it.
static paddle_error move_statistics(pd_layer *layer, const state *batch) {
  double total = 0;
  PD_TRY(layer->backend->total(&total, PD_TOTAL_SUM, batch->variance));
  if (!isfinite(total)) return kPD_NO_ERROR;
  PD_TRY(move_toward(layer, MOVING_MEAN, batch->mean));
  return move_toward(layer, MOVING_VARIANCE, batch->variance);
}

// Centres the batch, and changes `args` to finish from there. Taking the variance after that keeps
// its digits where the mean is large.
static paddle_error use_batch_statistics(pd_layer *layer, pd_channel_norm_args *args) {
  state *batch = layer->state;
  PD_TRY(pd_layer_keep(layer, &batch->mean, 1, args->channels));
  PD_TRY(pd_layer_keep(layer, &batch->variance, 1, args->channels));
  PD_TRY(average_channels(layer, PD_ROW_SUM, batch->mean, args->a, args->a));
  args->mean = batch->mean.data;
  PD_TRY(pd_channel_norm(layer->backend, args));
  PD_TRY(average_channels(layer, PD_ROW_DOT, batch->variance, args->out, args->out));
  args->a = args->out;
  args->mean = NULL;
  args->variance = batch->variance.data;
  return move_statistics(layer, batch);
}

// Statistics that can never move are what the layers after it must learn from.
static bool is_frozen(const Pd__LayerConfig *config) {
  return config->use_global_stats && config->moving_average_fraction == 1;
}

bool pd_batch_norm_tests_with_stored(const pd_node *node) {
  return !node->config->has_use_global_stats || node->config->use_global_stats;
}

static bool measures_the_batch(const pd_layer *layer) {
  if (is_frozen(layer->node->config)) return false;
  return pd_layer_is_training(layer) || !pd_batch_norm_tests_with_stored(layer->node);
}

size_t pd_batch_norm_channels(const pd_node *node) {
  return ((const settings *)node->settings)->channels;
}

// The arguments that copy `a` to `out`, before any step is added.
static pd_channel_norm_args by_channel(const pd_layer *layer, pd_block out, pd_block a) {
  const settings *s = layer->node->settings;
  return (pd_channel_norm_args){.out = out,
                                .a = a,
                                .channels = s->channels,
                                .pixels = a.cols / s->channels,
                                .epsilon = s->epsilon};
}

pd_channel_norm_args pd_batch_norm_with_stored(const pd_layer *layer, pd_block out, pd_block a) {
  pd_channel_norm_args args = by_channel(layer, out, a);
  args.mean = layer->weights[MOVING_MEAN].values;
  args.variance = layer->weights[MOVING_VARIANCE].values;
  args.scale = layer->weights[SCALE].values;
  args.shift = pd_layer_bias(layer);
  return args;
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_block out = layer->out->value, in = layer->in[0]->value;
  pd_channel_norm_args args;
  if (measures_the_batch(layer)) {
    args = by_channel(layer, out, in);
    PD_TRY(use_batch_statistics(layer, &args));
    args.scale = layer->weights[SCALE].values;
    args.shift = pd_layer_bias(layer);
  } else {
    args = pd_batch_norm_with_stored(layer, out, in);
    *(state *)layer->state = (state){pd_layer_weight(layer, MOVING_MEAN, 1, s->channels),
                                     pd_layer_weight(layer, MOVING_VARIANCE, 1, s->channels)};
  }
  args.relu = s->relu;
  return pd_channel_norm(layer->backend, &args);
}

static paddle_error divide_by_deviation(pd_layer *layer, pd_block row) {
  pd_channel_norm_args args = by_channel(layer, row, row);
  args.variance = ((const state *)layer->state)->variance.data;
  return pd_channel_norm(layer->backend, &args);
}

static paddle_error add_total(pd_layer *layer, pd_block gradient, pd_block means) {
  if (!gradient.data) return kPD_NO_ERROR;
  size_t count = layer->gradient.rows * (layer->gradient.cols / means.cols);
  return pd_add(layer->backend, gradient, gradient, 1, pd_strided_of(means), (paddle_real)count);
}

// Takes centred * slopes, which has a value for each channel, from the layer's gradient.
static paddle_error remove_trend(pd_layer *layer, pd_block centred, pd_block slopes) {
  size_t pixels = centred.cols / slopes.cols;
  pd_block row = slopes;
  if (pixels > 1) {
    PD_TRY(pd_layer_scratch(layer, &row, 1, centred.cols));
    PD_TRY(pd_fill(layer->backend, row, 0));
    pd_channel_norm_args repeat = by_channel(layer, row, row);
    repeat.shift = slopes.data;
    PD_TRY(pd_channel_norm(layer->backend, &repeat));
  }
  return pd_dot_mul(layer->backend, layer->gradient, centred, pd_every_row(row), -1, 1);
}

static paddle_error pass_to_input(pd_layer *layer, pd_block mean_gradient) {
  pd_block gradient;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, 0, &gradient, &kept));
  pd_channel_norm_args args =
      by_channel(layer, kept == 0 ? gradient : layer->gradient, layer->gradient);
  args.mean = mean_gradient.data;
  args.variance = ((const state *)layer->state)->variance.data;
  args.scale = layer->weights[SCALE].values;
  PD_TRY(pd_channel_norm(layer->backend, &args));
  if (kept == 0) return kPD_NO_ERROR;
  return pd_add(layer->backend, gradient, gradient, 1, pd_strided_of(args.out), 1);
}

// With g as the gradient and z as the normalised input, the input gets
// (g - z * mean(g * z) - mean(g)) * scale / deviation. The batch is centred again, and not kept.
static paddle_error backward(pd_layer *layer) {
  const state *batch = layer->state;
  size_t channels = pd_batch_norm_channels(layer->node);
  pd_block g = layer->gradient, centred, means, slopes;
  PD_TRY(pd_layer_scratch(layer, &centred, g.rows, g.cols));
  PD_TRY(pd_layer_scratch(layer, &means, 1, channels));
  PD_TRY(pd_layer_scratch(layer, &slopes, 1, channels));
  PD_TRY(average_channels(layer, PD_ROW_SUM, means, g, g));
  PD_TRY(add_total(layer, pd_bias_gradient(layer, channels), means));

  pd_channel_norm_args centre = by_channel(layer, centred, layer->in[0]->value);
  centre.mean = batch->mean.data;
  PD_TRY(pd_channel_norm(layer->backend, &centre));
  PD_TRY(average_channels(layer, PD_ROW_DOT, slopes, g, centred));
  PD_TRY(divide_by_deviation(layer, slopes));
  PD_TRY(add_total(layer, pd_weight_gradient(layer, SCALE, 1, channels), slopes));
  if (!pd_input_wants_gradient(layer, 0)) return kPD_NO_ERROR;
  if (is_frozen(layer->node->config)) return pass_to_input(layer, (pd_block){0});

  PD_TRY(divide_by_deviation(layer, slopes));
  PD_TRY(remove_trend(layer, centred, slopes));
  return pass_to_input(layer, means);
}

const pd_layer_ops pd_layer_batch_norm = {.type = "batch_norm",
                                          .flags = PD_LAYER_FINISHES,
                                          .min_inputs = INPUTS,
                                          .max_inputs = INPUTS,
                                          .init = init,
                                          .infer = infer,
                                          .forward = forward,
                                          .backward = backward};
