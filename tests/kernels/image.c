// Convolution and pooling, in both layouts. A shape's rows and columns are the image's, and its
// depth is the number of channels.
#include "math/ops/image.h"

#include "tests/kernels/sweep.h"

// Split over threads by patches, and by filters.
static const shape large[] = {{90, 91, 32}, {7, 7, 272}};

static bool is_large(const trial *t) {
  return t->depth == large[1].depth || t->rows == large[0].rows;
}

// These get the windows and layouts of real networks, some of which have kernels of their own.
enum { USUAL_WIDTH = 15, USUAL_WIDTHS = 17 };

static bool is_usual(const trial *t) { return t->cols - USUAL_WIDTH < USUAL_WIDTHS; }

static bool image_shape(shape *s, shape_class size, size_t index) {
  static const size_t sides[] = {1, 2, 3, 5, 7, 8, 13}, channels[] = {1, 3, 4, 8, 16, 20, 32, 48};
  // Several patches, a row in pieces, and several chunks of channels.
  static const shape medium[] = {
      {41, 37, 16}, {2, 2500, 3}, {3, 4, 592}, {14, 14, 64}, {35, 36, 2}};
  enum { SIDES = COUNT_OF(sides) };
  if (size == SMALL_SHAPES) {
    *s = (shape){sides[index % SIDES], sides[index / SIDES % SIDES],
                 channels[index % COUNT_OF(channels)]};
    return index < (size_t)2 * SIDES * SIDES;
  }
  return size == MEDIUM_SHAPES ? shape_from_list(s, medium, COUNT_OF(medium), index)
                               : shape_from_list(s, large, COUNT_OF(large), index);
}

static bool forward_shape(shape *s, shape_class size, size_t index) {
  static const size_t heights[] = {3, 4, 7}, channels[] = {3, 16, 20, 48, 27};
  // For windows of one pixel: several chunks of channels, or patches that end within a row.
  static const shape medium[] = {
      {5, 15, 1044}, {5, 17, 1056}, {6, 15, 1043}, {81, 25, 32}, {83, 26, 20}};
  size_t usual = size == SMALL_SHAPES    ? (size_t)4 * USUAL_WIDTHS
                 : size == MEDIUM_SHAPES ? COUNT_OF(medium)
                                         : 0;
  if (index >= usual) return image_shape(s, size, index - usual);
  if (size == MEDIUM_SHAPES) return shape_from_list(s, medium, usual, index);
  *s = (shape){heights[index % COUNT_OF(heights)], USUAL_WIDTH + index % USUAL_WIDTHS,
               channels[index % COUNT_OF(channels)]};
  return true;
}

static bool is_small(const trial *t) {
  return t->rows * t->cols * t->depth <= (size_t)13 * 13 * 48;
}

static pd_axis pick_axis(trial *t, size_t length, bool dilated) {
  pd_axis axis = {1 + pick(t, 4), 1 + pick(t, 3), pick(t, 4), dilated ? 1 + pick(t, 3) : 1};
  if (one_in(t, 2)) axis.padding = 0;
  if (one_in(t, 2)) axis.stride = 1;
  if (pd_reach(axis) > length + 2 * axis.padding) axis.padding = pd_reach(axis) / 2;
  describe(", %zu taps by %zu pad %zu dilation %zu", axis.taps, axis.stride, axis.padding,
           axis.dilation);
  return axis;
}

static pd_slide pick_slide(trial *t, bool dilated) {
  if (is_large(t)) return (pd_slide){{3, 1, 1, 1}, {3, 1, 1, 1}};
  if (is_usual(t)) {
    static const pd_axis usual[] = {{1, 1, 0, 1}, {1, 2, 0, 1}, {2, 2, 0, 1},
                                    {3, 1, 1, 1}, {3, 2, 1, 1}, {3, 2, 0, 1}};
    pd_axis axis = usual[pick(t, t->rows * t->cols * t->depth > 20000 ? 2 : COUNT_OF(usual))];
    describe(", %zu taps by %zu pad %zu", axis.taps, axis.stride, axis.padding);
    return (pd_slide){axis, axis};
  }
  if (one_in(t, 5)) return pd_pointwise();
  pd_axis y = pick_axis(t, t->rows, dilated);
  return (pd_slide){y, pick_axis(t, t->cols, dilated)};
}

