// hsigmoid: the logistic costs along the path from a label's leaf to the root of a binary tree.
// Nodes are numbered from 1 as in a heap, and the leaves follow the inner ones. The last input is
// the label.
#include "net/layer.h"

enum { SCORE_LIMIT = 40 };

static paddle_error init(pd_node *node) {
  uint32_t classes = node->config->num_classes;
  size_t label = node->input_count - 1;
  if (classes < 2) return PD_BAD_MODEL("its num_classes is %u, and must be at least 2", classes);
  PD_TRY(pd_expect_equal("its size", node->size, 1));
  for (size_t i = 0; i < label; i++) {
    PD_TRY(pd_node_use_weight(node, i, classes - 1, pd_input_size(node, i)));
  }
  PD_TRY(pd_node_use_bias(node, classes - 1));
  return pd_node_need_ids(node, label, 0, classes);
}

static double score_at(const pd_layer *layer, size_t row, size_t inner_node) {
  const paddle_real *bias = pd_layer_bias(layer);
  double score = bias ? (double)bias[inner_node - 1] : 0;
  for (size_t i = 0; i + 1 < layer->node->input_count; i++) {
    pd_block in = layer->in[i]->value;
    for (size_t j = 0; j < in.cols; j++) {
      paddle_real weight = layer->weights[i].values[(inner_node - 1) * in.cols + j];
      score += (double)weight * (double)pd_row(in, row)[j];
    }
  }
  return pd_clamp((paddle_real)score, -SCORE_LIMIT, SCORE_LIMIT);
}

static double cost_of(const pd_layer *layer, size_t row, int label) {
  size_t classes = layer->node->config->num_classes, node = classes + (size_t)label;
  double cost = 0;
  // As in the original, every path costs as many steps as the longest, with scores of 0 past its
  // end.
  for (size_t deepest = classes - 1; deepest > 0; deepest /= 2, node /= 2) {
    double score = node > 1 ? score_at(layer, row, node / 2) : 0;
    cost += log1p(exp(node % 2 == 1 ? -score : score));
  }
  return cost;
}

static paddle_error forward(pd_layer *layer) {
  pd_ints labels = layer->in[layer->node->input_count - 1]->ids;
  for (size_t row = 0; row < layer->out->value.rows; row++) {
    layer->out->value.data[row] = (paddle_real)cost_of(layer, row, labels.data[row]);
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_hsigmoid = {.type = "hsigmoid",
                                        .flags = PD_LAYER_ON_HOST,
                                        .min_inputs = 2,
                                        .max_inputs = PD_NONE,
                                        .init = init,
                                        .forward = forward};
