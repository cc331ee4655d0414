// Winograd's transforms along one axis. Six inputs and a filter of three or five taps give four or
// two results with six products: one at each of the points 0, NEAR, -NEAR, FAR, -FAR and infinity.
#ifndef PD_MATH_CPU_SIMD_WINOGRAD_POINTS_H
#define PD_MATH_CPU_SIMD_WINOGRAD_POINTS_H

#include "math/cpu/simd/lanes.h"

#define POINTS ((size_t)6)

// These round far less than the usual 1 and 2. Their product is 1, which spares the point 0 a
// factor.
#define FAR 1.5
#define NEAR (1 / FAR)

PD_INLINE size_t tile_side(size_t taps) { return POINTS + 1 - taps; }

// sum + factor * x
PD_INLINE vec v_plus(vec sum, double factor, vec x) { return v_fma(v_set((float)factor), x, sum); }

PD_INLINE void inputs_to_points(vec at[POINTS], const vec in[POINTS]) {
  vec near_even = v_plus(in[4], -FAR * FAR, in[2]), near_odd = v_plus(in[3], -FAR * FAR, in[1]);
  vec far_even = v_plus(in[4], -NEAR * NEAR, in[2]), far_odd = v_plus(in[3], -NEAR * NEAR, in[1]);
  at[0] = v_plus(near_even, -NEAR * NEAR, v_plus(in[2], -FAR * FAR, in[0]));
  at[1] = v_plus(near_even, NEAR, near_odd);
  at[2] = v_plus(near_even, -NEAR, near_odd);
  at[3] = v_plus(far_even, FAR, far_odd);
  at[4] = v_plus(far_even, -FAR, far_odd);
  at[5] = v_plus(v_plus(in[5], -FAR * FAR, in[3]), -NEAR * NEAR, near_odd);
}

// The polynomial whose coefficients are every `step`th of `count` values.
PD_INLINE vec polynomial_at(vec x, const vec *values, size_t count, size_t step) {
  vec sum = values[(count - 1) * step];
  UNROLLED for (size_t i = 2; i <= count; i++) sum = v_fma(sum, x, values[(count - i) * step]);
  return sum;
}

PD_INLINE void taps_to_pair(vec at[2], double point, const vec *filter, size_t taps) {
  vec square = v_set((float)(point * point));
  vec even = polynomial_at(square, filter, taps / 2 + 1, 2);
  vec odd = polynomial_at(square, filter + 1, taps / 2, 2);
  at[0] = v_plus(even, point, odd);
  at[1] = v_plus(even, -point, odd);
}

// Filters are transformed most often, so the divisors are left to points_to_results.
PD_INLINE void taps_to_points(vec at[POINTS], const vec *filter, size_t taps) {
  at[0] = filter[0];
  taps_to_pair(at + 1, NEAR, filter, taps);
  taps_to_pair(at + 3, FAR, filter, taps);
  at[5] = filter[taps - 1];
}

PD_INLINE void points_to_results(vec *results, const vec at[POINTS], size_t side) {
  const vec near[] = {v_add(at[1], at[2]), v_sub(at[1], at[2])};
  const vec far[] = {v_add(at[3], at[4]), v_sub(at[3], at[4])};
  double near_factor = 1 / (2 * NEAR * NEAR * (NEAR * NEAR - FAR * FAR));
  double far_factor = 1 / (2 * FAR * FAR * (FAR * FAR - NEAR * NEAR));
  UNROLLED for (size_t i = 0; i < side; i++) {
    vec sum = i == 0 || i + 1 == side ? v_plus(at[i == 0 ? 0 : 5], near_factor, near[i % 2])
                                      : v_mul(v_set((float)near_factor), near[i % 2]);
    results[i] = v_plus(sum, far_factor, far[i % 2]);
    near_factor *= NEAR;
    far_factor *= FAR;
  }
}

#endif
