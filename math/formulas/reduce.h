// The reductions.
#ifndef PD_MATH_FORMULAS_REDUCE_H
#define PD_MATH_FORMULAS_REDUCE_H

#include <paddle/math/sequence.h>
#include <stddef.h>

#include "math/formulas/formula.h"

typedef enum { PD_ROW_SUM, PD_ROW_DOT, PD_ROW_SQUARED_DISTANCE } pd_row_op;

typedef enum {
  PD_TOTAL_SUM,
  PD_TOTAL_ABS_SUM,
  PD_TOTAL_MIN,
  PD_TOTAL_MAX,
  PD_TOTAL_ABS_MAX
} pd_total_op;

PD_FORMULA paddle_real pd_row_term(pd_row_op op, paddle_real a, paddle_real b) {
  return op == PD_ROW_SUM ? a : op == PD_ROW_DOT ? a * b : (a - b) * (a - b);
}

// Totals are kept in double, so that a long sum does not lose its small terms.
PD_FORMULA double pd_total_start(pd_total_op op) {
  return op == PD_TOTAL_MIN ? HUGE_VAL : op == PD_TOTAL_MAX ? -HUGE_VAL : 0;
}

// Takes in one more value, or another part's total.
PD_FORMULA double pd_total_step(pd_total_op op, double total, double x) {
  if (op == PD_TOTAL_ABS_SUM || op == PD_TOTAL_ABS_MAX) x = fabs(x);
  if (op == PD_TOTAL_SUM || op == PD_TOTAL_ABS_SUM) return total + x;
  return isnan(x) || (op == PD_TOTAL_MIN ? x < total : x > total) ? x : total;
}

// Whether column i, holding a, comes before column j, holding b, among a row's maxima.
PD_FORMULA bool pd_picked_before(paddle_real a, size_t i, paddle_real b, size_t j) {
  return pd_ranks_above(a, b) || (i < j && !pd_ranks_above(b, a));
}

PD_FORMULA paddle_real pd_pooling_weight(paddle_sequence_pooling pooling, size_t length) {
  if (pooling == kPD_SEQUENCE_SUM || length == 0) return 1;
  return 1 / (pooling == kPD_SEQUENCE_AVERAGE ? (paddle_real)length : sqrt((paddle_real)length));
}

#endif
