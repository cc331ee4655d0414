// Batches of images, and the windows that slide over them. Like blocks, these own nothing.
#ifndef PD_MATH_IMAGE_H
#define PD_MATH_IMAGE_H

#include "math/block.h"

typedef struct {
  size_t height, width;
} pd_extent;

#define PD_CHANNEL_BLOCK ((size_t)16)

typedef enum {
  PD_PLANAR,  // [channel][y][x], as users see images
  // [channel / 16][y][x][channel % 16], which vector kernels work on without converting. Where the
  // last block is short, its spare places belong to the image: an operation may write anything to
  // those of its result, and what those of an input hold, even NaN, reaches no channel.
  PD_BLOCKED
} pd_layout;

typedef struct {
  paddle_real *data;
  size_t count, stride;  // of whole images; the stride is in values
  size_t channels;
  pd_extent size;
  pd_layout layout;
} pd_images;

// Along one axis, window i has its tap t at i * stride + t * dilation - padding.
typedef struct {
  size_t taps, stride, padding, dilation;
} pd_axis;

typedef struct {
  pd_axis y, x;
} pd_slide;

// The filters are stored as [filters][channels / groups][y.taps][x.taps].
typedef struct {
  size_t channels, filters, groups;
  pd_slide slide;
} pd_conv_shape;

PD_PORTABLE size_t pd_area(pd_extent e) { return e.height * e.width; }

PD_PORTABLE pd_images pd_planar_images(pd_block rows, size_t channels, pd_extent size) {
  return (pd_images){rows.data, rows.rows, rows.stride, channels, size, PD_PLANAR};
}

PD_PORTABLE pd_images pd_some_images(pd_images images, size_t first, size_t count) {
  images.data += first * images.stride;
  images.count = count;
  return images;
}

// From one pixel of a channel to the next.
PD_PORTABLE size_t pd_pixel_step(const pd_images *images) {
  return images->layout == PD_BLOCKED ? PD_CHANNEL_BLOCK : 1;
}

PD_PORTABLE size_t pd_image_values(const pd_images *images) {
  return pd_round_up(images->channels, pd_pixel_step(images)) * pd_area(images->size);
}

// Over all channels of all images.
PD_PORTABLE size_t pd_pixel_count(const pd_images *images) {
  return images->count * images->channels * pd_area(images->size);
}

// The first pixel of a channel.
PD_PORTABLE paddle_real *pd_plane(const pd_images *images, size_t image, size_t channel) {
  size_t lane = images->layout == PD_BLOCKED ? channel % PD_CHANNEL_BLOCK : 0;
  return images->data + image * images->stride + (channel - lane) * pd_area(images->size) + lane;
}

// A place before the image wraps round, so that one comparison with its length tests both ends.
PD_PORTABLE size_t pd_tap_place(pd_axis axis, size_t window, size_t tap) {
  return window * axis.stride + tap * axis.dilation - axis.padding;
}

// From a window's first tap to its last.
PD_PORTABLE size_t pd_reach(pd_axis axis) { return (axis.taps - 1) * axis.dilation + 1; }

// The same from the first of several windows to the last.
PD_PORTABLE size_t pd_covered(pd_axis axis, size_t windows) {
  return (windows - 1) * axis.stride + pd_reach(axis);
}

PD_PORTABLE size_t pd_taps(const pd_slide *slide) { return slide->y.taps * slide->x.taps; }

// Each pixel is a window of its own.
PD_PORTABLE pd_slide pd_pointwise(void) { return (pd_slide){{1, 1, 0, 1}, {1, 1, 0, 1}}; }

PD_PORTABLE bool pd_is_pointwise(const pd_slide *s, pd_extent image, pd_extent windows) {
  return pd_taps(s) == 1 && s->y.stride == 1 && s->x.stride == 1 && s->y.padding == 0 &&
         s->x.padding == 0 && image.height == windows.height && image.width == windows.width;
}

// The values in one filter.
PD_PORTABLE size_t pd_filter_depth(const pd_conv_shape *shape) {
  return shape->channels / shape->groups * pd_taps(&shape->slide);
}

// Each filter reads one channel of several.
PD_PORTABLE bool pd_is_depthwise(const pd_conv_shape *shape) {
  return shape->groups == shape->channels && shape->groups > 1;
}

#endif
