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

const pd_layer_ops pd_layer_dot_prod = {.type = "dot_prod",
                                        .min_inputs = 2,
                                        .max_inputs = 2,
                                        .init = pd_init_row_measure,
                                        .infer = infer,
                                        .forward = forward_dot_prod};

static paddle_error forward_l2_distance(pd_layer *layer) {
  PD_TRY(measure(layer, PD_ROW_SQUARED_DISTANCE));
  return pd_map1(layer->backend, PD_MAP_SQRT, layer->out->value, layer->out->value, 0, 0);
}

const pd_layer_ops pd_layer_l2_distance = {.type = "l2_distance",
                                           .min_inputs = 2,
                                           .max_inputs = 2,
                                           .init = pd_init_row_measure,
                                           .infer = infer,
                                           .forward = forward_l2_distance};
