// What conv3d and its adjoint, deconv3d, share. Both run as a convolution of images: there is an
// image for each window along z, with a channel for each of that window's slices of each channel.
#ifndef PD_NET_LAYERS_SPATIAL_CONV3D_H
#define PD_NET_LAYERS_SPATIAL_CONV3D_H

#include "net/layers/spatial/volume.h"

// One input's convolution. It takes `volume` to `windows`, and deconv3d goes the other way.
typedef struct {
  pd_volume volume, windows;
  pd_volume_slide slide;
  pd_conv_shape shape;  // for the images
} pd_conv3d;

// Sets node->settings to a pd_conv3d for each input.
paddle_error pd_conv3d_init(pd_node *node, bool transposed);

// The images over `count` volumes, and those of their windows, in scratch memory.
paddle_error pd_conv3d_scratch(pd_layer *layer, const pd_conv3d *conv, size_t count,
                               pd_images *stacks, pd_images *windows);

// These give a move from a batch's rows to its images. For one tap along z, that covers only the
// windows which have the tap inside the volume.
pd_rearrange_args pd_conv3d_tap_move(const pd_conv3d *conv, const pd_images *stacks,
                                     pd_block volumes, size_t tap);
pd_rearrange_args pd_conv3d_window_move(const pd_conv3d *conv, const pd_images *windows,
                                        pd_block rows);

// The same move backwards, adding to the rows.
static inline paddle_error pd_add_back(const pd_backend *be, pd_rearrange_args move) {
  pd_lattice rows = move.a;
  move.a = move.out;
  move.out = rows;
  move.adds = true;
  return pd_rearrange(be, &move);
}

// Starts the output at the bias, or at 0.
paddle_error pd_conv3d_start_output(pd_layer *layer);

#endif
