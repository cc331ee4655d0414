// Cuts a product into blocks that fit the caches, and feeds them to the kernels on one thread.
#ifndef PD_MATH_CPU_SIMD_GEMM_BLOCKS_H
#define PD_MATH_CPU_SIMD_GEMM_BLOCKS_H

#include "math/cpu/simd/gemm_dot.h"
#include "math/cpu/simd/gemm_plan.h"

PD_INLINE pd_gemm_args gemm_window(const pd_gemm_args *g, pd_window w) {
  return (pd_gemm_args){pd_block_window(g->out, w),
                        pd_strided_from(g->a, w.row, 0),
                        pd_strided_from(g->b, 0, w.col),
                        g->depth,
                        g->alpha,
                        g->beta,
                        g->bias ? g->bias + w.col : NULL,
                        g->activation};
}

// The first stretch takes in the old values, and the last adds the bias and activates.
PD_INLINE pd_gemm_args gemm_stretch(const pd_gemm_args *g, size_t first, size_t most) {
  bool last = g->depth - first <= most;
  return (pd_gemm_args){g->out,
                        pd_strided_from(g->a, 0, first),
                        pd_strided_from(g->b, first, 0),
                        last ? g->depth - first : most,
                        g->alpha,
                        first == 0 ? g->beta : 1,
                        last ? g->bias : NULL,
                        last ? g->activation : kPD_ACT_LINEAR};
}

// pd_at finds a row of a panel in `panels`, given the panel's distance in columns from `first`.
PD_INLINE tile_args tile_args_over(const pd_gemm_args *g, size_t first, size_t cols,
                                   pd_strided panels) {
  return (tile_args){.a = {g->a.data, g->a.row_step, g->a.col_step},
                     .b = panels.data,
                     .b_row_step = panels.row_step,
                     .b_panel_step = PANEL_WIDTH * panels.col_step,
                     .out = g->out.data + first,
                     .out_stride = g->out.stride,
                     .cols = cols,
                     .depth = g->depth,
                     .bias = g->bias ? g->bias + first : NULL,
                     .alpha = g->alpha,
                     .beta = g->beta,
                     .relu = g->activation == kPD_ACT_RELU};
}

// Columns of a row-major b, read where they lie.
PD_INLINE tile_args tile_args_for(const pd_gemm_args *g, size_t first, size_t cols) {
  return tile_args_over(g, first, cols, (pd_strided){g->b.data + first, g->b.row_step, 1});
}

// A run of whole panels, or one narrower panel.
PD_INLINE void sweep_columns(const pd_gemm_args *g, size_t first, size_t cols) {
  tile_args t = tile_args_for(g, first, cols);
  tile_function *const *by_height = tiles_for(pd_min(cols, PANEL_WIDTH));
  size_t most = most_tile_rows(cols);
  for (size_t row = 0, rows = g->out.rows, count; row < rows; row += count) {
    count = next_tile_rows(rows - row, most);
    by_height[count](&t, pd_at(t.a, row, 0), row);
  }
}

// For a product that fits the cache as it lies.
PD_INLINE void multiply_in_place(const pd_gemm_args *g) {
  size_t rest = g->out.cols % PANEL_WIDTH, whole = g->out.cols - rest;
  if (whole > 0) sweep_columns(g, 0, whole);
  if (rest > 0) sweep_columns(g, whole, rest);
}

// A pass down a block. Rows are the outer loop: a few rows of a stay in L1 while b passes from L2.
typedef struct {
  tile_args panels, edge;  // either may have no columns
  lookahead ahead;
  size_t most_rows;
  bool fetches_a;
} sweep;

PD_INLINE void sweep_tile_row(sweep *s, const float *a, size_t row, size_t count) {
  if (s->panels.packed) {
    // The first row of tiles copies b as it reads it, which hides the copy behind arithmetic.
    packing_tiles[count](&s->panels, a, row);
    read_packed_b(&s->panels, s->panels.packed);
    s->panels.packed = NULL;
  } else if (s->panels.cols > 0) {
    tiles_for(PANEL_WIDTH)[count](&s->panels, a, row);
  }
  if (s->edge.cols > 0) tiles_for(s->edge.cols)[count](&s->edge, a, row);
}

