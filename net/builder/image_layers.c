// The layers over images.
#include <math.h>

#include "math/ops/image.h"
#include "net/builder/layers.h"

static uint32_t or_else(uint32_t value, uint32_t otherwise) {
  return value > 0 ? value : otherwise;
}

paddle_error pd_add_image(pd_builder *builder, const char *name, pd_image_shape image) {
  pd_draft draft;
  PD_TRY(pd_draft_start(&draft, builder, name, "data", NULL, 0));
  PD_TRY(pd_draft_image(&draft, image));
  return pd_draft_finish(&draft);
}

static paddle_error take_image(pd_image_shape *image, pd_draft *draft, const char *input) {
  const pd_draft_layer *in = NULL;
  PD_TRY(pd_draft_input(&in, draft, input, PD_DENSE));
  *image = in->image;
  if (image->channels > 0) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "its input \"%.200s\" gives no images", input);
}

// Along y, what is not given is as along x.
static pd_slide slide_of(pd_axis x, uint32_t window_y, uint32_t stride_y, uint32_t padding_y) {
  pd_axis y = x;
  if (window_y > 0) y.taps = window_y;
  if (stride_y > 0) y.stride = stride_y;
  if (window_y > 0 || padding_y > 0) y.padding = padding_y;
  return (pd_slide){y, x};
}

// The geometry has been checked, so its numbers fit.
static Pd__ConvConfig describe_convolution(const pd_conv_shape *shape, pd_extent in,
                                           pd_extent out) {
  Pd__ConvConfig c;
  pd_axis x = shape->slide.x, y = shape->slide.y;
  pd__conv_config__init(&c);
  c.channels = (uint32_t)shape->channels;
  c.groups = (uint32_t)shape->groups;
  c.filter_channels = c.channels / c.groups;
  c.filter_size = (uint32_t)x.taps;
  c.filter_size_y = (uint32_t)y.taps;
  c.stride = (uint32_t)x.stride;
  c.stride_y = (uint32_t)y.stride;
  c.padding = (uint32_t)x.padding;
  c.padding_y = (uint32_t)y.padding;
  c.img_size = (uint32_t)in.width;
  c.output_x = (uint32_t)out.width;
  PD_SET(&c, img_size_y, (uint32_t)in.height);
  PD_SET(&c, output_y, (uint32_t)out.height);
  PD_SET(&c, dilation, (uint32_t)x.dilation);
  PD_SET(&c, dilation_y, (uint32_t)y.dilation);
  return c;
}

paddle_error pd_add_convolution(pd_builder *builder, const char *name, const char *input,
                                uint32_t filters, uint32_t window,
                                paddle_convolution_options options) {
  pd_draft draft;
  pd_image_shape in, out = {.channels = filters};
  PD_TRY(pd_draft_start(&draft, builder, name, "exconv", options.activation, 1));
  PD_TRY(take_image(&in, &draft, input));
  pd_axis x = {window, or_else(options.stride, 1), options.padding, or_else(options.dilation, 1)};
  pd_conv_shape shape = {in.channels, filters, or_else(options.groups, 1),
                         slide_of(x, options.window_y, options.stride_y, options.padding_y)};
  PD_TRY(pd_check_conv_shape(&shape));
  PD_TRY(pd_count_windows(&out.size, &shape.slide, in.size, PD_ROUND_DOWN));
  PD_TRY(pd_draft_image(&draft, out));

  size_t depth = pd_filter_depth(&shape);
  PD_TRY(pd_draft_weight(&draft, (pd_draft_weights){.size = (uint64_t)filters * depth,
                                                    .std = sqrt(2 / (double)depth)}));
  if (!options.no_bias) PD_TRY(pd_draft_bias(&draft, filters, 1));
  Pd__ConvConfig settings = describe_convolution(&shape, in.size, out.size);
  draft.config.inputs[0]->conv_conf = &settings;
  PD_SET(&draft.config, num_filters, filters);
  PD_SET(&draft.config, shared_biases, true);
  return pd_draft_finish(&draft);
}

static Pd__PoolConfig describe_pooling(pd_slide slide, pd_image_shape in, pd_extent out) {
  Pd__PoolConfig c;
  pd__pool_config__init(&c);
  c.channels = (uint32_t)in.channels;
  c.size_x = (uint32_t)slide.x.taps;
  c.stride = (uint32_t)slide.x.stride;
  c.img_size = (uint32_t)in.size.width;
  c.output_x = (uint32_t)out.width;
  PD_SET(&c, padding, (uint32_t)slide.x.padding);
  PD_SET(&c, size_y, (uint32_t)slide.y.taps);
  PD_SET(&c, stride_y, (uint32_t)slide.y.stride);
  PD_SET(&c, padding_y, (uint32_t)slide.y.padding);
  PD_SET(&c, img_size_y, (uint32_t)in.size.height);
  PD_SET(&c, output_y, (uint32_t)out.height);
  return c;
}

