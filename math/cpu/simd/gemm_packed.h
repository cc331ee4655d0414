// A model's weights, packed once: stretches of the depth, each a run of panels padded with zeros,
// and then a value that is 1 if they are all finite.
// Every result is one chain of additions along each stretch, whichever kernel makes it.
#ifndef PD_MATH_CPU_SIMD_GEMM_PACKED_H
#define PD_MATH_CPU_SIMD_GEMM_PACKED_H

#include "math/cpu/simd/gemm_blocks.h"

enum {
  MOST_PACKED_DEPTH = 512,
  STREAM_LEAD_BYTES = 4096,
  PACKING_BAND = 16,  // rows of b that are read together: few enough for the processor to follow
  // Larger weights come from main memory in any layout, and a copy would cost more than it gains.
  MOST_PACKED_VALUES = 8 << 20
};

static size_t packed_depth(size_t depth) { return even_part(depth, MOST_PACKED_DEPTH, 1); }

// pd_at finds a panel in this, given the first step of a stretch and the first column of the panel.
static pd_strided packed_layout(float *packed, size_t depth, size_t cols) {
  return (pd_strided){packed, pd_round_up(cols, PANEL_WIDTH), packed_depth(depth)};
}

static size_t packed_count(size_t depth, size_t cols) {
  return pd_round_up(depth, packed_depth(depth)) * pd_round_up(cols, PANEL_WIDTH) + 1;
}

// A single row takes as long as reading the weights, so it gains from each zero that it skips.
static bool may_skip_zeros(size_t depth, size_t cols) {
  return depth >= SLAB_STEPS && cols >= ROW_WIDTH;
}

// Row-major weights that are narrow, or fit the first cache, are read as fast where they lie.
static bool repays_packing(pd_strided b, size_t depth, size_t cols) {
  if (depth * cols > MOST_PACKED_VALUES || cols < PANEL_WIDTH) return false;
  return b.col_step != 1 || may_skip_zeros(depth, cols) ||
         (cols > PANEL_WIDTH + LANES && depth * cols > L1_VALUES);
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
  bool finite = true;
  for (size_t k = 0; k < depth; k += panels.col_step) {
    size_t steps = pd_min(panels.col_step, depth - k);
    size_t band = b.col_step == 1 ? PACKING_BAND : steps;
    for (size_t first = 0; first < steps; first += band) {
      for (size_t col = 0; col < cols; col += PANEL_WIDTH) {
        pd_block part = {pd_at(panels, k, col) + first * PANEL_WIDTH, pd_min(band, steps - first),
                         pd_min(PANEL_WIDTH, cols - col), PANEL_WIDTH};
        pack_panel(part, pd_strided_from(b, k + first, col));
        finite &= all_finite(part.data, part.rows * PANEL_WIDTH);
      }
    }
  }
  packed[packed_count(depth, cols) - 1] = finite;
}

// Judged by two words' worth of the row. Against a NaN or an infinity, a zero gives NaN.
PD_INLINE bool should_skip_zeros(const pd_gemm_args *g, const float *packed) {
  enum { MOST_NON_ZEROS = 2 * SLAB_STEPS * 7 / 10 };
  if (g->out.rows > 1 || !may_skip_zeros(g->depth, g->out.cols)) return false;
  size_t margin = (g->depth - SLAB_STEPS) / 4;
  uint64_t early = non_zero_bits(g->a.data + margin, SLAB_STEPS);
  uint64_t late = non_zero_bits(g->a.data + g->depth - SLAB_STEPS - margin, SLAB_STEPS);
  return __builtin_popcountll(early) + __builtin_popcountll(late) <= MOST_NON_ZEROS &&
         packed[packed_count(g->depth, g->out.cols) - 1] != 0;
}

// `g` has a packed_layout for b. Where a block is soon done with, the next shares L2 with it.
static gemm_plan plan_packed(const pd_gemm_args *g, bool skips) {
  size_t room = pd_cpu_l2_bytes() / sizeof(float) / 2, depth = g->b.col_step;
  gemm_plan plan = {BY_PACKED_TILES, depth, g->out.cols, .fetch = FETCH_NOTHING, .skips = skips};
  if (g->out.rows <= TILE_ROWS) return plan;
  if (what_to_fetch(g) == FETCH_NEXT_A) {
    plan.fetch = FETCH_NEXT_A;
  } else if (g->depth * g->out.cols > room) {
    plan.fetch = FETCH_NEXT_B;
    room /= g->out.rows <= 64 ? 4 : 2;
  }
  size_t panels = pd_max(room / (depth * PANEL_WIDTH), 1);
  plan.block_cols = even_part(g->out.cols, panels * PANEL_WIDTH, PANEL_WIDTH);
  return plan;
}

