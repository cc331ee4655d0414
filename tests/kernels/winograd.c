// Convolutions that may use Winograd's method, on shapes for which the vector kernels choose it.
#include <stdlib.h>

#include "math/ops/image.h"
#include "tests/kernels/bounds.h"
#include "tests/kernels/subject.h"

typedef struct {
  const char *name;
  size_t images, channels, filters, groups, taps;
  pd_extent size, padding;
  shape_class size_class;
} layer;

static const layer layers[] = {
    {"whole tiles", 1, 32, 32, 1, 3, {8, 8}, {1, 1}, SMALL_SHAPES},
    {"ragged tiles, channels and filters", 2, 45, 37, 1, 3, {7, 11}, {1, 1}, SMALL_SHAPES},
    {"no padding", 1, 32, 24, 1, 3, {14, 9}, {0, 0}, SMALL_SHAPES},
    {"tiles of padding alone", 1, 32, 32, 1, 3, {2, 3}, {7, 3}, SMALL_SHAPES},
    {"five taps", 2, 20, 50, 1, 5, {12, 12}, {0, 0}, SMALL_SHAPES},
    {"five taps, ragged tiles", 1, 32, 32, 1, 5, {11, 13}, {2, 2}, SMALL_SHAPES},
    {"groups that start within blocks", 1, 56, 56, 2, 3, {8, 12}, {1, 1}, SMALL_SHAPES},
    {"several slabs and panels", 1, 136, 88, 1, 3, {7, 7}, {1, 1}, MEDIUM_SHAPES},
    {"a row in pieces", 1, 32, 32, 1, 3, {4, 275}, {1, 1}, MEDIUM_SHAPES},
    {"an image in pieces", 1, 32, 24, 1, 3, {35, 34}, {1, 1}, MEDIUM_SHAPES},
    {"a batch in pieces", 19, 32, 24, 1, 3, {8, 7}, {1, 1}, MEDIUM_SHAPES},
    {"threads that share a patch", 1, 96, 112, 1, 5, {12, 12}, {2, 2}, LARGE_SHAPES}};

static bool is_checked(const layer *l) {
  const subject *s = test_subject();
  return s->table.conv->pack && (s->shapes & l->size_class);
}

static pd_conv_args args_for(const layer *l, pd_layout in, pd_layout out) {
  pd_slide slide = {{l->taps, 1, l->padding.height, 1}, {l->taps, 1, l->padding.width, 1}};
  pd_conv_args args = {.out.images = {NULL, l->images, 0, l->filters, {0, 0}, out},
                       .in = {NULL, l->images, 0, l->channels, l->size, in},
                       .shape = {l->channels, l->filters, l->groups, slide},
                       .may_transform = true};
  EXPECT_OK(pd_count_windows(&args.out.images.size, &slide, l->size, PD_ROUND_DOWN));
  args.in.stride = pd_image_values(&args.in);
  args.out.images.stride = pd_image_values(&args.out.images);
  return args;
}

static paddle_error convolve(const pd_backend *be, pd_conv_args args) {
  pd_storage *packed = NULL;
  EXPECT_OK(pd_pack_filters(be, &packed, &args.shape, args.filters));
  args.packed = packed ? packed->data : NULL;
  paddle_error error = be->convolve(&args);
  pd_storage_release(packed);
  return error;
}

// That of direct sums of values up to 1. The method's own worst case is far larger, and never near.
static double worst_error(const layer *l) {
  size_t depth = l->channels / l->groups * l->taps * l->taps;
  return roundings(depth + 4, (double)depth) / 2;
}

static void check_layer(trial *t, const layer *l) {
  pd_layout in_layout = one_in(t, 2) ? PD_PLANAR : PD_BLOCKED;
  pd_conv_args args = args_for(l, in_layout, one_in(t, 2) ? PD_PLANAR : PD_BLOCKED);
  size_t extras = pick(t, 3), adds = pick(t, 3), out_values = args.out.images.stride;
  args.out.relu = one_in(t, 2);
  t->packed = t->packed || adds == 2;  // so that a separate addend has the same stride
  describe(", layouts %d and %d, relu %d, addend kind %zu", (int)in_layout,
           (int)args.out.images.layout, args.out.relu, adds);
  operand *in = add_reals(t, "in", l->images, args.in.stride, -1, 1);
  operand *filters = add_reals(t, "filters", 1, l->filters * pd_filter_depth(&args.shape), -1, 1);
  operand *out = as_output(add_reals(t, "out", l->images, out_values, -1, 1));
  operand *addend = adds == 2 ? add_reals(t, "addend", l->images, out_values, -1, 1) : NULL;
  operand *bias = extras > 0 ? add_reals(t, "bias", 1, l->filters, -1, 1) : NULL;
  operand *scale = extras > 1 ? add_reals(t, "scale", 1, l->filters, -1, 1) : NULL;
  while (trial_next_table(t)) {
    args.in.data = in->data;
    args.in.stride = in->stride;
    args.out.images.data = out->data;
    args.out.images.stride = out->stride;
    args.out.addend = data_of(adds == 1 ? out : addend);
    args.out.bias = data_of(bias);
    args.out.scale = data_of(scale);
    args.filters = filters->data;
    t->error = convolve(t->table, args);
    clear_spare_places(&args.out.images);
  }
  pd_images places = args.out.images;
  for (size_t i = 0; i < pd_pixel_count(&places); i++) {
    pd_pixel p = pd_numbered_pixel(places.size, i % l->filters, i / l->filters);
    allow(out, p.image, pd_pixel_offset(&places, p) - p.image * places.stride, worst_error(l));
  }
}

