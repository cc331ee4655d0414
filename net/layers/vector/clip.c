// The input, clamped between two numbers from the config.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  const Pd__ClipConfig *bounds = node->inputs[0].config->clip_conf;
  if (!bounds) return PD_BAD_MODEL("its input has no clip_conf");
  if (!(bounds->min <= bounds->max)) {
    return PD_BAD_MODEL("the bounds %g and %g are not in order", bounds->min, bounds->max);
  }
  return pd_init_like_last_input(node);
}

static paddle_error forward(pd_layer *layer) {
  const Pd__ClipConfig *bounds = layer->node->inputs[0].config->clip_conf;
  return pd_clip(layer->backend, layer->out->value, layer->in[0]->value, (paddle_real)bounds->min,
                 (paddle_real)bounds->max);
}

const pd_layer_ops pd_layer_clip = {.type = "clip",
                                    .min_inputs = 1,
                                    .max_inputs = 1,
                                    .init = init,
                                    .infer = pd_infer_like_last_input,
                                    .forward = forward};
