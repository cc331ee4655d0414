// The operations of math/cpu/avx2/vector.h, which documents them, on AVX-512F.
#ifndef PD_MATH_CPU_AVX512_VECTOR_H
#define PD_MATH_CPU_AVX512_VECTOR_H

#include <immintrin.h>
#include <stdbool.h>
#include <stddef.h>

#include "math/compiler.h"

#define LANES ((size_t)16)
#define PANEL_VECTORS 4

typedef __m512 vec;
typedef __mmask16 vec_condition;
typedef __mmask16 vec_part;

PD_INLINE __m512i as_ints(vec a) { return _mm512_castps_si512(a); }
PD_INLINE vec as_floats(__m512i a) { return _mm512_castsi512_ps(a); }
PD_INLINE __m256 low_half(vec a) { return _mm512_castps512_ps256(a); }
PD_INLINE __m256 high_half(vec a) {
  return _mm256_castpd_ps(_mm512_extractf64x4_pd(_mm512_castps_pd(a), 1));
}

PD_INLINE vec v_set(float x) { return _mm512_set1_ps(x); }
PD_INLINE vec v_set_bits(int bits) { return as_floats(_mm512_set1_epi32(bits)); }
PD_INLINE vec v_load(const float *from) { return _mm512_loadu_ps(from); }
PD_INLINE void v_store(float *to, vec x) { _mm512_storeu_ps(to, x); }

PD_INLINE vec_part v_part(size_t count) { return (vec_part)((1U << count) - 1); }
PD_INLINE vec_condition v_within(vec_part part) { return part; }
PD_INLINE vec v_load_part(const float *from, vec_part part) {
  return _mm512_maskz_loadu_ps(part, from);
}
PD_INLINE void v_store_part(float *to, vec x, vec_part part) { _mm512_mask_storeu_ps(to, part, x); }

PD_INLINE vec v_add(vec a, vec b) { return _mm512_add_ps(a, b); }
PD_INLINE vec v_sub(vec a, vec b) { return _mm512_sub_ps(a, b); }
PD_INLINE vec v_mul(vec a, vec b) { return _mm512_mul_ps(a, b); }
PD_INLINE vec v_div(vec a, vec b) { return _mm512_div_ps(a, b); }
PD_INLINE vec v_sqrt(vec a) { return _mm512_sqrt_ps(a); }
PD_INLINE vec v_fma(vec a, vec b, vec c) { return _mm512_fmadd_ps(a, b, c); }
PD_INLINE vec v_min(vec a, vec b) { return _mm512_min_ps(a, b); }
PD_INLINE vec v_max(vec a, vec b) { return _mm512_max_ps(a, b); }

// The float forms of these two need AVX-512DQ.
PD_INLINE vec v_and(vec a, vec b) { return as_floats(_mm512_and_si512(as_ints(a), as_ints(b))); }
PD_INLINE vec v_xor(vec a, vec b) { return as_floats(_mm512_xor_si512(as_ints(a), as_ints(b))); }

PD_INLINE vec_condition v_less(vec a, vec b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
PD_INLINE vec_condition v_equal(vec a, vec b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
PD_INLINE vec_condition v_is_nan(vec a) { return _mm512_cmp_ps_mask(a, a, _CMP_UNORD_Q); }
PD_INLINE unsigned v_bits_of(vec_condition c) { return c; }
PD_INLINE bool v_all(vec_condition c) { return c == 0xffff; }
PD_INLINE vec v_select(vec_condition c, vec yes, vec no) {
  return _mm512_mask_blend_ps(c, no, yes);
}
PD_INLINE vec v_zero_where(vec_condition c, vec x) { return v_select(c, v_set(0), x); }
PD_INLINE vec v_keep_where(vec_condition c, vec x) { return v_select(c, x, v_set(0)); }

PD_INLINE vec v_permute(vec x, vec lanes) { return _mm512_permutexvar_ps(as_ints(lanes), x); }
PD_INLINE vec v_load_bits(const int *from) { return as_floats(_mm512_loadu_si512(from)); }

PD_INLINE vec v_bits_sub(vec a, vec b) {
  return as_floats(_mm512_sub_epi32(as_ints(a), as_ints(b)));
}
PD_INLINE vec v_bits_to_exponent(vec a) { return as_floats(_mm512_slli_epi32(as_ints(a), 23)); }
PD_INLINE vec v_bits_to_float(vec a) { return _mm512_cvtepi32_ps(as_ints(a)); }

PD_INLINE float v_sum(vec a) { return _mm512_reduce_add_ps(a); }
PD_INLINE float v_greatest(vec a) { return _mm512_reduce_max_ps(a); }

PD_INLINE __m128 v_four_sums(vec a, vec b, vec c, vec d) {
  vec ab = v_add(_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b));
  vec cd = v_add(_mm512_unpacklo_ps(c, d), _mm512_unpackhi_ps(c, d));
  vec all = v_add(_mm512_shuffle_ps(ab, cd, 0x44), _mm512_shuffle_ps(ab, cd, 0xee));
  __m256 half = _mm256_add_ps(low_half(all), high_half(all));
  return _mm_add_ps(_mm256_castps256_ps128(half), _mm256_extractf128_ps(half, 1));
}

typedef struct {
  __m512d low, high;
} vec_wide;

PD_INLINE vec_wide v_widen(vec x) {
  return (vec_wide){_mm512_cvtps_pd(low_half(x)), _mm512_cvtps_pd(high_half(x))};
}

PD_INLINE vec v_narrow(vec_wide x) {
  __m512d low = _mm512_castpd256_pd512(_mm256_castps_pd(_mm512_cvtpd_ps(x.low)));
  return _mm512_castpd_ps(_mm512_insertf64x4(low, _mm256_castps_pd(_mm512_cvtpd_ps(x.high)), 1));
}

PD_INLINE vec_wide v_wide_add(vec_wide a, vec_wide b) {
  return (vec_wide){_mm512_add_pd(a.low, b.low), _mm512_add_pd(a.high, b.high)};
}

PD_INLINE double v_wide_sum(vec_wide a) {
  return _mm512_reduce_add_pd(_mm512_add_pd(a.low, a.high));
}

#endif
