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

// The gradient passes where the value did, so also at a bound.
static paddle_error backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block out = layer->out->value, mask;
  PD_TRY(pd_layer_scratch(layer, &mask, out.rows, out.cols));
  PD_TRY(pd_add(be, mask, layer->in[0]->value, 1, pd_strided_of(out), -1));
  PD_TRY(pd_map1(be, PD_MAP_ABS, mask, mask, 0, 0));
  PD_TRY(pd_map1(be, PD_MAP_GREATER, mask, mask, 0, 0));
  PD_TRY(pd_affine(be, mask, mask, -1, 1));
  return pd_add_input_products(layer, 0, layer->gradient, pd_strided_of(mask), 1);
}

const pd_layer_ops pd_layer_clip = {.type = "clip",
                                    .min_inputs = 1,
                                    .max_inputs = 1,
                                    .init = init,
                                    .infer = pd_infer_like_last_input,
                                    .forward = forward,
                                    .backward = backward};
