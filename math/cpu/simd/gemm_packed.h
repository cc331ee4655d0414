// A model's weights, packed once: stretches of the depth, each a run of panels padded with zeros.
// Every result is one chain of additions along each stretch, whichever kernel makes it.
#ifndef PD_MATH_CPU_SIMD_GEMM_PACKED_H
#define PD_MATH_CPU_SIMD_GEMM_PACKED_H

#include "math/cpu/simd/gemm_blocks.h"

enum {
  MOST_PACKED_DEPTH = 512,
  // Larger weights come from main memory in any layout, and a copy would cost more than it gains.
  MOST_PACKED_VALUES = 8 << 20
};

static size_t packed_depth(size_t depth) { return even_part(depth, MOST_PACKED_DEPTH, 1); }

// pd_at finds a panel in this, given the first step of a stretch and the first column of the panel.
static pd_strided packed_layout(float *packed, size_t depth, size_t cols) {
  return (pd_strided){packed, pd_round_up(cols, PANEL_WIDTH), packed_depth(depth)};
}

static size_t packed_count(size_t depth, size_t cols) {
  return pd_round_up(depth, packed_depth(depth)) * pd_round_up(cols, PANEL_WIDTH);
}

// Row-major weights that are narrow, or fit the first cache, are read as fast where they lie.
static bool repays_packing(pd_strided b, size_t depth, size_t cols) {
  if (depth * cols > MOST_PACKED_VALUES || cols < PANEL_WIDTH) return false;
  return b.col_step != 1 || (cols > PANEL_WIDTH + LANES && depth * cols > L1_VALUES);
}

static void pack_panel(pd_block panel, pd_strided b) {
  if (b.col_step != 1) {
    pd_avx2_transpose(panel, (pd_block){b.data, panel.cols, panel.rows, b.col_step});
    return;
  }
  for (size_t k = 0; k < panel.rows; k++) {
    FOR_EACH_SPAN(s, panel.cols, v_store(pd_row(panel, k) + s.at, get(pd_at(b, k, 0), s)));
  }
}

static void pack_weights(float *packed, pd_strided b, size_t depth, size_t cols) {
  pd_strided panels = packed_layout(packed, depth, cols);
  for (size_t k = 0; k < depth; k += panels.col_step) {
    for (size_t col = 0; col < cols; col += PANEL_WIDTH) {
      pd_block panel = {pd_at(panels, k, col), pd_min(panels.col_step, depth - k),
                        pd_min(PANEL_WIDTH, cols - col), PANEL_WIDTH};
      pack_panel(panel, pd_strided_from(b, k, col));
    }
  }
}

// `g` has a packed_layout for b.
static gemm_plan plan_packed(const pd_gemm_args *g) {
  gemm_plan plan = {BY_PACKED_TILES, g->b.col_step, g->out.cols, .fetch = FETCH_NOTHING};
  if (g->out.rows <= TILE_ROWS) return plan;
  size_t panels = pd_cpu_l2_bytes() / sizeof(float) / 2 / (plan.block_depth * PANEL_WIDTH);
  plan.block_cols = even_part(g->out.cols, pd_max(panels, 1) * PANEL_WIDTH, PANEL_WIDTH);
  if (what_to_fetch(g) == FETCH_NEXT_A) plan.fetch = FETCH_NEXT_A;
  return plan;
}

// One or two rows of a panel are too few sums to hide the latency of the additions, so this takes
// several panels at once. It gives the number of columns that it did.
PD_INLINE size_t multiply_low_tiles(const tile_args *t, size_t rows) {
  const tile_shape shape = {rows, PANEL_VECTORS, false, false};
  const size_t panels = ROW_VECTORS / PANEL_VECTORS / rows, each = rows * PANEL_VECTORS;
  const size_t a_row_step = t->a.row_step, panel_step = t->b_panel_step;
  const vec_part whole = v_part(LANES);
  size_t col = 0;
  for (; col + panels * PANEL_WIDTH <= t->cols; col += panels * PANEL_WIDTH) {
    vec sums[ROW_VECTORS] = {0};
    const float *a = t->a.data, *b = t->b + col / PANEL_WIDTH * panel_step;
    _Pragma("GCC unroll 2") for (size_t k = t->depth; k > 0; k--, a++, b += PANEL_WIDTH) {
      UNROLLED for (size_t p = 0; p < panels; p++) {
        tile_step(shape, sums + p * each, a, a_row_step, b + p * panel_step, NULL, whole);
      }
    }
    UNROLLED for (size_t p = 0; p < panels; p++) {
      size_t first = col + p * PANEL_WIDTH;
      finish_tile(t, shape, sums + p * each, t->out + first, first, whole);
    }
  }
  return col;
}

// Columns of a b that has a packed_layout.
PD_INLINE tile_args packed_tile_args_for(const pd_gemm_args *g, size_t first, size_t cols) {
  tile_args t = tile_args_for(g, first, cols);
  t.b = pd_at(g->b, 0, first);
  t.b_row_step = PANEL_WIDTH;
  t.b_panel_step = PANEL_WIDTH * g->b.col_step;
  return t;
}

static void block_by_packed_tiles(const pd_gemm_args *g, const gemm_plan *plan) {
  size_t rest = g->out.cols % PANEL_WIDTH, whole = g->out.cols - rest, done = 0;
  if (g->out.rows <= 2) {
    tile_args low = packed_tile_args_for(g, 0, whole);
    done = g->out.rows == 1 ? multiply_low_tiles(&low, 1) : multiply_low_tiles(&low, 2);
  }
  sweep s = {packed_tile_args_for(g, done, whole - done), packed_tile_args_for(g, whole, rest),
             .most_rows = most_tile_rows(g->out.cols),
             .fetches_a = plan->fetch == FETCH_NEXT_A && whole > 0};
  if (plan->fetch != FETCH_NOTHING) s.panels.ahead = &s.ahead;
  sweep_in_place(&s, g);
}

static void multiply_packed(const pd_gemm_args *g, const gemm_plan *plan) {
  for (size_t col = 0; col < g->out.cols; col += plan->block_cols) {
    pd_gemm_args strip = gemm_window(
        g, (pd_window){0, g->out.rows, col, pd_min(plan->block_cols, g->out.cols - col)});
    for (size_t k = 0; k < g->depth; k += plan->block_depth) {
      pd_gemm_args block = gemm_stretch(&strip, k, plan->block_depth);
      block_by_packed_tiles(&block, plan);
    }
  }
}

#endif
