#include <paddle/math/image.h>

#include <inttypes.h>

#include "capi/math/call.h"
#include "math/ops/image.h"

// What the settings say. The images have no data yet.
typedef struct {
  pd_images in, out;
  pd_conv_shape shape;  // of a pooling, only the slide
  pd_pool_kind kind;
} geometry;

static size_t or_one(uint64_t value) { return value == 0 ? 1 : value; }

static pd_axis axis_of(paddle_window_axis a) {
  return (pd_axis){a.size, or_one(a.stride), a.padding, or_one(a.dilation)};
}

static paddle_error count_windows(geometry *g, bool round_up) {
  PD_TRY(pd_count_windows(&g->out.size, &g->shape.slide, g->in.size,
                          round_up ? PD_ROUND_UP : PD_ROUND_DOWN));
  size_t bytes = 0;
  PD_TRY(pd_size_in_bytes(&bytes, g->in.channels, pd_area(g->in.size), sizeof(paddle_real)));
  return pd_size_in_bytes(&bytes, g->out.channels, pd_area(g->out.size), sizeof(paddle_real));
}

static paddle_error read_convolution(geometry *g, const paddle_conv2d_settings *s) {
  if (!s) return PD_FAIL(kPD_NULLPTR, "settings is NULL");
  *g = (geometry){
      .in = {.channels = s->channels, .size = {s->height, s->width}},
      .out.channels = s->filters,
      .shape = {s->channels, s->filters, or_one(s->groups), {axis_of(s->y), axis_of(s->x)}}};
  if (s->channels == 0 || s->filters == 0) {
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "there are %" PRIu64 " channels and %" PRIu64 " filters, and neither may be 0",
                   s->channels, s->filters);
  }
  PD_TRY(pd_check_conv_shape(&g->shape));
  return count_windows(g, s->round_up);
}

static paddle_error read_pooling(geometry *g, const paddle_pool2d_settings *s) {
  static const pd_pool_kind kinds[] = {[kPD_POOL2D_MAX] = PD_POOL_MAX,
                                       [kPD_POOL2D_AVERAGE] = PD_POOL_AVERAGE,
                                       [kPD_POOL2D_AVERAGE_WHOLE] = PD_POOL_AVERAGE_WHOLE};
  if (!s) return PD_FAIL(kPD_NULLPTR, "settings is NULL");
  if ((unsigned)s->kind >= sizeof kinds / sizeof *kinds) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%d is no paddle_pool2d_kind", (int)s->kind);
  }
  if (s->channels == 0) return PD_FAIL(kPD_OUT_OF_RANGE, "there are 0 channels");
  if (s->y.dilation > 1 || s->x.dilation > 1) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "the dilation is %" PRIu64 " x %" PRIu64 ", and pooling has none", s->y.dilation,
                   s->x.dilation);
  }
  *g = (geometry){.in = {.channels = s->channels, .size = {s->height, s->width}},
                  .out.channels = s->channels,
                  .shape.slide = {axis_of(s->y), axis_of(s->x)},
                  .kind = kinds[s->kind]};
  return count_windows(g, s->round_up);
}

static paddle_error give_size(const geometry *g, uint64_t *height, uint64_t *width) {
  if (!height || !width) return PD_FAIL(kPD_NULLPTR, "%s is NULL", height ? "width" : "height");
  *height = g->out.size.height;
  *width = g->out.size.width;
  return kPD_NO_ERROR;
}

// The first batch of a call has any number of images, and `first` is then NULL.
static pd_images take_images(pd_call *call, pd_param param, unsigned use, pd_images like,
                             const pd_images *first) {
  pd_block rows = pd_take_block(call, param, use);
  pd_require_shape(call, first ? first->count : rows.rows, pd_image_values(&like));
  return pd_planar_images(rows, like.channels, like.size);
}

static pd_block take_filters(pd_call *call, pd_param param, unsigned use, const geometry *g) {
  return pd_take_shaped(call, param, use, g->shape.filters, pd_filter_depth(&g->shape));
}

static paddle_real *take_bias(pd_call *call, pd_param param, unsigned use, const geometry *g) {
  return pd_take_shaped(call, param, use | PD_MAY_BE_NULL, 1, g->shape.filters).data;
}

paddle_error paddle_conv2d_get_output_size(const paddle_conv2d_settings *settings, uint64_t *height,
                                           uint64_t *width) {
  geometry g;
  PD_ENSURE(read_convolution(&g, settings));
  return PD_REPORT(give_size(&g, height, width));
}

