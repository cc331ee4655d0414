/* Convolution and pooling. Each row of a batch is one image, as [channel][y][x]. */
#ifndef PADDLE_CAPI_MATH_IMAGE_H
#define PADDLE_CAPI_MATH_IMAGE_H

#include "../matrix.h"
#include "activation.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * A stride, dilation or count of groups that is left at 0 stands for 1. Settings that give no
 * window, or a side past INT_MAX, are kPD_OUT_OF_RANGE. A convolution takes working memory for the
 * length of the call, and gives kPD_UNDEFINED_ERROR without it.
 */

/** Along one axis, window i has its cell t at i * stride + t * dilation - padding. */
typedef struct {
  uint64_t size, stride, padding, dilation;
} paddle_window_axis;

/** The filters are a matrix with a row for each, as [channel within its group][y][x]. */
typedef struct {
  uint64_t channels, height, width; /* of the input */
  uint64_t filters;                 /* the channels of the result */
  uint64_t groups;                  /* divides both counts; depthwise if it equals `channels` */
  paddle_window_axis y, x;
  bool round_up; /* keep a last window that passes the padding */
} paddle_conv2d_settings;

/** Each looks at the part of a window that lies in the image. */
typedef enum {
  kPD_POOL2D_MAX = 0,          /* no less than -FLT_MAX; NaN propagates */
  kPD_POOL2D_AVERAGE = 1,      /* over the cells in the image; 0 if there are none */
  kPD_POOL2D_AVERAGE_WHOLE = 2 /* their sum, over y.size * x.size */
} paddle_pool2d_kind;

typedef struct {
  uint64_t channels, height, width; /* of the input */
  paddle_pool2d_kind kind;
  paddle_window_axis y, x; /* a dilation above 1 is kPD_NOT_SUPPORTED */
  bool round_up;           /* keep a last window that passes the padding, as a model's pools do */
} paddle_pool2d_settings;

/**
 * The size of each channel of the result.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_conv2d_get_output_size(const paddle_conv2d_settings *settings,
                                                  uint64_t *height, uint64_t *width);

/**
 * out = activation(each filter's sum of products with each window + bias). The padding is 0.
 * `bias` is one row with a value for each filter, or NULL for none.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_conv2d(paddle_matrix out, paddle_matrix images,
                                         paddle_matrix filters, paddle_matrix bias,
                                         const paddle_conv2d_settings *settings,
                                         paddle_activation activation);

/**
 * grad = (the gradient of the images) + scaleOut * grad, given `outGrad` from before the
 * activation. This is also the transposed convolution of `outGrad`.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_conv2d_input_gradient(paddle_matrix grad, paddle_matrix outGrad,
                                                        paddle_matrix filters,
                                                        const paddle_conv2d_settings *settings,
                                                        paddle_real scaleOut);

/**
 * filtersGrad = (the gradient of the filters, summed over the batch) + scaleOut * filtersGrad, and
 * the same for `biasGrad` unless it is NULL.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_conv2d_filter_gradient(
    paddle_matrix filtersGrad, paddle_matrix biasGrad, paddle_matrix outGrad, paddle_matrix images,
    const paddle_conv2d_settings *settings, paddle_real scaleOut);

/**
 * The size of each channel of the result.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_pool2d_get_output_size(const paddle_pool2d_settings *settings,
                                                  uint64_t *height, uint64_t *width);

/**
 * out = the maximum or the average of each window of each channel.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_pool2d(paddle_matrix out, paddle_matrix images,
                                         const paddle_pool2d_settings *settings);

/**
 * grad = (the gradient of the images) + scaleOut * grad. Each cell that equals its window's maximum
 * gets all of that window's gradient. `images` and `out` are those of paddle_matrix_pool2d, and may
 * be NULL for an average.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_pool2d_gradient(paddle_matrix grad, paddle_matrix outGrad,
                                                  paddle_matrix images, paddle_matrix out,
                                                  const paddle_pool2d_settings *settings,
                                                  paddle_real scaleOut);

#ifdef __cplusplus
}
#endif

#endif
