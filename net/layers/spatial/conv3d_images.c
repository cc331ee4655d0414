// Volumes as images and back, and the convolutions between those images.
#include "net/layers/spatial/conv3d.h"

static paddle_error scratch_images(pd_layer *layer, pd_images *images, size_t count,
                                   size_t channels, pd_extent size) {
  size_t width = 0;
  pd_block rows;
  PD_TRY(PD_COUNT_VALUES(&width, channels, size.height, size.width));
  PD_TRY(pd_layer_scratch(layer, &rows, count, width));
  *images = pd_planar_images(rows, channels, size);
  return kPD_NO_ERROR;
}

paddle_error pd_conv3d_scratch(pd_conv3d_images *images, pd_layer *layer, size_t input) {
  const pd_conv3d *conv = (const pd_conv3d *)layer->node->settings + input;
  size_t count = layer->in[input]->value.rows * conv->windows.depth;
  *images = (pd_conv3d_images){.layer = layer, .conv = conv};
  PD_TRY(scratch_images(layer, &images->stacks, count, conv->shape.channels, conv->volume.size));
  return scratch_images(layer, &images->windows, count, conv->shape.filters, conv->windows.size);
}

// A batch's rows, with the axes [row][slice][channel][pixel].
static pd_lattice by_slice(pd_block rows, pd_volume v) {
  return pd_axes_swapped(pd_packed_lattice(rows.data, v.channels, v.depth, pd_area(v.size)), 1, 2);
}

// A move from a batch's rows to its images. It covers only the windows that have this tap along z
// inside the volume.
static pd_rearrange_args tap_move(const pd_conv3d *conv, const pd_images *stacks, pd_block volumes,
                                  size_t tap) {
  pd_axis z = conv->slide.z;
  size_t channels = conv->volume.channels, area = pd_area(conv->volume.size);
  size_t far = z.padding + conv->volume.depth;
  size_t first = pd_div_up(z.padding - pd_min(z.padding, tap), z.stride);
  size_t end = pd_min(pd_div_up(far - pd_min(far, tap), z.stride), conv->windows.depth);
  if (first >= end) return (pd_rearrange_args){0};
  pd_lattice out = pd_packed_lattice(stacks->data, conv->windows.depth, channels, z.taps * area);
  pd_lattice in = by_slice(volumes, conv->volume);
  in = pd_lattice_from(in, (size_t[]){0, pd_tap_place(z, first, tap), 0, 0});
  in.steps[1] *= (ptrdiff_t)z.stride;
  return (pd_rearrange_args){.extents = {volumes.rows, end - first, channels, area},
                             .out = pd_lattice_from(out, (size_t[]){0, first, 0, tap * area}),
                             .a = in};
}

static pd_rearrange_args window_move(const pd_conv3d *conv, const pd_images *windows,
                                     pd_block rows) {
  size_t depth = conv->windows.depth, area = pd_area(windows->size);
  return (pd_rearrange_args){
      .extents = {rows.rows, depth, windows->channels, area},
      .out = pd_packed_lattice(windows->data, depth, windows->channels, area),
      .a = by_slice(rows, conv->windows)};
}

paddle_error pd_conv3d_load_volumes(const pd_conv3d_images *images, pd_block rows) {
  const pd_backend *be = images->layer->backend;
  const pd_images *stacks = &images->stacks;
  pd_axis z = images->conv->slide.z;
  if (z.padding > 0) {
    PD_TRY(pd_fill(be, (pd_block){stacks->data, stacks->count, stacks->stride, stacks->stride}, 0));
  }
  for (size_t tap = 0; tap < z.taps; tap++) {
    pd_rearrange_args move = tap_move(images->conv, stacks, rows, tap);
    PD_TRY(pd_rearrange(be, &move));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_conv3d_load_windows(const pd_conv3d_images *images, pd_block rows) {
  pd_rearrange_args move = window_move(images->conv, &images->windows, rows);
  return pd_rearrange(images->layer->backend, &move);
}

paddle_error pd_conv3d_add_windows(const pd_conv3d_images *images, pd_block rows,
                                   paddle_real *filters, const pd_storage *packed) {
  const pd_backend *be = images->layer->backend;
  pd_conv_args args = {.out = {.images = images->windows},
                       .in = images->stacks,
                       .shape = images->conv->shape,
                       .packed = packed ? packed->data : NULL};
  args.filters = filters;
  pd_block workspace;
  PD_TRY(pd_layer_scratch(images->layer, &workspace, 1,
                          pd_conv_workspace(be, &args) / sizeof(paddle_real)));
  PD_TRY(pd_convolve(be, &args, workspace.data));
  return pd_add_back(be, window_move(images->conv, &images->windows, rows));
}

paddle_error pd_conv3d_add_volumes(const pd_conv3d_images *images, pd_block rows,
                                   paddle_real *filters) {
  const pd_backend *be = images->layer->backend;
  pd_conv_args args = {
      .out = {.images = images->stacks}, .in = images->windows, .shape = images->conv->shape};
  args.filters = filters;
  pd_block workspace;
  size_t bytes = 0;
  PD_TRY(pd_transposed_conv_workspace(be, &bytes, &args));
  PD_TRY(pd_layer_scratch(images->layer, &workspace, 1, bytes / sizeof(paddle_real)));
  PD_TRY(pd_convolve_transposed(be, &args, workspace.data));
  for (size_t tap = 0; tap < images->conv->slide.z.taps; tap++) {
    PD_TRY(pd_add_back(be, tap_move(images->conv, &images->stacks, rows, tap)));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_conv3d_add_filter_gradient(const pd_conv3d_images *images, pd_block gradient) {
  const pd_backend *be = images->layer->backend;
  pd_filter_gradient_args args = {gradient.data, images->stacks, images->windows,
                                  images->conv->shape};
  pd_block workspace;
  PD_TRY(pd_layer_scratch(images->layer, &workspace, 1,
                          pd_filter_gradient_workspace(be, &args) / sizeof(paddle_real)));
  return pd_filter_gradient(be, &args, workspace.data);
}
