// hsigmoid: the logistic costs along the path from a label's leaf to the root of a binary tree.
// Nodes are numbered from 1 as in a heap, and the leaves follow the inner ones. The last input is
// the label.
#include "net/layers/cost/picks.h"

static paddle_error init(pd_node *node) {
  uint32_t classes = node->config->num_classes;
  size_t label = node->input_count - 1;
  if (classes < 2) return PD_BAD_MODEL("its num_classes is %u, and must be at least 2", classes);
  PD_TRY(pd_node_use_tables(node, label, classes - 1));
  node->state_size = sizeof(pd_picks);
  node->inputs[label].needs.on_host = true;
  return pd_node_need_ids(node, label, 0, classes);
}

static size_t longest_path(const pd_layer *layer) {
  size_t steps = 0;
  for (uint32_t node = layer->node->config->num_classes - 1; node > 0; node /= 2) steps++;
  return steps;
}

static size_t leaf_of(const pd_layer *layer, size_t row) {
  const pd_node *node = layer->node;
  return node->config->num_classes + (size_t)layer->in[node->input_count - 1]->ids.data[row];
}

static void pick_paths(const pd_layer *layer, const pd_picks *picks) {
  int count = 0;
  for (size_t row = 0; row < picks->scores.rows; row++) {
    for (size_t node = leaf_of(layer, row); node > 1; node /= 2) {
      picks->rows[count++] = (int)(node / 2 - 1);
    }
    picks->offsets[row + 1] = count;
  }
}

// Turns a path's scores into their slopes. As in the original, a score past the limit keeps the
// slope that it has there, and every path costs as many steps as the longest, with scores of 0 past
// its end.
static double follow_path(paddle_real *scores, size_t leaf, size_t steps) {
  double cost = 0;
  for (size_t node = leaf; node > 1; node /= 2, steps--, scores++) {
    double sign = node % 2 == 1 ? -1 : 1;
    double odds = exp(sign * (double)pd_clamp(*scores, -PD_LOGIT_LIMIT, PD_LOGIT_LIMIT));
    cost += log1p(odds);
    *scores = (paddle_real)(sign * odds / (1 + odds));
  }
  return cost + (double)steps * log(2.0);
}

static paddle_error forward(pd_layer *layer) {
  const pd_node *node = layer->node;
  size_t rows = layer->out->value.rows, steps = longest_path(layer), most = 0;
  pd_picks *picks = layer->state;
  paddle_real *costs = NULL;
  PD_TRY(PD_COUNT_VALUES(&most, rows, steps));
  PD_TRY(pd_picks_open(layer, picks, node->input_count - 1, node->config->num_classes - 1, most));
  pick_paths(layer, picks);
  PD_TRY(pd_picks_score(layer, picks));
  PD_TRY(pd_picks_download(layer, picks));
  PD_TRY(pd_layer_host_scratch(layer, &costs, rows, sizeof *costs));
  for (size_t row = 0; row < rows; row++) {
    paddle_real *scores = picks->values + picks->offsets[row];
    costs[row] = (paddle_real)follow_path(scores, leaf_of(layer, row), steps);
  }
  return pd_picks_give_costs(layer, costs);
}

static paddle_error backward(pd_layer *layer) {
  PD_TRY(pd_picks_upload(layer, layer->state));
  return pd_picks_backward(layer, layer->state);
}

const pd_layer_ops pd_layer_hsigmoid = {.type = "hsigmoid",
                                        .flags = PD_LAYER_COST,
                                        .min_inputs = 2,
                                        .max_inputs = PD_NONE,
                                        .init = init,
                                        .forward = forward,
                                        .backward = backward};
