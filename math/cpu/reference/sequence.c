#include "math/cpu/reference/reference.h"

paddle_error pd_reference_sequence_pool(pd_block out, pd_block a, const int *starts,
                                        paddle_sequence_pooling pooling, paddle_real scale_out) {
  for (size_t s = 0; s < out.rows; s++) {
    pd_block sequence = pd_block_sequence(a, starts, s);
    pd_reference_sum_columns(pd_block_rows(out, s, 1), sequence,
                             pd_pooling_weight(pooling, sequence.rows), scale_out);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_sequence_pool_gradient(pd_block grad, pd_block pooled, const int *starts,
                                                 paddle_sequence_pooling pooling) {
  for (size_t s = 0; s < pooled.rows; s++) {
    pd_block sequence = pd_block_sequence(grad, starts, s);
    paddle_real weight = pd_pooling_weight(pooling, sequence.rows);
    for (size_t i = 0; i < sequence.rows; i++) {
      pd_reference_axpy(pd_row(sequence, i), weight, pd_row(pooled, s), grad.cols);
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_sequence_max(pd_block out, int *winners, pd_block a, const int *starts) {
  for (size_t s = 0; s < out.rows; s++) {
    paddle_real *best = pd_row(out, s);
    int *best_rows = winners ? winners + s * out.cols : NULL;
    for (size_t j = 0; j < out.cols; j++) {
      best[j] = 0;
      if (best_rows) best_rows[j] = -1;
    }
    for (int i = starts[s]; i < starts[s + 1]; i++) {
      const paddle_real *row = pd_row(a, (size_t)i);
      for (size_t j = 0; j < out.cols; j++) {
        if (i > starts[s] && !pd_ranks_above(row[j], best[j])) continue;
        best[j] = row[j];
        if (best_rows) best_rows[j] = i;
      }
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_sequence_max_gradient(pd_block grad, pd_block pooled,
                                                const int *winners) {
  for (size_t s = 0; s < pooled.rows; s++) {
    for (size_t j = 0; j < pooled.cols; j++) {
      int winner = winners[s * pooled.cols + j];
      if (winner >= 0) pd_row(grad, (size_t)winner)[j] += pd_row(pooled, s)[j];
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_cell(const pd_cell_args *args) {
  for (size_t i = 0; i < args->hidden.rows; i++) {
    pd_cell_row row = pd_cell_row_at(args, i);
    for (size_t j = 0; j < row.size; j++) pd_cell_formula(args, &row, j);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_cell_gradient(const pd_cell_gradient_args *args) {
  for (size_t i = 0; i < args->hidden.rows; i++) {
    pd_cell_gradient_row row = pd_cell_gradient_row_at(args, i);
    for (size_t j = 0; j < row.size; j++) pd_cell_gradient_formula(args, &row, j);
  }
  return kPD_NO_ERROR;
}
