// Each value is divided by a power of the sum of squares over channels at its pixel.
#include <string.h>

#include "net/backward.h"
#include "net/layers/image_input.h"
#include "net/layers/norm/channel_sums.h"

#define CROSS_CHANNEL_EPSILON 1e-6

// Backward makes many passes, and so takes as few images at a time as stay in the cache.
enum { PART_VALUES = 1 << 18 };

typedef struct {
  pd_image_shape shape;
  pd_response_norm_args formula;  // without what a batch decides
  bool sets_frame;
} settings;

static paddle_error init_local_response(pd_node *node, const Pd__NormConfig *conf, settings *s) {
  PD_TRY(pd_expect_positive("the size of its window", conf->size));
  bool divided = strcmp(node->config->type, "mkldnn_lrn") != 0;
  paddle_real scale = (paddle_real)(divided ? conf->scale : conf->scale / conf->size);
  if (scale < 0 || !isfinite(scale) || !isfinite((paddle_real)conf->pow)) {
    return PD_BAD_MODEL("scale is %g and pow is %g; both must be finite, and scale 0 or more",
                        conf->scale, conf->pow);
  }
  s->formula = (pd_response_norm_args){.before = (conf->size - 1) / 2,
                                       .after = conf->size / 2,
                                       .offset = 1,
                                       .scale = scale,
                                       .power = (paddle_real)conf->pow};
  s->sets_frame = true;
  return kPD_NO_ERROR;
}

static paddle_error init_cross_channel(pd_node *node, settings *s) {
  s->formula = (pd_response_norm_args){.before = s->shape.channels,
                                       .after = s->shape.channels,
                                       .offset = (paddle_real)CROSS_CHANNEL_EPSILON,
                                       .scale = 1,
                                       .power = (paddle_real)0.5};
  return pd_node_use_weight(node, 0, s->shape.channels, 1);
}

static paddle_error init(pd_node *node) {
  const Pd__NormConfig *conf = node->inputs[0].config->norm_conf;
  PD_TRY(pd_expect_settings(conf, "norm_conf"));
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  size_t height = conf->has_img_size_y ? conf->img_size_y : conf->img_size;
  s->shape = (pd_image_shape){conf->channels, {height, conf->img_size}};
  PD_TRY(pd_node_need_images(node, 0, s->shape));
  PD_TRY(pd_node_expect_input_size(node, 0, node->size));
  if (strcmp(conf->norm_type, "cmrnorm-projection") == 0) return init_local_response(node, conf, s);
  if (strcmp(conf->norm_type, "cross-channel-norm") == 0) return init_cross_channel(node, s);
  return PD_FAIL(
      kPD_NOT_SUPPORTED,
      "norm_type \"%s\" is not supported, only cmrnorm-projection and cross-channel-norm",
      conf->norm_type);
}

static paddle_error infer(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_images in;
  PD_TRY(pd_input_images(&in, layer, 0, s->shape));
  PD_TRY(pd_output_images(layer, in.count, (pd_image_shape){in.channels, in.size}));
  if (!s->sets_frame) layer->out->frame = (pd_frame){0};
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_response_norm_args args = s->formula;
  args.out = layer->out->value;
  args.a = layer->in[0]->value;
  args.channels = s->shape.channels;
  args.pixels = args.channel_step = args.a.cols / args.channels;
  args.weights = layer->weights[0].values;
  return pd_response_norm(layer->backend, &args);
}

static paddle_error sum_all_channels(const pd_backend *be, pd_block out, pd_block a,
                                     size_t channels) {
  size_t pixels = a.cols / channels;
  for (size_t i = 0; i < a.rows; i++) {
    PD_TRY(pd_sum_columns(be, (pd_block){pd_row(out, i), 1, pixels, pixels},
                          (pd_block){pd_row(a, i), channels, pixels, pixels}, 1, 0));
  }
  pd_rearrange_args repeat = {
      .extents = {1, a.rows, channels - 1, pixels},
      .out = {out.data + pixels, {0, (ptrdiff_t)out.stride, (ptrdiff_t)pixels, 1}},
      .a = {out.data, {0, (ptrdiff_t)out.stride, 0, 1}}};
  return pd_rearrange(be, &repeat);
}

// Adds the columns of `a` from `from` on to those of `out` from `to` on. One of the two is 0.
static paddle_error add_shifted(const pd_backend *be, pd_block out, size_t to, pd_block a,
                                size_t from) {
  pd_block sums = pd_block_window(out, (pd_window){0, out.rows, to, out.cols - to - from});
  return pd_add(be, sums, sums, 1, pd_strided_from(pd_strided_of(a), 0, from), 1);
}

