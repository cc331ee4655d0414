// The cross entropies of independent classes. In multi_binary_label_cross_entropy each is positive
// or not, and in soft_binary_class_cross_entropy the label is its probability.
#include "math/sparse.h"
#include "net/layers/cost/cost.h"

static paddle_error hard_init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  PD_TRY(pd_node_need_ids(node, PD_COST_LABEL, 0, pd_input_size(node, 0)));
  node->inputs[PD_COST_LABEL].needs.parts = PD_ANY_INPUT;
  node->inputs[PD_COST_LABEL].needs.width = pd_input_size(node, 0);
  return kPD_NO_ERROR;
}

static paddle_error one_entry_each(pd_layer *layer, pd_csr *entries, pd_ints ids) {
  pd_ints offsets, uploaded;
  PD_TRY(pd_layer_host_ints(layer, &offsets, ids.count + 1));
  for (size_t row = 0; row <= ids.count; row++) offsets.data[row] = (int)row;
  PD_TRY(pd_layer_upload_ints(layer, &uploaded, offsets));
  *entries =
      (pd_csr){uploaded.data, ids.data, NULL, ids.count, layer->in[0]->value.cols, ids.count};
  return kPD_NO_ERROR;
}

// Above 1/2 at the positive classes.
static paddle_error hard_labels(pd_layer *layer, pd_block *dense) {
  const pd_signal *label = layer->in[PD_COST_LABEL];
  *dense = label->value;
  if (label->parts & PD_DENSE) return kPD_NO_ERROR;
  pd_csr entries;
  if (label->parts & PD_SPARSE) {
    entries = pd_sparse_csr(label->sparse);
    entries.values = NULL;  // every entry is positive
  } else {
    PD_TRY(one_entry_each(layer, &entries, label->ids));
  }
  return pd_cost_spread_labels(layer, dense, entries);
}

static paddle_error hard_forward(pd_layer *layer) {
  pd_block labels, terms;
  PD_TRY(hard_labels(layer, &labels));
  PD_TRY(pd_cost_scratch(layer, &terms));
  PD_TRY(pd_map2(layer->backend, PD_MAP_BINARY_ENTROPY, terms, layer->in[0]->value,
                 pd_strided_of(labels), 0, 0));
  PD_TRY(pd_cost_sum_rows(layer, layer->out->value, terms));
  return pd_layer_weigh_costs(layer);
}

static paddle_error hard_backward(pd_layer *layer) {
  pd_block gradient, labels;
  PD_TRY(pd_cost_open_gradient(layer, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(hard_labels(layer, &labels));
  PD_TRY(pd_binary_cross_entropy_gradient(layer->backend, gradient, layer->in[0]->value, labels,
                                          pd_cost_coeff(layer)));
  return pd_cost_close_gradient(layer, gradient);
}

static paddle_error soft_init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  return pd_node_expect_input_size(node, PD_COST_LABEL, pd_input_size(node, 0));
}

// costs = kept * costs - the sum of y ln p. Where y is 0, p gains 1, so that 0 ln 0 counts as 0.
static paddle_error add_entropy(pd_layer *layer, pd_block work, pd_block p, pd_block y,
                                paddle_real kept) {
  const pd_backend *be = layer->backend;
  PD_TRY(pd_map1(be, PD_MAP_DIV_SHIFTED, work, y, 0, 0));  // y / y, or 0
  PD_TRY(pd_affine(be, work, work, -1, 1));
  PD_TRY(pd_add(be, work, work, 1, pd_strided_of(p), 1));
  PD_TRY(pd_map1(be, PD_MAP_LOG, work, work, 0, 0));
  return pd_reduce_rows(be,
                        &(pd_row_reduce_args){PD_ROW_DOT, layer->out->value, work, y, -1, kept});
}

static paddle_error soft_forward(pd_layer *layer) {
  pd_block p = layer->in[0]->value, y = layer->in[PD_COST_LABEL]->value, work, not_p, not_y;
  PD_TRY(pd_cost_scratch(layer, &work));
  PD_TRY(pd_cost_scratch(layer, &not_p));
  PD_TRY(pd_cost_scratch(layer, &not_y));
  PD_TRY(pd_affine(layer->backend, not_p, p, -1, 1));
  PD_TRY(pd_affine(layer->backend, not_y, y, -1, 1));
  PD_TRY(add_entropy(layer, work, p, y, 0));
  PD_TRY(add_entropy(layer, work, not_p, not_y, 1));
  return pd_layer_weigh_costs(layer);
}

// (y - 1) / (p - 1) - y / p, where a numerator of 0 gives 0.
static paddle_error soft_backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_strided p = pd_strided_of(layer->in[0]->value);
  pd_block y = layer->in[PD_COST_LABEL]->value, gradient, ratios;
  PD_TRY(pd_cost_open_gradient(layer, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(pd_cost_scratch(layer, &ratios));
  PD_TRY(pd_map2(be, PD_MAP_DIV_SHIFTED, ratios, y, p, -1, -1));
  PD_TRY(pd_add(be, gradient, gradient, 1, pd_strided_of(ratios), pd_cost_coeff(layer)));
  PD_TRY(pd_map2(be, PD_MAP_DIV_SHIFTED, ratios, y, p, 0, 0));
  PD_TRY(pd_add(be, gradient, gradient, 1, pd_strided_of(ratios), -pd_cost_coeff(layer)));
  return pd_cost_close_gradient(layer, gradient);
}

const pd_layer_ops pd_layer_multi_binary_cross_entropy = {
    .type = "multi_binary_label_cross_entropy",
    .flags = PD_LAYER_COST,
    .min_inputs = 2,
    .max_inputs = 3,
    .init = hard_init,
    .forward = hard_forward,
    .backward = hard_backward};

const pd_layer_ops pd_layer_soft_binary_cross_entropy = {.type = "soft_binary_class_cross_entropy",
                                                         .flags = PD_LAYER_COST,
                                                         .min_inputs = 2,
                                                         .max_inputs = 3,
                                                         .init = soft_init,
                                                         .forward = soft_forward,
                                                         .backward = soft_backward};
