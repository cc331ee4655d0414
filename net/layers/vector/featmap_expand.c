// Each row, or each value in place, num_filters times over.
#include <string.h>

#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  size_t size = 0;
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(PD_COUNT_VALUES(&size, pd_input_size(node, 0), node->config->num_filters));
  return pd_expect_equal("its size", node->size, size);
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, in = layer->in[0]->value;
  bool in_place = strcmp(pd_text(layer->node->config->user_arg), "as_col_vec") == 0;
  return pd_repeat_rows(layer->backend, out, in_place ? pd_block_as_column(in) : in);
}

const pd_layer_ops pd_layer_featmap_expand = {.type = "featmap_expand",
                                              .flags = PD_LAYER_FINISHES,
                                              .min_inputs = 1,
                                              .max_inputs = 1,
                                              .init = init,
                                              .forward = forward};