// Memory that is fetched behind the arithmetic, `step` bytes for each row of a panel. It may run
// past the weights, so it is no pointer.
typedef struct {
  uintptr_t address;
  size_t step;
} trickle;

PD_INLINE void fetch_a_step(trickle *coming) {
  UNROLLED for (size_t j = 0; j < PANEL_WIDTH; j += LINE_VALUES) {
    fetch_into_l2(coming->address + j * sizeof(float));
  }
  coming->address += coming->step;
}

// One or two rows of a panel are too few sums to hide the latency of the additions, so such tiles
// take several panels at once. It gives the number of columns that it did.
PD_INLINE size_t multiply_panels(const tile_args *t, size_t row, size_t rows, trickle *coming) {
  const tile_shape shape = {rows, PANEL_VECTORS, false, false};
  const size_t panels = rows <= 2 ? ROW_VECTORS / PANEL_VECTORS / rows : 1;
  const size_t each = rows * PANEL_VECTORS, a_step = t->a.row_step, b_step = t->b_panel_step;
  const vec_part whole = v_part(LANES);
  float *out = t->out + row * t->out_stride;
  trickle ahead = *coming;
  size_t col = 0;
  for (; col + panels * PANEL_WIDTH <= t->cols; col += panels * PANEL_WIDTH) {
    vec sums[MOST_SUMS] = {0};
    const float *a = pd_at(t->a, row, 0), *b = t->b + col / PANEL_WIDTH * b_step;
    if (t->ahead) fetch_for_later(t, shape, out + col);
    _Pragma("GCC unroll 2") for (size_t k = t->depth; k > 0; k--, a++, b += PANEL_WIDTH) {
      UNROLLED for (size_t p = 0; p < panels; p++) {
        tile_step(shape, sums + p * each, a, a_step, b + p * b_step, NULL, whole);
      }
      if (rows > 2) fetch_a_step(&ahead);
    }
    UNROLLED for (size_t p = 0; p < panels; p++) {
      size_t first = col + p * PANEL_WIDTH;
      finish_tile(t, shape, sums + p * each, out + first, first, whole);
    }
  }
  *coming = ahead;
  return col;
}

PD_NOINLINE static size_t packed_tile_row(const tile_args *t, size_t row, size_t rows,
                                          trickle *coming) {
  switch (rows) {
    case 1: return multiply_panels(t, row, 1, coming);
    case 2: return multiply_panels(t, row, 2, coming);
    case 3: return multiply_panels(t, row, 3, coming);
    case 4: return multiply_panels(t, row, 4, coming);
    case 5: return multiply_panels(t, row, 5, coming);
    default: return multiply_panels(t, row, TILE_ROWS, coming);
  }
}

// Columns of a b that has a packed_layout.
PD_INLINE tile_args packed_tile_args_for(const pd_gemm_args *g, size_t first, size_t cols) {
  return tile_args_over(g, first, cols,
                        (pd_strided){pd_at(g->b, 0, first), PANEL_WIDTH, g->b.col_step});
}

static void block_by_packed_tiles(const pd_gemm_args *g, gemm_fetch fetch, trickle coming) {
  size_t rows = g->out.rows, cols = g->out.cols;
  lookahead next_a = {0};
  tile_args t = packed_tile_args_for(g, 0, cols);
  if (fetch != FETCH_NOTHING) t.ahead = &next_a;
  for (size_t row = 0, count; row < rows; row += count) {
    count = next_tile_rows(rows - row, TILE_ROWS);
    if (fetch == FETCH_NEXT_A && row + count < rows) {
      next_a = lookahead_over(tile_row_of_a(g, row + count), pd_div_up(cols, PANEL_WIDTH));
    }
    for (size_t col = packed_tile_row(&t, row, count, &coming); col < cols; col += PANEL_WIDTH) {
      tile_args rest = packed_tile_args_for(g, col, pd_min(PANEL_WIDTH, cols - col));
      tiles_for(rest.cols)[count](&rest, pd_at(g->a, row, 0), row);
    }
  }
}

