// One number for each pair of rows: `dot_prod` and `l2_distance`.
#include "net/layers/dense/common.h"

static paddle_error infer(pd_layer *layer) {
  return pd_layer_expect_width(layer, 1, layer->in[0]->value.cols);
}

static paddle_error measure(pd_layer *layer, pd_row_op op) {
  return pd_measure_rows(layer->backend, op, layer->out->value, layer->in[0]->value,
                         layer->in[1]->value, 1);
}

static paddle_error forward_dot_prod(pd_layer *layer) { return measure(layer, PD_ROW_DOT); }

static paddle_error backward_dot_prod(pd_layer *layer) {
  pd_strided g = pd_every_column(layer->gradient);
  PD_TRY(pd_add_input_products(layer, 0, layer->in[1]->value, g, 1));
  return pd_add_input_products(layer, 1, layer->in[0]->value, g, 1);
}

const pd_layer_ops pd_layer_dot_prod = {.type = "dot_prod",
                                        .min_inputs = 2,
                                        .max_inputs = 2,
                                        .init = pd_init_row_measure,
                                        .infer = infer,
                                        .forward = forward_dot_prod,
                                        .backward = backward_dot_prod};

static paddle_error forward_l2_distance(pd_layer *layer) {
  PD_TRY(measure(layer, PD_ROW_SQUARED_DISTANCE));
  return pd_map1(layer->backend, PD_MAP_SQRT, layer->out->value, layer->out->value, 0, 0);
}

static paddle_error backward_l2_distance(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block a = layer->in[0]->value, g = layer->gradient, difference;
  pd_strided distances = pd_strided_of(layer->out->value);
  PD_TRY(pd_map2(be, PD_MAP_DIV, g, g, distances, 0, 0));
  // Equal rows get no gradient.
  PD_TRY(pd_map2(be, PD_MAP_RELU_DERIVATIVE, g, g, distances, 0, 0));
  PD_TRY(pd_layer_scratch(layer, &difference, a.rows, a.cols));
  PD_TRY(pd_add(be, difference, a, 1, pd_strided_of(layer->in[1]->value), -1));
  PD_TRY(pd_add_input_products(layer, 0, difference, pd_every_column(g), 1));
  return pd_add_input_products(layer, 1, difference, pd_every_column(g), -1);
}

const pd_layer_ops pd_layer_l2_distance = {.type = "l2_distance",
                                           .min_inputs = 2,
                                           .max_inputs = 2,
                                           .init = pd_init_row_measure,
                                           .infer = infer,
                                           .forward = forward_l2_distance,
                                           .backward = backward_l2_distance};
