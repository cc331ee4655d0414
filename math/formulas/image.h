// One value of a convolution or a pooling, and the arguments of those operations.
#ifndef PD_MATH_FORMULAS_IMAGE_H
#define PD_MATH_FORMULAS_IMAGE_H

#include "math/formulas/formula.h"
#include "math/image.h"

// images = relu?(sums * scale + bias + addend)
typedef struct {
  pd_images images;
  const paddle_real *bias;  // one for each channel, or NULL
  paddle_real *addend;      // NULL, or laid out like `images`, stride included; may be its data
  bool relu;
  const paddle_real *scale;  // likewise; it needs a bias, and no transposed convolution has one
} pd_conv_result;

// The result's size says how many windows there are. Outside the input is 0.
typedef struct {
  pd_conv_result out;
  pd_images in;
  pd_conv_shape shape;
  paddle_real *filters;       // as stored
  const paddle_real *packed;  // the data from pd_pack_filters, or NULL
  // Allows Winograd's method, whose rounding errors are those of neighbouring sums too.
  bool may_transform;
} pd_conv_args;

// The windows of a batch are numbered image by image, row by row. Row c * taps + t of `columns`
// gets tap t of channel first_channel + c, for the windows from first_window on.
typedef struct {
  pd_block columns;
  pd_images in;
  pd_slide slide;
  pd_extent windows;  // over one image
  size_t first_channel, first_window;
} pd_unfold_args;

// The adjoint: each pixel of those channels sums the entries of `columns` that fall on it. Only
// `pixels` from first_pixel on, numbered like windows, are written; `columns` has all their terms.
typedef struct {
  pd_conv_result out;
  pd_block columns;
  pd_slide slide;
  pd_extent windows;
  size_t first_channel, first_window, first_pixel, pixels;
} pd_fold_args;

// Each takes the part of a window that lies in the image. The average of nothing is 0.
typedef enum {
  PD_POOL_MAX,            // no less than -FLT_MAX
  PD_POOL_POSITIVE_MAX,   // no less than 0
  PD_POOL_AVERAGE,        // over the cells in the image
  PD_POOL_AVERAGE_WHOLE,  // over all the window's cells
  PD_POOL_AVERAGE_PADDED  // over the cells in the image and its padding
} pd_pool_kind;

// The result's size says how many windows there are. The dilation is 1.
typedef struct {
  pd_images out, in;
  pd_slide slide;
  pd_pool_kind kind;
  // NULL, or for a maximum laid out like `out`, stride included: y * width + x of the first winner,
  // or 0 if there is none.
  paddle_real *winners;
} pd_pool_args;

typedef struct {
  size_t image, channel, y, x;
} pd_pixel;

PD_FORMULA size_t pd_pixel_offset(const pd_images *images, pd_pixel p) {
  return (size_t)(pd_plane(images, p.image, p.channel) - images->data) +
         (p.y * images->size.width + p.x) * pd_pixel_step(images);
}

// The pixel, or window, with a number that counts through the batch.
PD_FORMULA pd_pixel pd_numbered_pixel(pd_extent size, size_t channel, size_t number) {
  size_t row = number / size.width;
  return (pd_pixel){row / size.height, channel, row % size.height, number % size.width};
}

PD_FORMULA void pd_store_sum(const pd_conv_result *out, size_t channel, size_t at,
                             paddle_real sum) {
  if (out->scale) sum *= out->scale[channel];
  if (out->bias) sum += out->bias[channel];
  if (out->addend) sum += out->addend[at];
  out->images.data[at] = out->relu && sum < 0 ? 0 : sum;
}

// Tap (u, v) of window (y, x) in a plane of `in`.
PD_FORMULA paddle_real pd_tap_value(const pd_images *in, const paddle_real *plane,
                                    const pd_slide *slide, pd_pixel window, size_t u, size_t v) {
  size_t y = pd_tap_place(slide->y, window.y, u), x = pd_tap_place(slide->x, window.x, v);
  if (y >= in->size.height || x >= in->size.width) return 0;
  return plane[(y * in->size.width + x) * pd_pixel_step(in)];
}

