// The product's entry: small shapes go straight to the kernels, and the largest to OpenBLAS.
#ifndef PD_MATH_CPU_SIMD_GEMM_H
#define PD_MATH_CPU_SIMD_GEMM_H

#include "math/cpu/blas.h"
#include "math/cpu/simd/gemm_threads.h"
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
    multiply(&body, packed ? plan_packed(&body) : plan_for(&body));
  }
  if (stray > 0) {
    pd_gemm_args rest = gemm_window(&g, (pd_window){0, g.out.rows, cols, stray});
    multiply(&rest, (gemm_plan){BY_DOTS_WITH_B, RUN_VALUES, .block_cols = stray});
  }
  if (g.activation == args->activation) return kPD_NO_ERROR;
  return pd_activate(pd_cpu_backend(), args->out, args->out, args->activation);
}

PD_NOINLINE static void multiply_small_row(const pd_gemm_args *g) {
  float sums[SMALL_ROW_VALUES];
  block_by_row(g, g->out.cols <= ROW_WIDTH, sums);
}

// A plan would cost a small product a good part of its time.
static paddle_error gemm(const pd_gemm_args *g) {
  size_t rows = g->out.rows, cols = g->out.cols;
  bool fused = g->activation == kPD_ACT_LINEAR || g->activation == kPD_ACT_RELU;
  if (!fused || g->b.col_step != 1 || cols == 1) return gemm_in_blocks(g, NULL);
  if (rows == 1 && cols <= SMALL_ROW_VALUES && g->depth <= SMALL_ROW_VALUES) {
    multiply_small_row(g);
    return kPD_NO_ERROR;
  }
  bool small = rows <= 128 && g->depth * cols <= L1_VALUES;
  if (!small || rows == 1 || stray_columns(g) > 0 || should_swap(g)) return gemm_in_blocks(g, NULL);
  multiply_in_place(g);
  return kPD_NO_ERROR;
}

static const pd_packing_ops packing = {repays_packing, packed_count, pack_weights, gemm_in_blocks};

#endif
