// Chooses the kernel and the blocks for a shape. The sizes were measured on AVX2.
#ifndef PD_MATH_CPU_SIMD_GEMM_PLAN_H
#define PD_MATH_CPU_SIMD_GEMM_PLAN_H

#include "math/cpu/cpu.h"
#include "math/cpu/simd/gemm_pack.h"
#include "math/cpu/simd/gemm_zeros.h"

enum {
  L1_VALUES = 8 << 10,
  FAR_VALUES = 1 << 20,  // an operand of more is unlikely to be in any cache
  LEAST_DOT_DEPTH = 32,
  RUN_VALUES = 4096,  // the depth and width that the row and dot kernels take at once
};

typedef enum {
  BY_TILES,
  BY_PACKED_TILES,
  BY_NON_ZEROS,
  BY_SHORT_ROW,
  BY_LONG_ROW,
  BY_DOTS_WITH_A,
  BY_DOTS_WITH_B
} gemm_method;
typedef enum { FETCH_NOTHING, FETCH_NEXT_A, FETCH_NEXT_B } gemm_fetch;

// The method and the depth fix the order of the additions, and so the result's last bits. They
// never follow from the caches or the number of threads.
typedef struct {
  gemm_method method;
  size_t block_depth, block_cols;
  bool pack_a, pack_b;
  gemm_fetch fetch;
  bool skips;    // a single row passes over its zeros in packed weights
  bool swapped;  // the rest describes b' a', whose result is then transposed
} gemm_plan;

// The largest equal parts, in whole units, that are no longer than `most`.
static size_t even_part(size_t extent, size_t most, size_t unit) {
  return extent <= most ? extent : pd_round_up(pd_div_up(extent, pd_div_up(extent, most)), unit);
}

// With few rows the time goes into reading b, which is quickest a few whole rows at a time. With
// many it goes into revisiting the result, which deep blocks do least often.
static size_t tile_depth(size_t rows, size_t cols) {
  size_t least = rows <= TILE_ROWS ? 16 : rows <= 24 ? 64 : rows <= 48 ? 128 : 256;
  size_t values = rows <= TILE_ROWS ? L1_VALUES / 2 : rows <= 24 ? L1_VALUES : 4 * L1_VALUES;
  return cols * least >= values ? least : pd_min(values / cols / 8 * 8, MOST_TILE_DEPTH);
}

// A transposed a takes a cache line for each step of the depth. Those lines stay cached between
// tiles, unless a round stride crowds them into a few sets or much of b passes by.
static bool should_pack_a(const pd_gemm_args *g, size_t depth) {
  size_t step = g->a.col_step;
  if (step == 1 || step * depth <= L1_VALUES) return false;
  return step % 128 == 0 || g->out.cols >= 256 || step * g->depth > FAR_VALUES;
}

static gemm_fetch what_to_fetch(const pd_gemm_args *g) {
  size_t rows = g->out.rows, cols = g->out.cols;
  if (cols < PANEL_WIDTH) return FETCH_NOTHING;
  if (rows > 256) return rows * (g->depth + cols) > FAR_VALUES / 4 ? FETCH_NEXT_A : FETCH_NOTHING;
  bool b_is_far = g->b.col_step == 1 && g->depth * cols > FAR_VALUES;
  return b_is_far ? FETCH_NEXT_B : FETCH_NOTHING;
}

// As in a weight's gradient over many rows. A transposed a is packed again for each block of
// columns, and a small result is cheap to revisit, so the blocks are best wide and shallow.
static bool is_long_and_transposed(const pd_gemm_args *g) {
  return g->a.col_step != 1 && g->b.col_step == 1 && g->depth >= 1024 && g->out.rows >= 64 &&
         g->out.rows <= 256 && g->out.cols > 128;
}

static gemm_plan plan_tiles(const pd_gemm_args *g) {
  bool wide = is_long_and_transposed(g);
  // A transposed b is read along the depth, so that shallow blocks do not help.
  size_t most_depth = wide ? 128 : g->b.col_step == 1 ? tile_depth(g->out.rows, g->out.cols) : 256;
  gemm_plan plan = {BY_TILES, even_part(g->depth, most_depth, 8), .fetch = what_to_fetch(g)};
  // Half of L2 is for b. Where few rows use each block, the unpacked b streaming in takes its
  // share.
  size_t l2_values = pd_cpu_l2_bytes() / sizeof(float);
  size_t room =
      l2_values / (!wide && g->out.rows <= 256 && g->depth * g->out.cols > l2_values ? 4 : 2);
  size_t panels = pd_min(room, PACKED_B_VALUES) / (plan.block_depth * PANEL_WIDTH);
  plan.block_cols = even_part(g->out.cols, pd_max(panels, 1) * PANEL_WIDTH, PANEL_WIDTH);
  plan.pack_a = should_pack_a(g, plan.block_depth);
  plan.pack_b = g->b.row_step * plan.block_depth > L1_VALUES;
  return plan;
}

