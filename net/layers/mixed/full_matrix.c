// The projections `fc` and `trans_fc`: the input times a weight, or times its transpose.
#include "net/layers/dense/product.h"
#include "net/layers/mixed/term.h"

extern const pd_term_ops pd_projection_trans_fc;

static pd_input_product product_of(const pd_term *term) {
  return (pd_input_product){term->inputs[0], term->size, term->ops == &pd_projection_trans_fc};
}

static paddle_error init(pd_node *node, const pd_term *term) {
  PD_TRY(pd_term_check_input_size(node, term));
  return pd_product_init(node, product_of(term));
}

static paddle_error pack(const pd_term *term, const pd_backend *backend, pd_weight *weight) {
  return pd_product_pack(term->node, product_of(term), backend, weight);
}

static paddle_error forward(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  return pd_product_forward(layer, product_of(term), out, add, NULL, kPD_ACT_LINEAR);
}

static paddle_error backward(pd_layer *layer, const pd_term *term, pd_block gradient) {
  return pd_product_backward(layer, product_of(term), gradient);
}

const pd_term_ops pd_projection_fc = {
    .type = "fc", .init = init, .pack = pack, .forward = forward, .backward = backward};
const pd_term_ops pd_projection_trans_fc = {
    .type = "trans_fc", .init = init, .pack = pack, .forward = forward, .backward = backward};
