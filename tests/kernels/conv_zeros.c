// A convolution's gradients have the same bits whether or not the vector kernels skip zeros.
#include <stdlib.h>

#include "math/ops/image.h"
#include "tests/kernels/operand.h"
#include "tests/kernels/subject.h"
#include "tests/support/harness.h"

enum { IMAGES = 2, SIDE = 9, FILTERS = 70 };

// No zero, though its product with any seeded value rounds to one.
#define DUST ((paddle_real)0x1p-149)

typedef struct {
  paddle_real *images, *filters;
} operands;

static paddle_real *seeded(size_t count, uint64_t seed) {
  paddle_real *values = must_allocate(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = (paddle_real)test_random(&seed, -0.4, 0.4);
  return values;
}

static pd_images planar(size_t channels, pd_extent size, uint64_t seed) {
  size_t each = channels * pd_area(size);
  return (pd_images){seeded(IMAGES * each, seed), IMAGES, each, channels, size, PD_PLANAR};
}

// Seven eighths of the maps are `filler`. One pixel and one weight are `odd_one`.
static operands gradients(const pd_conv_shape *shape, paddle_real filler, paddle_real odd_one) {
  const pd_backend *be = &test_subject()->table;
  size_t weights = FILTERS * pd_filter_depth(shape);
  pd_extent size = {SIDE, SIDE}, windows = {1, 1};
  EXPECT_OK(pd_count_windows(&windows, &shape->slide, size, PD_ROUND_DOWN));
  pd_images in = planar(shape->channels, size, 1), maps = planar(FILTERS, windows, 2);
  pd_images in_gradient = planar(shape->channels, size, 3);
  paddle_real *filters = seeded(weights, 4), *filter_gradient = seeded(weights, 5);
  uint64_t state = 6;
  for (size_t i = 0; i < pd_pixel_count(&maps); i++) {
    if (test_random(&state, 0, 8) > 1) maps.data[i] = filler;
  }
  in.data[pd_pixel_count(&in) - 1] = filters[weights - 1] = odd_one;

  pd_conv_args back = {{in_gradient, .addend = in_gradient.data}, maps, *shape, .filters = filters};
  pd_filter_gradient_args args = {filter_gradient, in, maps, *shape};
  EXPECT_OK(be->convolve_transposed(&back));
  EXPECT(pd_filter_gradient_workspace(be, &args) == 0, "so few windows need no workspace");
  EXPECT_OK(be->filter_gradient(&args, NULL));
  free(in.data);
  free(maps.data);
  free(filters);
  return (operands){in_gradient.data, filter_gradient};
}

// Frees both. A zero times an infinity is NaN, and dust times it is infinite.
static size_t differences(paddle_real *a, paddle_real *b, size_t count) {
  size_t found = 0;
  for (size_t i = 0; i < count; i++) found += a[i] != b[i] && (isfinite(a[i]) || isfinite(b[i]));
  free(a);
  free(b);
  return found;
}

static void compare(pd_conv_shape shape, paddle_real odd_one) {
  operands skipped = gradients(&shape, 0, odd_one), dense = gradients(&shape, DUST, odd_one);
  size_t pixels = differences(skipped.images, dense.images, shape.channels * IMAGES * SIDE * SIDE);
  size_t weights = differences(skipped.filters, dense.filters, FILTERS * pd_filter_depth(&shape));
  EXPECT(pixels == 0 && weights == 0,
         "%zu channels, %zu taps, with %g: %zu pixels and %zu weights differ", shape.channels,
         pd_taps(&shape.slide), (double)odd_one, pixels, weights);
}

static void skipping_changes_no_bit(void) {
  if (!test_subject()->table.conv->pack) return;
  // Runs of every number of vectors, and in two pieces.
  for (size_t channels = 6; channels <= 62; channels += 2) {
    compare((pd_conv_shape){channels, FILTERS, 1, {{2, 2, 0, 1}, {4, 2, 1, 1}}}, 0);
  }
  compare((pd_conv_shape){50, FILTERS, 1, {{3, 1, 1, 1}, {3, 1, 1, 1}}}, 0);
  compare((pd_conv_shape){62, FILTERS, 1, {{1, 1, 0, 1}, {5, 1, 1, 1}}}, 0);
  compare((pd_conv_shape){51, FILTERS, 1, {{2, 1, 0, 2}, {3, 1, 2, 2}}}, 0);
  compare((pd_conv_shape){17, FILTERS, 1, {{3, 1, 1, 1}, {3, 1, 1, 1}}}, (paddle_real)INFINITY);
}

TEST_SUITE(conv_zeros, TEST(skipping_changes_no_bit))
