// Products that skip the zeros of a, which pixels, relu outputs and their gradients are full of.
// Each result is the chain of additions that a tile makes, less the terms that change nothing.
#ifndef PD_MATH_CPU_SIMD_GEMM_ZEROS_H
#define PD_MATH_CPU_SIMD_GEMM_ZEROS_H

#include "math/cpu/simd/gemm_pack.h"
#include "math/cpu/simd/gemm_row.h"

// A slab is a word's worth of rows of b, ROW_WIDTH wide. Each term takes its own load of a row, so
// the slab has to stay in L1 while a band of a passes.
enum { SLAB_STEPS = 64, SKIPPING_BAND_ROWS = 128 };

static const tile_shape slab_row = {1, ROW_VECTORS, false, false};

typedef struct {
  float slab[SLAB_STEPS * ROW_WIDTH];
  float sums[SKIPPING_BAND_ROWS * ROW_WIDTH];  // from one slab to the next
  uint64_t non_zeros[MOST_TILE_DEPTH / SLAB_STEPS][SKIPPING_BAND_ROWS];
  float a[SKIPPING_BAND_ROWS * MOST_TILE_DEPTH];  // a copy, if it is transposed
} skipping_scratch;

_Static_assert(sizeof(skipping_scratch) <= PACKED_B_VALUES * sizeof(float), "it must fit");

PD_INLINE uint64_t non_zero_bits(const float *x, size_t count) {
  uint64_t zeros = 0;
  if (count == SLAB_STEPS) {
    UNROLLED for (size_t k = 0; k < SLAB_STEPS; k += LANES) {
      zeros |= (uint64_t)v_bits_of(v_equal(v_load(x + k), v_set(0))) << k;
    }
    return ~zeros;
  }
  FOR_EACH_SPAN(s, count, zeros |= (uint64_t)v_bits_of(v_equal(get(x, s), v_set(0))) << s.at);
  return ~zeros & ((UINT64_C(1) << count) - 1);
}

static void find_non_zeros(skipping_scratch *s, pd_block a) {
  for (size_t i = 0; i < a.rows; i++) {
    for (size_t k = 0; k < a.cols; k += SLAB_STEPS) {
      s->non_zeros[k / SLAB_STEPS][i] =
          non_zero_bits(pd_row(a, i) + k, pd_min(SLAB_STEPS, a.cols - k));
    }
  }
}

// If not, a zero times one of them is NaN, and no term may be skipped. Exponents alone are never
// NaN, and infinite unless a value is finite.
static bool all_finite(const float *values, size_t count) {
  vec largest = v_set(0);
  FOR_EACH_SPAN(s, count, largest = v_max(largest, v_and(get(values, s), v_set(INFINITY))));
  return v_all(v_less(largest, v_set(INFINITY)));
}

// Gives all_finite of the slab, which it finds in passing.
static bool pack_slab(float *slab, pd_strided b, size_t steps) {
  if (b.col_step != 1) {
    pd_avx2_transpose((pd_block){slab, steps, ROW_WIDTH, ROW_WIDTH},
                      (pd_block){b.data, ROW_WIDTH, steps, b.col_step});
    b = (pd_strided){slab, ROW_WIDTH, 1};
  }
  vec largest[2] = {0};
  for (size_t k = 0; k < steps; k++) {
    UNROLLED for (size_t v = 0; v < ROW_VECTORS; v++) {
      vec x = v_load(b.data + k * b.row_step + v * LANES);
      v_store(slab + k * ROW_WIDTH + v * LANES, x);
      largest[v % 2] = v_max(largest[v % 2], v_and(x, v_set(INFINITY)));
    }
  }
  return v_all(v_less(v_max(largest[0], largest[1]), v_set(INFINITY)));
}

PD_INLINE void add_terms(vec *sums, uint64_t terms, const float *a, const float *slab) {
  for (; terms; terms &= terms - 1) {
    size_t k = (unsigned)__builtin_ctzll(terms);
    tile_step(slab_row, sums, a + k, 0, slab + k * ROW_WIDTH, NULL, v_part(LANES));
  }
}

// Takes all rows of `t` through the slab of b that starts at step `first`.
PD_NOINLINE static void add_slab(const tile_args *t, size_t rows, pd_strided b, size_t first,
                                 skipping_scratch *s) {
  const size_t steps = pd_min(SLAB_STEPS, t->depth - first), a_step = t->a.row_step;
  const bool finite = pack_slab(s->slab, pd_strided_from(b, first, 0), steps);
  const bool last = first + steps == t->depth;
  const uint64_t forced = finite ? 0 : UINT64_MAX >> (SLAB_STEPS - steps);
  const uint64_t *non_zeros = s->non_zeros[first / SLAB_STEPS];
  const float *a = t->a.data + first;
  float *kept = s->sums;
  for (size_t i = 0; i < rows; i++, a += a_step, kept += ROW_WIDTH) {
    vec sums[ROW_VECTORS];
    UNROLLED for (size_t v = 0; v < ROW_VECTORS; v++) {
      sums[v] = first > 0 ? v_load(kept + v * LANES) : v_set(0);
    }
    UNROLLED for (size_t k = 0; k < SLAB_STEPS; k += LINE_VALUES) prefetch(a, a_step + k);
    add_terms(sums, non_zeros[i] | forced, a, s->slab);
    if (last) {
      finish_tile(t, slab_row, sums, t->out + i * t->out_stride, 0, v_part(LANES));
    } else {
      UNROLLED for (size_t v = 0; v < ROW_VECTORS; v++) v_store(kept + v * LANES, sums[v]);
    }
  }
}

// The share of x that is not zero, judged by a few vectors. Its rows are at least one wide.
static float sampled_density(pd_block x) {
  enum { SAMPLES = 64, FIRST_SAMPLES = 8 };
  const uint64_t places = pd_min(x.cols - LANES + 1, UINT32_MAX);
  vec zeros = v_set(0);
  for (uint32_t i = 0; i < SAMPLES; i++) {
    // Both steps visit their whole range early, and in no common pattern.
    size_t row = (size_t)(i * 27 % SAMPLES) * x.rows / SAMPLES;
    size_t col = (size_t)((uint32_t)(i * UINT32_C(0x9e3779b9)) * places >> 32);
    zeros = v_add(zeros, v_keep_where(v_equal(v_load(pd_row(x, row) + col), v_set(0)), v_set(1)));
    if (i + 1 == FIRST_SAMPLES && v_all(v_equal(zeros, v_set(0)))) break;
  }
  return 1 - v_sum(zeros) / (SAMPLES * LANES);
}

// The time that skipping takes, where that of tiles is 1.
static float skipping_cost(pd_strided a, size_t rows, size_t depth, size_t cols) {
  if (rows < SKIPPING_BAND_ROWS / 4 || depth < SLAB_STEPS || cols < ROW_WIDTH) return INFINITY;
  bool transposed = a.col_step != 1;
  float density = sampled_density(transposed ? (pd_block){a.data, depth, rows, a.col_step}
                                             : (pd_block){a.data, rows, depth, a.row_step});
  float packing_b = 8 / (float)pd_min(rows, SKIPPING_BAND_ROWS);
  float reading_a = (float)(transposed ? 4 + LANES : 4) / (float)(cols - cols % ROW_WIDTH);
  return 0.05f + 1.2f * density + packing_b + reading_a;
}

#endif
