// The terms that multiply element by element: by a row of weights, by one weight, or by an input.
#include "net/layers/dense/common.h"
#include "net/layers/mixed/term.h"

static paddle_error init_weights(pd_node *node, const pd_term *term, size_t count) {
  PD_TRY(pd_term_check_input_size(node, term));
  PD_TRY(pd_node_expect_input_size(node, term->inputs[0], term->size));
  return pd_node_use_weight(node, term->inputs[0], 1, count);
}

static paddle_error multiply_by_weights(pd_layer *layer, const pd_term *term, pd_block out,
                                        bool add, size_t col_step) {
  pd_strided weights = {layer->weights[term->inputs[0]].values, 0, col_step};
  return pd_dot_mul(layer->backend, out, pd_term_input(layer, term, 0), weights, 1, add ? 1 : 0);
}

static paddle_error weights_backward(pd_layer *layer, const pd_term *term, pd_block gradient,
                                     size_t col_step) {
  size_t input = term->inputs[0];
  pd_block of_weights = pd_weight_gradient(layer, input, 1, col_step > 0 ? term->size : 1);
  PD_TRY(pd_layer_spread_products(layer, of_weights, gradient, pd_term_input(layer, term, 0)));
  pd_strided weights = {layer->weights[input].values, 0, col_step};
  return pd_add_input_products(layer, input, gradient, weights, 1);
}

static paddle_error init_dot_mul(pd_node *node, const pd_term *term) {
  return init_weights(node, term, term->size);
}

static paddle_error forward_dot_mul(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  return multiply_by_weights(layer, term, out, add, 1);
}

static paddle_error backward_dot_mul(pd_layer *layer, const pd_term *term, pd_block gradient) {
  return weights_backward(layer, term, gradient, 1);
}

const pd_term_ops pd_projection_dot_mul = {.type = "dot_mul",
                                           .init = init_dot_mul,
                                           .forward = forward_dot_mul,
                                           .backward = backward_dot_mul};

static paddle_error init_scaling(pd_node *node, const pd_term *term) {
  return init_weights(node, term, 1);
}

static paddle_error forward_scaling(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  return multiply_by_weights(layer, term, out, add, 0);
}

static paddle_error backward_scaling(pd_layer *layer, const pd_term *term, pd_block gradient) {
  return weights_backward(layer, term, gradient, 0);
}

const pd_term_ops pd_projection_scaling = {.type = "scaling",
                                           .init = init_scaling,
                                           .forward = forward_scaling,
                                           .backward = backward_scaling};

static paddle_error init_operator(pd_node *node, const pd_term *term) {
  PD_TRY(pd_node_expect_input_size(node, term->inputs[0], term->size));
  return pd_node_expect_input_size(node, term->inputs[1], term->size);
}

// Operators may share an input, and an image operator lets it have any width.
static paddle_error infer_operator(pd_layer *layer, const pd_term *term, size_t *width) {
  PD_TRY(pd_layer_expect_width(layer, term->inputs[0], *width));
  return pd_layer_expect_width(layer, term->inputs[1], *width);
}

static paddle_error forward_operator(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  return pd_dot_mul(layer->backend, out, pd_term_input(layer, term, 0),
                    pd_strided_of(pd_term_input(layer, term, 1)),
                    (paddle_real)term->operation->dotmul_scale, add ? 1 : 0);
}

static paddle_error backward_operator(pd_layer *layer, const pd_term *term, pd_block gradient) {
  for (size_t i = 0; i < 2; i++) {
    PD_TRY(pd_add_input_products(layer, term->inputs[i], gradient,
                                 pd_strided_of(pd_term_input(layer, term, 1 - i)),
                                 (paddle_real)term->operation->dotmul_scale));
  }
  return kPD_NO_ERROR;
}

const pd_term_ops pd_operator_dot_mul = {.type = "dot_mul",
                                         .init = init_operator,
                                         .infer = infer_operator,
                                         .forward = forward_operator,
                                         .backward = backward_operator};
