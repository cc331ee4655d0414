#include <inttypes.h>
#include <limits.h>

#include "math/ops/ops.h"
#include "math/status.h"

paddle_error pd_reduce_rows(const pd_backend *be, const pd_row_reduce_args *args) {
  if (pd_block_is_empty(args->a) || args->scale == 0) {
    return pd_affine(be, args->out, args->out, args->scale_out, 0);
  }
  return be->reduce_rows(args);
}

paddle_error pd_sum_columns(const pd_backend *be, pd_block out, pd_block a, paddle_real scale,
                            paddle_real scale_out) {
  if (pd_block_is_empty(a) || scale == 0) return pd_affine(be, out, out, scale_out, 0);
  return be->sum_columns(out, a, scale, scale_out);
}

paddle_error pd_sum_column_runs(const pd_backend *be, pd_block out, pd_block a, paddle_real scale,
                                paddle_real scale_out, paddle_real *workspace) {
  pd_block sums = {workspace, 1, a.cols, a.cols};
  PD_TRY(pd_sum_columns(be, sums, a, 1, 0));
  size_t length = a.cols / out.cols;
  pd_block runs = {workspace, out.cols, length, length};
  return pd_reduce_rows(
      be,
      &(pd_row_reduce_args){PD_ROW_SUM, {out.data, out.cols, 1, 1}, runs, runs, scale, scale_out});
}

static paddle_error no_extreme(void) {
  return PD_FAIL(kPD_OUT_OF_RANGE, "there are no values, so none is the least or the greatest");
}

paddle_error pd_total(const pd_backend *be, paddle_real *result, pd_total_op op, pd_block a) {
  double total = 0;
  if (!pd_block_is_empty(a)) {
    size_t count = a.rows * a.cols;
    PD_TRY(be->total(&total, op, a.stride == a.cols ? (pd_block){a.data, 1, count, count} : a));
  } else if (op == PD_TOTAL_MIN || op == PD_TOTAL_MAX) {
    return no_extreme();
  }
  *result = (paddle_real)total;
  return kPD_NO_ERROR;
}

paddle_error pd_check_top_k(uint64_t k, size_t width) {
  if (width > INT_MAX) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%zu columns are more than an int can number", width);
  }
  if (k >= 1 && k <= width) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "k is %" PRIu64 ", and must be from 1 to the width, %zu", k,
                 width);
}

paddle_error pd_row_max(const pd_backend *be, pd_block values, int *columns, pd_block a) {
  return a.rows == 0 ? kPD_NO_ERROR : be->row_max(values, columns, a);
}

paddle_error pd_summarize_ints(const pd_backend *be, pd_int_summary *summary, pd_ints ints,
                               bool needs_extremes) {
  if (ints.count > 0) return be->summarize_ints(summary, ints);
  *summary = (pd_int_summary){0};
  return needs_extremes ? no_extreme() : kPD_NO_ERROR;
}
