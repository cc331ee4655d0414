// square_error: each row's squared distance from its label, which may be sparse.
#include "math/sparse.h"
#include "net/layers/cost/cost.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  node->inputs[PD_COST_LABEL].needs.parts = PD_MATRIX_PARTS;
  return pd_node_expect_input_size(node, PD_COST_LABEL, pd_input_size(node, 0));
}

static paddle_error dense_label(pd_layer *layer, pd_block *dense) {
  const pd_signal *label = layer->in[PD_COST_LABEL];
  *dense = label->value;
  if (!(label->parts & PD_SPARSE)) return kPD_NO_ERROR;
  return pd_cost_spread_labels(layer, dense, pd_sparse_csr(label->sparse));
}

static paddle_error forward(pd_layer *layer) {
  pd_row_reduce_args distance = {.op = PD_ROW_SQUARED_DISTANCE,
                                 .out = layer->out->value,
                                 .a = layer->in[0]->value,
                                 .scale = 1};
  PD_TRY(dense_label(layer, &distance.b));
  PD_TRY(pd_reduce_rows(layer->backend, &distance));
  return pd_layer_weigh_costs(layer);
}

static paddle_error backward(pd_layer *layer) {
  pd_block gradient, label;
  PD_TRY(pd_cost_open_gradient(layer, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(dense_label(layer, &label));
  PD_TRY(pd_map2(layer->backend, PD_MAP_ADD_DIFFERENCE, gradient, layer->in[0]->value,
                 pd_strided_of(label), 2 * pd_cost_coeff(layer), 0));
  return pd_cost_close_gradient(layer, gradient);
}

const pd_layer_ops pd_layer_square_error = {.type = "square_error",
                                            .flags = PD_LAYER_COST,
                                            .min_inputs = 2,
                                            .max_inputs = 3,
                                            .init = init,
                                            .forward = forward,
                                            .backward = backward};
