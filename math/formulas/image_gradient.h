// One value of the gradients of convolution and pooling, and the arguments of those operations.
#ifndef PD_MATH_FORMULAS_IMAGE_GRADIENT_H
#define PD_MATH_FORMULAS_IMAGE_GRADIENT_H

#include "math/formulas/image.h"

// Adds to `filters`, which are laid out as stored. `out` is the gradient of the result.
typedef struct {
  paddle_real *filters;
  pd_images in, out;
  pd_conv_shape shape;
} pd_filter_gradient_args;

// in = the shares of `out` + kept * in, where those two are gradients. A `kept` of 0 means that
// `in` is not read. Each cell that equals a window's maximum gets all of that window's gradient.
typedef struct {
  pd_images in, out;
  pd_pool_args forward;  // only a maximum reads its values, and nothing its winners
  paddle_real kept;
} pd_pool_gradient_args;

PD_FORMULA paddle_real pd_pixel_value(const pd_images *images, pd_pixel p) {
  return images->data[pd_pixel_offset(images, p)];
}

// A pixel of a transposed convolution.
PD_FORMULA void pd_spread_pixel(const pd_conv_args *args, pd_pixel p) {
  const pd_conv_shape *shape = &args->shape;
  const pd_axis down = shape->slide.y, across = shape->slide.x;
  size_t channels = shape->channels / shape->groups, filters = shape->filters / shape->groups;
  size_t first = p.channel / channels * filters, depth = pd_filter_depth(shape);
  const paddle_real *weights = args->filters + p.channel % channels * pd_taps(&shape->slide);
  pd_range rows = pd_windows_over(down, args->in.size.height, p.y);
  pd_range cols = pd_windows_over(across, args->in.size.width, p.x);
  paddle_real sum = 0;
  for (size_t i = rows.first; i < rows.end; i++) {
    for (size_t j = cols.first; j < cols.end; j++) {
      size_t u = pd_tap_on(down, i, p.y), v = pd_tap_on(across, j, p.x);
      if (u == down.taps || v == across.taps) continue;
      for (pd_pixel w = {p.image, first, i, j}; w.channel < first + filters; w.channel++) {
        sum += weights[w.channel * depth + u * across.taps + v] * pd_pixel_value(&args->in, w);
      }
    }
  }
  pd_store_sum(&args->out, p.channel, pd_pixel_offset(&args->out.images, p), sum);
}

// A weight's place: its filter, the input's channel that it meets, and its tap.
typedef struct {
  size_t filter, channel, u, v;
} pd_filter_tap;

PD_FORMULA pd_filter_tap pd_numbered_weight(const pd_conv_shape *shape, size_t number) {
  pd_extent taps = {shape->slide.y.taps, shape->slide.x.taps};
  pd_pixel p = pd_numbered_pixel(taps, 0, number);
  size_t channels = shape->channels / shape->groups, filter = p.image / channels;
  size_t group = filter / (shape->filters / shape->groups);
  return (pd_filter_tap){filter, group * channels + p.image % channels, p.y, p.x};
}

// What one window adds to a weight's gradient. The window's channel is the weight's filter.
PD_FORMULA paddle_real pd_filter_gradient_term(const pd_filter_gradient_args *args, pd_filter_tap w,
                                               pd_pixel window) {
  const paddle_real *plane = pd_plane(&args->in, window.image, w.channel);
  return pd_pixel_value(&args->out, window) *
         pd_tap_value(&args->in, plane, &args->shape.slide, window, w.u, w.v);
}

PD_FORMULA void pd_pool_gradient_pixel(const pd_pool_gradient_args *args, pd_pixel p) {
  const pd_pool_args *pool = &args->forward;
  pd_range rows = pd_windows_over(pool->slide.y, args->out.size.height, p.y);
  pd_range cols = pd_windows_over(pool->slide.x, args->out.size.width, p.x);
  paddle_real sum = 0;
  for (pd_pixel w = {p.image, p.channel, rows.first, 0}; w.y < rows.end; w.y++) {
    for (w.x = cols.first; w.x < cols.end; w.x++) {
      if (pd_pool_averages(pool->kind)) {
        sum += pd_pixel_value(&args->out, w) / pd_pool_divisor(pool, w.y, w.x);
      } else if (pd_pixel_value(&pool->in, p) == pd_pixel_value(&pool->out, w)) {
        sum += pd_pixel_value(&args->out, w);
      }
    }
  }
  paddle_real *result = args->in.data + pd_pixel_offset(&args->in, p);
  *result = pd_blend(sum, args->kept, result);
}

#endif