PD_FORMULA void pd_convolve_pixel(const pd_conv_args *args, pd_pixel p) {
  const pd_conv_shape *shape = &args->shape;
  size_t channels = shape->channels / shape->groups;
  size_t first = p.channel / (shape->filters / shape->groups) * channels;
  const paddle_real *weight = args->filters + p.channel * channels * pd_taps(&shape->slide);
  paddle_real sum = 0;
  for (size_t c = first; c < first + channels; c++) {
    const paddle_real *plane = pd_plane(&args->in, p.image, c);
    for (size_t u = 0; u < shape->slide.y.taps; u++) {
      for (size_t v = 0; v < shape->slide.x.taps; v++) {
        sum += *weight++ * pd_tap_value(&args->in, plane, &shape->slide, p, u, v);
      }
    }
  }
  pd_store_sum(&args->out, p.channel, pd_pixel_offset(&args->out.images, p), sum);
}

typedef struct {
  size_t first, end;
} pd_range;

// Of the first `count` windows, those that reach over a place.
PD_FORMULA pd_range pd_windows_over(pd_axis axis, size_t count, size_t place) {
  size_t padded = place + axis.padding, reach = pd_reach(axis);
  return (pd_range){padded < reach ? 0 : (padded - reach) / axis.stride + 1,
                    pd_min(padded / axis.stride + 1, count)};
}

// The tap by which one of those windows meets the place, or axis.taps if it steps over it.
PD_FORMULA size_t pd_tap_on(pd_axis axis, size_t window, size_t place) {
  size_t distance = place - pd_tap_place(axis, window, 0);
  if (axis.dilation == 1) return distance;
  return distance % axis.dilation == 0 ? distance / axis.dilation : axis.taps;
}

// Where `columns` has tap (u, v) of row i of the windows on the image and channel of p.
PD_FORMULA size_t pd_column_offset(const pd_fold_args *args, pd_pixel p, size_t i, size_t u,
                                   size_t v) {
  size_t row =
      ((p.channel - args->first_channel) * args->slide.y.taps + u) * args->slide.x.taps + v;
  return row * args->columns.stride + (p.image * args->windows.height + i) * args->windows.width -
         args->first_window;
}

// The part of a window that lies in the image.
PD_FORMULA pd_range pd_clipped_window(pd_axis axis, size_t length, size_t window) {
  size_t start = window * axis.stride, low = axis.padding, high = low + length;
  return (pd_range){pd_min(pd_max(start, low), high) - low,
                    pd_min(pd_max(start + axis.taps, low), high) - low};
}

// One side of an average's divisor. It is 1 where there is nothing to divide.
PD_FORMULA size_t pd_averaged_cells(pd_pool_kind kind, pd_axis axis, size_t length, size_t window) {
  pd_range inside = pd_clipped_window(axis, length, window);
  if (inside.first == inside.end) return 1;
  if (kind == PD_POOL_AVERAGE) return inside.end - inside.first;
  if (kind == PD_POOL_AVERAGE_WHOLE) return axis.taps;
  return pd_min(axis.taps, length + 2 * axis.padding - window * axis.stride);
}

PD_FORMULA paddle_real pd_pool_divisor(const pd_pool_args *args, size_t y, size_t x) {
  return (paddle_real)(pd_averaged_cells(args->kind, args->slide.y, args->in.size.height, y) *
                       pd_averaged_cells(args->kind, args->slide.x, args->in.size.width, x));
}

PD_FORMULA bool pd_pool_averages(pd_pool_kind kind) { return kind >= PD_POOL_AVERAGE; }

// What a window's result starts from.
PD_FORMULA paddle_real pd_pool_start(pd_pool_kind kind) {
  return kind == PD_POOL_MAX ? (paddle_real)-FLT_MAX : 0;
}

PD_FORMULA void pd_pool_pixel(const pd_pool_args *args, pd_pixel p) {
  const pd_images *in = &args->in;
  pd_range rows = pd_clipped_window(args->slide.y, in->size.height, p.y);
  pd_range cols = pd_clipped_window(args->slide.x, in->size.width, p.x);
  const paddle_real *plane = pd_plane(in, p.image, p.channel);
  bool averages = pd_pool_averages(args->kind);
  paddle_real result = pd_pool_start(args->kind);
  size_t winner = 0;
  for (size_t y = rows.first; y < rows.end; y++) {
    for (size_t at = y * in->size.width + cols.first; at < y * in->size.width + cols.end; at++) {
      paddle_real value = plane[at * pd_pixel_step(in)];
      if (averages) {
        result += value;
      } else if (pd_ranks_above(value, result)) {
        result = value;
        winner = at;
      }
    }
  }
  size_t at = pd_pixel_offset(&args->out, p);
  args->out.data[at] = averages ? result / pd_pool_divisor(args, p.y, p.x) : result;
  if (args->winners) args->winners[at] = (paddle_real)winner;
}

#endif
