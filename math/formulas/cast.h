// One value from one type to another. Values are moved as bytes, so the host takes any alignment.
#ifndef PD_MATH_FORMULAS_CAST_H
#define PD_MATH_FORMULAS_CAST_H

#include <paddle/tensor_types.h>
#include <string.h>

#include "math/formulas/formula.h"

typedef enum { PD_SIGNED, PD_UNSIGNED, PD_FLOATING } pd_number_kind;

// Holds any real value exactly. Its kind says which member counts.
typedef union {
  uint64_t bits;  // of an integer, with its sign extended
  double real;
} pd_number;

// 0 for a number that is no type.
PD_FORMULA size_t pd_dtype_size(paddle_dtype dtype) {
  switch (dtype) {
    case kPD_DTYPE_BOOL:
    case kPD_DTYPE_INT8:
    case kPD_DTYPE_UINT8: return 1;
    case kPD_DTYPE_INT16:
    case kPD_DTYPE_UINT16:
    case kPD_DTYPE_FLOAT16:
    case kPD_DTYPE_BFLOAT16: return 2;
    case kPD_DTYPE_INT32:
    case kPD_DTYPE_UINT32:
    case kPD_DTYPE_FLOAT32: return 4;
    case kPD_DTYPE_INT64:
    case kPD_DTYPE_UINT64:
    case kPD_DTYPE_FLOAT64:
    case kPD_DTYPE_COMPLEX64: return 8;
    case kPD_DTYPE_COMPLEX128: return 16;
    default: return 0;
  }
}

// The type of a complex value's two parts. Any other type is its own part.
PD_FORMULA paddle_dtype pd_dtype_part(paddle_dtype dtype) {
  if (dtype == kPD_DTYPE_COMPLEX64) return kPD_DTYPE_FLOAT32;
  return dtype == kPD_DTYPE_COMPLEX128 ? kPD_DTYPE_FLOAT64 : dtype;
}

PD_FORMULA pd_number_kind pd_dtype_kind(paddle_dtype dtype) {
  if (dtype >= kPD_DTYPE_FLOAT16) return PD_FLOATING;
  bool is_signed = dtype == kPD_DTYPE_INT8 || dtype == kPD_DTYPE_INT16 ||
                   dtype == kPD_DTYPE_INT32 || dtype == kPD_DTYPE_INT64;
  return is_signed ? PD_SIGNED : PD_UNSIGNED;
}

// Device memory is always aligned to its values, and would otherwise be read byte by byte.
#ifdef __CUDACC__
#define PD_LOAD(type, address) (*(const type *)(address))
#define PD_STORE(type, address, value) (*(type *)(address) = (type)(value))
#else
#define PD_LOAD(type, address) (*(const type *)memcpy(&(type){0}, (address), sizeof(type)))
#define PD_STORE(type, address, value) memcpy((address), &(type){(type)(value)}, sizeof(type))
#endif

PD_FORMULA uint64_t pd_load_bits(const char *address, size_t size) {
  if (size == 1) return PD_LOAD(uint8_t, address);
  if (size == 2) return PD_LOAD(uint16_t, address);
  return size == 4 ? PD_LOAD(uint32_t, address) : PD_LOAD(uint64_t, address);
}

PD_FORMULA void pd_store_bits(char *address, size_t size, uint64_t bits) {
  if (size == 1) PD_STORE(uint8_t, address, bits);
  if (size == 2) PD_STORE(uint16_t, address, bits);
  if (size == 4) PD_STORE(uint32_t, address, bits);
  if (size == 8) PD_STORE(uint64_t, address, bits);
}

typedef union {
  uint32_t bits;
  float real;
} pd_single;

PD_FORMULA float pd_single_of(uint64_t bits) { return ((pd_single){(uint32_t)bits}).real; }

PD_FORMULA float pd_widen_float16(uint64_t bits) {
  uint64_t sign = (bits & 0x8000) << 16, magnitude = bits & 0x7fff;
  if (magnitude < 0x400) return (float)(int)magnitude * (sign ? -0x1p-24F : 0x1p-24F);
  uint64_t rebias = magnitude < 0x7c00 ? 127 - 15 : 255 - 31;
  return pd_single_of(sign | ((magnitude << 13) + (rebias << 23)));
}

// The nearest 16-bit float with so many bits of fraction, ties to even. It starts from a double
// because going through a float would round twice.
PD_FORMULA uint64_t pd_narrow_float(pd_number x, int fraction_bits) {
  const uint64_t one = UINT64_C(1) << 52;
  const int top_exponent = (1 << (15 - fraction_bits)) - 1;
  uint64_t sign = (x.bits >> 48) & 0x8000, infinity = (uint64_t)top_exponent << fraction_bits;
  if (isnan(x.real)) return sign | infinity | (UINT64_C(1) << (fraction_bits - 1));
  int exponent = (int)((x.bits >> 52) & 0x7ff) - 1023 + top_exponent / 2;
  if (exponent >= top_exponent) return sign | infinity;
  int shift = 52 - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
  if (shift > 53) return sign;
  uint64_t digits = (x.bits & (one - 1)) | one;
  digits += (UINT64_C(1) << (shift - 1)) - 1 + ((digits >> shift) & 1);
  // The leading digit, and any carry out of the fraction, add themselves to the exponent.
  return sign |
         (((uint64_t)(exponent < 1 ? 0 : exponent - 1) << fraction_bits) + (digits >> shift));
}