// Dot products pay for each result, and tiles for transposing each value of b.
static bool dots_beat_transposing(const pd_gemm_args *g) {
  return g->depth >= LANES && g->out.rows <= pd_min(1 + g->depth / LANES / 2, 20);
}

PD_INLINE pd_gemm_args swapped_product(const pd_gemm_args *g, pd_block transposed_out) {
  return (pd_gemm_args){
      transposed_out, pd_transposed(g->b), pd_transposed(g->a), g->depth, g->alpha, g->beta,
      NULL,           g->activation};
}

// A narrow result wastes lanes and gives a packed a little use. Swapped, it is a few long rows.
static bool should_swap(const pd_gemm_args *g) {
  size_t rows = g->out.rows, cols = g->out.cols;
  if (g->a.col_step == 1 || g->bias || g->depth < 64 || rows < PANEL_WIDTH) return false;
  if (g->b.col_step != 1) return cols <= 256;  // neither operand needs transposing then
  return cols < 64 && cols % PANEL_WIDTH != 0 && rows >= 2 * cols;
}

static gemm_plan plan_swapped(const pd_gemm_args *g) {
  pd_gemm_args swapped = swapped_product(g, (pd_block){NULL, g->out.cols, g->out.rows, 0});
  gemm_plan plan = plan_tiles(&swapped);
  plan.block_cols = pd_min(plan.block_cols, BAND_VALUES / g->out.cols / PANEL_WIDTH * PANEL_WIDTH);
  plan.pack_a = false;
  plan.swapped = true;
  return plan;
}

// It keeps the depth of the tiles, so that the values decide the speed alone and never a result.
static gemm_plan plan_tiles_or_skipping(const pd_gemm_args *g) {
  enum { SWAPPED_BAND = 256 };
  const float worthwhile = 0.9f;
  gemm_plan plan = plan_tiles(g);
  size_t rows = g->out.rows, cols = g->out.cols, depth = g->depth;
  if (plan.block_depth < SLAB_STEPS) return plan;
  size_t width = pd_round_up(plan.block_cols, ROW_WIDTH);
  float of_a = skipping_cost(g->a, rows, depth, pd_min(cols, width)), of_b = INFINITY;
  if (g->a.col_step != 1 && !g->bias && cols * SWAPPED_BAND <= BAND_VALUES) {
    of_b = skipping_cost(pd_transposed(g->b), cols, depth, pd_min(rows, SWAPPED_BAND)) +
           (float)(g->beta != 0 ? 2 * LANES : LANES) / (float)depth;
  }
  if (of_b < of_a && of_b < worthwhile) {
    return (gemm_plan){BY_NON_ZEROS, plan.block_depth, SWAPPED_BAND, .swapped = true};
  }
  if (of_a >= worthwhile) return plan;
  return (gemm_plan){BY_NON_ZEROS, plan.block_depth, width, .pack_a = plan.pack_a};
}

static gemm_plan plan_for(const pd_gemm_args *g) {
  if (should_swap(g)) return plan_swapped(g);
  if (g->b.col_step != 1 && dots_beat_transposing(g)) {
    return (gemm_plan){BY_DOTS_WITH_A, RUN_VALUES, .block_cols = g->out.cols};
  }
  if (g->b.col_step == 1 && g->out.rows == 1) {
    gemm_method method = g->out.cols <= ROW_WIDTH ? BY_SHORT_ROW : BY_LONG_ROW;
    return (gemm_plan){method, RUN_VALUES, .block_cols = RUN_VALUES};
  }
  return plan_tiles_or_skipping(g);
}

// Columns past the last whole vector, if dot products do them faster than a vector of their own.
PD_INLINE size_t stray_columns(const pd_gemm_args *g) {
  if (g->a.col_step != 1 || g->depth < LANES) return 0;
  if (g->out.cols == 1) return 1;
  size_t stray = g->out.cols % LANES;
  return g->depth >= LEAST_DOT_DEPTH && g->out.rows >= 8 && stray <= 3 * LANES / 8 ? stray : 0;
}

#endif
