// rank-cost: the logistic cost of the difference between two scores. The label is the probability
// that the left one ranks higher.
#include "net/layers/cost/cost.h"

enum { LEFT, RIGHT, LABEL, WEIGHT };

typedef struct {
  pd_block margins, powers;  // left - right, and e to that
  pd_block labels;
} pairs;

static paddle_error init(pd_node *node) {
  node->size = 1;
  for (size_t i = 0; i < node->input_count; i++) {
    if (i != LABEL) PD_TRY(pd_node_expect_input_size(node, i, 1));
  }
  node->inputs[LABEL].needs.parts = PD_DENSE | PD_IDS;
  node->inputs[LABEL].needs.width = 1;
  return kPD_NO_ERROR;
}

static paddle_error compare(pd_layer *layer, pairs *p) {
  const pd_backend *be = layer->backend;
  pd_strided right = pd_strided_of(layer->in[RIGHT]->value);
  PD_TRY(pd_cost_scratch(layer, &p->margins));
  PD_TRY(pd_cost_scratch(layer, &p->powers));
  PD_TRY(pd_add(be, p->margins, layer->in[LEFT]->value, 1, right, -1));
  PD_TRY(pd_clip(be, p->margins, p->margins, -PD_LOGIT_LIMIT, PD_LOGIT_LIMIT));
  PD_TRY(pd_map1(be, PD_MAP_EXP, p->powers, p->margins, 0, 0));
  p->labels = layer->in[LABEL]->value;
  if (layer->in[LABEL]->parts & PD_DENSE) return kPD_NO_ERROR;
  PD_TRY(pd_cost_scratch(layer, &p->labels));
  return pd_ints_to_reals(be, p->labels, layer->in[LABEL]->ids);
}

static paddle_error weigh(pd_layer *layer, pd_block values) {
  if (layer->node->input_count <= WEIGHT) return kPD_NO_ERROR;
  return pd_dot_mul(layer->backend, values, values, pd_strided_of(layer->in[WEIGHT]->value), 1, 0);
}

static paddle_error forward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block costs = layer->out->value;
  pairs p;
  PD_TRY(compare(layer, &p));
  PD_TRY(pd_affine(be, costs, p.powers, 1, 1));
  PD_TRY(pd_map1(be, PD_MAP_LOG, costs, costs, 0, 0));
  PD_TRY(pd_dot_mul(be, costs, p.margins, pd_strided_of(p.labels), -1, 1));
  return weigh(layer, costs);
}

// As in the original, a margin past the limit keeps the slope that it has there.
static paddle_error backward(pd_layer *layer) {
  pairs p;
  PD_TRY(compare(layer, &p));
  pd_block slopes = p.powers;
  PD_TRY(pd_map1(layer->backend, PD_MAP_DIV_SHIFTED, slopes, slopes, 0, 1));
  PD_TRY(pd_add(layer->backend, slopes, slopes, 1, pd_strided_of(p.labels), -1));
  PD_TRY(weigh(layer, slopes));
  PD_TRY(pd_add_input_gradient(layer, LEFT, slopes, 1));
  return pd_add_input_gradient(layer, RIGHT, slopes, -1);
}

const pd_layer_ops pd_layer_rank_cost = {.type = "rank-cost",
                                         .flags = PD_LAYER_COST,
                                         .min_inputs = 3,
                                         .max_inputs = 4,
                                         .init = init,
                                         .forward = forward,
                                         .backward = backward};
