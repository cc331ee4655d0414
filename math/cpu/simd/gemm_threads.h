// Shares a product among threads. Each takes a window of the result, over the whole depth.
#ifndef PD_MATH_CPU_SIMD_GEMM_THREADS_H
#define PD_MATH_CPU_SIMD_GEMM_THREADS_H

#include "math/cpu/pool.h"
#include "math/cpu/reference/reference.h"
#include "math/cpu/simd/gemm_packed.h"

// The least multiplications that repay waking a thread.
#define GEMM_GRAIN (LANES << 19)

// A side shorter than these is bound by memory or by a cache, and takes as long as if it had that
// length.
enum { MEMORY_BOUND_SIDE = 8, CACHE_BOUND_SIDE = 3 };

// From so many rows on, the arithmetic hides reading packed weights.
enum { AMPLE_ROWS = 4 * TILE_ROWS };

typedef struct {
  const pd_gemm_args *whole;
  const gemm_plan *plan;
  size_t part_rows, part_cols;
} gemm_job;

static void multiply_alone(const pd_gemm_args *g, const gemm_plan *plan) {
  if (plan->method == BY_PACKED_TILES) {
    multiply_packed(g, plan);
    return;
  }
  float *scratch = pd_scratch();
  if (!scratch) {
    pd_reference_gemm(g);
  } else if (plan->swapped) {
    multiply_swapped(g, plan, scratch);
  } else {
    multiply_blocks(g, plan, scratch);
  }
}

static void multiply_part(void *context, size_t index) {
  const gemm_job *job = context;
  pd_block out = job->whole->out;
  size_t across = pd_div_up(out.cols, job->part_cols);
  size_t row = index / across * job->part_rows, col = index % across * job->part_cols;
  pd_gemm_args part =
      gemm_window(job->whole, (pd_window){row, pd_min(job->part_rows, out.rows - row), col,
                                          pd_min(job->part_cols, out.cols - col)});
  multiply_alone(&part, job->plan);
}

// The grid of `parts` windows whose largest costs least: its arithmetic, plus reading its operands.
static gemm_job divide(const pd_gemm_args *g, const gemm_plan *plan, size_t parts) {
  bool by_row =
      plan->method == BY_SHORT_ROW || (plan->method == BY_PACKED_TILES && g->out.rows <= 2);
  bool skips = plan->method == BY_NON_ZEROS;
  size_t unit = by_row || (skips && !plan->swapped) ? ROW_WIDTH : PANEL_WIDTH, least = SIZE_MAX;
  size_t row_unit = skips && plan->swapped ? ROW_WIDTH : 1;
  gemm_job best = {g, plan, g->out.rows, g->out.cols};
  // The layers before and after a model's product share their rows in the same way, so these stay
  // in one core's cache.
  bool keeps_rows = plan->method == BY_PACKED_TILES && g->out.rows >= parts * AMPLE_ROWS;
  for (size_t down = keeps_rows ? parts : 1; down <= parts; down++) {
    size_t rows = pd_min(g->out.rows, pd_round_up(pd_div_up(g->out.rows, down), row_unit));
    size_t cols = pd_min(g->out.cols, pd_round_up(pd_div_up(g->out.cols, parts / down), unit));
    size_t cost = (rows + MEMORY_BOUND_SIDE) * (cols + MEMORY_BOUND_SIDE);
    if (cost > least) continue;
    least = cost;
    best = (gemm_job){g, plan, rows, cols};
  }
  // Blocks of columns share nothing, so an idle thread may as well take over another's. But a
  // packed block fetches the next one.
  bool chained = plan->method == BY_PACKED_TILES && plan->fetch == FETCH_NEXT_B;
  if (!plan->swapped && !chained && best.part_cols >= 2 * plan->block_cols) {
    best.part_cols = plan->block_cols;
  }
  return best;
}

PD_INLINE size_t gemm_work(const pd_gemm_args *g) {
  size_t rows = g->out.rows, cols = g->out.cols;
  size_t least = pd_max(rows, cols) * g->depth > FAR_VALUES ? MEMORY_BOUND_SIDE : CACHE_BOUND_SIDE;
  return pd_max(rows, least) * pd_max(cols, least) * g->depth;
}

// Even for workers that are awake.
PD_INLINE bool is_too_small_to_share(const pd_gemm_args *g) {
  return gemm_work(g) < 2 * GEMM_GRAIN / PD_AWAKE_GAIN;
}

static void multiply(const pd_gemm_args *g, gemm_plan plan) {
  size_t parts = pd_parts_for(gemm_work(g), GEMM_GRAIN);
  if (parts == 1) {
    multiply_alone(g, &plan);
    return;
  }
  gemm_job job = divide(g, &plan, parts);
  pd_parallel_for(pd_div_up(g->out.rows, job.part_rows) * pd_div_up(g->out.cols, job.part_cols),
                  multiply_part, &job);
}

#endif
