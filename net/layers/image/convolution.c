#include "net/layers/image/convolution.h"

#include "net/graph.h"
#include "net/layers/dense/common.h"

// A transposed convolution's weights are those of the convolution from its output to its input.
static pd_conv_shape shape_of(const pd_convolution *conv) {
  const Pd__ConvConfig *c = conv->config;
  pd_slide slide = {{c->filter_size_y, c->stride_y, c->padding_y, c->dilation_y},
                    {c->filter_size, c->stride, c->padding, c->dilation}};
  return conv->transposed ? (pd_conv_shape){conv->channels, c->channels, c->groups, slide}
                          : (pd_conv_shape){c->channels, conv->channels, c->groups, slide};
}

static pd_image_shape configured_input(const pd_convolution *conv) {
  const Pd__ConvConfig *c = conv->config;
  pd_extent image = {c->has_img_size_y ? c->img_size_y : c->img_size, c->img_size};
  pd_extent windows = {c->has_output_y ? c->output_y : c->output_x, c->output_x};
  return (pd_image_shape){c->channels, conv->transposed ? windows : image};
}

static paddle_error output_for(pd_image_shape *out, const pd_convolution *conv, pd_extent in) {
  pd_slide slide = shape_of(conv).slide;
  pd_rounding rounding =
      conv->rounds_down || conv->config->caffe_mode ? PD_ROUND_DOWN : PD_ROUND_UP;
  out->channels = conv->channels;
  return conv->transposed ? pd_image_under(&out->size, &slide, in, rounding)
                          : pd_count_windows(&out->size, &slide, in, rounding);
}

// The config's writer did not know that cuDNN rounds down.
static paddle_error check_output_size(pd_convolution conv, pd_extent in, size_t size) {
  pd_image_shape out;
  size_t values = 0;
  PD_TRY(output_for(&out, &conv, in));
  conv.rounds_down = false;
  PD_TRY(output_for(&out, &conv, in));
  PD_TRY(PD_COUNT_VALUES(&values, out.channels, out.size.height, out.size.width));
  return pd_expect_equal("its size", size, values);
}

paddle_error pd_convolution_init(pd_node *node, const pd_convolution *conv, size_t size,
                                 size_t *weights) {
  PD_TRY(pd_expect_settings(conv->config, "conv_conf"));
  PD_TRY(pd_expect_positive("its num_filters", conv->channels));
  pd_image_shape in = configured_input(conv);
  PD_TRY(pd_node_need_images(node, conv->input, in));
  pd_conv_shape shape = shape_of(conv);
  PD_TRY(pd_blame_model(pd_check_conv_shape(&shape)));
  *weights = shape.filters * pd_filter_depth(&shape);
  if (pd_area(in.size) == 0) return kPD_NO_ERROR;
  return pd_blame_model(check_output_size(*conv, in.size, size));
}

paddle_error pd_convolution_pack(const pd_node *node, const pd_convolution *conv,
                                 const pd_backend *backend, pd_weight *weight) {
  // A transposed one reads packed filters only going backward.
  if (conv->transposed && !pd_node_packs_each_batch(node)) return kPD_NO_ERROR;
  pd_conv_shape shape = shape_of(conv);
  return pd_pack_filters(backend, &weight->packed[0], &shape, weight->values);
}

paddle_error pd_convolution_infer(pd_image_shape *out, const pd_layer *layer,
                                  const pd_convolution *conv) {
  pd_images in;
  PD_TRY(pd_input_images(&in, layer, conv->input, configured_input(conv)));
  return output_for(out, conv, in.size);
}

static paddle_error take_workspace(pd_block *workspace, pd_layer *layer, size_t bytes) {
  *workspace = (pd_block){0};
  if (bytes == 0) return kPD_NO_ERROR;
  return pd_layer_scratch(layer, workspace, 1, bytes / sizeof(paddle_real));
}

// The batch's input, and `out` as images.
static paddle_error images_of(pd_images *in, pd_images *out, const pd_layer *layer,
                              const pd_convolution *conv, pd_block rows) {
  pd_image_shape shape;
  PD_TRY(pd_input_images(in, layer, conv->input, configured_input(conv)));
  PD_TRY(output_for(&shape, conv, in->size));
  *out = pd_planar_images(rows, shape.channels, shape.size);
  return kPD_NO_ERROR;
}