static void matches_the_reference(void) {
  uint64_t number = 0;
  for (const layer *l = layers; l < layers + COUNT_OF(layers); l++) {
    static const value_kind kinds[] = {FEW_SPECIAL_VALUES, PLAIN_VALUES, FEW_SPECIAL_VALUES,
                                       MANY_SPECIAL_VALUES};
    size_t rounds = !is_checked(l) ? 0 : l->size_class == SMALL_SHAPES ? COUNT_OF(kinds) : 1;
    for (size_t round = 0; round < rounds; round++) {
      trial t = {l->size.height, l->size.width, l->channels, .values = kinds[round]};
      t.random = pd_random_mix(++number);
      t.compare_thread_counts = test_subject()->threads > 1;
      trial_begin(&t, l->name, round);
      check_layer(&t, l);
      trial_finish(&t);
    }
  }
}

static paddle_real seeded(uint64_t index) {
  uint64_t state = pd_random_mix(index);
  return (paddle_real)test_random(&state, -1, 1);
}

// Runs the layer on values that depend on their places alone. The caller frees the result's data.
static pd_images seeded_result(const pd_backend *be, pd_conv_args args) {
  size_t weights = args.shape.filters * pd_filter_depth(&args.shape), channels = args.in.channels;
  args.filters = must_allocate(weights, sizeof(paddle_real));
  args.in.data = must_allocate(args.in.count * args.in.stride, sizeof(paddle_real));
  args.out.images.data = must_allocate(args.in.count * args.out.images.stride, sizeof(paddle_real));
  for (size_t i = 0; i < weights; i++) args.filters[i] = seeded(2 * i);
  for (size_t i = 0; i < pd_pixel_count(&args.in); i++) {
    pd_pixel p = pd_numbered_pixel(args.in.size, i % channels, i / channels);
    args.in.data[pd_pixel_offset(&args.in, p)] = seeded(2 * i + 1);
  }
  EXPECT_OK(convolve(be, args));
  free(args.filters);
  free(args.in.data);
  return args.out.images;
}

// The length of their difference over that of `b`, in the first image. Frees `b`.
static double distance(const pd_images *a, pd_images b) {
  double apart = 0, length = 0;
  for (size_t i = 0; i < b.channels * pd_area(b.size); i++) {
    pd_pixel p = pd_numbered_pixel(b.size, i % b.channels, i / b.channels);
    double x = (double)a->data[pd_pixel_offset(a, p)], y = (double)b.data[pd_pixel_offset(&b, p)];
    apart += (x - y) * (x - y);
    length += y * y;
  }
  free(b.data);
  return sqrt(apart / length);
}

// Typical errors are like those of the direct sums.
static void rounds_little_and_always_alike(void) {
  const pd_backend *be = &test_subject()->table;
  for (const layer *l = layers; l < layers + COUNT_OF(layers); l++) {
    if (!is_checked(l)) continue;
    pd_images got = seeded_result(be, args_for(l, PD_BLOCKED, PD_BLOCKED));
    pd_conv_args alone = args_for(l, PD_PLANAR, PD_PLANAR);
    alone.in.count = alone.out.images.count = 1;
    double apart = distance(&got, seeded_result(be, alone));
    EXPECT(apart == 0, "%s: one planar image is %g from a blocked batch's first", l->name, apart);
    alone.may_transform = false;
    apart = distance(&got, seeded_result(be, alone));
    EXPECT(apart > 0, "%s: the method was not chosen", l->name);
    EXPECT(apart < 10 * REAL_EPSILON, "%s: %g from the direct result", l->name, apart);
    free(got.data);
  }
}

TEST_SUITE(winograd, TEST(matches_the_reference), TEST(rounds_little_and_always_alike))