// Channel c gets the sum of those from c - before to c + after that exist.
static paddle_error sum_near(const pd_backend *be, pd_block out, pd_block a, size_t channels,
                             size_t before, size_t after) {
  size_t pixels = a.cols / channels;
  if (pd_min(before, after) >= channels - 1) return sum_all_channels(be, out, a, channels);
  PD_TRY(pd_affine(be, out, a, 1, 0));
  for (size_t k = 1; k < channels; k++) {
    if (k <= before) PD_TRY(add_shifted(be, out, k * pixels, a, 0));
    if (k <= after) PD_TRY(add_shifted(be, out, 0, a, k * pixels));
  }
  return kPD_NO_ERROR;
}

// Some rows of the batch, with room for as many in `bases` and `terms`.
typedef struct {
  pd_block x, y, dx, dy, bases, terms;
} part;

// Multiplies dy by base^-power, and sets the terms to dy * y / base.
static paddle_error divide_by_bases(const pd_backend *be, const settings *s, const part *p) {
  const pd_response_norm_args *f = &s->formula;
  PD_TRY(pd_dot_mul(be, p->terms, p->x, pd_strided_of(p->x), 1, 0));
  PD_TRY(sum_near(be, p->bases, p->terms, s->shape.channels, f->before, f->after));
  PD_TRY(pd_affine(be, p->bases, p->bases, f->scale, f->offset));
  PD_TRY(pd_dot_mul(be, p->terms, p->dy, pd_strided_of(p->y), 1, 0));
  PD_TRY(pd_map2(be, PD_MAP_DIV, p->terms, p->terms, pd_strided_of(p->bases), 0, 0));
  PD_TRY(pd_map1(be, PD_MAP_LOG, p->bases, p->bases, 0, 0));
  PD_TRY(pd_affine(be, p->bases, p->bases, -f->power, 0));
  PD_TRY(pd_map1(be, PD_MAP_EXP, p->bases, p->bases, 0, 0));
  return pd_dot_mul(be, p->dy, p->dy, pd_strided_of(p->bases), 1, 0);
}

// A value counts once in its own result, and once in the base of each channel near it.
static paddle_error pass_to_input(pd_layer *layer, const part *p, paddle_real kept) {
  const pd_backend *be = layer->backend;
  const settings *s = layer->node->settings;
  const pd_response_norm_args *f = &s->formula;
  size_t channels = s->shape.channels;
  if (layer->weights[0].values) {
    PD_TRY(pd_channel_norm(be,
                           &(pd_channel_norm_args){p->bases, p->dy, channels, p->dy.cols / channels,
                                                   .scale = layer->weights[0].values}));
  }
  PD_TRY(pd_add(be, p->dx, layer->weights[0].values ? p->bases : p->dy, 1, pd_strided_of(p->dx),
                kept));
  PD_TRY(sum_near(be, p->bases, p->terms, channels, f->after, f->before));
  return pd_dot_mul(be, p->dx, p->x, pd_strided_of(p->bases), -2 * f->power * f->scale, 1);
}

static paddle_error backward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_block x = layer->in[0]->value, dy = layer->gradient, dx, bases, terms;
  paddle_real kept = 0;
  size_t step = pd_even_part(x.rows, PART_VALUES / x.cols);
  PD_TRY(pd_input_gradient_to_set(layer, 0, &dx, &kept));
  PD_TRY(pd_layer_scratch(layer, &bases, step, x.cols));
  PD_TRY(pd_layer_scratch(layer, &terms, step, x.cols));
  for (size_t first = 0; first < x.rows; first += step) {
    size_t rows = pd_min(step, x.rows - first);
    part p = {pd_block_rows(x, first, rows),  pd_block_rows(layer->out->value, first, rows),
              pd_block_rows(dx, first, rows), pd_block_rows(dy, first, rows),
              pd_block_rows(bases, 0, rows),  pd_block_rows(terms, 0, rows)};
    PD_TRY(divide_by_bases(layer->backend, s, &p));
    if (dx.data) PD_TRY(pass_to_input(layer, &p, kept));
  }
  pd_block weights = pd_weight_gradient(layer, 0, 1, s->shape.channels);
  if (!weights.data) return kPD_NO_ERROR;
  return pd_reduce_channels(layer, (pd_row_reduce_args){PD_ROW_DOT, weights, dy, x, 1, 1});
}

const pd_layer_ops pd_layer_norm = {.type = "norm",
                                    .min_inputs = 1,
                                    .max_inputs = 1,
                                    .init = init,
                                    .infer = infer,
                                    .forward = forward,
                                    .backward = backward};
