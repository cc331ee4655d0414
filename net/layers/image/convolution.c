#include "net/layers/image/convolution.h"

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

paddle_error pd_convolution_pack(const pd_convolution *conv, const pd_backend *backend,
                                 pd_weight *weight) {
  if (conv->transposed) return kPD_NO_ERROR;
  pd_conv_shape shape = shape_of(conv);
  return pd_pack_filters(backend, &weight->packed[0], &shape, weight->values);
}

paddle_error pd_convolution_infer(pd_image_shape *out, const pd_layer *layer,
                                  const pd_convolution *conv) {
  pd_images in;
  PD_TRY(pd_input_images(&in, layer, conv->input, configured_input(conv)));
  return output_for(out, conv, in.size);
}

static paddle_error take_workspace(pd_block *workspace, pd_layer *layer, const pd_conv_args *args,
                                   bool transposed) {
  size_t bytes = transposed ? 0 : pd_conv_workspace(layer->backend, args);
  if (transposed) PD_TRY(pd_transposed_conv_workspace(&bytes, args));
  *workspace = (pd_block){0};
  if (bytes == 0) return kPD_NO_ERROR;
  return pd_layer_scratch(layer, workspace, 1, bytes / sizeof(paddle_real));
}

paddle_error pd_convolution_forward(pd_layer *layer, const pd_convolution *conv,
                                    const pd_convolution_call *call) {
  pd_conv_args args = {.shape = shape_of(conv), .out = {.bias = call->bias, .relu = call->relu}};
  pd_image_shape out;
  PD_TRY(pd_input_images(&args.in, layer, conv->input, configured_input(conv)));
  PD_TRY(output_for(&out, conv, args.in.size));
  args.out.images = pd_planar_images(call->out, out.channels, out.size);

  const pd_weight *weight = &layer->weights[conv->input];
  bool by_row = call->row_filters.data != NULL;
  if (by_row) args.in.count = args.out.images.count = 1;
  if (!by_row && weight->packed[0]) args.packed = weight->packed[0]->data;
  pd_block workspace;
  PD_TRY(take_workspace(&workspace, layer, &args, conv->transposed));
  for (size_t row = 0; row < call->out.rows; row += args.in.count) {
    args.in.data = pd_row(layer->in[conv->input]->value, row);
    args.out.images.data = pd_row(call->out, row);
    args.out.addend = call->add ? args.out.images.data : NULL;
    args.filters = by_row ? pd_row(call->row_filters, row) : weight->values;
    PD_TRY((conv->transposed ? pd_convolve_transposed : pd_convolve)(layer->backend, &args,
                                                                     workspace.data));
  }
  return kPD_NO_ERROR;
}