// A loaded model may have such a window, whose maximum is -FLT_MAX. Nobody means to build one.
static paddle_error check_windows_hold_pixels(pd_axis axis, size_t length, size_t windows,
                                              const char *side) {
  pd_range first = pd_clipped_window(axis, length, 0);
  pd_range last = pd_clipped_window(axis, length, windows - 1);
  bool first_is_empty = first.first == first.end;
  if (!first_is_empty && last.first < last.end) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE,
                 "its %s window lies outside the image's %s of %zu: change its window of %zu, "
                 "stride of %zu or padding of %zu",
                 first_is_empty ? "first" : "last", side, length, axis.taps, axis.stride,
                 axis.padding);
}

paddle_error pd_add_pooling(pd_builder *builder, const char *name, const char *input,
                            uint32_t window, paddle_pooling_options options) {
  pd_draft draft;
  pd_image_shape in;
  PD_TRY(pd_draft_start(&draft, builder, name, "pool", NULL, 1));
  PD_TRY(take_image(&in, &draft, input));
  if (window == 0) {
    window = (uint32_t)in.size.width;
    options.window_y = or_else(options.window_y, (uint32_t)in.size.height);
  }
  pd_axis x = {window, or_else(options.stride, window), options.padding, 1};
  uint32_t stride_y = or_else(options.stride_y, or_else(options.stride, options.window_y));
  pd_slide slide = slide_of(x, options.window_y, stride_y, options.padding_y);
  pd_image_shape out = {.channels = in.channels};
  PD_TRY(pd_count_windows(&out.size, &slide, in.size, PD_ROUND_UP));
  PD_TRY(check_windows_hold_pixels(slide.y, in.size.height, out.size.height, "height"));
  PD_TRY(check_windows_hold_pixels(slide.x, in.size.width, out.size.width, "width"));
  PD_TRY(pd_draft_image(&draft, out));

  Pd__PoolConfig settings = describe_pooling(slide, in, out.size);
  settings.pool_type = (char *)(options.average ? "avg-projection" : "max-projection");
  draft.config.inputs[0]->pool_conf = &settings;
  return pd_draft_finish(&draft);
}

static paddle_error set_norm_scalars(Pd__LayerConfig *config, paddle_batch_norm_options options) {
  double fraction = options.moving_average_fraction, epsilon = options.epsilon;
  if (!(fraction >= 0 && fraction <= 1)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its moving_average_fraction is %g, and must be from 0 to 1",
                   fraction);
  }
  if (!(epsilon >= 0 && epsilon <= 1)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its epsilon is %g, and must be from 0 to 1", epsilon);
  }
  PD_SET(config, moving_average_fraction,
         fraction > 0 ? fraction : config->moving_average_fraction);
  PD_SET(config, epsilon, epsilon > 0 ? epsilon : config->epsilon);
  return kPD_NO_ERROR;
}

paddle_error pd_add_batch_norm(pd_builder *builder, const char *name, const char *input,
                               paddle_batch_norm_options options) {
  pd_draft draft;
  const pd_draft_layer *in = NULL;
  PD_TRY(pd_draft_start(&draft, builder, name, "batch_norm", options.activation, 3));
  PD_TRY(set_norm_scalars(&draft.config, options));
  PD_TRY(pd_draft_input(&in, &draft, input, PD_DENSE));
  PD_TRY(pd_draft_size(&draft, in->size));
  pd_image_shape image = {(size_t)in->size, {1, 1}};
  if (in->image.channels > 0) {
    image = in->image;
    PD_TRY(pd_draft_image(&draft, image));
    PD_SET(&draft.config, depth, 1);
  }
  // The scale, then the moving mean and variance. With the original's variance of 0, a model would
  // overflow until it is trained.
  PD_TRY(pd_draft_weight(&draft, (pd_draft_weights){.size = image.channels, .mean = 1}));
  for (int mean = 0; mean <= 1; mean++) {
    PD_TRY(pd_draft_input(&in, &draft, input, PD_DENSE));
    PD_TRY(pd_draft_weight(
        &draft,
        (pd_draft_weights){
            .size = image.channels, .dims = {1, image.channels}, .mean = mean, .statistic = true}));
  }
  PD_TRY(pd_draft_bias(&draft, 1, image.channels));

  Pd__ImageConfig settings;
  pd__image_config__init(&settings);
  settings.channels = (uint32_t)image.channels;
  settings.img_size = (uint32_t)image.size.width;
  PD_SET(&settings, img_size_y, (uint32_t)image.size.height);
  draft.config.inputs[0]->image_conf = &settings;
  return pd_draft_finish(&draft);
}