static pd_images pick_images(trial *t, size_t count, size_t channels, pd_extent size) {
  pd_images images = {.count = count, .channels = channels, .size = size};
  images.layout = one_in(t, is_usual(t) ? 5 : 2) ? PD_PLANAR : PD_BLOCKED;
  describe(", %zu x %zu x %zu x %zu layout %d", count, channels, size.height, size.width,
           (int)images.layout);
  return images;
}

static pd_images pick_input(trial *t) {
  return pick_images(t, is_small(t) ? 1 + pick(t, 3) : 1, t->depth, (pd_extent){t->rows, t->cols});
}

// Only planar images reach the kernels of gradients.
static void mostly_planar(trial *t, pd_images *a, pd_images *b) {
  if (!is_large(t) && one_in(t, 4)) return;
  a->layout = b->layout = PD_PLANAR;
  describe(", made planar");
}

static pd_extent pick_windows(trial *t, const pd_slide *slide) {
  pd_extent windows = {1, 1};
  EXPECT_OK(pd_count_windows(&windows, slide, (pd_extent){t->rows, t->cols},
                             one_in(t, 2) ? PD_ROUND_DOWN : PD_ROUND_UP));
  return windows;
}

static operand *add_images(trial *t, const char *name, const pd_images *images) {
  return add_reals(t, name, images->count, pd_image_values(images), -1, 1);
}

static void point(pd_images *images, const operand *o) {
  images->data = o->data;
  images->stride = o->stride;
}

// The operands behind a pd_conv_result.
typedef struct {
  operand *out, *bias, *addend, *scale;
} result;

static result add_conv_result(trial *t, pd_conv_result *r) {
  result o = {0};
  size_t kind = pick(t, 4);
  t->packed = t->packed || kind == 0;  // so that a separate addend has the same stride
  o.out = as_output(add_images(t, "out", &r->images));
  o.addend = kind == 0 ? add_images(t, "addend", &r->images) : kind == 1 ? o.out : NULL;
  o.bias = one_in(t, 2) ? add_reals(t, "bias", 1, r->images.channels, -1, 1) : NULL;
  r->relu = one_in(t, 2);
  describe(", relu %d, addend kind %zu", r->relu, kind);
  return o;
}

static void point_result(pd_conv_result *r, result o) {
  point(&r->images, o.out);
  r->bias = data_of(o.bias);
  r->scale = data_of(o.scale);
  r->addend = data_of(o.addend);
}

static paddle_error convolve(const pd_backend *be, pd_conv_args args, bool packs, bool transposed) {
  pd_storage *packed = NULL, *workspace = NULL;
  if (packs) EXPECT_OK(pd_pack_filters(be, &packed, &args.shape, args.filters));
  args.packed = packed ? packed->data : NULL;
  size_t bytes = pd_conv_workspace(be, &args);
  if (transposed) EXPECT_OK(pd_transposed_conv_workspace(be, &bytes, &args));
  paddle_error error = pd_storage_create(&workspace, be, bytes);
  if (error == kPD_NO_ERROR) {
    error = (transposed ? pd_convolve_transposed : pd_convolve)(be, &args, workspace->data);
  }
  pd_storage_release(workspace);
  pd_storage_release(packed);
  return error;
}

enum { DENSE, DEPTHWISE, GROUPED, MULTIPLIED, UNPACKED, CONV_VARIANTS };

enum { THREE_THREADS_WORK = 13 << 20 };

