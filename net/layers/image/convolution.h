// One input's convolution, as the layers, projections and operators share it.
#ifndef PD_NET_LAYERS_IMAGE_CONVOLUTION_H
#define PD_NET_LAYERS_IMAGE_CONVOLUTION_H

#include "math/ops/image.h"
#include "net/backward.h"
#include "net/layers/image_input.h"

typedef struct {
  size_t input;
  const Pd__ConvConfig *config;  // NULL is refused by pd_convolution_init
  size_t channels;               // of the output
  bool transposed;
  bool rounds_down;  // whatever the config says, as cuDNN does
} pd_convolution;

// Checks the config against the input and against `size`, and gives the number of weights.
paddle_error pd_convolution_init(pd_node *node, const pd_convolution *conv, size_t size,
                                 size_t *weights);

paddle_error pd_convolution_pack(const pd_node *node, const pd_convolution *conv,
                                 const pd_backend *backend, pd_weight *weight);

// The output's shape for this batch.
paddle_error pd_convolution_infer(pd_image_shape *out, const pd_layer *layer,
                                  const pd_convolution *conv);

typedef struct {
  pd_block out;
  size_t first_image;       // of the input, where `out` is for a part of the batch
  bool add;                 // to what `out` holds
  const paddle_real *bias;  // for each channel, or NULL
  bool relu;
  pd_block row_filters;  // each row's own; with NULL data, all rows use the input's parameter
  pd_layout layout;      // of `out`
  // As in pd_conv_result. Neither goes with `add`, row filters or a transposed convolution.
  const paddle_real *scale;
  paddle_real *addend;
} pd_convolution_call;

paddle_error pd_convolution_forward(pd_layer *layer, const pd_convolution *conv,
                                    const pd_convolution_call *call);

// Adds to the gradients of the input and of the filters. Those are each row's own from the input
// `filter_input`, or the parameter if that is PD_NONE.
paddle_error pd_convolution_backward(pd_layer *layer, const pd_convolution *conv, pd_block gradient,
                                     size_t filter_input);

// Adds the sum of each channel of the layer's gradient to that of the bias, if that is wanted.
paddle_error pd_channel_bias_backward(pd_layer *layer, size_t channels);

#endif