PD_INLINE pd_block tile_row_of_a(const pd_gemm_args *g, size_t first) {
  return (pd_block){pd_at(g->a, first, 0), pd_min(TILE_ROWS, g->out.rows - first), g->depth,
                    g->a.row_step};
}

static void sweep_in_place(sweep *s, const pd_gemm_args *g) {
  for (size_t row = 0, rows = g->out.rows, count; row < rows; row += count) {
    count = next_tile_rows(rows - row, s->most_rows);
    size_t next = row + count;
    if (s->fetches_a && g->a.col_step == 1 && next < rows) {
      s->ahead = lookahead_over(tile_row_of_a(g, next), s->panels.cols / PANEL_WIDTH);
    }
    sweep_tile_row(s, pd_at(g->a, row, 0), row, count);
  }
}

static pd_block band_of_transposed_a(const pd_gemm_args *g, size_t first) {
  return (pd_block){pd_at(g->a, first, 0), g->depth, pd_min(BAND_ROWS, g->out.rows - first),
                    g->a.col_step};
}

static void sweep_packing_a(sweep *s, const pd_gemm_args *g, float *packed) {
  s->edge.a = s->panels.a = (pd_strided){packed, 1, NARROW_TILE_ROWS};
  for (size_t first = 0; first < g->out.rows; first += BAND_ROWS) {
    size_t end = pd_min(first + BAND_ROWS, g->out.rows);
    pack_transposed_a(packed, band_of_transposed_a(g, first), s->most_rows);
    if (s->fetches_a && end < g->out.rows) {
      s->ahead =
          lookahead_over(band_of_transposed_a(g, end), s->panels.cols / PANEL_WIDTH * BAND_TILES);
    }
    const float *a = packed;
    for (size_t row = first, count; row < end; row += count, a += PACKED_TILE_VALUES(g->depth)) {
      count = next_tile_rows(end - row, s->most_rows);
      sweep_tile_row(s, a, row, count);
    }
  }
}

// `depth_after` is how many rows of b follow this block's.
static void block_by_tiles(const pd_gemm_args *g, const gemm_plan *plan, size_t depth_after,
                           float *scratch) {
  size_t rest = g->out.cols % PANEL_WIDTH, whole = g->out.cols - rest;
  sweep s = {tile_args_for(g, 0, whole), tile_args_for(g, whole, rest),
             .most_rows = most_tile_rows(g->out.cols),
             .fetches_a = plan->fetch == FETCH_NEXT_A && whole > 0};
  if (g->b.col_step != 1) {
    pack_transposed_b(scratch, g);
    read_packed_b(&s.panels, scratch);
    read_packed_b(&s.edge, scratch + whole * g->depth);
  } else if (plan->pack_b && whole > 0 && g->out.rows > TILE_ROWS) {
    s.panels.packed = scratch;
  }
  if (plan->fetch != FETCH_NOTHING) s.panels.ahead = &s.ahead;
  if (plan->fetch == FETCH_NEXT_B && whole > 0 && depth_after > 0) {
    pd_block coming = {pd_at(g->b, g->depth, 0), pd_min(g->depth, depth_after), g->out.cols,
                       g->b.row_step};
    s.ahead = lookahead_over(coming, whole / PANEL_WIDTH * pd_div_up(g->out.rows, TILE_ROWS));
  }
  if (plan->pack_a) {
    sweep_packing_a(&s, g, scratch + PACKED_B_VALUES);
  } else {
    sweep_in_place(&s, g);
  }
}