paddle_error paddle_matrix_conv2d(paddle_matrix out, paddle_matrix images, paddle_matrix filters,
                                  paddle_matrix bias, const paddle_conv2d_settings *settings,
                                  paddle_activation activation) {
  geometry g;
  PD_ENSURE(read_convolution(&g, settings));
  pd_call call = {0};
  pd_conv_call c = {.shape = g.shape};
  c.images = take_images(&call, PD_REALS(images), PD_READ, g.in, NULL);
  c.maps = take_images(&call, PD_REALS(out), PD_WRITE, g.out, &c.images);
  c.filters = take_filters(&call, PD_REALS(filters), PD_READ, &g);
  c.bias = take_bias(&call, PD_REALS(bias), PD_READ, &g);
  PD_ALSO(call, pd_check_activation(activation));
  return PD_RUN(call, pd_conv_call_forward(call.backend, &c, activation));
}

paddle_error paddle_matrix_conv2d_input_gradient(paddle_matrix grad, paddle_matrix outGrad,
                                                 paddle_matrix filters,
                                                 const paddle_conv2d_settings *settings,
                                                 paddle_real scaleOut) {
  geometry g;
  PD_ENSURE(read_convolution(&g, settings));
  pd_call call = {0};
  pd_conv_call c = {.shape = g.shape};
  c.maps = take_images(&call, PD_REALS(outGrad), PD_READ, g.out, NULL);
  c.images = take_images(&call, PD_REALS(grad), PD_WRITE, g.in, &c.maps);
  c.filters = take_filters(&call, PD_REALS(filters), PD_READ, &g);
  return PD_RUN(call, pd_conv_call_input_gradient(call.backend, &c, scaleOut));
}

paddle_error paddle_matrix_conv2d_filter_gradient(paddle_matrix filtersGrad, paddle_matrix biasGrad,
                                                  paddle_matrix outGrad, paddle_matrix images,
                                                  const paddle_conv2d_settings *settings,
                                                  paddle_real scaleOut) {
  geometry g;
  PD_ENSURE(read_convolution(&g, settings));
  pd_call call = {0};
  pd_conv_call c = {.shape = g.shape};
  c.maps = take_images(&call, PD_REALS(outGrad), PD_READ, g.out, NULL);
  c.images = take_images(&call, PD_REALS(images), PD_READ, g.in, &c.maps);
  c.filters = take_filters(&call, PD_REALS(filtersGrad), PD_WRITE, &g);
  c.bias = take_bias(&call, PD_REALS(biasGrad), PD_WRITE, &g);
  return PD_RUN(call, pd_conv_call_filter_gradient(call.backend, &c, scaleOut));
}

paddle_error paddle_pool2d_get_output_size(const paddle_pool2d_settings *settings, uint64_t *height,
                                           uint64_t *width) {
  geometry g;
  PD_ENSURE(read_pooling(&g, settings));
  return PD_REPORT(give_size(&g, height, width));
}

paddle_error paddle_matrix_pool2d(paddle_matrix out, paddle_matrix images,
                                  const paddle_pool2d_settings *settings) {
  geometry g;
  PD_ENSURE(read_pooling(&g, settings));
  pd_call call = {0};
  pd_pool_args args = {.slide = g.shape.slide, .kind = g.kind};
  args.in = take_images(&call, PD_REALS(images), PD_READ, g.in, NULL);
  args.out = take_images(&call, PD_REALS(out), PD_WRITE, g.out, &args.in);
  return PD_RUN(call, pd_pool(call.backend, &args));
}

paddle_error paddle_matrix_pool2d_gradient(paddle_matrix grad, paddle_matrix outGrad,
                                           paddle_matrix images, paddle_matrix out,
                                           const paddle_pool2d_settings *settings,
                                           paddle_real scaleOut) {
  geometry g;
  PD_ENSURE(read_pooling(&g, settings));
  pd_call call = {0};
  pd_pool_gradient_args args = {.forward = {.slide = g.shape.slide, .kind = g.kind},
                                .kept = scaleOut};
  unsigned use = pd_pool_averages(g.kind) ? PD_MAY_BE_NULL : PD_READ;
  args.out = take_images(&call, PD_REALS(outGrad), PD_READ, g.out, NULL);
  args.in = take_images(&call, PD_REALS(grad), PD_WRITE, g.in, &args.out);
  args.forward.in = take_images(&call, PD_REALS(images), use, g.in, &args.out);
  args.forward.out = take_images(&call, PD_REALS(out), use, g.out, &args.out);
  return PD_RUN(call, pd_pool_gradient(call.backend, &args));
}
