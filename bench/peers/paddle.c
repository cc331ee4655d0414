// This library as an engine. A second caller gets a clone of the first one's machine.
#include "bench/peers/engine.h"
#include "examples/check.h"

struct caller {
  paddle_gradient_machine machine;
  paddle_arguments in, out;
};

static void bind_input(paddle_arguments in, const job *work) {
  size_t rows = (size_t)work->input.shape[0], width = work->input.count / rows;
  check(paddle_arguments_resize(in, 1));
  if (!work->ids) {
    check(paddle_arguments_set_value(
        in, 0, paddle_matrix_create_from(work->input.values, rows, width, false, false)));
    return;
  }
  int *starts = allocate((rows + 1) * sizeof *starts);
  for (size_t i = 0; i <= rows; i++) starts[i] = (int)(i * width);
  check(paddle_arguments_set_ids(
      in, 0, paddle_ivector_create(work->input.values, rows * width, false, false)));
  check(paddle_arguments_set_sequence_start_pos(
      in, 0, 0, paddle_ivector_create(starts, rows + 1, false, false)));
}

caller *engine_open(const job *work) {
  static paddle_gradient_machine first;
  if (sizeof(paddle_real) != sizeof(float)) give_up("--enable-double", "the peers run in float");
  caller *c = allocate(sizeof *c);
  if (first) {
    check(paddle_gradient_machine_clone(&c->machine, first));
  } else {
    if (work->threads > 0) check(paddle_set_num_threads(work->threads));
    check(paddle_gradient_machine_create_from_file(&first, work->model, false));
    c->machine = first;
  }
  c->in = created(paddle_arguments_create_none());
  c->out = created(paddle_arguments_create_none());
  bind_input(c->in, work);
  return c;
}

void engine_run(caller *c) {
  check(paddle_gradient_machine_forward(c->machine, c->in, c->out, false));
}

const float *engine_output(caller *c) {
  paddle_matrix output = created(paddle_matrix_create_none());
  paddle_real *values = NULL;
  check(paddle_arguments_get_value(c->out, 0, output));
  check(paddle_matrix_get_row(output, 0, &values));
  return (const void *)values;
}

const char *engine_describe(void) {
  static char text[64];
  const char *version = NULL, *kernels = NULL;
  check(paddle_get_runtime_info(&version, &kernels, NULL, NULL));
  snprintf(text, sizeof text, "%s %s", version, kernels);
  return text;
}
