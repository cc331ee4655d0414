// Batches of images as operands of pd_rearrange, whose axes are then these.
#ifndef PD_NET_LAYERS_SPATIAL_LATTICE_H
#define PD_NET_LAYERS_SPATIAL_LATTICE_H

#include "net/backward.h"
#include "net/layers/image_input.h"

enum { PD_AXIS_IMAGE, PD_AXIS_CHANNEL, PD_AXIS_Y, PD_AXIS_X };

// For a packed array [any][second][third][fourth].
static inline pd_lattice pd_packed_lattice(paddle_real *data, size_t second, size_t third,
                                           size_t fourth) {
  return (pd_lattice){
      data,
      {(ptrdiff_t)(second * third * fourth), (ptrdiff_t)(third * fourth), (ptrdiff_t)fourth, 1}};
}

static inline pd_lattice pd_image_lattice(paddle_real *data, pd_image_shape shape) {
  return pd_packed_lattice(data, shape.channels, shape.size.height, shape.size.width);
}

// The part that starts at `corner`, which lies within it.
static inline pd_lattice pd_lattice_from(pd_lattice whole, const size_t corner[PD_AXES]) {
  whole.data =
      pd_line_at(&whole, corner[0], corner[1], corner[2]) + (ptrdiff_t)corner[3] * whole.steps[3];
  return whole;
}

static inline pd_lattice pd_axes_swapped(pd_lattice lattice, size_t a, size_t b) {
  ptrdiff_t step = lattice.steps[a];
  lattice.steps[a] = lattice.steps[b];
  lattice.steps[b] = step;
  return lattice;
}

// The arguments that copy all of `images` to `out`.
static inline pd_rearrange_args pd_images_to(pd_lattice out, const pd_images *images) {
  pd_extent size = images->size;
  return (pd_rearrange_args){
      .extents = {images->count, images->channels, size.height, size.width},
      .out = out,
      .a = pd_packed_lattice(images->data, images->channels, size.height, size.width)};
}

// The same move backwards, adding to where it came from.
static inline paddle_error pd_add_back(const pd_backend *be, pd_rearrange_args move) {
  pd_lattice source = move.a;
  move.a = move.out;
  move.out = source;
  move.adds = true;
  return pd_rearrange(be, &move);
}

// The backward of a layer whose forward is this move from input 0 to the output.
static inline paddle_error pd_move_gradient_back(pd_layer *layer, pd_rearrange_args move) {
  pd_block gradient;
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  move.a.data = gradient.data + (move.a.data - layer->in[0]->value.data);
  move.out.data = layer->gradient.data + (move.out.data - layer->out->value.data);
  return pd_add_back(layer->backend, move);
}

#endif
