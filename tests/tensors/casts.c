// Conversions between types, against known bits and against the definition of rounding.
#include <math.h>
#include <string.h>

#include "tests/tensors/checks.h"

static void convert(void *out, paddle_dtype to, const void *values, paddle_dtype from,
                    int64_t count) {
  paddle_tensor t = paddle_tensor_create(&count, 1, from, place_under_test());
  CHECK_OK(paddle_tensor_set_value(t, values));
  CHECK_OK(paddle_tensor_cast(t, t, to));
  CHECK_OK(paddle_tensor_get_value(t, out));
  DESTROY_TENSORS(t);
}

typedef struct {
  paddle_dtype dtype;
  const void *value;
} typed;

#define AS(dtype, type, ...) ((typed){kPD_DTYPE_##dtype, (const type[]){__VA_ARGS__}})
#define F64(x) AS(FLOAT64, double, x)
#define F32(x) AS(FLOAT32, float, x)
#define I64(x) AS(INT64, int64_t, x)
#define U64(x) AS(UINT64, uint64_t, x)
#define F16(bits) AS(FLOAT16, uint16_t, bits)
#define BF16(bits) AS(BFLOAT16, uint16_t, bits)

static void edge_values_have_defined_results(void) {
  const int64_t big = INT64_C(1) << 62;
  const struct {
    typed from, to;
  } cases[] = {
      {F32(NAN), AS(INT32, int32_t, 0)},
      {F64(NAN), U64(0)},
      {F32(INFINITY), AS(INT32, int32_t, INT32_MAX)},
      {F32(-INFINITY), AS(INT16, int16_t, INT16_MIN)},
      {F32(-2.9F), AS(INT8, int8_t, -2)},
      {F32(-1), AS(UINT8, uint8_t, 0)},
      {F32(256), AS(UINT8, uint8_t, 255)},
      {F64(4294967295.9), AS(UINT32, uint32_t, UINT32_MAX)},
      {F64(0x1p63), I64(INT64_MAX)},
      {F64(-0x1p63), I64(INT64_MIN)},
      {F64(0x1p63), U64(POWER_OF_2(63))},
      {F64(0x1p64), U64(UINT64_MAX)},
      {F16(0xfc00), AS(INT8, int8_t, INT8_MIN)},
      {I64(big + 1), U64(POWER_OF_2(62) + 1)},
      {I64(-129), AS(INT8, int8_t, 127)},
      {AS(INT8, int8_t, -1), U64(UINT64_MAX)},
      {AS(INT32, int32_t, -5), F16(0xc500)},
      {U64(UINT64_MAX), F32(0x1p64F)},
      {U64(UINT64_MAX), BF16(0x5f80)},
      {I64(INT64_MIN), BF16(0xdf00)},
      {I64(65520), F16(0x7c00)},
      // Each of these three is just past a tie, and would become one on the way through a double.
      {I64(big + (big >> 24) + 1), F32(0x1.000002p62F)},
      {I64(big + (big >> 8) + 1), BF16(0x5e81)},
      {I64(-big - (big >> 8) - 1), BF16(0xde81)},
      {I64(big + (big >> 8)), BF16(0x5e80)},
      {F64(1e300), F32(INFINITY)},
      {F64(-1e-320), F16(0x8000)},
      {F32(NAN), F16(0x7e00)},
      {F32(NAN), BF16(0x7fc0)},
      {F16(0x7c01), F16(0x7c01)},
      {F32(NAN), AS(BOOL, uint8_t, 1)},
      {F32(-0.0F), AS(BOOL, uint8_t, 0)},
      {I64(256), AS(BOOL, uint8_t, 1)},
      {AS(BOOL, uint8_t, 7), F32(1)},
      {I64(-3), AS(COMPLEX128, double, -3, 0)},
      {AS(COMPLEX128, double, 0.1, -2), AS(COMPLEX64, float, 0.1F, -2)}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char got[16];
    name_row("case %zu, %s to %s", i, paddle_dtype_name(cases[i].from.dtype),
             paddle_dtype_name(cases[i].to.dtype));
    convert(got, cases[i].to.dtype, cases[i].from.value, cases[i].from.dtype, 1);
    CHECK(memcmp(got, cases[i].to.value, paddle_dtype_size(cases[i].to.dtype)) == 0);
  }
}

