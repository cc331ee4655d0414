// Convolution and pooling as projections and operators.
#include <string.h>

#include "net/layers/dense/common.h"
#include "net/layers/image/convolution.h"
#include "net/layers/image/pooling.h"
#include "net/layers/mixed/term.h"

static paddle_error set_output(pd_layer *layer, pd_image_shape shape, size_t *width) {
  layer->out->frame = (pd_frame){shape.size.height, shape.size.width, 0};
  return PD_COUNT_VALUES(width, shape.channels, shape.size.height, shape.size.width);
}

// The original ran these on cuDNN alone, which rounds down.
static pd_convolution convolution_of(const pd_term *term) {
  const Pd__ProjectionConfig *p = term->projection;
  int filters = p ? p->num_filters : term->operation->num_filters;
  return (pd_convolution){term->inputs[0], p ? p->conv_conf : term->operation->conv_conf,
                          filters < 0 ? 0 : (size_t)filters, strcmp(term->ops->type, "convt") == 0,
                          .rounds_down = true};
}

static paddle_error init_conv(pd_node *node, const pd_term *term) {
  pd_convolution conv = convolution_of(term);
  size_t weights = 0;
  PD_TRY(pd_convolution_init(node, &conv, term->size, &weights));
  if (term->operation) return pd_node_expect_input_size(node, term->inputs[1], weights);
  PD_TRY(pd_term_check_input_size(node, term));
  return pd_node_use_weight(node, term->inputs[0], 1, weights);
}

static paddle_error pack_conv(const pd_term *term, const pd_backend *backend, pd_weight *weight) {
  pd_convolution conv = convolution_of(term);
  return pd_convolution_pack(term->node, &conv, backend, weight);
}

static paddle_error infer_conv(pd_layer *layer, const pd_term *term, size_t *width) {
  pd_convolution conv = convolution_of(term);
  pd_image_shape out;
  PD_TRY(pd_convolution_infer(&out, layer, &conv));
  // The filters may also be another operator's image, which lets them have any width.
  if (term->operation) {
    PD_TRY(
        pd_layer_expect_width(layer, term->inputs[1], pd_input_size(layer->node, term->inputs[1])));
  }
  return set_output(layer, out, width);
}

static paddle_error forward_conv(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  pd_convolution conv = convolution_of(term);
  pd_convolution_call call = {.out = out, .add = add};
  if (term->operation) call.row_filters = pd_term_input(layer, term, 1);
  return pd_convolution_forward(layer, &conv, &call);
}

static paddle_error backward_conv(pd_layer *layer, const pd_term *term, pd_block gradient) {
  pd_convolution conv = convolution_of(term);
  return pd_convolution_backward(layer, &conv, gradient,
                                 term->operation ? term->inputs[1] : PD_NONE);
}

const pd_term_ops pd_projection_conv = {"conv",     init_conv,    pack_conv,
                                        infer_conv, forward_conv, backward_conv};
const pd_term_ops pd_projection_convt = {"convt",    init_conv,    pack_conv,
                                         infer_conv, forward_conv, backward_conv};
const pd_term_ops pd_operator_conv = {"conv",     init_conv,    NULL,
                                      infer_conv, forward_conv, backward_conv};
const pd_term_ops pd_operator_convt = {"convt",    init_conv,    NULL,
                                       infer_conv, forward_conv, backward_conv};

static paddle_error init_pool(pd_node *node, const pd_term *term) {
  PD_TRY(pd_term_check_input_size(node, term));
  return pd_pooling_init(node, term->inputs[0], term->projection->pool_conf, term->size);
}

static paddle_error infer_pool(pd_layer *layer, const pd_term *term, size_t *width) {
  pd_pool_args args;
  PD_TRY(pd_pooling_infer(&args, layer, term->inputs[0], term->projection->pool_conf));
  return set_output(layer, (pd_image_shape){args.out.channels, args.out.size}, width);
}

// As in the original, it replaces the terms before it.
static paddle_error forward_pool(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  (void)add;
  pd_pool_args args;
  PD_TRY(pd_pooling_infer(&args, layer, term->inputs[0], term->projection->pool_conf));
  args.out = pd_planar_images(out, args.out.channels, args.out.size);
  return pd_pool(layer->backend, &args);
}

// The layer's output is no longer the maxima, so they are found again.
static paddle_error backward_pool(pd_layer *layer, const pd_term *term, pd_block gradient) {
  size_t input = term->inputs[0];
  if (!pd_input_wants_gradient(layer, input)) return kPD_NO_ERROR;
  pd_pool_args args;
  PD_TRY(pd_pooling_infer(&args, layer, input, term->projection->pool_conf));
  if (!pd_pool_averages(args.kind)) {
    pd_block maxima;
    PD_TRY(pd_layer_scratch(layer, &maxima, gradient.rows, gradient.cols));
    args.out = pd_planar_images(maxima, args.out.channels, args.out.size);
    PD_TRY(pd_pool(layer->backend, &args));
  }
  return pd_pooling_backward(layer, input, &args, gradient);
}

const pd_term_ops pd_projection_pool = {"pool",     init_pool,    NULL,
                                        infer_pool, forward_pool, backward_pool};
