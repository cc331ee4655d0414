// The vector operations that math/cpu/simd is written in, on AVX2 and FMA.
#ifndef PD_MATH_CPU_AVX2_VECTOR_H
#define PD_MATH_CPU_AVX2_VECTOR_H

#include <immintrin.h>
#include <stdbool.h>
#include <stddef.h>

#include "math/compiler.h"

// A product's tile is PANEL_VECTORS wide: as many as the 16 registers allow for six rows.
#define LANES ((size_t)8)
#define PANEL_VECTORS 2

typedef __m256 vec;
typedef __m256 vec_condition;

// The first 1 to LANES lanes. Memory under the others is never touched.
typedef struct {
  __m256i mask;
  size_t count;
} vec_part;

PD_INLINE vec v_set(float x) { return _mm256_set1_ps(x); }
PD_INLINE vec v_set_bits(int bits) { return _mm256_castsi256_ps(_mm256_set1_epi32(bits)); }
PD_INLINE vec v_load(const float *from) { return _mm256_loadu_ps(from); }
PD_INLINE void v_store(float *to, vec x) { _mm256_storeu_ps(to, x); }

PD_INLINE vec_part v_part(size_t count) {
  static const int window[] = {-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0};
  return (vec_part){_mm256_loadu_si256((const __m256i_u *)(window + LANES - count)), count};
}

PD_INLINE vec_condition v_within(vec_part part) { return _mm256_castsi256_ps(part.mask); }

// The other lanes are 0.
PD_INLINE vec v_load_part(const float *from, vec_part part) {
  return _mm256_maskload_ps(from, part.mask);
}

// In pieces, because a masked store is some forty micro-operations on AMD before Zen 4.
PD_INLINE void v_store_part(float *to, vec x, vec_part part) {
  if (part.count == LANES) {
    v_store(to, x);
    return;
  }
  __m128 rest = _mm256_castps256_ps128(x);
  if (part.count & 4) {
    _mm_storeu_ps(to, rest);
    rest = _mm256_extractf128_ps(x, 1);
    to += 4;
  }
  if (part.count & 2) {
    _mm_storeu_si64(to, _mm_castps_si128(rest));
    rest = _mm_movehl_ps(rest, rest);
    to += 2;
  }
  if (part.count & 1) _mm_store_ss(to, rest);
}

PD_INLINE vec v_add(vec a, vec b) { return _mm256_add_ps(a, b); }
PD_INLINE vec v_sub(vec a, vec b) { return _mm256_sub_ps(a, b); }
PD_INLINE vec v_mul(vec a, vec b) { return _mm256_mul_ps(a, b); }
PD_INLINE vec v_div(vec a, vec b) { return _mm256_div_ps(a, b); }
PD_INLINE vec v_sqrt(vec a) { return _mm256_sqrt_ps(a); }
PD_INLINE vec v_fma(vec a, vec b, vec c) { return _mm256_fmadd_ps(a, b, c); }

// Both give b on a tie, and where either operand is NaN.
PD_INLINE vec v_min(vec a, vec b) { return _mm256_min_ps(a, b); }
PD_INLINE vec v_max(vec a, vec b) { return _mm256_max_ps(a, b); }

PD_INLINE vec v_and(vec a, vec b) { return _mm256_and_ps(a, b); }
PD_INLINE vec v_xor(vec a, vec b) { return _mm256_xor_ps(a, b); }

PD_INLINE vec_condition v_less(vec a, vec b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
PD_INLINE vec_condition v_equal(vec a, vec b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
PD_INLINE vec_condition v_is_nan(vec a) { return _mm256_cmp_ps(a, a, _CMP_UNORD_Q); }
PD_INLINE unsigned v_bits_of(vec_condition c) { return (unsigned)_mm256_movemask_ps(c); }
PD_INLINE bool v_all(vec_condition c) { return _mm256_movemask_ps(c) == 0xff; }
PD_INLINE vec v_select(vec_condition c, vec yes, vec no) { return _mm256_blendv_ps(no, yes, c); }
PD_INLINE vec v_zero_where(vec_condition c, vec x) { return _mm256_andnot_ps(c, x); }
PD_INLINE vec v_keep_where(vec_condition c, vec x) { return _mm256_and_ps(c, x); }

// Each lane takes the lane of x that its int in `lanes` names.
PD_INLINE vec v_permute(vec x, vec lanes) {
  return _mm256_permutevar8x32_ps(x, _mm256_castps_si256(lanes));
}
PD_INLINE vec v_load_bits(const int *from) {
  return _mm256_castsi256_ps(_mm256_loadu_si256((const __m256i_u *)from));
}

// These three treat each lane's bits as an int.
PD_INLINE vec v_bits_sub(vec a, vec b) {
  return _mm256_castsi256_ps(_mm256_sub_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}
PD_INLINE vec v_bits_to_exponent(vec a) {
  return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_castps_si256(a), 23));
}
PD_INLINE vec v_bits_to_float(vec a) { return _mm256_cvtepi32_ps(_mm256_castps_si256(a)); }

PD_INLINE float v_sum(vec a) {
  __m128 x = _mm_add_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
  x = _mm_add_ps(x, _mm_movehl_ps(x, x));
  return _mm_cvtss_f32(_mm_add_ss(x, _mm_movehdup_ps(x)));
}

PD_INLINE float v_greatest(vec a) {
  __m128 x = _mm_max_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
  x = _mm_max_ps(x, _mm_movehl_ps(x, x));
  return _mm_cvtss_f32(_mm_max_ss(x, _mm_movehdup_ps(x)));
}

// The sums of four vectors, each added up in the same order.
PD_INLINE __m128 v_four_sums(vec a, vec b, vec c, vec d) {
  vec ab = v_add(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
  vec cd = v_add(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
  vec all = v_add(_mm256_shuffle_ps(ab, cd, 0x44), _mm256_shuffle_ps(ab, cd, 0xee));
  return _mm_add_ps(_mm256_castps256_ps128(all), _mm256_extractf128_ps(all, 1));
}

// LANES doubles, for long sums.
typedef struct {
  __m256d low, high;
} vec_wide;

PD_INLINE vec_wide v_widen(vec x) {
  return (vec_wide){_mm256_cvtps_pd(_mm256_castps256_ps128(x)),
                    _mm256_cvtps_pd(_mm256_extractf128_ps(x, 1))};
}

PD_INLINE vec v_narrow(vec_wide x) {
  return _mm256_set_m128(_mm256_cvtpd_ps(x.high), _mm256_cvtpd_ps(x.low));
}

PD_INLINE vec_wide v_wide_add(vec_wide a, vec_wide b) {
  return (vec_wide){_mm256_add_pd(a.low, b.low), _mm256_add_pd(a.high, b.high)};
}

PD_INLINE double v_wide_sum(vec_wide a) {
  double lanes[4];
  _mm256_storeu_pd(lanes, _mm256_add_pd(a.low, a.high));
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

#endif