// A double that rounds to a 16-bit float as the integer itself would: digits that do not fit leave
// a mark in the last one that does.
PD_FORMULA pd_number pd_integer_for_narrowing(pd_number x, pd_number_kind kind) {
  bool negative = kind == PD_SIGNED && (int64_t)x.bits < 0;
  uint64_t magnitude = negative ? 0 - x.bits : x.bits;
  if (magnitude >> 53) magnitude = (magnitude | ((magnitude & 0x7ff) + 0x7ff)) & ~UINT64_C(0x7ff);
  x.real = negative ? -(double)magnitude : (double)magnitude;
  return x;
}

PD_FORMULA uint64_t pd_clamp_to_integer(double x, paddle_dtype dtype) {
  uint64_t top_bit = UINT64_C(1) << (8 * pd_dtype_size(dtype) - 1);
  if (pd_dtype_kind(dtype) == PD_UNSIGNED) {
    return x >= 2 * (double)top_bit ? UINT64_MAX : x > 0 ? (uint64_t)x : 0;
  }
  if (x >= (double)top_bit) return top_bit - 1;
  if (x <= -(double)top_bit) return top_bit;
  return isnan(x) ? 0 : (uint64_t)(int64_t)x;
}

// Not for a complex type.
PD_FORMULA pd_number pd_load_number(const char *address, paddle_dtype dtype) {
  pd_number x = {pd_load_bits(address, pd_dtype_size(dtype))};
  if (dtype == kPD_DTYPE_BOOL) x.bits = x.bits != 0;
  if (dtype == kPD_DTYPE_FLOAT16) x.real = pd_widen_float16(x.bits);
  if (dtype == kPD_DTYPE_BFLOAT16) x.real = pd_single_of(x.bits << 16);
  if (dtype == kPD_DTYPE_FLOAT32) x.real = pd_single_of(x.bits);
  if (pd_dtype_kind(dtype) == PD_SIGNED) {
    uint64_t sign = UINT64_C(1) << (8 * pd_dtype_size(dtype) - 1);
    x.bits = (x.bits ^ sign) - sign;
  }
  return x;
}

PD_FORMULA uint64_t pd_encode_number(pd_number x, pd_number_kind kind, paddle_dtype dtype) {
  bool floating = kind == PD_FLOATING;
  if (dtype == kPD_DTYPE_BOOL) return floating ? x.real != 0 : x.bits != 0;
  if (pd_dtype_kind(dtype) != PD_FLOATING) {
    return floating ? pd_clamp_to_integer(x.real, dtype) : x.bits;
  }
  if (dtype == kPD_DTYPE_FLOAT64) {
    if (!floating) x.real = kind == PD_SIGNED ? (double)(int64_t)x.bits : (double)x.bits;
    return x.bits;
  }
  if (dtype == kPD_DTYPE_FLOAT32) {
    pd_single y;
    y.real = floating ? (float)x.real : kind == PD_SIGNED ? (float)(int64_t)x.bits : (float)x.bits;
    return y.bits;
  }
  return pd_narrow_float(floating ? x : pd_integer_for_narrowing(x, kind),
                         dtype == kPD_DTYPE_FLOAT16 ? 10 : 7);
}

PD_FORMULA void pd_store_number(char *address, paddle_dtype dtype, pd_number x,
                                pd_number_kind kind) {
  paddle_dtype part = pd_dtype_part(dtype);
  size_t size = pd_dtype_size(part);
  pd_store_bits(address, size, pd_encode_number(x, kind, part));
  if (part != dtype) pd_store_bits(address + size, size, 0);
}

enum { PD_CAST_AXES = 6 };

// Steps are in bytes.
typedef struct {
  size_t length;
  ptrdiff_t to_step, from_step;
} pd_cast_axis;

// Converts `count` values, the product of the lengths, between two strided arrays that do not
// overlap. Axes are innermost first, and there is at least one. `from_type` is not complex.
typedef struct {
  char *to;
  const char *from;
  paddle_dtype to_type, from_type;
  size_t count, rank;
  pd_cast_axis axes[PD_CAST_AXES];
} pd_cast_args;

typedef struct {
  ptrdiff_t to, from;
} pd_cast_offsets;

// Where the value with this number lies, on both sides.
PD_FORMULA pd_cast_offsets pd_cast_locate(const pd_cast_axis *axes, size_t rank, size_t index) {
  pd_cast_offsets at = {0, 0};
  for (size_t i = 0; i < rank; i++) {
    size_t outer = i + 1 < rank ? index / axes[i].length : 0;
    ptrdiff_t position = (ptrdiff_t)(index - outer * axes[i].length);
    at.to += position * axes[i].to_step;
    at.from += position * axes[i].from_step;
    index = outer;
  }
  return at;
}

#endif