static pd_conv_shape pick_conv_shape(trial *t) {
  static const size_t filters[] = {1, 5, 8, 16, 20, 32, 50, 64, 83};
  pd_conv_shape s = {t->depth, filters[pick(t, COUNT_OF(filters))], 1, pick_slide(t, true)};
  // More than one part of a gradient holds.
  if (t->rows * t->cols * t->depth <= 200 && t->rows * t->cols > 30 && one_in(t, 2))
    s.filters = 261;
  if (is_large(t)) s.filters = 1 + THREE_THREADS_WORK / (t->rows * t->cols * pd_filter_depth(&s));
  if (t->variant == DEPTHWISE || t->variant == MULTIPLIED) {
    s.groups = s.channels;
    s.filters = s.channels * (t->variant == DEPTHWISE ? 1 : 2 + pick(t, 2));
  } else if (t->variant == GROUPED || (t->variant != DENSE && one_in(t, 2))) {
    s.groups = s.channels % 2 == 0 ? 2 : s.channels;
    s.filters = s.groups * pd_min(s.filters, 32);
  }
  describe(", %zu groups", s.groups);
  return s;
}

// Through math/ops, which chooses between this entry and the three that stand in for it.
static void check_either_way(trial *t, bool transposed) {
  pd_conv_args args = {.shape = pick_conv_shape(t), .in = pick_input(t)};
  pd_images other =
      pick_images(t, args.in.count, args.shape.filters, pick_windows(t, &args.shape.slide));
  if (transposed) mostly_planar(t, &args.in, &other);
  args.out.images = transposed ? args.in : other;
  if (transposed) args.in = other;
  size_t depth = pd_filter_depth(&args.shape);
  result out = add_conv_result(t, &args.out);
  if (out.bias && !transposed && one_in(t, 2)) {
    out.scale = add_reals(t, "scale", 1, args.shape.filters, -1, 1);
  }
  operand *in = add_images(t, "in", &args.in);
  if (transposed && one_in(t, 2)) thin_out(t, in);
  operand *filters = add_reals(t, "filters", 1, args.shape.filters * depth, -1, 1);
  t->sum_terms = transposed ? args.shape.filters * pd_taps(&args.shape.slide) : depth;
  t->compare_thread_counts &= !test_subject()->gemm_on_blas;
  while (trial_next_table(t)) {
    point_result(&args.out, out);
    point(&args.in, in);
    args.filters = filters->data;
    t->error = convolve(t->table, args, t->variant != UNPACKED, transposed);
    clear_spare_places(&args.out.images);
  }
}

static void check_convolve(trial *t) { check_either_way(t, false); }
static void check_transposed(trial *t) { check_either_way(t, true); }

static void check_filter_gradient(trial *t) {
  pd_filter_gradient_args args = {.shape = pick_conv_shape(t), .in = pick_input(t)};
  args.out = pick_images(t, args.in.count, args.shape.filters, pick_windows(t, &args.shape.slide));
  mostly_planar(t, &args.in, &args.out);
  operand *in = add_images(t, "in", &args.in), *out = add_images(t, "out", &args.out);
  if (one_in(t, 2)) thin_out(t, out);
  operand *filters =
      add_result(t, "filters", 1, args.shape.filters * pd_filter_depth(&args.shape), 1);
  t->sum_terms = args.out.count * pd_area(args.out.size);
  t->compare_thread_counts &= !test_subject()->gemm_on_blas;
  while (trial_next_table(t)) {
    point(&args.in, in);
    point(&args.out, out);
    args.filters = filters->data;
    pd_storage *workspace = NULL;
    t->error =
        pd_storage_create(&workspace, t->table, pd_filter_gradient_workspace(t->table, &args));
    if (t->error == kPD_NO_ERROR) t->error = pd_filter_gradient(t->table, &args, workspace->data);
    pd_storage_release(workspace);
  }
}

static pd_range pick_range(trial *t, size_t count) {
  size_t first = pick(t, count);
  return (pd_range){first, first + 1 + pick(t, count - first)};
}

static void check_unfold(trial *t) {
  pd_unfold_args args = {.slide = pick_slide(t, true), .in = pick_input(t)};
  args.windows = pick_windows(t, &args.slide);
  pd_range channels = pick_range(t, t->depth);
  pd_range windows = pick_range(t, args.in.count * pd_area(args.windows));
  args.first_channel = channels.first;
  args.first_window = windows.first;
  operand *in = add_images(t, "in", &args.in);
  operand *columns =
      add_result(t, "columns", (channels.end - channels.first) * pd_taps(&args.slide),
                 windows.end - windows.first, 0);
  while (trial_next_table(t)) {
    point(&args.in, in);
    args.columns = block_of(columns);
    t->error = t->table->unfold(&args);
  }
}

