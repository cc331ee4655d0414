#include <string.h>

#include "math/cpu/reference/reference.h"

static bool any_shape(const pd_conv_shape *shape) {
  (void)shape;
  return true;
}

const pd_conv_ops pd_reference_conv_ops = {.suits = any_shape};

// Steps to the next pixel of a channel, through the batch.
static void advance(pd_pixel *p, pd_extent size) {
  if (++p->x < size.width) return;
  p->x = 0;
  if (++p->y < size.height) return;
  p->y = 0;
  p->image++;
}

paddle_error pd_reference_convolve(const pd_conv_args *args) {
  const pd_images *out = &args->out.images;
  for (size_t c = 0; c < out->channels; c++) {
    for (pd_pixel p = {.channel = c}; p.image < out->count; advance(&p, out->size)) {
      pd_convolve_pixel(args, p);
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_convolve_transposed(const pd_conv_args *args) {
  const pd_images *out = &args->out.images;
  for (size_t c = 0; c < out->channels; c++) {
    for (pd_pixel p = {.channel = c}; p.image < out->count; advance(&p, out->size)) {
      pd_spread_pixel(args, p);
    }
  }
  return kPD_NO_ERROR;
}

// The sum of pd_filter_gradient_term over one image.
static double weight_gradient_from(const pd_filter_gradient_args *args, pd_filter_tap w,
                                   size_t image) {
  const pd_images in = args->in;
  const pd_slide slide = args->shape.slide;
  const pd_extent windows = args->out.size;
  const paddle_real *plane = pd_plane(&in, image, w.channel),
                    *map = pd_plane(&args->out, image, w.filter);
  size_t at = 0, step = pd_pixel_step(&args->out);
  double sum = 0;
  for (pd_pixel p = {0}; p.y < windows.height; p.y++) {
    for (p.x = 0; p.x < windows.width; p.x++, at += step) {
      sum += (double)(map[at] * pd_tap_value(&in, plane, &slide, p, w.u, w.v));
    }
  }
  return sum;
}

// NOLINTNEXTLINE(readability-non-const-parameter): other back ends write there
paddle_error pd_reference_filter_gradient(const pd_filter_gradient_args *args,
                                          paddle_real *workspace) {
  (void)workspace;
  for (size_t i = 0; i < args->shape.filters * pd_filter_depth(&args->shape); i++) {
    pd_filter_tap weight = pd_numbered_weight(&args->shape, i);
    double sum = 0;
    for (size_t n = 0; n < args->out.count; n++) sum += weight_gradient_from(args, weight, n);
    args->filters[i] += (paddle_real)sum;
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_pool_gradient(const pd_pool_gradient_args *args) {
  for (size_t c = 0; c < args->in.channels; c++) {
    for (pd_pixel p = {.channel = c}; p.image < args->in.count; advance(&p, args->in.size)) {
      pd_pool_gradient_pixel(args, p);
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_pool(const pd_pool_args *args) {
  for (size_t c = 0; c < args->out.channels; c++) {
    for (pd_pixel p = {.channel = c}; p.image < args->out.count; advance(&p, args->out.size)) {
      pd_pool_pixel(args, p);
    }
  }
  return kPD_NO_ERROR;
}

static void unfold_tap(paddle_real *row, const pd_unfold_args *args, pd_pixel p, size_t tap) {
  const pd_images in = args->in;
  const pd_slide slide = args->slide;
  size_t u = tap / slide.x.taps, v = tap % slide.x.taps;
  for (const paddle_real *end = row + args->columns.cols; row < end; advance(&p, args->windows)) {
    const paddle_real *plane = pd_plane(&in, p.image, p.channel);
    size_t stop = pd_min(args->windows.width, p.x + (size_t)(end - row));
    for (; p.x < stop; p.x++) *row++ = pd_tap_value(&in, plane, &slide, p, u, v);
  }
}

paddle_error pd_reference_unfold(const pd_unfold_args *args) {
  size_t taps = pd_taps(&args->slide);
  for (size_t i = 0; i < args->columns.rows; i++) {
    pd_pixel p =
        pd_numbered_pixel(args->windows, args->first_channel + i / taps, args->first_window);
    unfold_tap(pd_row(args->columns, i), args, p, i % taps);
  }
  return kPD_NO_ERROR;
}

enum { FOLDED_RUN = 256 };

// The first window whose tap is not before a place.
static size_t first_window_from(pd_axis axis, size_t tap, size_t place) {
  size_t padded = place + axis.padding, offset = tap * axis.dilation;
  return padded > offset ? pd_div_up(padded - offset, axis.stride) : 0;
}

// `count` pixels of one row. Later taps belong to earlier windows, so the taps go backwards.
static void fold_run(const pd_fold_args *args, pd_pixel p, size_t count) {
  const pd_axis across = args->slide.x;
  paddle_real sums[FOLDED_RUN];
  memset(sums, 0, count * sizeof *sums);
  pd_range rows = pd_windows_over(args->slide.y, args->windows.height, p.y);
  for (size_t i = rows.first; i < rows.end; i++) {
    size_t u = pd_tap_on(args->slide.y, i, p.y);
    for (size_t v = across.taps; u < args->slide.y.taps && v-- > 0;) {
      size_t at = pd_column_offset(args, p, i, u, v);
      size_t end = pd_min(first_window_from(across, v, p.x + count), args->windows.width);
      for (size_t j = first_window_from(across, v, p.x); j < end; j++) {
        sums[pd_tap_place(across, j, v) - p.x] += args->columns.data[at + j];
      }
    }
  }
  size_t at = pd_pixel_offset(&args->out.images, p), step = pd_pixel_step(&args->out.images);
  for (size_t k = 0; k < count; k++) pd_store_sum(&args->out, p.channel, at + k * step, sums[k]);
}

paddle_error pd_reference_fold(const pd_fold_args *args) {
  pd_extent size = args->out.images.size;
  for (size_t c = 0; c < args->columns.rows / pd_taps(&args->slide); c++) {
    pd_pixel p = pd_numbered_pixel(size, args->first_channel + c, args->first_pixel);
    for (size_t left = args->pixels; left > 0; advance(&p, size)) {
      size_t count = pd_min(pd_min(left, FOLDED_RUN), size.width - p.x);
      fold_run(args, p, count);
      left -= count;
      p.x += count - 1;
    }
  }
  return kPD_NO_ERROR;
}
