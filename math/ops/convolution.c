// Convolutions: by the back end's direct kernels where it has them, and otherwise as products with
// the windows laid out in columns, a part at a time.
#include "math/ops/image.h"
#include "math/ops/ops.h"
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

static bool goes_back_directly(const pd_backend *be, const pd_conv_shape *shape, const pd_images *a,
                               const pd_images *b) {
  return be->conv->suits(shape) && a->layout == PD_PLANAR && b->layout == PD_PLANAR;
}

static paddle_error multiply(const pd_backend *be, pd_block out, pd_strided a, pd_block b) {
  return be->gemm(&(pd_gemm_args){out, a, pd_strided_of(b), b.rows, .alpha = 1});
}

// A window takes a column of taps and a column of sums, for one group at a time.
static size_t values_per_window(const pd_conv_shape *shape) {
  return pd_filter_depth(shape) + shape->filters / shape->groups;
}

static size_t window_count(const pd_images *out) { return out->count * pd_area(out->size); }

static size_t windows_at_once(const pd_conv_shape *shape, const pd_images *out) {
  return pd_even_part(window_count(out), WORKSPACE_VALUES / values_per_window(shape));
}

static size_t bytes_for_columns(const pd_conv_shape *shape, const pd_images *out) {
  return windows_at_once(shape, out) * values_per_window(shape) * sizeof(paddle_real);
}

size_t pd_conv_workspace(const pd_backend *be, const pd_conv_args *args) {
  return runs_directly(be, args) ? 0 : bytes_for_columns(&args->shape, &args->out.images);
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
  size_t windows = window_count(&args->out.images);
  size_t step = windows_at_once(&args->shape, &args->out.images);
  if (windows > 0 && runs_directly(be, args)) return be->convolve(args);
  for (size_t first = 0; first < windows; first += step) {
    for (size_t group = 0; group < args->shape.groups; group++) {
      PD_TRY(convolve_part(be, args, group, first, pd_min(step, windows - first), workspace));
    }
  }
  return kPD_NO_ERROR;
}

// With few windows, putting the filters in another order costs more than folding does.
static bool spreads_directly(const pd_backend *be, const pd_conv_args *args) {
  return goes_back_directly(be, &args->shape, &args->in, &args->out.images) &&
         4 * window_count(&args->in) >= args->shape.filters / args->shape.groups;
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

paddle_error pd_transposed_conv_workspace(const pd_backend *be, size_t *bytes,
                                          const pd_conv_args *args) {
  *bytes = 0;
  if (args->in.count == 0 || spreads_directly(be, args)) return kPD_NO_ERROR;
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
  if (args->in.count == 0) return kPD_NO_ERROR;
  if (spreads_directly(be, args)) return be->convolve_transposed(args);
  transposed_part part = largest_part(args);
  for (size_t image = 0; image < args->in.count; image += part.images) {
    for (size_t group = 0; group < args->shape.groups; group++) {
      PD_TRY(spread_group(be, args, group, image, part, workspace));
    }
  }
  return kPD_NO_ERROR;
}

size_t pd_filter_gradient_workspace(const pd_backend *be, const pd_filter_gradient_args *args) {
  if (!goes_back_directly(be, &args->shape, &args->in, &args->out)) {
    return bytes_for_columns(&args->shape, &args->out);
  }
  if (!be->conv->gradient_workspace || args->out.count == 0) return 0;
  return be->conv->gradient_workspace(args) * sizeof(paddle_real);
}

static paddle_error add_filter_gradient_part(const pd_backend *be,
                                             const pd_filter_gradient_args *args, size_t group,
                                             pd_range windows, paddle_real *workspace) {
  const pd_conv_shape *shape = &args->shape;
  size_t depth = pd_filter_depth(shape), filters = shape->filters / shape->groups;
  size_t count = windows.end - windows.first;
  pd_unfold_args sums = {{workspace, filters, count, count},
                         args->out,
                         pd_pointwise(),
                         args->out.size,
                         group * filters,
                         windows.first};
  pd_unfold_args taps = {{workspace + filters * count, depth, count, count},
                         args->in,
                         shape->slide,
                         args->out.size,
                         group * (shape->channels / shape->groups),
                         windows.first};
  PD_TRY(unfold(be, &sums));
  PD_TRY(unfold(be, &taps));
  pd_block out = {args->filters + group * filters * depth, filters, depth, depth};
  return be->gemm(&(pd_gemm_args){out, pd_strided_of(sums.columns),
                                  pd_transposed(pd_strided_of(taps.columns)), count, .alpha = 1,
                                  .beta = 1});
}

paddle_error pd_filter_gradient(const pd_backend *be, const pd_filter_gradient_args *args,
                                paddle_real *workspace) {
  size_t windows = window_count(&args->out), step = windows_at_once(&args->shape, &args->out);
  if (windows > 0 && goes_back_directly(be, &args->shape, &args->in, &args->out)) {
    return be->filter_gradient(args, workspace);
  }
  for (size_t first = 0; first < windows; first += step) {
    pd_range part = {first, pd_min(first + step, windows)};
    for (size_t group = 0; group < args->shape.groups; group++) {
      PD_TRY(add_filter_gradient_part(be, args, group, part, workspace));
    }
  }
  return kPD_NO_ERROR;
}