static void check_fold(trial *t) {
  pd_fold_args args = {.slide = pick_slide(t, true), .out.images = pick_input(t)};
  args.windows = pick_windows(t, &args.slide);
  size_t images = args.out.images.count, area = t->rows * t->cols;
  pd_range channels = pick_range(t, t->depth), pixels = pick_range(t, images * area);
  args.first_channel = channels.first;
  args.first_window = pixels.first / area * pd_area(args.windows);
  args.first_pixel = pixels.first;
  args.pixels = pixels.end - pixels.first;
  result out = add_conv_result(t, &args.out);
  operand *columns = add_reals(t, "columns", (channels.end - channels.first) * pd_taps(&args.slide),
                               images * pd_area(args.windows) - args.first_window, -1, 1);
  while (trial_next_table(t)) {
    point_result(&args.out, out);
    args.columns = block_of(columns);
    t->error = t->table->fold(&args);
  }
}

enum { POOL_KINDS = PD_POOL_AVERAGE_PADDED + 1 };

static pd_pool_args pick_pooling(trial *t) {
  pd_pool_args args = {.slide = pick_slide(t, false), .kind = (pd_pool_kind)t->variant};
  if (!is_large(t) && one_in(t, 4)) args.slide = (pd_slide){{t->rows, 1, 0, 1}, {t->cols, 1, 0, 1}};
  args.in = pick_input(t);
  args.out = pick_images(t, args.in.count, t->depth, pick_windows(t, &args.slide));
  return args;
}

static void check_pool(trial *t) {
  pd_pool_args args = pick_pooling(t);
  bool with_winners = !pd_pool_averages(args.kind) && !is_large(t) && one_in(t, 4);
  t->packed = t->packed || with_winners;
  operand *in = add_images(t, "in", &args.in), *out = as_output(add_images(t, "out", &args.out));
  operand *winners = with_winners ? as_output(add_images(t, "winners", &args.out)) : NULL;
  if (pd_pool_averages(args.kind)) t->sum_terms = pd_taps(&args.slide);
  while (trial_next_table(t)) {
    point(&args.in, in);
    point(&args.out, out);
    args.winners = data_of(winners);
    t->error = t->table->pool(&args);
    clear_spare_places(&args.out);
  }
}

// Maxima are compared and not computed, so any values do. Coarse ones are often equal.
static void check_pool_gradient(trial *t) {
  pd_pool_gradient_args args = {.forward = pick_pooling(t), .kept = pick_scale_out(t)};
  pd_pool_args *forward = &args.forward;
  mostly_planar(t, &forward->in, &forward->out);
  args.in = forward->in;
  args.out = forward->out;
  if (t->values == PLAIN_VALUES && !pd_pool_averages(forward->kind)) t->values = COARSE_VALUES;
  operand *in = add_images(t, "in", &args.in), *maxima = add_images(t, "maxima", &args.out);
  operand *out = add_images(t, "out gradient", &args.out);
  operand *gradient = as_output(add_images(t, "in gradient", &args.in));
  t->sum_terms = pd_taps(&forward->slide);
  paddle_real kept = args.kept;
  while (trial_next_table(t)) {
    point(&forward->in, in);
    point(&forward->out, maxima);
    point(&args.out, out);
    point(&args.in, gradient);
    args.kept = scale_for(t, kept);
    t->error = t->table->pool_gradient(&args);
  }
}

CONFORMANCE({ENTRY(convolve), check_convolve, forward_shape, CONV_VARIANTS, 2},
            {ENTRY(convolve_transposed), check_transposed, image_shape, UNPACKED, 2},
            {ENTRY(filter_gradient), check_filter_gradient, image_shape, UNPACKED, 2},
            {ENTRY(pool_gradient), check_pool_gradient, image_shape, POOL_KINDS, 1},
            {ENTRY(unfold), check_unfold, image_shape, 1, 1},
            {ENTRY(fold), check_fold, image_shape, 1, 1},
            {ENTRY(pool), check_pool, forward_shape, POOL_KINDS, 1})
