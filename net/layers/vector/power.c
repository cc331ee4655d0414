// Each row of input 1 to the power of the one value in that row of input 0.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_expect_input_size(node, 0, 1));
  return pd_node_expect_inputs_like_output(node, 1);
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, exponents = layer->in[0]->value, bases = layer->in[1]->value;
  for (size_t i = 0; i < out.rows; i++) {
    for (size_t j = 0; j < out.cols; j++) {
      pd_row(out, i)[j] = pow(pd_row(bases, i)[j], exponents.data[i]);
    }
  }
  return kPD_NO_ERROR;
}

// A base of 0 has a slope of 1 for the exponent 1. Its other slopes are 0, or are taken as that.
static paddle_error backward(pd_layer *layer) {
  pd_block of_exponents, of_bases;
  PD_TRY(pd_input_gradient(layer, 0, &of_exponents));
  PD_TRY(pd_input_gradient(layer, 1, &of_bases));
  for (size_t i = 0; i < layer->gradient.rows; i++) {
    paddle_real exponent = layer->in[0]->value.data[i], at_zero = exponent == 1 ? 1 : 0;
    for (size_t j = 0; j < layer->gradient.cols; j++) {
      paddle_real g = pd_row(layer->gradient, i)[j], base = pd_row(layer->in[1]->value, i)[j];
      paddle_real out = pd_row(layer->out->value, i)[j];
      if (of_exponents.data && base != 0) of_exponents.data[i] += g * out * log(base);
      if (of_bases.data)
        pd_row(of_bases, i)[j] += g * (base == 0 ? at_zero : exponent * out / base);
    }
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_power = {.type = "power",
                                     .flags = PD_LAYER_ON_HOST,
                                     .min_inputs = 2,
                                     .max_inputs = 2,
                                     .init = init,
                                     .forward = forward,
                                     .backward = backward};
