// Convolutions: by the back end's direct kernels where it has them, and otherwise as products with
// the windows laid out in columns, a part at a time.
#include "math/ops/image.h"
#include "math/status.h"

#define WORKSPACE_VALUES ((16 << 20) / sizeof(paddle_real))

paddle_error pd_pack_filters(const pd_backend *be, pd_storage **packed, const pd_conv_shape *shape,
                             const paddle_real *filters) {
  if (!be->conv->pack || !be->conv->suits(shape)) return kPD_NO_ERROR;
  size_t bytes = 0;
  PD_TRY(pd_size_in_bytes(&bytes, be->conv->packed_filters(shape), pd_filter_depth(shape),
                          sizeof *filters));
  PD_TRY(pd_storage_create_once(packed, be, bytes));
  be->conv->pack((*packed)->data, shape, filters);
  return kPD_NO_ERROR;
}

static bool runs_directly(const pd_backend *be, const pd_conv_args *args) {
  return be->conv->suits(&args->shape) && (args->packed || !be->conv->pack);
}

static paddle_error multiply(const pd_backend *be, pd_block out, pd_strided a, pd_block b) {
  return be->gemm(&(pd_gemm_args){out, a, pd_strided_of(b), b.rows, .alpha = 1});
}

// A window takes a column of taps and a column of sums, for one group at a time.
static size_t values_per_window(const pd_conv_shape *shape) {
  return pd_filter_depth(shape) + shape->filters / shape->groups;
}

static size_t window_count(const pd_conv_args *args) {
  return args->out.images.count * pd_area(args->out.images.size);
}

static size_t windows_at_once(const pd_conv_args *args) {
  return pd_even_part(window_count(args), WORKSPACE_VALUES / values_per_window(&args->shape));
}

size_t pd_conv_workspace(const pd_backend *be, const pd_conv_args *args) {
  if (runs_directly(be, args)) return 0;
  return windows_at_once(args) * values_per_window(&args->shape) * sizeof(paddle_real);
}

// Points `columns` at the input itself where that already has their form.
static paddle_error unfold(const pd_backend *be, pd_unfold_args *args) {
  size_t area = pd_area(args->windows), first = args->first_window % area;
  if (args->in.layout != PD_PLANAR ||
      !pd_is_pointwise(&args->slide, args->in.size, args->windows) ||
      first + args->columns.cols > area) {
    return be->unfold(args);
  }
  args->columns.data = pd_plane(&args->in, args->first_window / area, args->first_channel) + first;
  args->columns.stride = area;
  return kPD_NO_ERROR;
}

static paddle_error convolve_part(const pd_backend *be, const pd_conv_args *args, size_t group,
                                  size_t first, size_t count, paddle_real *workspace) {
  const pd_conv_shape *shape = &args->shape;
  size_t depth = pd_filter_depth(shape), filters = shape->filters / shape->groups;
  pd_extent windows = args->out.images.size;
  pd_block sums = {workspace, filters, count, count};
  pd_unfold_args taps = {
      {workspace + filters * count, depth, count, count}, args->in, shape->slide, windows,
      group * (shape->channels / shape->groups),          first};
  PD_TRY(unfold(be, &taps));
  pd_strided weights = {args->filters + group * filters * depth, depth, 1};
  PD_TRY(multiply(be, sums, weights, taps.columns));
  return be->fold(&(pd_fold_args){args->out, sums, pd_pointwise(), windows, group * filters, first,
                                  first, count});
}

paddle_error pd_convolve(const pd_backend *be, const pd_conv_args *args, paddle_real *workspace) {
  size_t windows = window_count(args), step = windows_at_once(args);
  if (windows > 0 && runs_directly(be, args)) return be->convolve(args);
  for (size_t first = 0; first < windows; first += step) {
    for (size_t group = 0; group < args->shape.groups; group++) {
      PD_TRY(convolve_part(be, args, group, first, pd_min(step, windows - first), workspace));
    }
  }
  return kPD_NO_ERROR;
}

// A part of a transposed convolution has whole images, so that each result is written once.
typedef struct {
  size_t images, channels;  // of the result, within one group
  size_t rows;              // of workspace, each with a value for every window
} transposed_part;

static transposed_part largest_part(const pd_conv_args *args) {
  const pd_conv_shape *shape = &args->shape;
  size_t taps = pd_taps(&shape->slide), filters = shape->filters / shape->groups;
  size_t room = WORKSPACE_VALUES / pd_area(args->in.size);
  size_t channels =
      pd_even_part(shape->channels / shape->groups, (room - pd_min(room, filters)) / taps);
  size_t rows = filters + channels * taps;
  return (transposed_part){pd_even_part(args->in.count, room / rows), channels, rows};
}

paddle_error pd_transposed_conv_workspace(size_t *bytes, const pd_conv_args *args) {
  transposed_part part = largest_part(args);
  return pd_size_in_bytes(bytes, part.rows, part.images * pd_area(args->in.size),
                          sizeof(paddle_real));
}

static paddle_error spread_group(const pd_backend *be, const pd_conv_args *args, size_t group,
                                 size_t image, transposed_part part, paddle_real *workspace) {
  const pd_conv_shape *shape = &args->shape;
  size_t channels = shape->channels / shape->groups, filters = shape->filters / shape->groups;
  size_t taps = pd_taps(&shape->slide), depth = channels * taps;
  size_t images = pd_min(part.images, args->in.count - image);
  size_t count = images * pd_area(args->in.size), area = pd_area(args->out.images.size);
  pd_unfold_args in = {
      {workspace, filters, count, count}, args->in, pd_pointwise(), args->in.size, group * filters,
      image * pd_area(args->in.size)};
  PD_TRY(unfold(be, &in));
  for (size_t c = 0; c < channels; c += part.channels) {
    size_t rows = pd_min(part.channels, channels - c) * taps;
    pd_block columns = {workspace + filters * count, rows, count, count};
    pd_strided weights = {args->filters + group * filters * depth + c * taps, 1, depth};
    PD_TRY(multiply(be, columns, weights, in.columns));
    PD_TRY(be->fold(&(pd_fold_args){args->out, columns, shape->slide, args->in.size,
                                    group * channels + c, in.first_window, image * area,
                                    images * area}));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_convolve_transposed(const pd_backend *be, const pd_conv_args *args,
                                    paddle_real *workspace) {
  transposed_part part = largest_part(args);
  for (size_t image = 0; image < args->in.count; image += part.images) {
    for (size_t group = 0; group < args->shape.groups; group++) {
      PD_TRY(spread_group(be, args, group, image, part, workspace));
    }
  }
  return kPD_NO_ERROR;
}
