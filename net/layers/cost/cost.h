// What the costs share. Input 0 is the prediction, and the output has a cost in each row.
#ifndef PD_NET_LAYERS_COST_COST_H
#define PD_NET_LAYERS_COST_COST_H

#include "net/backward.h"

// After the prediction and the label, a config may give a weight for each row of the output.
enum { PD_COST_LABEL = 1, PD_COST_WEIGHT = 2 };

// The logistic costs clamp their scores to this on either side.
enum { PD_LOGIT_LIMIT = 40 };

static inline bool pd_cost_has_weights(const pd_node *node) {
  return node->input_count > PD_COST_WEIGHT;
}

static inline paddle_error pd_node_init_cost(pd_node *node) {
  node->size = 1;  // for crf and ctc, configs give the number of classes
  PD_TRY(pd_expect_positive("the size of input 0", pd_input_size(node, 0)));
  if (!pd_cost_has_weights(node)) return kPD_NO_ERROR;
  return pd_node_expect_input_size(node, PD_COST_WEIGHT, 1);
}

static inline paddle_error pd_layer_weigh_costs(pd_layer *layer) {
  if (!pd_cost_has_weights(layer->node)) return kPD_NO_ERROR;
  pd_block costs = layer->out->value, weights = layer->in[PD_COST_WEIGHT]->value;
  return pd_dot_mul(layer->backend, costs, costs, pd_strided_of(weights), 1, 0);
}

static inline paddle_real pd_cost_coeff(const pd_layer *layer) {
  return (paddle_real)layer->node->config->coeff;
}

// Working memory in the shape of the prediction.
static inline paddle_error pd_cost_scratch(pd_layer *layer, pd_block *block) {
  return pd_layer_scratch(layer, block, layer->in[0]->value.rows, layer->in[0]->value.cols);
}

// Sparse labels as a dense block in working memory.
static inline paddle_error pd_cost_spread_labels(pd_layer *layer, pd_block *dense, pd_csr entries) {
  PD_TRY(pd_cost_scratch(layer, dense));
  PD_TRY(pd_fill(layer->backend, *dense, 0));
  if (entries.nnz == 0) return kPD_NO_ERROR;
  return layer->backend->add_sparse(pd_strided_of(*dense), &entries);
}

static inline paddle_error pd_cost_sum_rows(pd_layer *layer, pd_block sums, pd_block terms) {
  return pd_reduce_rows(layer->backend,
                        &(pd_row_reduce_args){PD_ROW_SUM, sums, terms, terms, 1, 0});
}

// Where a backward adds the derivative of its unweighted costs by input 0, times the config's
// coeff. The data is NULL if that is not wanted. pd_cost_close_gradient follows.
static inline paddle_error pd_cost_open_gradient(pd_layer *layer, pd_block *gradient) {
  if (!pd_cost_has_weights(layer->node) || !pd_input_wants_gradient(layer, 0)) {
    return pd_input_gradient(layer, 0, gradient);
  }
  PD_TRY(pd_cost_scratch(layer, gradient));
  return pd_fill(layer->backend, *gradient, 0);
}

static inline paddle_error pd_cost_close_gradient(pd_layer *layer, pd_block unweighted) {
  if (!pd_cost_has_weights(layer->node)) return kPD_NO_ERROR;
  pd_block gradient;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, 0, &gradient, &kept));
  pd_strided weights = pd_every_column(layer->in[PD_COST_WEIGHT]->value);
  return pd_dot_mul(layer->backend, gradient, unweighted, weights, 1, kept);
}

#endif
