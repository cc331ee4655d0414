// Copies between seeded random strides and places, against a walk over the positions.
#include <stdlib.h>
#include <string.h>

#include "tests/tensors/checks.h"

enum { MOST_AXES = 9 };

typedef struct {
  int64_t dims[MOST_AXES];
  size_t rank, count;
} shape;

typedef struct {
  int64_t strides[MOST_AXES], first, span;  // in values
} arrangement;

static uint64_t seed;

static size_t below(size_t limit) { return (size_t)test_random(&seed, 0, (double)limit); }

// The axes in any order, some with gaps and some backward.
static arrangement arrange(const shape *s) {
  size_t order[MOST_AXES] = {0};
  bool shuffled = below(2), plain = below(3) == 0;
  for (size_t i = 0; i < s->rank; i++) {
    size_t j = shuffled ? below(i + 1) : i;
    order[i] = order[j];
    order[j] = s->rank - 1 - i;
  }
  arrangement a = {.span = 1};
  for (size_t i = 0; i < s->rank; i++) {
    int64_t dim = s->dims[order[i]], step = a.span + (!plain && below(3) == 0);
    bool backward = !plain && below(4) == 0;
    a.strides[order[i]] = backward ? -step : step;
    a.first += backward ? (dim - 1) * step : 0;
    a.span = dim * step;
  }
  return a;
}

static size_t position(const shape *s, const arrangement *a, size_t index) {
  int64_t at = a->first;
  for (size_t i = s->rank; i-- > 0; index /= (size_t)s->dims[i]) {
    at += (int64_t)(index % (size_t)s->dims[i]) * a->strides[i];
  }
  return (size_t)at;
}

static paddle_tensor arranged(paddle_tensor owner, const shape *s, const arrangement *a) {
  return blob_over(owner, (size_t)a->first * paddle_dtype_size(dtype_of(owner)), s->dims, s->rank,
                   (paddle_blob_options){.strides = a->strides});
}

static paddle_tensor filled(char *bytes, int64_t count, paddle_dtype dtype) {
  for (size_t i = 0; i < (size_t)count * paddle_dtype_size(dtype); i++) bytes[i] = (char)below(256);
  paddle_tensor t =
      paddle_tensor_create(&count, 1, dtype, below(3) ? place_under_test() : kPD_PLACE_CPU);
  CHECK_OK(paddle_tensor_set_value(t, bytes));
  return t;
}

// With `overlap`, both sides lie in one buffer.
static void try_copy(const shape *s, paddle_dtype dtype, bool overlap) {
  arrangement to = arrange(s), from = arrange(s);
  int64_t span = to.span > from.span ? to.span : from.span;
  size_t size = paddle_dtype_size(dtype), bytes = (size_t)span * size;
  char *given = malloc(3 * bytes);
  if (!given) abort();
  char *want = given + bytes, *got = want + bytes;
  paddle_tensor source_owner = filled(given, span, dtype), out_owner = filled(want, span, dtype);
  if (overlap) {
    CHECK_OK(paddle_tensor_share(out_owner, source_owner));
    memcpy(want, given, bytes);
  }
  for (size_t i = 0; i < s->count; i++) {
    memcpy(want + position(s, &to, i) * size, given + position(s, &from, i) * size, size);
  }
  paddle_tensor source = arranged(source_owner, s, &from), out = arranged(out_owner, s, &to);
  CHECK_OK(paddle_tensor_copy(out, source));
  CHECK_OK(paddle_tensor_get_value(out_owner, got));
  CHECK(memcmp(got, want, bytes) == 0);
  DESTROY_TENSORS(source, out, source_owner, out_owner);
  free(given);
}

static void any_strides_copy_the_right_bits_and_no_others(void) {
  for (size_t trial = 0; trial < 400; trial++) {
    name_row("seed %zu", trial);
    seed = trial * 7919;
    shape s = {.rank = trial % 2 ? 2 : trial / 2 % (MOST_AXES + 1), .count = 1};
    for (size_t i = 0; i < s.rank; i++) {
      s.dims[i] = (int64_t)(s.rank > 5 ? 2 : 1 + below(s.rank > 2 ? 4 : 40));
      s.count *= (size_t)s.dims[i];
    }
    paddle_dtype dtype =
        below(3) ? (paddle_dtype)(1 + below(kPD_DTYPE_COMPLEX128)) : kPD_DTYPE_REAL;
    try_copy(&s, dtype, below(4) == 0);
  }
}

static void a_large_copy_is_shared_among_threads(void) {
  name_row("three threads");
  CHECK_OK(paddle_set_num_threads(3));
  seed = 5;
  try_copy(&(shape){{3, 523, 521}, 3, (size_t)3 * 523 * 521}, kPD_DTYPE_UINT8, false);
  CHECK_OK(paddle_set_num_threads(0));
}

static void repeated_values_are_read_but_not_written(void) {
  paddle_tensor owner = counting_tensor(DIMS(3), kPD_DTYPE_INT32);
  paddle_tensor square = counting_tensor(DIMS(2, 2), kPD_DTYPE_FLOAT16);
  for (int64_t step = 0; step < 2; step++) {
    paddle_tensor repeats =
        blob_over(owner, 0, DIMS(2, 2), (paddle_blob_options){.strides = (int64_t[]){step, 1}});
    CHECK_OK(paddle_tensor_copy(square, repeats));
    CHECK_HOLDS(square, 1, 2, 1.0 + (double)step, 2.0 + (double)step);
    CHECK_CODE(paddle_tensor_copy(repeats, square), kPD_NOT_SUPPORTED, "two values in one place");
    DESTROY_TENSORS(repeats);
  }
  CHECK_CODE(paddle_tensor_copy(owner, square), kPD_OUT_OF_RANGE, "{3} and source is {2, 2}");
  CHECK_CODE(paddle_tensor_set_value(owner, NULL), kPD_NULLPTR, "NULL");
  DESTROY_TENSORS(owner, square);
}

TEST_SUITE(copies, TEST(any_strides_copy_the_right_bits_and_no_others),
           TEST(a_large_copy_is_shared_among_threads),
           TEST(repeated_values_are_read_but_not_written))
