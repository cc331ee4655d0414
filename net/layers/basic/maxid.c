// Each row's best columns as ids, with their values as scores.
#include "math/settings.h"
#include "math/sparse.h"
#include "net/layer.h"

static paddle_error init(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  PD_TRY(pd_node_new_settings(node, sizeof(size_t)));
  size_t *best = node->settings;
  *best = config->has_beam_size ? config->beam_size : (size_t)pd_settings_current()->beam_size;
  node->makes = PD_IDS | PD_SCORES;
  node->inputs->needs.width = 0;
  // A sparse matrix that a layer computes holds scored candidates. A caller's may have no values.
  const pd_node *producer = node->inputs->producer;
  if ((producer->makes & PD_SPARSE) && !(producer->ops->flags & PD_LAYER_SOURCE)) {
    node->inputs->needs.parts = PD_MATRIX_PARTS;
    node->on_host = true;
  }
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

// A row with too few entries ends in ids of -1, whose scores are 0.
static paddle_error pick_entries(pd_layer *layer, pd_csr in) {
  pd_block scores = layer->out->scores;
  PD_TRY(pd_fill(layer->backend, scores, 0));
  PD_TRY(pd_fill_ints(layer->backend, layer->out->ids, -1));
  for (size_t row = 0; row < in.rows; row++) {
    size_t first = (size_t)in.offsets[row], count = (size_t)in.offsets[row + 1] - first;
    pd_block best = pd_block_window(scores, (pd_window){row, 1, 0, pd_min(count, scores.cols)});
    int *ids = layer->out->ids.data + row * scores.cols;
    if (count == 0) continue;
    PD_TRY(pd_row_max(layer->backend, best, ids, (pd_block){in.values + first, 1, count, count}));
    for (size_t i = 0; i < best.cols; i++) ids[i] = in.indices[first + (size_t)ids[i]];
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  if (layer->in[0]->parts & PD_SPARSE)
    return pick_entries(layer, pd_sparse_csr(layer->in[0]->sparse));
  return pd_row_max(layer->backend, layer->out->scores, layer->out->ids.data, layer->in[0]->value);
}

const pd_layer_ops pd_layer_maxid = {.type = "maxid",
                                     .min_inputs = 1,
                                     .max_inputs = 1,
                                     .init = init,
                                     .infer = infer,
                                     .forward = forward};
