// lookup.h and sequence.h. A table, or all sequences together, has k rows.
#include "tests/math/support/operation.h"

ADAPTER(paddle_matrix_select_rows, h[0], h[1], h[2], P)
ADAPTER(paddle_matrix_add_to_rows, h[0], h[1], h[2], P)
ADAPTER(paddle_vector_select, h[0], h[1], h[2])
ADAPTER(paddle_ivector_select, h[0], h[1], h[2])
ADAPTER(paddle_matrix_sequence_pool, h[0], h[1], h[2], (paddle_sequence_pooling)s.mode, P)
ADAPTER(paddle_matrix_sequence_pool_gradient, h[0], h[1], h[2], (paddle_sequence_pooling)s.mode)
ADAPTER(paddle_matrix_sequence_max, h[0], h[1], h[2], h[3])
ADAPTER(paddle_matrix_sequence_max_gradient, h[0], h[1], h[2])

static double selected_row(const place *x) {
  long id = index_at(x, 2, x->i);
  return (id == -1 ? 0 : at(x, 1, (size_t)id, x->j)) + in(x, 0) * x->s.p;
}

static double selected_value(const place *x) {
  long id = index_at(x, 2, x->j);
  return id == -1 ? 0 : at(x, 1, 0, (size_t)id);
}

static double scattered_rows(const place *x) {
  double sum = 0;
  for (size_t i = 0; i < x->given[1].rows; i++) {
    if (index_at(x, 2, i) == (long)x->i) sum += at(x, 1, i, x->j);
  }
  return in(x, 0) + sum * x->s.p;
}

// What row `row` counts for in sequence `sequence`.
static double share(const place *x, size_t sequence, size_t row) {
  long first = index_at(x, 2, sequence), end = index_at(x, 2, sequence + 1);
  if ((long)row < first || (long)row >= end) return 0;
  static const double powers[] = {
      [kPD_SEQUENCE_AVERAGE] = -1, [kPD_SEQUENCE_SUM] = 0, [kPD_SEQUENCE_SQRT_LENGTH] = -0.5};
  return pow((double)(end - first), powers[x->s.mode]);
}

static double pooled(const place *x) {
  double sum = 0;
  for (size_t row = 0; row < x->given[1].rows; row++) {
    sum += share(x, x->i, row) * at(x, 1, row, x->j);
  }
  return sum + in(x, 0) * x->s.p;
}

static double unpooled(const place *x) {
  double sum = in(x, 0);
  for (size_t s = 0; s < x->given[1].rows; s++) sum += share(x, s, x->i) * at(x, 1, s, x->j);
  return sum;
}

static double sequence_max(const place *x) {
  size_t width = x->given[0].cols, position = x->i * width + x->j;
  size_t sequence = position / width, j = position % width;
  double best = 0, winner = -1;
  for (long row = index_at(x, 3, sequence); row < index_at(x, 3, sequence + 1); row++) {
    if (winner >= 0 && at(x, 2, (size_t)row, j) <= best) continue;
    best = at(x, 2, (size_t)row, j);
    winner = (double)row;
  }
  return x->operand == 0 ? best : winner;
}

static double sent_to_winners(const place *x) {
  double sum = in(x, 0);
  for (size_t s = 0; s < x->given[1].rows; s++) {
    if (index_at(x, 2, s * x->given[1].cols + x->j) == (long)x->i) sum += at(x, 1, s, x->j);
  }
  return sum;
}

// clang-format off
#define ROW_IDS {"ids", ONE, M, IVECTOR, IDS}
#define BOUNDS {"starts", ONE, M_PLUS_1, IVECTOR, STARTS}
#define GRADIENTS {"grad", K, N, UPDATED, SIGNED}, {"pooledGrad", M, N, READ, SIGNED}
#define POOLING(pooling)                                                          \
  {CALLS(paddle_matrix_sequence_pool), pooled,                                    \
   {{"out", M, N, UPDATED | TIMES_P, SIGNED}, {"a", K, N, READ, SIGNED}, BOUNDS}, \
   {.p = 0.5, .mode = (pooling)}, .terms = K},                                    \
  {CALLS(paddle_matrix_sequence_pool_gradient), unpooled, {GRADIENTS, BOUNDS}, {.mode = (pooling)}}

static const operation table[] = {
    {CALLS(paddle_matrix_select_rows), selected_row,
     {{"out", M, N, UPDATED | TIMES_P, SIGNED}, {"table", K, N, READ, SIGNED}, ROW_IDS},
     {.p = 0.5}},
    {CALLS(paddle_matrix_add_to_rows), scattered_rows,
     {{"table", K, N, UPDATED, SIGNED}, {"a", M, N, TIMES_P, SIGNED}, ROW_IDS},
     {.p = -0.75}, .terms = M},
    {CALLS(paddle_vector_select), selected_value,
     {{"out", ONE, M, SET | VECTOR, SIGNED}, {"source", ONE, K, VECTOR, SIGNED}, ROW_IDS}},
    {CALLS(paddle_ivector_select), selected_value,
     {{"out", ONE, M, SET | IVECTOR, WHOLE}, {"source", ONE, K, IVECTOR, WHOLE}, ROW_IDS}},
    POOLING(kPD_SEQUENCE_AVERAGE),
    POOLING(kPD_SEQUENCE_SUM),
    POOLING(kPD_SEQUENCE_SQRT_LENGTH),
    {CALLS(paddle_matrix_sequence_max), sequence_max,
     {{"out", M, N, SET, SIGNED}, {"winners", ONE, M_TIMES_N, SET | OPTIONAL | IVECTOR, WHOLE},
      {"a", K, N, READ, WHOLE}, BOUNDS}},
    {CALLS(paddle_matrix_sequence_max_gradient), sent_to_winners,
     {GRADIENTS, {"winners", ONE, M_TIMES_N, IVECTOR, IDS}}, .terms = M},
};
// clang-format on

REGISTER_OPERATIONS(table)
