// Normalisation of images, and moves between layouts.
#include "tests/kernels/sweep.h"

typedef struct {
  size_t count, channels, pixels;
} images;

// The shape's rows are shared out as planes, or else its columns are channels of one pixel.
static images pick_images(trial *t, bool one_pixel, size_t most_channels) {
  size_t channels = 1 + pick(t, pd_min(t->rows, most_channels));
  images picked =
      one_pixel ? (images){t->rows, t->cols, 1} : (images){t->rows / channels, channels, t->cols};
  describe(", %zu channels of %zu", picked.channels, picked.pixels);
  return picked;
}

static operand *add_per_channel(trial *t, const char *name, size_t channels) {
  return one_in(t, 4) ? NULL : add_reals(t, name, 1, channels, -0.5, 2);
}

static void check_channel_norm(trial *t) {
  images in = pick_images(t, t->variant == 1, SIZE_MAX);
  size_t width = in.channels * in.pixels;
  operand *a = add_reals(t, "a", in.count, width, -3, 3);
  operand *out = one_in(t, 2) ? as_output(a) : add_result(t, "out", in.count, width, 0);
  operand *mean = add_per_channel(t, "mean", in.channels);
  operand *variance = add_per_channel(t, "variance", in.channels);
  operand *scale = add_per_channel(t, "scale", in.channels);
  operand *shift = add_per_channel(t, "shift", in.channels);
  bool relu = one_in(t, 2);
  while (trial_next_table(t)) {
    t->error = t->table->channel_norm(&(pd_channel_norm_args){
        block_of(out), block_of(a), in.channels, in.pixels, data_of(mean), data_of(variance),
        data_of(scale), data_of(shift), (paddle_real)1e-5, relu});
  }
}

static void check_response_norm(trial *t) {
  static const double powers[] = {0.75, 0.5, 1.25};
  images in = pick_images(t, false, 40);
  size_t width = in.channels * in.pixels;
  operand *out = add_result(t, "out", in.count, width, 0);
  operand *a = add_reals(t, "a", in.count, width, -3, 3);
  operand *weights = add_per_channel(t, "weights", in.channels);
  pd_response_norm_args args = {.channels = in.channels,
                                .pixels = in.pixels,
                                .channel_step = in.pixels,
                                .offset = 1,
                                .scale = (paddle_real)0.125,
                                .power = (paddle_real)powers[t->variant]};
  args.before = one_in(t, 4) ? in.channels : pick(t, 3);
  args.after = args.before + pick(t, 2);
  describe(", from -%zu to +%zu", args.before, args.after);
  while (trial_next_table(t)) {
    args.out = block_of(out);
    args.a = block_of(a);
    args.weights = data_of(weights);
    t->error = t->table->response_norm(&args);
  }
  // Roots round alike everywhere. exp multiplies the error of its argument, which is below 5.
  for (size_t i = 0; powers[t->variant] > 1 && i < in.count; i++) {
    for (size_t j = 0; j < width; j++) {
      allow(out, i, j,
            roundings(5 * (FUNCTION_ULPS + 1) + FUNCTION_ULPS + 2, value_wanted(out, i, j)));
    }
  }
}

// Lays the box out in one row, with its axes in any order and direction. Returns the first offset.
static size_t pick_steps(trial *t, pd_lattice *lattice, const size_t *extents) {
  size_t first = 0, step = 1, turn = one_in(t, 2) ? 0 : pick(t, PD_AXES);
  for (size_t n = PD_AXES; n-- > 0;) {
    size_t axis = (n + turn) % PD_AXES;
    bool backwards = one_in(t, 4);
    lattice->steps[axis] = backwards ? -(ptrdiff_t)step : (ptrdiff_t)step;
    first += backwards ? (extents[axis] - 1) * step : 0;
    step *= extents[axis];
  }
  return first;
}

static void check_rearrange(trial *t) {
  size_t outer = 1 + pick(t, t->rows), inner = 1 + pick(t, t->cols);
  pd_rearrange_args args = {.extents = {outer, t->rows / outer, t->cols / inner, inner},
                            .adds = t->variant == 1};
  size_t out_first = pick_steps(t, &args.out, args.extents);
  size_t a_first = pick_steps(t, &args.a, args.extents);
  operand *out = add_result(t, "out", 1, pd_box_count(&args), args.adds);
  operand *a = add_reals(t, "a", 1, pd_box_count(&args), -1, 1);
  while (trial_next_table(t)) {
    args.out.data = block_of(out).data + out_first;
    args.a.data = block_of(a).data + a_first;
    t->error = t->table->rearrange(&args);
  }
}

CONFORMANCE({ENTRY(channel_norm), check_channel_norm, matrix_shape, 2, 2},
            {ENTRY(response_norm), check_response_norm, matrix_shape, 3, 1},
            {ENTRY(rearrange), check_rearrange, strip_shape, 2, 1})
