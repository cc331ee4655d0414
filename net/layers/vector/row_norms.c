// Each row divided by its sum, `sum_to_one_norm`, or by its length, `row_l2_norm`.
#include "net/layers/dense/common.h"

static paddle_error measure(pd_layer *layer, pd_block *sums, pd_row_op op) {
  pd_block in = layer->in[0]->value;
  PD_TRY(pd_layer_scratch(layer, sums, in.rows, 1));
  return pd_measure_rows(layer->backend, op, *sums, in, in, 1);
}

static paddle_error divide(pd_layer *layer, pd_block divisors) {
  return pd_map2(layer->backend, PD_MAP_DIV, layer->out->value, layer->in[0]->value,
                 pd_every_column(divisors), 0, 0);
}

// `along` gets the dot product of each row of the output with its gradient.
static paddle_error measure_gradient(pd_layer *layer, pd_block *along) {
  PD_TRY(pd_layer_scratch(layer, along, layer->gradient.rows, 1));
  return pd_measure_rows(layer->backend, PD_ROW_DOT, *along, layer->gradient, layer->out->value, 1);
}

static paddle_error divide_backward(pd_layer *layer, pd_block divisors) {
  pd_block g = layer->gradient;
  PD_TRY(pd_map2(layer->backend, PD_MAP_DIV, g, g, pd_every_column(divisors), 0, 0));
  return pd_add_input_gradient(layer, 0, g, 1);
}

static paddle_error forward_sum_to_one(pd_layer *layer) {
  pd_block sums;
  paddle_real least = 0;
  PD_TRY(measure(layer, &sums, PD_ROW_SUM));
  PD_TRY(pd_total(layer->backend, &least, PD_TOTAL_MIN, sums));
  if (!(least > 0))
    return PD_BAD_BATCH("a row sums to %g, and each must be above 0", (double)least);
  return divide(layer, sums);
}

static paddle_error backward_sum_to_one(pd_layer *layer) {
  pd_block sums, along;
  PD_TRY(measure(layer, &sums, PD_ROW_SUM));
  PD_TRY(measure_gradient(layer, &along));
  PD_TRY(pd_add(layer->backend, layer->gradient, layer->gradient, 1, pd_every_column(along), -1));
  return divide_backward(layer, sums);
}

const pd_layer_ops pd_layer_sum_to_one_norm = {.type = "sum_to_one_norm",
                                               .min_inputs = 1,
                                               .max_inputs = 1,
                                               .init = pd_init_elementwise,
                                               .forward = forward_sum_to_one,
                                               .backward = backward_sum_to_one};

static paddle_error measure_lengths(pd_layer *layer, pd_block *lengths) {
  PD_TRY(measure(layer, lengths, PD_ROW_DOT));
  return pd_map1(layer->backend, PD_MAP_SQRT, *lengths, *lengths, 0, 0);
}

static paddle_error forward_l2(pd_layer *layer) {
  pd_block lengths;
  PD_TRY(measure_lengths(layer, &lengths));
  return divide(layer, lengths);
}

static paddle_error backward_l2(pd_layer *layer) {
  pd_block lengths, along;
  PD_TRY(measure_lengths(layer, &lengths));
  PD_TRY(measure_gradient(layer, &along));
  PD_TRY(pd_dot_mul(layer->backend, layer->gradient, layer->out->value, pd_every_column(along), -1,
                    1));
  return divide_backward(layer, lengths);
}

const pd_layer_ops pd_layer_row_l2_norm = {.type = "row_l2_norm",
                                           .min_inputs = 1,
                                           .max_inputs = 1,
                                           .init = pd_init_elementwise,
                                           .forward = forward_l2,
                                           .backward = backward_l2};
