// Convolution and pooling, for any device. Callers get the sizes of their images from the functions
// of geometry.c, and have checked devices. No result overlaps an input.
#ifndef PD_MATH_OPS_IMAGE_H
#define PD_MATH_OPS_IMAGE_H

#include "math/storage.h"

// geometry.c. Every failure is kPD_OUT_OF_RANGE.

// Whether a last window that overhangs the padding is dropped or kept.
typedef enum { PD_ROUND_DOWN, PD_ROUND_UP } pd_rounding;

// No count of taps, stride or dilation is 0, and nothing is beyond an int.
paddle_error pd_check_slide(const pd_slide *slide);
// The same, and that the groups divide both counts and the filters can be addressed.
paddle_error pd_check_conv_shape(const pd_conv_shape *shape);

// How many windows fit on an image. Checks the slide, and fails if none does.
paddle_error pd_count_windows(pd_extent *windows, const pd_slide *slide, pd_extent image,
                              pd_rounding rounding);
// The inverse, for a transposed convolution: the smallest image with that many windows.
paddle_error pd_image_under(pd_extent *image, const pd_slide *slide, pd_extent windows,
                            pd_rounding rounding);

// convolution.c

// The filters in the order that the back end's direct kernels read, or NULL if it has no use for
// that. The copy serves any image size, layout and thread. Without it, pd_convolve takes longer.
// *packed is NULL, or what an earlier call made for this shape.
paddle_error pd_pack_filters(const pd_backend *be, pd_storage **packed, const pd_conv_shape *shape,
                             const paddle_real *filters);

// The bytes of workspace that the next function needs, often none. Of the pointers in `args` only
// `packed` matters. At most 16 MiB, unless a single window takes more.
size_t pd_conv_workspace(const pd_backend *be, const pd_conv_args *args);
paddle_error pd_convolve(const pd_backend *be, const pd_conv_args *args, paddle_real *workspace);

// The adjoint of the convolution that `shape` and `filters` describe, which is also its gradient:
// `in` has shape.filters channels and a pixel for each window, and `out` has shape.channels.
// It uses no packed filters. The workspace passes 16 MiB only if one channel of one image needs to.
paddle_error pd_transposed_conv_workspace(const pd_backend *be, size_t *bytes,
                                          const pd_conv_args *args);
paddle_error pd_convolve_transposed(const pd_backend *be, const pd_conv_args *args,
                                    paddle_real *workspace);

// The gradient of the filters. That of a transposed convolution has its result's gradient as `in`,
// and its input as `out`. The workspace is at most 16 MiB, unless a single window takes more.
size_t pd_filter_gradient_workspace(const pd_backend *be, const pd_filter_gradient_args *args);
paddle_error pd_filter_gradient(const pd_backend *be, const pd_filter_gradient_args *args,
                                paddle_real *workspace);

// conv_call.c, which finds its own working memory. Of a gradient, the other operands are what the
// convolution read, and `maps` is the gradient of its result.

typedef struct {
  pd_images images, maps;  // planar
  pd_conv_shape shape;
  pd_block filters;   // a row for each
  paddle_real *bias;  // or NULL
} pd_conv_call;

paddle_error pd_conv_call_forward(const pd_backend *be, const pd_conv_call *call,
                                  paddle_activation activation);
paddle_error pd_conv_call_input_gradient(const pd_backend *be, const pd_conv_call *call,
                                         paddle_real scale_out);
paddle_error pd_conv_call_filter_gradient(const pd_backend *be, const pd_conv_call *call,
                                          paddle_real scale_out);

static inline pd_block pd_image_rows(const pd_images *images) {
  return (pd_block){images->data, images->count, pd_image_values(images), images->stride};
}

static inline paddle_error pd_pool_gradient(const pd_backend *be,
                                            const pd_pool_gradient_args *args) {
  return args->in.count == 0 ? kPD_NO_ERROR : be->pool_gradient(args);
}

static inline paddle_error pd_pool(const pd_backend *be, const pd_pool_args *args) {
  return args->out.count == 0 ? kPD_NO_ERROR : be->pool(args);
}

#endif
