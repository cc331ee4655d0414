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

static paddle_error forward_sum_to_one(pd_layer *layer) {
  pd_block sums;
  paddle_real least = 0;
  PD_TRY(measure(layer, &sums, PD_ROW_SUM));
  PD_TRY(pd_total(layer->backend, &least, PD_TOTAL_MIN, sums));
  if (!(least > 0))
    return PD_BAD_BATCH("a row sums to %g, and each must be above 0", (double)least);
  return divide(layer, sums);
}

const pd_layer_ops pd_layer_sum_to_one_norm = {.type = "sum_to_one_norm",
                                               .min_inputs = 1,
                                               .max_inputs = 1,
                                               .init = pd_init_elementwise,
                                               .forward = forward_sum_to_one};

static paddle_error forward_l2(pd_layer *layer) {
  pd_block lengths;
  PD_TRY(measure(layer, &lengths, PD_ROW_DOT));
  PD_TRY(pd_map1(layer->backend, PD_MAP_SQRT, lengths, lengths, 0, 0));
  return divide(layer, lengths);
}

const pd_layer_ops pd_layer_row_l2_norm = {.type = "row_l2_norm",
                                           .min_inputs = 1,
                                           .max_inputs = 1,
                                           .init = pd_init_elementwise,
                                           .forward = forward_l2};