static void small_numbers_survive_every_pair_of_types(void) {
  paddle_tensor out = paddle_tensor_create_none();
  for (paddle_dtype from = kPD_DTYPE_INT8; from <= kPD_DTYPE_COMPLEX128; from++) {
    paddle_tensor t = counting_tensor(DIMS(3), from);
    for (paddle_dtype to = kPD_DTYPE_INT8; to <= kPD_DTYPE_FLOAT64; to++) {
      name_row("%s to %s", paddle_dtype_name(from), paddle_dtype_name(to));
      if (from >= kPD_DTYPE_COMPLEX64) {
        CHECK_CODE(paddle_tensor_cast(out, t, to), kPD_NOT_SUPPORTED, "imaginary");
      } else if (CHECK_OK(paddle_tensor_cast(out, t, to))) {
        CHECK_HOLDS(out, 1, 2, 3);
      }
    }
    DESTROY_TENSORS(t);
  }
  DESTROY_TENSORS(out);
}

// By the format's definition. At the top exponent it is the power of two that overflow rounds to.
static double value_of(size_t bits, int fraction_bits) {
  int exponent = (int)(bits >> fraction_bits), bias = (1 << (14 - fraction_bits)) - 1;
  double fraction = ldexp((double)(bits % (1U << fraction_bits)), -fraction_bits);
  return exponent == 0 ? ldexp(fraction, 1 - bias) : ldexp(1 + fraction, exponent - bias);
}

// Each finite value, and the doubles at and on both sides of the tie above it.
static void check_every_value(paddle_dtype dtype, int fraction_bits) {
  enum { MOST = 1 << 15, PROBES = 4 };
  static double probes[MOST][PROBES], widened[MOST][PROBES];
  static uint16_t got[MOST][PROBES];
  size_t finite = MOST - (1U << fraction_bits), wrong = 0;
  for (size_t i = 0; i < finite; i++) {
    double sign = i % 3 ? 1 : -1, low = value_of(i, fraction_bits);
    double tie = sign * (low + value_of(i + 1, fraction_bits)) / 2;
    memcpy(probes[i], (double[]){sign * low, nextafter(tie, 0), tie, nextafter(tie, 2 * tie)},
           sizeof probes[i]);
  }
  convert(got, dtype, probes, kPD_DTYPE_FLOAT64, (int64_t)finite * PROBES);
  convert(widened, kPD_DTYPE_FLOAT64, got, dtype, (int64_t)finite * PROBES);
  for (size_t i = 0; i < finite; i++) {
    size_t bits = i % 3 ? i : i + MOST;
    wrong += got[i][0] != bits || got[i][1] != bits || got[i][2] != bits + i % 2 ||
             got[i][3] != bits + 1 || widened[i][0] != probes[i][0];
  }
  EXPECT(wrong == 0, "%s: %zu values are wrong", paddle_dtype_name(dtype), wrong);
  CHECK(isinf(widened[finite - 1][3]));
}

static void half_types_round_to_nearest_even(void) {
  check_every_value(kPD_DTYPE_FLOAT16, 10);
  check_every_value(kPD_DTYPE_BFLOAT16, 7);
}

static void host_values_may_be_misaligned(void) {
  _Alignas(8) char from[1 + 2 * sizeof(double)], to[3 + 2 * sizeof(float)];
  memcpy(from + 1, (double[]){1.5, -2}, 2 * sizeof(double));
  paddle_tensor source = paddle_tensor_from_blob(from + 1, DIMS(2), kPD_DTYPE_FLOAT64, NULL);
  paddle_tensor out = paddle_tensor_from_blob(to + 3, DIMS(2), kPD_DTYPE_FLOAT32, NULL);
  CHECK_OK(paddle_tensor_copy(out, source));
  CHECK_HOLDS(out, 1.5, -2);
  DESTROY_TENSORS(source, out);
}

TEST_SUITE(casts, TEST(edge_values_have_defined_results),
           TEST(small_numbers_survive_every_pair_of_types), TEST(half_types_round_to_nearest_even),
           TEST(host_values_may_be_misaligned))
