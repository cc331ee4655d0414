// Pooling over sequences, some of them empty, that share out the shape's rows.
#include "tests/kernels/sweep.h"

enum { POOLINGS = kPD_SEQUENCE_SQRT_LENGTH + 1 };

static size_t pick_sequence_count(trial *t) {
  return 1 + pick(t, one_in(t, 2) ? t->rows + 1 : pd_min(t->rows, 3));
}

static void check_pool(trial *t) {
  paddle_real scale_out = pick_scale_out(t);
  operand *out = add_result(t, "out", pick_sequence_count(t), t->cols, scale_out);
  operand *a = add_reals(t, "a", t->rows, t->cols, -1, 1);
  operand *starts = add_offsets(t, "starts", out->rows, t->rows);
  t->sum_terms = t->rows;
  while (trial_next_table(t)) {
    t->error =
        t->table->sequence_pool(block_of(out), block_of(a), starts->data,
                                (paddle_sequence_pooling)t->variant, scale_for(t, scale_out));
  }
}

static void check_pool_gradient(trial *t) {
  operand *grad = add_result(t, "grad", t->rows, t->cols, 1);
  operand *pooled = add_reals(t, "pooled", pick_sequence_count(t), t->cols, -1, 1);
  operand *starts = add_offsets(t, "starts", pooled->rows, t->rows);
  t->sum_terms = 1;
  while (trial_next_table(t)) {
    t->error = t->table->sequence_pool_gradient(block_of(grad), block_of(pooled), starts->data,
                                                (paddle_sequence_pooling)t->variant);
  }
}

static void check_max(trial *t) {
  operand *out = add_result(t, "out", pick_sequence_count(t), t->cols, 0);
  operand *winners = t->variant ? NULL : add_int_result(t, "winners", out->rows * t->cols);
  operand *a = add_reals(t, "a", t->rows, t->cols, -1, 1);
  operand *starts = add_offsets(t, "starts", out->rows, t->rows);
  while (trial_next_table(t)) {
    t->error = t->table->sequence_max(block_of(out), data_of(winners), block_of(a), starts->data);
  }
}

// The winners are the caller's, so two sequences may name the same row.
static void check_max_gradient(trial *t) {
  operand *grad = add_result(t, "grad", t->rows, t->cols, 1);
  operand *pooled = add_reals(t, "pooled", pick_sequence_count(t), t->cols, -1, 1);
  operand *winners = add_ints(t, "winners", pooled->rows * t->cols, -1, (int)t->rows - 1);
  t->sum_terms = pooled->rows;
  while (trial_next_table(t)) {
    t->error = t->table->sequence_max_gradient(block_of(grad), block_of(pooled), winners->data);
  }
}

CONFORMANCE({ENTRY(sequence_pool), check_pool, matrix_shape, POOLINGS, 2},
            {ENTRY(sequence_pool_gradient), check_pool_gradient, matrix_shape, POOLINGS, 1},
            {ENTRY(sequence_max), check_max, matrix_shape, 2, 1},
            {ENTRY(sequence_max_gradient), check_max_gradient, matrix_shape, 1, 1})
