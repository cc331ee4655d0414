// Pooling over volumes: each slice is pooled, and then the slices are.
#include <string.h>

#include "net/layers/image/pooling.h"
#include "net/layers/spatial/volume.h"

typedef struct {
  pd_volume in, out;
  pd_volume_slide slide;
  pd_pool_kind kind;
} settings;

static paddle_error find_kind(pd_pool_kind *kind, const char *name) {
  bool takes_max = strcmp(name, "max") == 0 || strcmp(name, "max-projection") == 0;
  *kind = takes_max ? PD_POOL_MAX : PD_POOL_AVERAGE;
  if (takes_max || strcmp(name, "avg") == 0 || strcmp(name, "avg-projection") == 0) {
    return kPD_NO_ERROR;
  }
  return PD_FAIL(kPD_NOT_SUPPORTED, "pool_type \"%s\" is not supported, only max and avg", name);
}

static paddle_error count_output(size_t *values, settings *s, pd_rounding rounding) {
  PD_TRY(pd_count_volume_windows(&s->out, &s->slide, s->in, rounding));
  return pd_count_volume_values(values, s->out);
}

static paddle_error init(pd_node *node) {
  const Pd__PoolConfig *conf = node->inputs[0].config->pool_conf;
  PD_TRY(pd_expect_settings(conf, "pool_conf"));
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  PD_TRY(find_kind(&s->kind, conf->pool_type));
  s->in = s->out = (pd_volume){conf->channels, conf->img_size_z, pd_pooling_input(conf).size};
  s->slide =
      (pd_volume_slide){{conf->size_z, conf->stride_z, conf->padding_z, 1}, pd_pooling_slide(conf)};
  PD_TRY(pd_node_need_volumes(node, 0, s->in));
  // Only the size shows that a config was written with ceil_mode=False.
  size_t values = 0;
  if (count_output(&values, s, PD_ROUND_DOWN) != kPD_NO_ERROR || values != node->size) {
    PD_TRY(count_output(&values, s, PD_ROUND_UP));
  }
  return pd_expect_equal("its size", node->size, values);
}

static paddle_error infer(pd_layer *layer) {
  const settings *s = layer->node->settings;
  layer->out->frame = pd_volume_frame(s->out);
  return kPD_NO_ERROR;
}

typedef struct {
  pd_pool_args across, through;
  pd_block between;  // in scratch
} poolings;

static paddle_error prepare(poolings *p, pd_layer *layer, pd_block out) {
  const settings *s = layer->node->settings;
  pd_block in = layer->in[0]->value;
  size_t channels = s->in.channels, slices = channels * s->in.depth, area = pd_area(s->out.size);
  PD_TRY(pd_layer_scratch(layer, &p->between, in.rows, slices * area));
  p->across = (pd_pool_args){.out = pd_planar_images(p->between, slices, s->out.size),
                             .in = pd_planar_images(in, slices, s->in.size),
                             .slide = s->slide.plane,
                             .kind = s->kind};
  p->through =
      (pd_pool_args){.out = pd_planar_images(out, channels, (pd_extent){s->out.depth, area}),
                     .in = pd_planar_images(p->between, channels, (pd_extent){s->in.depth, area}),
                     .slide = pd_depth_slide(&s->slide),
                     .kind = s->kind};
  return kPD_NO_ERROR;
}

static paddle_error pool_both(const pd_backend *be, const poolings *p) {
  PD_TRY(pd_pool(be, &p->across));
  return pd_pool(be, &p->through);
}

static paddle_error forward(pd_layer *layer) {
  poolings p;
  PD_TRY(prepare(&p, layer, layer->out->value));
  return pool_both(layer->backend, &p);
}

// Maxima are found again, since the output has been through the activation.
static paddle_error backward(pd_layer *layer) {
  pd_block out, between;
  poolings p;
  PD_TRY(pd_layer_scratch(layer, &out, layer->gradient.rows, layer->gradient.cols));
  PD_TRY(prepare(&p, layer, out));
  if (!pd_pool_averages(p.across.kind)) PD_TRY(pool_both(layer->backend, &p));
  PD_TRY(pd_layer_scratch(layer, &between, p.between.rows, p.between.cols));
  pd_pool_gradient_args through = {.in = p.through.in, .out = p.through.out, .forward = p.through};
  through.in.data = between.data;
  through.out.data = layer->gradient.data;
  PD_TRY(pd_pool_gradient(layer->backend, &through));
  return pd_pooling_backward(layer, 0, &p.across, between);
}

const pd_layer_ops pd_layer_pool3d = {.type = "pool3d",
                                      .flags = PD_LAYER_FINISHES,
                                      .min_inputs = 1,
                                      .max_inputs = 1,
                                      .init = init,
                                      .infer = infer,
                                      .forward = forward,
                                      .backward = backward};
