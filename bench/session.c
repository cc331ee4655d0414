#include "bench/session.h"

#include "bench/bench.h"
#include "tests/support/pool.h"

static int *multiples(size_t count, size_t step, size_t limit) {
  int *values = pool_alloc(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = (int)(i * step % limit);
  return values;
}

static int *scattered(size_t count, size_t limit) { return multiples(count, 2654435761U, limit); }

static void set_sequences(paddle_arguments in, size_t index, batch_shape shape, size_t words) {
  size_t batch = shape.samples, steps = shape.steps;
  paddle_ivector ids =
      created(paddle_ivector_create(scattered(batch * steps, words), batch * steps, true, false));
  paddle_ivector starts =
      created(paddle_ivector_create(multiples(batch + 1, steps, SIZE_MAX), batch + 1, true, false));
  check(paddle_arguments_set_ids(in, index, ids));
  check(paddle_arguments_set_sequence_start_pos(in, index, 0, starts));
  check(paddle_ivector_destroy(ids));
  check(paddle_ivector_destroy(starts));
}

static paddle_matrix sparse_rows(size_t batch, size_t width, bool binary) {
  size_t count = batch * NON_ZEROS;
  float *values = pool_alloc(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = 0.5F;
  paddle_matrix rows = created(paddle_matrix_create_sparse(batch, width, count, binary, false));
  check(paddle_matrix_sparse_copy_from(rows, multiples(batch + 1, NON_ZEROS, SIZE_MAX), batch + 1,
                                       scattered(count, width), count, binary ? NULL : values,
                                       binary ? 0 : count));
  return rows;
}

static paddle_matrix dense_rows(size_t batch, size_t width) {
  paddle_matrix rows = created(paddle_matrix_create(batch, width, false));
  check(paddle_matrix_random_uniform(rows, -1, 1, 1));
  return rows;
}

static paddle_arguments make_batch(paddle_gradient_machine machine, batch_shape shape) {
  uint64_t count = 0;
  check(paddle_gradient_machine_get_input_count(machine, &count));
  paddle_arguments in = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(in, count));
  for (size_t i = 0; i < count; i++) {
    paddle_slot_info info;
    check(paddle_gradient_machine_get_input_info(machine, i, &info));
    if (shape.form == SEQUENCES) {
      set_sequences(in, i, shape, info.width);
      continue;
    }
    paddle_matrix rows = shape.form == DENSE_ROWS ? dense_rows(shape.samples, info.width)
                                                  : sparse_rows(shape.samples, info.width, i == 0);
    check(paddle_arguments_set_value(in, i, rows));
    check(paddle_matrix_destroy(rows));
  }
  return in;
}

session session_open(paddle_gradient_machine machine, batch_shape shape) {
  return (session){machine, make_batch(machine, shape), created(paddle_arguments_create_none())};
}

void session_close(const session *s) {
  check(paddle_arguments_destroy(s->in));
  check(paddle_arguments_destroy(s->out));
  check(paddle_gradient_machine_destroy(s->machine));
}

paddle_matrix session_output(const session *s) {
  paddle_matrix output = created(paddle_matrix_create_none());
  check(paddle_arguments_get_value(s->out, 0, output));
  return output;
}

void run_forward(void *context, size_t repeats) {
  const session *s = context;
  while (repeats-- > 0) check(paddle_gradient_machine_forward(s->machine, s->in, s->out, false));
}
