// Each row, or each value in place, num_filters times over.
#include <string.h>

#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  size_t size = 0;
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(PD_COUNT_VALUES(&size, pd_input_size(node, 0), node->config->num_filters));
  return pd_expect_equal("its size", node->size, size);
}

static pd_block rows_to_repeat(const pd_layer *layer) {
  bool in_place = strcmp(pd_text(layer->node->config->user_arg), "as_col_vec") == 0;
  return in_place ? pd_block_as_column(layer->in[0]->value) : layer->in[0]->value;
}

static paddle_error forward(pd_layer *layer) {
  return pd_repeat_rows(layer->backend, layer->out->value, rows_to_repeat(layer));
}

static paddle_error backward(pd_layer *layer) {
  return pd_add_input_repeats(layer, 0, layer->gradient, rows_to_repeat(layer).cols);
}

const pd_layer_ops pd_layer_featmap_expand = {.type = "featmap_expand",
                                              .flags = PD_LAYER_FINISHES,
                                              .min_inputs = 1,
                                              .max_inputs = 1,
                                              .init = init,
                                              .forward = forward,
                                              .backward = backward};
