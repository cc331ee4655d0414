// Each row from the input that its id picks, among those after the first.
#include <string.h>

#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_expect_inputs_like_output(node, 1));
  return pd_node_need_ids(node, 0, 0, node->input_count - 1);
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value;
  const int *ids = layer->in[0]->ids.data;
  for (size_t row = 0; row < out.rows; row++) {
    memcpy(pd_row(out, row), pd_row(layer->in[1 + ids[row]]->value, row),
           out.cols * sizeof(paddle_real));
  }
  return kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  const int *ids = layer->in[0]->ids.data;
  for (size_t input = 1; input < layer->node->input_count; input++) {
    pd_block to;
    PD_TRY(pd_input_gradient(layer, input, &to));
    for (size_t row = 0; to.data && row < to.rows; row++) {
      if (1 + (size_t)ids[row] != input) continue;
      for (size_t j = 0; j < to.cols; j++) pd_row(to, row)[j] += pd_row(layer->gradient, row)[j];
    }
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_multiplex = {.type = "multiplex",
                                         .flags = PD_LAYER_FINISHES | PD_LAYER_ON_HOST,
                                         .min_inputs = 2,
                                         .max_inputs = PD_NONE,
                                         .init = init,
                                         .forward = forward,
                                         .backward = backward};
