#include "bench/fc_model.h"

#include <string.h>

#include "bench/model_weights.h"
#include "tests/support/text_config.h"

static char *append_record(char *end, const paddle_real *values, size_t count) {
  record_header header = {0, sizeof *values, count};
  return mempcpy(mempcpy(end, &header, sizeof header), values, count * sizeof *values);
}

static paddle_gradient_machine make_machine(const blas_product *p) {
  const void *mark = pool_mark();
  size_t size = (size_t)p->shape.n, count = (size_t)p->shape.k * size;
  byte_span config = config_bytes(pool_printf(
      "layers { name: 'x' type: 'data' size: %d } "
      "layers { name: 'y' type: 'fc' size: %zu active_type: 'relu' bias_parameter_name: 'b' "
      "  inputs { input_layer_name: 'x' input_parameter_name: 'w' } } "
      "parameters { name: 'w' size: %zu } parameters { name: 'b' size: %zu }",
      p->shape.k, size, count, size));
  size_t bytes = 2 * sizeof(record_header) + (count + size) * sizeof(paddle_real);
  char *records = pool_alloc(bytes, 1);
  append_record(append_record(records, p->b, count), p->bias, size);

  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_buffer(&machine, config.data, config.size, false));
  check(paddle_gradient_machine_load_parameter_from_buffer(machine, records, bytes));
  pool_release(mark);
  return machine;
}

void run_fc_model(void *context, size_t repeats) {
  const fc_model *m = context;
  while (repeats-- > 0) check(paddle_gradient_machine_forward(m->machine, m->in, m->out, false));
}

static void run_into_product(void *context, size_t repeats) {
  const fc_model *model = context;
  run_fc_model(context, repeats);
  paddle_matrix result = created(paddle_matrix_create_none());
  check(paddle_arguments_get_value(model->out, 0, result));
  check(paddle_matrix_get_value(result, model->product.raw.out));
  check(paddle_matrix_destroy(result));
}

fc_model fc_model_create(const product *p) {
  fc_model model = {*p, make_machine(&p->raw), created(paddle_arguments_create_none()),
                    created(paddle_arguments_create_none())};
  check(paddle_arguments_resize(model.in, 1));
  check(paddle_arguments_set_value(model.in, 0, p->a));
  check_answer(&(contender){.run = run_into_product, .context = &model});
  return model;
}

void fc_model_destroy(const fc_model *model) {
  check(paddle_arguments_destroy(model->in));
  check(paddle_arguments_destroy(model->out));
  check(paddle_gradient_machine_destroy(model->machine));
}
