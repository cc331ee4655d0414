// The whole batch in another shape: `trans` transposes it, and `resize` cuts it into new rows.
#include "net/layers/dense/common.h"

static paddle_error take_any_shape(pd_node *node) {
  node->inputs[0].needs.width = 0;
  node->inputs[0].needs.any_starts = true;
  return kPD_NO_ERROR;
}

static paddle_error infer_trans(pd_layer *layer) {
  pd_signal_shape(layer->out, layer->in[0]->value.cols, layer->in[0]->value.rows);
  return kPD_NO_ERROR;
}

static paddle_error forward_trans(pd_layer *layer) {
  return pd_transpose(layer->backend, layer->out->value, layer->in[0]->value);
}

static paddle_error backward_trans(pd_layer *layer) {
  pd_block share;
  PD_TRY(pd_layer_scratch(layer, &share, layer->gradient.cols, layer->gradient.rows));
  PD_TRY(pd_transpose(layer->backend, share, layer->gradient));
  return pd_add_input_gradient(layer, 0, share, 1);
}

const pd_layer_ops pd_layer_trans = {.type = "trans",
                                     .min_inputs = 1,
                                     .max_inputs = 1,
                                     .init = take_any_shape,
                                     .infer = infer_trans,
                                     .forward = forward_trans,
                                     .backward = backward_trans};

static paddle_error init_resize(pd_node *node) {
  node->sequence_source = PD_NONE;
  PD_TRY(take_any_shape(node));
  return pd_expect_positive("its size", node->size);
}

static paddle_error infer_resize(pd_layer *layer) {
  pd_block in = layer->in[0]->value;
  size_t count = in.rows * in.cols, width = layer->node->size;
  if (count % width != 0) {
    return PD_BAD_BATCH("the input has %zu values, which do not make rows of %zu", count, width);
  }
  pd_signal_shape(layer->out, count / width, width);
  return kPD_NO_ERROR;
}

static paddle_error forward_resize(pd_layer *layer) {
  pd_block out = layer->out->value;
  return pd_copy_or_add(layer->backend, out,
                        pd_block_reshaped(layer->in[0]->value, out.rows, out.cols), false);
}

static paddle_error backward_resize(pd_layer *layer) {
  return pd_add_input_gradient(layer, 0, layer->gradient, 1);
}

const pd_layer_ops pd_layer_resize = {.type = "resize",
                                      .min_inputs = 1,
                                      .max_inputs = 1,
                                      .init = init_resize,
                                      .infer = infer_resize,
                                      .forward = forward_resize,
                                      .backward = backward_resize};