// The rows of tiles share the next block among them.
static trickle trickle_for(const pd_gemm_args *g, const gemm_plan *plan, size_t k, size_t col) {
  const size_t row_bytes = PANEL_WIDTH * sizeof(float);
  uintptr_t block = (uintptr_t)pd_at(g->b, k, col);
  bool down = k + plan->block_depth < g->depth, across = col + plan->block_cols < g->out.cols;
  if (plan->fetch != FETCH_NEXT_B || (!down && !across)) return (trickle){block, 0};
  const float *next =
      down ? pd_at(g->b, k + plan->block_depth, col) : pd_at(g->b, 0, col + plan->block_cols);
  return (trickle){(uintptr_t)next, pd_div_up(row_bytes, pd_div_up(g->out.rows, TILE_ROWS))};
}

// One row, ROW_WIDTH wide.
PD_NOINLINE static void packed_row_by_non_zeros(const tile_args *t) {
  const tile_shape panel = {1, PANEL_VECTORS, false, false};
  const size_t b_step = t->b_panel_step;
  vec sums[ROW_VECTORS] = {0};
  for (size_t first = 0; first < t->depth; first += SLAB_STEPS) {
    const float *a = t->a.data + first, *b = t->b + first * PANEL_WIDTH;
    uint64_t terms = non_zero_bits(a, pd_min(SLAB_STEPS, t->depth - first));
    for (; terms; terms &= terms - 1) {
      size_t k = (unsigned)__builtin_ctzll(terms);
      UNROLLED for (size_t p = 0; p < ROW_VECTORS / PANEL_VECTORS; p++) {
        tile_step(panel, sums + p * PANEL_VECTORS, a + k, 0, b + p * b_step + k * PANEL_WIDTH, NULL,
                  v_part(LANES));
      }
    }
  }
  finish_tile(t, slab_row, sums, t->out, 0, v_part(LANES));
}

// One row of tiles over some columns. It fetches just ahead of itself.
PD_INLINE void stream_strip(const pd_gemm_args *g, size_t first, size_t cols, bool skips) {
  const size_t stretch = g->b.col_step;
  for (size_t k = 0; k < g->depth; k += stretch) {
    pd_gemm_args block = gemm_stretch(g, k, stretch);
    tile_args t = packed_tile_args_for(&block, first, cols);
    if (skips && cols == ROW_WIDTH) {
      packed_row_by_non_zeros(&t);
      continue;
    }
    trickle coming = {(uintptr_t)t.b + STREAM_LEAD_BYTES, PANEL_WIDTH * sizeof(float)};
    for (size_t col = packed_tile_row(&t, 0, g->out.rows, &coming); col < cols;
         col += PANEL_WIDTH) {
      tile_args rest = packed_tile_args_for(&block, first + col, pd_min(PANEL_WIDTH, cols - col));
      tiles_for(rest.cols)[g->out.rows](&rest, rest.a.data, 0);
    }
  }
}

// So few rows take as long as reading b. Every other product reads its strips last to first, and so
// starts with those that are still cached if it has the same b, as the steps of a sequence do.
PD_NOINLINE static void stream_packed(const pd_gemm_args *g, bool skips) {
  static _Thread_local bool backwards;
  size_t strips = pd_div_up(g->out.cols, ROW_WIDTH);
  bool turns = strips > 1 && g->depth * g->out.cols > pd_cpu_l2_bytes() / sizeof(float) / 2;
  if (turns) backwards = !backwards;
  for (size_t i = 0; i < strips; i++) {
    size_t first = (turns && backwards ? strips - 1 - i : i) * ROW_WIDTH;
    stream_strip(g, first, pd_min(ROW_WIDTH, g->out.cols - first), skips);
  }
}

static void multiply_packed(const pd_gemm_args *g, const gemm_plan *plan) {
  if (g->out.rows <= TILE_ROWS) {
    stream_packed(g, plan->skips);
    return;
  }
  for (size_t col = 0; col < g->out.cols; col += plan->block_cols) {
    pd_gemm_args strip = gemm_window(
        g, (pd_window){0, g->out.rows, col, pd_min(plan->block_cols, g->out.cols - col)});
    for (size_t k = 0; k < g->depth; k += plan->block_depth) {
      pd_gemm_args block = gemm_stretch(&strip, k, plan->block_depth);
      block_by_packed_tiles(&block, plan->fetch, trickle_for(g, plan, k, col));
    }
  }
}

#endif
