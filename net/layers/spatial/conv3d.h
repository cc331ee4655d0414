// What conv3d and its adjoint, deconv3d, share. Both run as a convolution of images: there is an
// image for each window along z, with a channel for each of that window's slices of each channel.
#ifndef PD_NET_LAYERS_SPATIAL_CONV3D_H
#define PD_NET_LAYERS_SPATIAL_CONV3D_H

#include "net/layers/spatial/lattice.h"
#include "net/layers/spatial/volume.h"

// One input's convolution. It takes `volume` to `windows`, and deconv3d goes the other way.
typedef struct {
  pd_volume volume, windows;
  pd_volume_slide slide;
  pd_conv_shape shape;  // for the images
} pd_conv3d;

// Sets node->settings to a pd_conv3d for each input.
paddle_error pd_conv3d_init(pd_node *node, bool transposed);

// Starts the output at the bias, or at 0.
paddle_error pd_conv3d_start_output(pd_layer *layer);
paddle_error pd_conv3d_bias_backward(pd_layer *layer);

// conv3d_images.c

// For one input: the images over a batch's volumes, and those of their windows, in scratch memory.
typedef struct {
  pd_layer *layer;
  const pd_conv3d *conv;
  pd_images stacks, windows;
} pd_conv3d_images;

paddle_error pd_conv3d_scratch(pd_conv3d_images *images, pd_layer *layer, size_t input);

// Each sets one side of the images from a batch's rows.
paddle_error pd_conv3d_load_volumes(const pd_conv3d_images *images, pd_block rows);
paddle_error pd_conv3d_load_windows(const pd_conv3d_images *images, pd_block rows);

// Each works out one side from the other, and adds it to a batch's rows. `packed` may be NULL.
paddle_error pd_conv3d_add_windows(const pd_conv3d_images *images, pd_block rows,
                                   paddle_real *filters, const pd_storage *packed);
paddle_error pd_conv3d_add_volumes(const pd_conv3d_images *images, pd_block rows,
                                   paddle_real *filters);

// With the gradient loaded on one side, and the input on the other.
paddle_error pd_conv3d_add_filter_gradient(const pd_conv3d_images *images, pd_block gradient);

#endif
