// The inputs side by side.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  size_t total = 0;
  for (size_t i = 0; i < node->input_count; i++) {
    PD_TRY(pd_expect_positive("the size of an input", pd_input_size(node, i)));
    total += pd_input_size(node, i);
  }
  return pd_expect_equal("its size", node->size, total);
}

static paddle_error forward(pd_layer *layer) {
  for (size_t i = 0, first = 0; i < layer->node->input_count; i++) {
    pd_block in = layer->in[i]->value;
    pd_block part = pd_block_columns(layer->out->value, first, in.cols);
    PD_TRY(pd_copy_or_add(layer->backend, part, in, false));
    first += in.cols;
  }
  return kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  for (size_t i = 0, first = 0; i < layer->node->input_count; i++) {
    size_t width = layer->in[i]->value.cols;
    PD_TRY(pd_add_input_gradient(layer, i, pd_block_columns(layer->gradient, first, width), 1));
    first += width;
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_concat = {.type = "concat",
                                      .flags = PD_LAYER_FINISHES,
                                      .min_inputs = 1,
                                      .max_inputs = PD_NONE,
                                      .init = init,
                                      .forward = forward,
                                      .backward = backward};
