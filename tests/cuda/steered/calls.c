#include "tests/cuda/steered/calls.h"

// Large enough for sums in parts, for sorts of several tiles, and for ranking outside the scratch.
enum { TALL = 40000, RANKS = 40 };

static paddle_real host[12];
static paddle_real *buffer;

operands make_operands(void) {
  operands o = {.out = counting_matrix(3, 4),
                .a = counting_matrix(3, 4),
                .square = counting_matrix(4, 4),
                .row = counting_matrix(1, 4),
                .sparse = sparse_example(kPD_MATRIX_CSR, false),
                .tall = counting_matrix(TALL, 1),
                .cell = counting_matrix(1, 1),
                .wide = counting_matrix(1, TALL),
                .ranked = counting_matrix(1, RANKS),
                .ids = paddle_ivector_create((int[]){2, 0, 2}, 3, true, true),
                .starts = paddle_ivector_create((int[]){0, 1, 1, 4}, 4, true, true),
                .many_ids = paddle_ivector_create_zeros(TALL, true)};
  CHECK_OK(paddle_gpu_synchronize());
  return o;
}

void free_operands(const operands *o) {
  DESTROY(o->out, o->a, o->square, o->row, o->sparse, o->tall, o->cell, o->wide, o->ranked, o->ids,
          o->starts, o->many_ids);
}

static paddle_error create_and_destroy(void) {
  paddle_matrix m = paddle_matrix_create_from(host, 3, 4, true, true);
  return m ? paddle_matrix_destroy(m) : kPD_UNDEFINED_ERROR;
}

static paddle_error fill_sparse(paddle_matrix m) {
  return paddle_matrix_sparse_copy_from(m, (int[]){0, 1, 1, 1}, 4, (int[]){2}, 1, (float[]){5}, 1);
}

// X(name, waits, uploads, downloads, call)
#define EACH_CALL(X)                                                                               \
  X(create, 0, 1, 0, create_and_destroy())                                                         \
  X(grow, 0, 0, 0, paddle_matrix_resize(o->out, 300, 4))                                           \
  X(set_value, 0, 1, 0, paddle_matrix_set_value(o->out, host))                                     \
  X(sparse_fill, 0, 1, 0, fill_sparse(o->sparse))                                                  \
  X(copy, 0, 0, 0, paddle_matrix_copy(o->out, o->a))                                               \
  X(add, 0, 0, 0, paddle_matrix_add(o->out, o->out, 1, o->a, 2))                                   \
  X(randomize, 0, 0, 0, paddle_matrix_random_normal(o->out, 0, 1, 1))                              \
  X(mul, 0, 0, 0, paddle_matrix_mul(o->out, o->a, false, o->square, true, 1, 1))                   \
  X(layer, 0, 0, 0,                                                                                \
    paddle_matrix_mul_bias_activate(o->out, o->a, o->square, o->row, kPD_ACT_SOFTMAX))             \
  X(sum_rows, 0, 0, 0, paddle_matrix_sum_rows(o->cell, o->wide, 1, 0))                             \
  X(sum_columns, 0, 0, 0, paddle_matrix_sum_columns(o->cell, o->tall, 1, 0))                       \
  X(rank, 0, 0, 0, paddle_matrix_row_max(o->ranked, NULL, o->wide, RANKS))                         \
  X(allow_tf32, 0, 0, 0, paddle_gpu_allow_tf32(false))                                             \
  X(synchronize, 1, 0, 0, paddle_gpu_synchronize())                                                \
  X(get_buffer, 1, 0, 0, paddle_matrix_get_buffer(o->a, &buffer))                                  \
  X(get_value, 1, 0, 1, paddle_matrix_get_value(o->a, host))                                       \
  X(get_sum, 1, 0, 0, paddle_matrix_get_sum(o->tall, host))                                        \
  X(get_summary, 1, 0, 0, paddle_ivector_get_summary(o->many_ids, &(int64_t){0}, NULL, NULL))      \
  X(select_rows, 1, 0, 0, paddle_matrix_select_rows(o->out, o->square, o->ids, 0))                 \
  X(add_to_rows, 1, 0, 0, paddle_matrix_add_to_rows(o->out, o->a, o->ids, 1))                      \
  X(cost, 1, 0, 0, paddle_matrix_softmax_cross_entropy(NULL, o->out, o->a, o->ids, 1))             \
  X(pool, 1, 0, 0, paddle_matrix_sequence_pool(o->out, o->square, o->starts, kPD_SEQUENCE_SUM, 0)) \
  X(sparse_mul, 1, 0, 0, paddle_matrix_mul(o->out, o->sparse, false, o->square, false, 1, 0))      \
  X(sparse_mul_transposed, 1, 0, 0,                                                                \
    paddle_matrix_mul(o->square, o->sparse, true, o->a, false, 1, 1))                              \
  X(sampled_mul, 1, 0, 0, paddle_matrix_mul(o->sparse, o->a, false, o->square, false, 1, 0))       \
  X(sparse_target, 1, 0, 0, paddle_matrix_sum_of_squares_gradient(o->out, o->a, o->sparse, 1))

#define DEFINE(name, waits, uploads, downloads, call)  \
  static paddle_error call_##name(const operands *o) { \
    (void)o;                                           \
    return call;                                       \
  }
EACH_CALL(DEFINE)

#define ROW(name, waits, uploads, downloads, call) {#name, call_##name, waits, uploads, downloads},
const gpu_call gpu_calls[] = {EACH_CALL(ROW)};
const size_t gpu_call_count = COUNT_OF(gpu_calls);
