// Softmax, its derivative, and its fusion with cross-entropy.
#ifndef PD_MATH_CPU_SIMD_SOFTMAX_H
#define PD_MATH_CPU_SIMD_SOFTMAX_H

#include "math/cpu/simd/functions.h"
#include "math/cpu/simd/reduction.h"

// It may miss a NaN, which then spoils the sum of the terms instead.
PD_INLINE float row_maximum(const float *x, size_t count) {
  vec most = v_set(-INFINITY), other = most;
  FOR_EACH_SPAN(s, count, {
    vec updated = v_max(padded(get(x, s), s, most), most);
    most = other;
    other = updated;
  });
  return v_greatest(v_max(most, other));
}

// Lanes past the row's end are 1.
PD_INLINE vec softmax_term(vec x, span s, float most) {
  vec shifted = padded(v_sub(x, v_set(most)), s, v_set(0));
  return v_exp_in_range(v_max(v_set(PD_SOFTMAX_FLOOR), shifted));
}

PD_INLINE vec exponentiate_run(float *out, const float *x, size_t count, float most) {
  vec sum = v_set(0);
  FOR_EACH_SPAN(s, count, {
    vec term = softmax_term(get(x, s), s, most);
    if (out) put(out, s, term);
    sum = v_add(sum, padded(term, s, v_set(0)));
  });
  return sum;
}

// Returns the sum of the terms, and stores them if `out` is not NULL.
PD_INLINE float exponentiate(float *out, const float *x, size_t count, float most) {
  const size_t run = TERMS_IN_FLOAT * LANES;
  vec_wide sum = v_widen(v_set(0));
  for (size_t j = 0; j < count; j += run) {
    vec part = exponentiate_run(out ? out + j : NULL, x + j, pd_min(run, count - j), most);
    if (count <= run) return v_sum(part);
    sum = v_wide_add(sum, v_widen(part));
  }
  return (float)v_wide_sum(sum);
}

PD_INLINE void rescale(float *x, size_t count, float factor) {
  FOR_EACH_SPAN(s, count, put(x, s, v_mul(get(x, s), v_set(factor))));
}

// Short rows are one long chain of dependent steps each. Taking a group of them through one pass at
// a time lets the chains overlap.
enum { MOST_GROUP_ROWS = 16, GROUP_VALUES = 2048 };

typedef struct {
  float most[MOST_GROUP_ROWS], sum[MOST_GROUP_ROWS];
} row_statistics;

static size_t group_rows(size_t width) {
  return pd_max(1, pd_min(MOST_GROUP_ROWS, GROUP_VALUES / width));
}

// out = scale * softmax(a), unless out.data is NULL.
static void softmax_group(row_statistics *rows, pd_block out, pd_block a, float scale) {
  for (size_t i = 0; i < a.rows; i++) rows->most[i] = row_maximum(pd_row(a, i), a.cols);
  for (size_t i = 0; i < a.rows; i++) {
    rows->sum[i] =
        exponentiate(out.data ? pd_row(out, i) : NULL, pd_row(a, i), a.cols, rows->most[i]);
  }
  for (size_t i = 0; out.data && i < a.rows; i++)
    rescale(pd_row(out, i), a.cols, scale / rows->sum[i]);
}

// The same for a row of up to two vectors, kept in registers: a load waits long for a ragged store.
static void softmax_short_row(float *out, const float *x, size_t count) {
  const bool two = count > LANES;
  const span first = whole_span(0),
             last = two ? partial_span(LANES, count - LANES) : partial_span(0, count);
  vec least = v_set(-INFINITY), head = two ? get(x, first) : least, tail = get(x, last);
  float most = v_greatest(v_max(head, padded(tail, last, least)));
  head = two ? softmax_term(head, first, most) : v_set(0);
  tail = padded(softmax_term(tail, last, most), last, v_set(0));
  vec factor = v_set(1 / v_sum(v_add(head, tail)));
  if (two) put(out, first, v_mul(head, factor));
  put(out, last, v_mul(tail, factor));
}

static paddle_error softmax(pd_block out, pd_block a) {
  if (a.rows == 1 && a.cols <= 2 * LANES) {
    softmax_short_row(out.data, a.data, a.cols);
    return kPD_NO_ERROR;
  }
  row_statistics rows;
  for (size_t first = 0, step = group_rows(a.cols); first < a.rows; first += step) {
    size_t count = pd_min(step, a.rows - first);
    softmax_group(&rows, pd_block_rows(out, first, count), pd_block_rows(a, first, count), 1);
  }
  return kPD_NO_ERROR;
}

static paddle_error softmax_derivative(pd_block grad, pd_block output) {
  for (size_t i = 0; i < grad.rows; i++) {
    float *g = pd_row(grad, i);
    const float *y = pd_row(output, i);
    vec dot = v_set(row_sum(PD_ROW_DOT, g, y, grad.cols));
    FOR_EACH_SPAN(s, grad.cols, put(g, s, v_mul(get(y, s), v_sub(get(g, s), dot))));
  }
  return kPD_NO_ERROR;
}

static paddle_error softmax_cross_entropy(const pd_softmax_cost_args *args) {
  row_statistics rows;
  float labelled[MOST_GROUP_ROWS];
  size_t step = group_rows(args->logits.cols);
  for (size_t first = 0; first < args->logits.rows; first += step) {
    size_t count = pd_min(step, args->logits.rows - first);
    pd_block logits = pd_block_rows(args->logits, first, count);
    pd_block grad = pd_block_rows(args->grad, first, count);
    const int *labels = args->labels + first;
    // Read first, since the gradient may replace the logits.
    for (size_t i = 0; i < count; i++) labelled[i] = pd_row(logits, i)[labels[i]];
    softmax_group(&rows, grad, logits, args->scale);
    for (size_t i = 0; grad.data && i < count; i++) pd_row(grad, i)[labels[i]] -= args->scale;
    for (size_t i = 0; args->cost.data && i < count; i++) {
      *pd_row(args->cost, first + i) = (rows.most[i] - labelled[i]) + logf(rows.sum[i]);
    }
  }
  return kPD_NO_ERROR;
}

#endif
