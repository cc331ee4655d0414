// Each row's best columns as ids, with their values as scores.
#include "math/settings.h"
#include "net/layer.h"

static paddle_error init(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  PD_TRY(pd_node_new_settings(node, sizeof(size_t)));
  size_t *best = node->settings;
  *best = config->has_beam_size ? config->beam_size : (size_t)pd_settings_current()->beam_size;
  node->makes = PD_IDS | PD_SCORES;
  node->inputs->needs.width = 0;
  return pd_expect_positive("its beam_size", *best);
}

static paddle_error infer(pd_layer *layer) {
  size_t best = *(const size_t *)layer->node->settings;
  pd_block in = layer->in[0]->value;
  PD_TRY(pd_check_top_k(best, in.cols));
  layer->out->parts = PD_IDS | PD_SCORES;
  layer->out->ids.count = in.rows * best;
  layer->out->scores = (pd_block){NULL, in.rows, best, best};
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  return pd_row_max(layer->backend, layer->out->scores, layer->out->ids.data, layer->in[0]->value);
}

const pd_layer_ops pd_layer_maxid = {.type = "maxid",
                                     .min_inputs = 1,
                                     .max_inputs = 1,
                                     .init = init,
                                     .infer = infer,
                                     .forward = forward};
