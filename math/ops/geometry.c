// Sizes of images and windows. With every side held to an int, no product of two overflows.
#include <limits.h>

#include "math/ops/image.h"
#include "math/status.h"

static paddle_error check_side(const char *what, const char *along, size_t side, size_t least) {
  if (side >= least && side <= INT_MAX) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "the %s along %s is %zu, not from %zu to %d", what, along, side,
                 least, INT_MAX);
}

static paddle_error check_axis(pd_axis axis, const char *along) {
  PD_TRY(check_side("window", along, axis.taps, 1));
  PD_TRY(check_side("stride", along, axis.stride, 1));
  PD_TRY(check_side("padding", along, axis.padding, 0));
  PD_TRY(check_side("dilation", along, axis.dilation, 1));
  return check_side("dilated window", along, pd_reach(axis), 1);
}

paddle_error pd_check_slide(const pd_slide *slide) {
  PD_TRY(check_axis(slide->x, "x"));
  return check_axis(slide->y, "y");
}

paddle_error pd_check_conv_shape(const pd_conv_shape *shape) {
  PD_TRY(pd_check_slide(&shape->slide));
  size_t groups = shape->groups, bytes = 0;
  if (groups == 0 || shape->channels < groups || shape->channels % groups != 0 ||
      shape->filters < groups || shape->filters % groups != 0) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%zu groups do not divide both %zu and %zu channels", groups,
                   shape->channels, shape->filters);
  }
  PD_TRY(pd_size_in_bytes(&bytes, shape->channels, pd_taps(&shape->slide), 1));
  return pd_size_in_bytes(&bytes, shape->filters, pd_filter_depth(shape), 1);
}

// How far the last window may pass the padding.
static size_t overhang(pd_axis axis, pd_rounding rounding) {
  return rounding == PD_ROUND_UP ? axis.stride - 1 : 0;
}

static paddle_error count_along(size_t *windows, pd_axis axis, const char *along, size_t length,
                                pd_rounding rounding) {
  PD_TRY(check_side("image", along, length, 1));
  size_t room = length + 2 * axis.padding + overhang(axis, rounding);
  if (room < pd_reach(axis)) {
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "along %s, a window of %zu is larger than the image of %zu padded by %zu", along,
                   pd_reach(axis), length, axis.padding);
  }
  *windows = (room - pd_reach(axis)) / axis.stride + 1;
  return check_side("result", along, *windows, 1);
}

paddle_error pd_count_windows(pd_extent *windows, const pd_slide *slide, pd_extent image,
                              pd_rounding rounding) {
  PD_TRY(pd_check_slide(slide));
  PD_TRY(count_along(&windows->width, slide->x, "x", image.width, rounding));
  return count_along(&windows->height, slide->y, "y", image.height, rounding);
}

static paddle_error length_under(size_t *length, pd_axis axis, const char *along, size_t windows,
                                 pd_rounding rounding) {
  PD_TRY(check_side("image", along, windows, 1));
  size_t covered = pd_covered(axis, windows);
  size_t cut = 2 * axis.padding + overhang(axis, rounding);
  if (covered <= cut) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "along %s, a padding of %zu leaves nothing of a result of %zu",
                   along, axis.padding, covered);
  }
  *length = covered - cut;
  return check_side("result", along, *length, 1);
}

paddle_error pd_image_under(pd_extent *image, const pd_slide *slide, pd_extent windows,
                            pd_rounding rounding) {
  PD_TRY(pd_check_slide(slide));
  PD_TRY(length_under(&image->width, slide->x, "x", windows.width, rounding));
  return length_under(&image->height, slide->y, "y", windows.height, rounding);
}