static paddle_error convolve(pd_layer *layer, const pd_convolution *conv, bool transposed,
                             pd_images in, pd_images out, const pd_convolution_call *call) {
  const pd_backend *be = layer->backend;
  const pd_weight *weight = &layer->weights[conv->input];
  bool by_row = call->row_filters.data != NULL;
  size_t step = by_row ? 1 : in.count, bytes = 0;
  pd_conv_args args = {
      {pd_some_images(out, 0, step), .bias = call->bias, .relu = call->relu, .scale = call->scale},
      pd_some_images(in, 0, step),
      .shape = shape_of(conv),
      .may_transform = layer->node->graph->purpose == PD_FOR_INFERENCE};
  if (!by_row && weight->packed[0]) args.packed = weight->packed[0]->data;
  if (transposed) {
    PD_TRY(pd_transposed_conv_workspace(be, &bytes, &args));
  } else {
    bytes = pd_conv_workspace(be, &args);
  }
  pd_block workspace;
  PD_TRY(take_workspace(&workspace, layer, bytes));
  for (size_t row = 0; row < in.count; row += step) {
    args.in = pd_some_images(in, row, step);
    args.out.images = pd_some_images(out, row, step);
    args.out.addend = call->add ? args.out.images.data : call->addend;
    args.filters = by_row ? pd_row(call->row_filters, row) : weight->values;
    PD_TRY((transposed ? pd_convolve_transposed : pd_convolve)(be, &args, workspace.data));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_convolution_forward(pd_layer *layer, const pd_convolution *conv,
                                    const pd_convolution_call *call) {
  pd_images in, out;
  PD_TRY(images_of(&in, &out, layer, conv, call->out));
  in = pd_some_images(in, call->first_image, out.count);
  out.layout = call->layout;
  return convolve(layer, conv, conv->transposed, in, out, call);
}

// `filters` has one row for the batch, or one for each image.
static paddle_error add_filter_gradient(pd_layer *layer, const pd_convolution *conv,
                                        pd_block filters, pd_images in, pd_images gradient) {
  pd_images under = conv->transposed ? gradient : in, over = conv->transposed ? in : gradient;
  size_t step = in.count / filters.rows;
  pd_filter_gradient_args args = {NULL, pd_some_images(under, 0, step),
                                  pd_some_images(over, 0, step), shape_of(conv)};
  pd_block workspace;
  PD_TRY(take_workspace(&workspace, layer, pd_filter_gradient_workspace(layer->backend, &args)));
  for (size_t row = 0; row < filters.rows; row++) {
    args.filters = pd_row(filters, row);
    args.in = pd_some_images(under, row, step);
    args.out = pd_some_images(over, row, step);
    PD_TRY(pd_filter_gradient(layer->backend, &args, workspace.data));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_convolution_backward(pd_layer *layer, const pd_convolution *conv, pd_block gradient,
                                     size_t filter_input) {
  pd_images in, out;
  PD_TRY(images_of(&in, &out, layer, conv, gradient));
  pd_convolution_call call = {0};
  pd_block filters;
  if (filter_input == PD_NONE) {
    pd_conv_shape shape = shape_of(conv);
    filters = pd_weight_gradient(layer, conv->input, 1, shape.filters * pd_filter_depth(&shape));
  } else {
    call.row_filters = layer->in[filter_input]->value;
    PD_TRY(pd_input_gradient(layer, filter_input, &filters));
  }
  if (filters.data) PD_TRY(add_filter_gradient(layer, conv, filters, in, out));
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, conv->input, &call.out, &kept));
  if (!call.out.data) return kPD_NO_ERROR;
  call.add = kept != 0;
  return convolve(layer, conv, !conv->transposed, out,
                  pd_planar_images(call.out, in.channels, in.size), &call);
}

paddle_error pd_channel_bias_backward(pd_layer *layer, size_t channels) {
  return pd_layer_spread_backward(layer, pd_bias_gradient(layer, channels), layer->gradient);
}
