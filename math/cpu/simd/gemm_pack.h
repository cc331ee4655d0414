// Copies of a product's operands, in the order in which the kernels read them.
#ifndef PD_MATH_CPU_SIMD_GEMM_PACK_H
#define PD_MATH_CPU_SIMD_GEMM_PACK_H

#include "math/cpu/avx2/transpose.h"
#include "math/cpu/scratch.h"
#include "math/cpu/simd/gemm_tile.h"

enum { MOST_TILE_DEPTH = 512, BAND_TILES = 16, BAND_ROWS = BAND_TILES * TILE_ROWS };

// A packed tile of a has NARROW_TILE_ROWS values for each step, and room for the last store.
#define PACKED_TILE_VALUES(depth) ((size_t)(depth)*NARROW_TILE_ROWS + LANES)

// The scratch block holds packed b, and after it a band: of packed a, or of a transposed result.
#define BAND_VALUES (BAND_TILES * PACKED_TILE_VALUES(MOST_TILE_DEPTH))
#define PACKED_B_VALUES ((256 << 10) - BAND_VALUES)

PD_INLINE void read_packed_b(tile_args *t, const float *packed) {
  t->b = packed;
  t->b_row_step = PANEL_WIDTH;
  t->b_panel_step = PANEL_WIDTH * t->depth;
}

static void pack_transposed_b(float *packed, const pd_gemm_args *g) {
  for (size_t col = 0; col < g->out.cols; col += PANEL_WIDTH) {
    size_t cols = pd_min(PANEL_WIDTH, g->out.cols - col);
    pd_avx2_transpose((pd_block){packed + col * g->depth, g->depth, cols, PANEL_WIDTH},
                      (pd_block){pd_at(g->b, 0, col), cols, g->depth, g->b.col_step});
  }
}

// `band` is up to BAND_ROWS rows of a transposed a, as they lie in memory: a row for each step.
static void pack_transposed_a(float *packed, pd_block band, size_t most_rows) {
  const size_t steps_at_once = 8;  // whose cache lines fit one set
  for (size_t first = 0; first < band.rows; first += steps_at_once) {
    size_t end = pd_min(first + steps_at_once, band.rows);
    float *tile = packed;
    for (size_t row = 0, count; row < band.cols; row += count) {
      count = next_tile_rows(band.cols - row, most_rows);
      vec_part part = v_part(count);
      for (size_t k = first; k < end; k++) {
        v_store(tile + k * NARROW_TILE_ROWS, v_load_part(pd_row(band, k) + row, part));
      }
      tile += PACKED_TILE_VALUES(band.rows);
    }
  }
}

// The rows of s as a block, copied if their values are not adjacent.
static pd_block contiguous_rows(pd_strided s, size_t rows, size_t depth, float *scratch) {
  if (s.col_step == 1) return (pd_block){s.data, rows, depth, s.row_step};
  pd_block copy = {scratch, rows, depth, pd_round_up(depth, LANES)};
  pd_avx2_transpose(copy, (pd_block){s.data, depth, rows, s.col_step});
  return copy;
}

#endif
