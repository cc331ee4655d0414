// Operations on rows that indices pick: lookups, sequences and sparse products.
#ifndef PD_MATH_CPU_SIMD_INDEXED_H
#define PD_MATH_CPU_SIMD_INDEXED_H

#include "math/cpu/reference/reference.h"
#include "math/cpu/simd/reduction.h"

enum { SPARSE_STRIP_VECTORS = 8 };

PD_INLINE void add_scaled_row(float *to, float scale, const float *from, size_t count) {
  FOR_EACH_SPAN(s, count, put(to, s, v_add(get(to, s), v_mul(v_set(scale), get(from, s)))));
}

static paddle_error select_rows(pd_block out, pd_block table, const int *ids, float scale_out) {
  for (size_t i = 0; i < out.rows; i++) {
    float *to = pd_row(out, i);
    const float *from = ids[i] < 0 ? NULL : pd_row(table, (size_t)ids[i]);
    FOR_EACH_SPAN(s, out.cols, put_blended(to, s, from ? get(from, s) : v_set(0), scale_out));
  }
  return kPD_NO_ERROR;
}

static paddle_error add_to_rows(pd_block table, pd_block a, const int *ids, float scale) {
  for (size_t i = 0; i < a.rows; i++) {
    if (ids[i] >= 0) add_scaled_row(pd_row(table, (size_t)ids[i]), scale, pd_row(a, i), a.cols);
  }
  return kPD_NO_ERROR;
}

static paddle_error sequence_pool(pd_block out, pd_block a, const int *starts,
                                  paddle_sequence_pooling pooling, float scale_out) {
  for (size_t i = 0; i < out.rows; i++) {
    pd_block rows = pd_block_sequence(a, starts, i);
    sum_columns(pd_block_rows(out, i, 1), rows, pd_pooling_weight(pooling, rows.rows), scale_out);
  }
  return kPD_NO_ERROR;
}

static paddle_error sequence_pool_gradient(pd_block grad, pd_block pooled, const int *starts,
                                           paddle_sequence_pooling pooling) {
  for (size_t i = 0; i < pooled.rows; i++) {
    float weight = pd_pooling_weight(pooling, (size_t)(starts[i + 1] - starts[i]));
    for (int row = starts[i]; row < starts[i + 1]; row++) {
      add_scaled_row(pd_row(grad, (size_t)row), weight, pd_row(pooled, i), grad.cols);
    }
  }
  return kPD_NO_ERROR;
}

// The winning rows' numbers travel as the bits of floats.
PD_INLINE void max_of_rows(float *out, int *winners, pd_block a, int first, int end, span s) {
  vec best = first < end ? get(pd_row(a, (size_t)first), s) : v_set(0);
  vec winner = v_set_bits(first < end ? first : -1);
  for (size_t row = (size_t)first + 1; row < (size_t)end; row++) {
    vec x = get(pd_row(a, row), s), number = v_set_bits((int)row);
    vec if_nan = v_select(v_is_nan(best), winner, number);
    winner = v_select(v_is_nan(x), if_nan, v_select(v_less(best, x), number, winner));
    best = v_select(v_is_nan(x), x, v_max(x, best));
  }
  put(out, s, best);
  if (winners) put((float *)winners, s, winner);
}

static paddle_error sequence_max(pd_block out, int *winners, pd_block a, const int *starts) {
  for (size_t i = 0; i < out.rows; i++) {
    int *of_row = winners ? winners + i * out.cols : NULL;
    FOR_EACH_SPAN(s, out.cols, max_of_rows(pd_row(out, i), of_row, a, starts[i], starts[i + 1], s));
  }
  return kPD_NO_ERROR;
}

// Adds the dense rows that sparse row i names to `vectors` spans of out's row i, from `first` on.
PD_INLINE void gather_rows(const pd_sparse_mul_args *args, size_t i, span first, size_t vectors) {
  const pd_csr *sparse = &args->sparse;
  float *out = pd_at(args->out, i, 0);
  vec sums[SPARSE_STRIP_VECTORS] = {0};
  UNROLLED for (size_t v = 0; v < vectors; v++) sums[v] = get(out + v * LANES, first);
  for (size_t e = (size_t)sparse->offsets[i]; e < (size_t)sparse->offsets[i + 1]; e++) {
    const float *from = pd_at(args->dense, (size_t)sparse->indices[e], 0);
    vec weight = v_set(args->scale * pd_csr_value(sparse, e));
    UNROLLED for (size_t v = 0; v < vectors; v++) {
      sums[v] = v_add(sums[v], v_mul(weight, get(from + v * LANES, first)));
    }
  }
  UNROLLED for (size_t v = 0; v < vectors; v++) put(out + v * LANES, first, sums[v]);
}

PD_INLINE void gather_row(const pd_sparse_mul_args *args, size_t i) {
  size_t j = 0, width = args->width;
  for (; j + SPARSE_STRIP_VECTORS * LANES <= width; j += SPARSE_STRIP_VECTORS * LANES) {
    gather_rows(args, i, whole_span(j), SPARSE_STRIP_VECTORS);
  }
  for (; j + 2 * LANES <= width; j += 2 * LANES) gather_rows(args, i, whole_span(j), 2);
  for (; j < width; j += LANES) gather_rows(args, i, partial_span(j, pd_min(LANES, width - j)), 1);
}

PD_INLINE void scatter_row(const pd_sparse_mul_args *args, size_t i) {
  const pd_csr *sparse = &args->sparse;
  for (size_t e = (size_t)sparse->offsets[i]; e < (size_t)sparse->offsets[i + 1]; e++) {
    add_scaled_row(pd_at(args->out, (size_t)sparse->indices[e], 0),
                   args->scale * pd_csr_value(sparse, e), pd_at(args->dense, i, 0), args->width);
  }
}

static paddle_error sparse_mul(const pd_sparse_mul_args *args) {
  if (args->out.col_step != 1 || args->dense.col_step != 1) return pd_reference_sparse_mul(args);
  for (size_t i = 0; i < args->sparse.rows; i++) {
    if (args->transpose) {
      scatter_row(args, i);
    } else {
      gather_row(args, i);
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error sampled_mul(const pd_sampled_mul_args *args) {
  if (args->a.col_step != 1 || args->b.row_step != 1) return pd_reference_sampled_mul(args);
  const pd_csr *out = &args->out;
  for (size_t i = 0; i < out->rows; i++) {
    for (int e = out->offsets[i]; e < out->offsets[i + 1]; e++) {
      const float *column = pd_at(args->b, 0, (size_t)out->indices[e]);
      float sum = row_sum(PD_ROW_DOT, pd_at(args->a, i, 0), column, args->depth);
      out->values[e] = pd_blend(args->alpha * sum, args->beta, &out->values[e]);
    }
  }
  return kPD_NO_ERROR;
}

#endif
