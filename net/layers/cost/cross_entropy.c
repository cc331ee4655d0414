// multi-class-cross-entropy: -ln of the probability that each row gives its label.
// multi_class_cross_entropy_with_selfnorm divides the row by its sum Z, and adds alpha (ln Z)^2.
#include "net/layers/cost/cost.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  return pd_node_need_ids(node, PD_COST_LABEL, 0, pd_input_size(node, 0));
}

static paddle_error label_costs(pd_layer *layer) {
  const int *labels = layer->in[PD_COST_LABEL]->ids.data;
  return layer->backend->cross_entropy(layer->out->value, layer->in[0]->value, labels);
}

static paddle_error forward(pd_layer *layer) {
  PD_TRY(label_costs(layer));
  return pd_layer_weigh_costs(layer);
}

static paddle_error add_label_gradient(pd_layer *layer, pd_block gradient) {
  return layer->backend->cross_entropy_gradient(
      gradient, layer->in[0]->value, layer->in[PD_COST_LABEL]->ids.data, pd_cost_coeff(layer));
}

static paddle_error backward(pd_layer *layer) {
  pd_block gradient;
  PD_TRY(pd_cost_open_gradient(layer, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(add_label_gradient(layer, gradient));
  return pd_cost_close_gradient(layer, gradient);
}

static paddle_real alpha_of(const pd_layer *layer) {
  return (paddle_real)layer->node->config->softmax_selfnorm_alpha;
}

static paddle_error row_sums(pd_layer *layer, pd_block *sums, pd_block *logarithms) {
  PD_TRY(pd_layer_scratch(layer, sums, layer->out->value.rows, 1));
  PD_TRY(pd_layer_scratch(layer, logarithms, sums->rows, 1));
  PD_TRY(pd_cost_sum_rows(layer, *sums, layer->in[0]->value));
  return pd_map1(layer->backend, PD_MAP_LOG, *logarithms, *sums, 0, 0);
}

static paddle_error selfnorm_forward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block costs = layer->out->value, sums, logarithms;
  PD_TRY(label_costs(layer));
  PD_TRY(row_sums(layer, &sums, &logarithms));
  PD_TRY(pd_add(be, costs, costs, 1, pd_strided_of(logarithms), 1));
  PD_TRY(pd_dot_mul(be, costs, logarithms, pd_strided_of(logarithms), alpha_of(layer), 1));
  return pd_layer_weigh_costs(layer);
}

static paddle_error selfnorm_backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block gradient, sums, by_sum;
  PD_TRY(pd_cost_open_gradient(layer, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(add_label_gradient(layer, gradient));
  PD_TRY(row_sums(layer, &sums, &by_sum));
  PD_TRY(pd_affine(be, by_sum, by_sum, 2 * alpha_of(layer), 1));
  PD_TRY(pd_map2(be, PD_MAP_DIV, by_sum, by_sum, pd_strided_of(sums), 0, 0));
  PD_TRY(pd_add(be, gradient, gradient, 1, pd_every_column(by_sum), pd_cost_coeff(layer)));
  return pd_cost_close_gradient(layer, gradient);
}

const pd_layer_ops pd_layer_cross_entropy = {.type = "multi-class-cross-entropy",
                                             .flags = PD_LAYER_COST,
                                             .min_inputs = 2,
                                             .max_inputs = 3,
                                             .init = init,
                                             .forward = forward,
                                             .backward = backward};

const pd_layer_ops pd_layer_selfnorm_cross_entropy = {
    .type = "multi_class_cross_entropy_with_selfnorm",
    .flags = PD_LAYER_COST,
    .min_inputs = 2,
    .max_inputs = 3,
    .init = init,
    .forward = selfnorm_forward,
    .backward = selfnorm_backward};
