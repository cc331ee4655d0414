// The default boxes of a feature map, as one row. They depend on frame sizes alone, so they are
// made on the host and neither input leaves its device.
#include "math/transfer.h"
#include "net/layers/detection/box.h"
#include "net/layers/image_input.h"

enum { FEATURE_MAP, IMAGE, INPUTS };

static const Pd__PriorBoxConfig *conf_of(const pd_node *node) {
  return node->inputs[0].config->priorbox_conf;
}

static bool is_square(float ratio) { return fabs((double)ratio - 1) < 1e-6; }

static paddle_error init(pd_node *node) {
  const Pd__PriorBoxConfig *conf = conf_of(node);
  PD_TRY(pd_expect_settings(conf, "priorbox_conf"));
  PD_TRY(pd_expect_positive("the count of min_size", conf->n_min_size));
  if (conf->n_max_size > 0) {
    PD_TRY(pd_expect_equal("the count of max_size", conf->n_max_size, conf->n_min_size));
  }
  PD_TRY(pd_expect_equal("the count of variance", conf->n_variance, PD_BOX_VALUES));
  for (size_t i = 0; i < conf->n_aspect_ratio; i++) {
    if (!(conf->aspect_ratio[i] > 0 && isfinite(conf->aspect_ratio[i]))) {
      return PD_BAD_MODEL("an aspect_ratio is %g, and must be positive and finite",
                          (double)conf->aspect_ratio[i]);
    }
  }
  for (size_t i = 0; i < INPUTS; i++) {
    node->inputs[i].needs = (pd_needs){.any_rows = true, .any_starts = true};
  }
  node->sequence_source = PD_NONE;
  return kPD_NO_ERROR;
}

static size_t priors_per_min_size(const Pd__PriorBoxConfig *conf) {
  size_t count = conf->n_max_size > 0 ? 2 : 1;
  for (size_t i = 0; i < conf->n_aspect_ratio; i++)
    count += is_square(conf->aspect_ratio[i]) ? 0 : 2;
  return count;
}

static paddle_error infer(pd_layer *layer) {
  for (size_t i = 0; i < INPUTS; i++) {
    if (layer->in[i]->frame.height == 0 || layer->in[i]->frame.width == 0) {
      return PD_BAD_BATCH("input %zu has no frame size", i);
    }
  }
  const Pd__PriorBoxConfig *conf = conf_of(layer->node);
  pd_frame map = layer->in[FEATURE_MAP]->frame;
  size_t width = 0;
  PD_TRY(PD_COUNT_VALUES(&width, map.height, map.width, conf->n_min_size, priors_per_min_size(conf),
                         PD_PRIOR_VALUES));
  pd_signal_shape(layer->out, 1, width);
  return kPD_NO_ERROR;
}

typedef struct {
  pd_prior *next;  // in the first cell
  size_t per_cell;
  pd_frame map, image;
  const float *variances;
} grid;

// Gives every cell its next prior, whose sides are in pixels.
static void add_priors(grid *g, paddle_real width, paddle_real height) {
  pd_prior *out = g->next++, prior;
  for (size_t k = 0; k < PD_BOX_VALUES; k++) prior.variances[k] = (paddle_real)g->variances[k];
  width /= (paddle_real)g->image.width;
  height /= (paddle_real)g->image.height;
  for (size_t i = 0; i < g->map.height; i++) {
    paddle_real y = (paddle_real)(2 * i + 1) / (paddle_real)(2 * g->map.height);
    for (size_t j = 0; j < g->map.width; j++) {
      paddle_real x = (paddle_real)(2 * j + 1) / (paddle_real)(2 * g->map.width);
      prior.box = pd_box_clipped(pd_box_around(x, y, width, height));
      out[(i * g->map.width + j) * g->per_cell] = prior;
    }
  }
}

static void add_priors_of_size(grid *g, const Pd__PriorBoxConfig *conf, size_t index) {
  paddle_real side = (paddle_real)conf->min_size[index];
  add_priors(g, side, side);
  if (conf->n_max_size > 0) {
    paddle_real larger = sqrt(side * (paddle_real)conf->max_size[index]);
    add_priors(g, larger, larger);
  }
  for (size_t i = 0; i < conf->n_aspect_ratio; i++) {
    if (is_square(conf->aspect_ratio[i])) continue;
    paddle_real root = sqrt((paddle_real)conf->aspect_ratio[i]);
    add_priors(g, side * root, side / root);
    add_priors(g, side / root, side * root);
  }
}

static paddle_error forward(pd_layer *layer) {
  const Pd__PriorBoxConfig *conf = conf_of(layer->node);
  size_t count = layer->out->value.cols / PD_PRIOR_VALUES;
  pd_prior *priors = NULL;
  PD_TRY(pd_layer_host_scratch(layer, &priors, count, sizeof *priors));
  grid g = {priors, conf->n_min_size * priors_per_min_size(conf), layer->in[FEATURE_MAP]->frame,
            layer->in[IMAGE]->frame, conf->variance};
  for (size_t i = 0; i < conf->n_min_size; i++) add_priors_of_size(&g, conf, i);
  return pd_copy_bytes(layer->backend, layer->out->value.data, priors, count * sizeof *priors);
}

const pd_layer_ops pd_layer_priorbox = {.type = "priorbox",
                                        .min_inputs = INPUTS,
                                        .max_inputs = INPUTS,
                                        .init = init,
                                        .infer = infer,
                                        .forward = forward};
