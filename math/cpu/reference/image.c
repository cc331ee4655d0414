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

// The windows over a pixel cost divisions to find, so a few channels share them.
enum { FOLDED_CHANNELS = 8 };

paddle_error pd_reference_fold(const pd_fold_args *args) {
  pd_extent size = args->out.images.size;
  size_t end = args->first_channel + args->columns.rows / pd_taps(&args->slide);
  for (size_t first = args->first_channel; first < end; first += FOLDED_CHANNELS) {
    pd_pixel p = pd_numbered_pixel(size, first, args->first_pixel);
    for (size_t left = args->pixels; left > 0; left--, advance(&p, size)) {
      pd_range rows = pd_windows_over(args->slide.y, args->windows.height, p.y);
      pd_range cols = pd_windows_over(args->slide.x, args->windows.width, p.x);
      for (p.channel = first; p.channel < pd_min(first + FOLDED_CHANNELS, end); p.channel++) {
        pd_fold_pixel(args, p, rows, cols);
      }
    }
  }
  return kPD_NO_ERROR;
}
