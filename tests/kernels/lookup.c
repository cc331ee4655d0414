// Embedding lookup and its gradient. Ids repeat, and some are -1.
#include "tests/kernels/sweep.h"

static size_t pick_table_rows(trial *t) { return 2 + pick(t, t->rows); }

static void check_select_rows(trial *t) {
  paddle_real scale_out = t->variant ? 0 : pick_scale(t);
  operand *out = add_result(t, "out", t->rows, t->cols, scale_out);
  operand *table = add_reals(t, "table", pick_table_rows(t), t->cols, -1, 1);
  operand *ids = add_ints(t, "ids", t->rows, -1, (int)table->rows - 1);
  if (scale_out != 0) t->sum_terms = 1;
  while (trial_next_table(t)) {
    t->error =
        t->table->select_rows(block_of(out), block_of(table), ids->data, scale_for(t, scale_out));
  }
}

static void check_add_to_rows(trial *t) {
  paddle_real scale = pick_scale(t);
  operand *table = add_result(t, "table", pick_table_rows(t), t->cols, 1);
  operand *a = add_reals(t, "a", t->rows, t->cols, -1, 1);
  operand *ids = add_ints(t, "ids", t->rows, -1, (int)table->rows - 1);
  t->sum_terms = t->rows;
  while (trial_next_table(t)) {
    t->error = t->table->add_to_rows(block_of(table), block_of(a), ids->data, scale_for(t, scale));
  }
}

static void check_put_rows(trial *t) {
  operand *table = add_result(t, "table", t->rows + 2, t->cols, 1);
  operand *a = add_reals(t, "a", t->rows, t->cols, -1, 1);
  operand *ids = add_ints(t, "ids", t->rows, -1, 3);
  for (size_t i = 0; i < t->rows; i++) {
    if (initial_ints(ids)[i] >= 0) initial_ints(ids)[i] = (int)(t->rows - i);
  }
  while (trial_next_table(t)) {
    pd_block values = block_of(a);
    if (t->variant) values.data = NULL;
    t->error = t->table->put_rows(block_of(table), values, ids->data);
  }
}

CONFORMANCE({ENTRY(put_rows), check_put_rows, matrix_shape, 2, 1},
            {ENTRY(select_rows), check_select_rows, matrix_shape, 2, 1},
            {ENTRY(add_to_rows), check_add_to_rows, matrix_shape, 1, 2})