static void block_by_non_zeros(const pd_gemm_args *g, const gemm_plan *plan, float *scratch) {
  skipping_scratch *s = (void *)scratch;
  size_t rest = g->out.cols % ROW_WIDTH, whole = g->out.cols - rest;
  size_t most = pd_even_part(g->out.rows, SKIPPING_BAND_ROWS);
  for (size_t row = 0; row < g->out.rows; row += most) {
    size_t rows = pd_min(most, g->out.rows - row);
    pd_gemm_args band = gemm_window(g, (pd_window){row, rows, 0, g->out.cols});
    pd_block a = contiguous_rows(band.a, rows, g->depth, s->a);
    band.a = pd_strided_of(a);
    find_non_zeros(s, a);
    for (size_t col = 0; col < whole; col += ROW_WIDTH) {
      tile_args t = tile_args_for(&band, col, ROW_WIDTH);
      for (size_t k = 0; k < g->depth; k += SLAB_STEPS) {
        add_slab(&t, rows, pd_strided_from(g->b, 0, col), k, s);
      }
    }
  }
  if (rest == 0) return;
  pd_gemm_args edge = gemm_window(g, (pd_window){0, g->out.rows, whole, rest});
  block_by_tiles(&edge, plan, 0, scratch);
}

static void block_by_dots(const pd_gemm_args *g, bool few_of_b, float *scratch) {
  dot_args d = {.out = pd_strided_of(g->out),
                .bias = {g->bias, 0, 1},
                .alpha = g->alpha,
                .beta = g->beta,
                .relu = g->activation == kPD_ACT_RELU};
  if (few_of_b) {
    d.many = (pd_block){g->a.data, g->out.rows, g->depth, g->a.row_step};
    d.few = contiguous_rows(pd_transposed(g->b), g->out.cols, g->depth, scratch);
  } else {
    d.many = (pd_block){g->b.data, g->out.cols, g->depth, g->b.col_step};
    d.few = contiguous_rows(g->a, g->out.rows, g->depth, scratch);
    d.out = pd_transposed(d.out);
    d.bias = pd_transposed(d.bias);
  }
  dot_products(d);
}

static void block_by_row(const pd_gemm_args *g, bool is_short, float *scratch) {
  tile_args row = tile_args_for(g, 0, g->out.cols);
  if (is_short) {
    short_row(&row);
  } else {
    long_row(&row, scratch);
  }
}

// The activation is linear or relu.
static void multiply_blocks(const pd_gemm_args *g, const gemm_plan *plan, float *scratch) {
  for (size_t col = 0; col < g->out.cols; col += plan->block_cols) {
    pd_gemm_args strip = gemm_window(
        g, (pd_window){0, g->out.rows, col, pd_min(plan->block_cols, g->out.cols - col)});
    for (size_t k = 0; k < g->depth; k += plan->block_depth) {
      pd_gemm_args block = gemm_stretch(&strip, k, plan->block_depth);
      if (plan->method == BY_TILES) {
        block_by_tiles(&block, plan, g->depth - k - block.depth, scratch);
      } else if (plan->method == BY_NON_ZEROS) {
        block_by_non_zeros(&block, plan, scratch);
      } else if (plan->method == BY_SHORT_ROW || plan->method == BY_LONG_ROW) {
        block_by_row(&block, plan->method == BY_SHORT_ROW, scratch);
      } else {
        block_by_dots(&block, plan->method == BY_DOTS_WITH_B, scratch);
      }
    }
  }
}

static void multiply_swapped(const pd_gemm_args *g, const gemm_plan *plan, float *scratch) {
  for (size_t row = 0; row < g->out.rows; row += plan->block_cols) {
    size_t rows = pd_min(plan->block_cols, g->out.rows - row);
    pd_gemm_args band = gemm_window(g, (pd_window){row, rows, 0, g->out.cols});
    pd_block transposed = {scratch + PACKED_B_VALUES, g->out.cols, rows, pd_round_up(rows, LANES)};
    if (g->beta != 0) pd_avx2_transpose(transposed, band.out);
    pd_gemm_args swapped = swapped_product(&band, transposed);
    multiply_blocks(&swapped, plan, scratch);
    pd_avx2_transpose(band.out, transposed);
  }
}

#endif
