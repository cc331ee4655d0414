// The product's entry: small shapes go straight to the kernels, and the largest to OpenBLAS.
#ifndef PD_MATH_CPU_SIMD_GEMM_H
#define PD_MATH_CPU_SIMD_GEMM_H

#include "math/cpu/blas.h"
#include "math/cpu/simd/gemm_threads.h"
#include "math/cpu/simd/softmax.h"
#include "math/ops/ops.h"

// From about a cube of this side on, OpenBLAS's packing of both operands pays off.
#define BLAS_SIDE (LANES == 8 ? (size_t)768 : (size_t)1536)
#define BLAS_LEAST_ROWS (LANES == 8 ? (size_t)128 : (size_t)512)

enum { SMALL_ROW_VALUES = 896 };

static bool suits_blas(const pd_gemm_args *g) {
  size_t b_values = g->depth * g->out.cols;
  return g->out.rows >= BLAS_LEAST_ROWS && pd_min(g->depth, g->out.cols) >= BLAS_SIDE / 2 &&
         b_values >= BLAS_SIDE * BLAS_SIDE &&
         g->out.rows * b_values >= BLAS_SIDE * BLAS_SIDE * BLAS_SIDE && pd_blas_lanes() >= LANES;
}

// A transposed matrix times a column is that column, as a row, times the matrix as it lies.
static void lay_column_flat(pd_gemm_args *g) {
  if (g->out.cols != 1 || g->out.stride != 1 || g->a.col_step == 1 || g->bias) return;
  *g = swapped_product(g, (pd_block){g->out.data, 1, g->out.rows, g->out.rows});
}

// The kernels apply relu themselves, and take any other activation for linear.
PD_INLINE paddle_error activate_the_rest(const pd_gemm_args *g) {
  if (g->activation == kPD_ACT_LINEAR || g->activation == kPD_ACT_RELU) return kPD_NO_ERROR;
  if (g->activation == kPD_ACT_SOFTMAX && g->out.rows == 1) return softmax(g->out, g->out);
  return pd_activate(pd_cpu_backend(), g->out, g->out, g->activation);
}

// `packed` is what pack_weights made of b, or NULL.
PD_NOINLINE static paddle_error gemm_in_blocks(const pd_gemm_args *args, float *packed) {
  if (suits_blas(args)) return pd_blas_gemm(args);
  pd_gemm_args g = *args;
  if (g.activation != kPD_ACT_RELU) g.activation = kPD_ACT_LINEAR;
  lay_column_flat(&g);
  size_t stray = stray_columns(&g), cols = g.out.cols - stray;
  if (cols > 0) {
    pd_gemm_args body = gemm_window(&g, (pd_window){0, g.out.rows, 0, cols});
    if (packed) body.b = packed_layout(packed, g.depth, g.out.cols);
    multiply(&body, packed ? plan_packed(&body, should_skip_zeros(args, packed)) : plan_for(&body));
  }
  if (stray > 0) {
    pd_gemm_args rest = gemm_window(&g, (pd_window){0, g.out.rows, cols, stray});
    multiply(&rest, (gemm_plan){BY_DOTS_WITH_B, RUN_VALUES, .block_cols = stray});
  }
  return activate_the_rest(args);
}

PD_NOINLINE static void multiply_small_row(const pd_gemm_args *g) {
  float sums[SMALL_ROW_VALUES];
  size_t cols = g->out.cols;
  if (cols > ROW_WIDTH && g->depth * cols > L1_VALUES) {
    block_by_row(g, false, sums);
    return;
  }
  for (size_t col = 0; col < cols; col += ROW_WIDTH) {
    tile_args row = tile_args_for(g, col, pd_min(ROW_WIDTH, cols - col));
    short_row(&row);
  }
}

// A plan would cost a small product a good part of its time.
static paddle_error gemm(const pd_gemm_args *g) {
  size_t rows = g->out.rows, cols = g->out.cols;
  if (g->b.col_step != 1 || cols == 1) return gemm_in_blocks(g, NULL);
  if (rows == 1 && cols <= SMALL_ROW_VALUES && g->depth <= SMALL_ROW_VALUES) {
    multiply_small_row(g);
    return activate_the_rest(g);
  }
  bool small = rows <= 128 && g->depth * cols <= L1_VALUES && is_too_small_to_share(g);
  if (!small || rows == 1 || stray_columns(g) > 0 || should_swap(g)) return gemm_in_blocks(g, NULL);
  multiply_in_place(g);
  return activate_the_rest(g);
}

static paddle_error gemm_packed(const pd_gemm_args *g, float *packed) {
  bool small = g->out.rows <= TILE_ROWS && g->out.cols > 1 && is_too_small_to_share(g);
  if (!small) return gemm_in_blocks(g, packed);
  stream_packed(&(pd_gemm_args){g->out, g->a, packed_layout(packed, g->depth, g->out.cols),
                                g->depth, g->alpha, g->beta, g->bias, g->activation},
                should_skip_zeros(g, packed));
  return activate_the_rest(g);
}

static const pd_packing_ops packing = {repays_packing, packed_count, pack_weights, gemm_packed};

#endif
