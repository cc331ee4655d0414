// Training machines for tests, and what they hold.
#include "tests/gradients/check.h"

static reals read_matrix(paddle_matrix matrix) {
  uint64_t rows = 0, cols = 0;
  if (!EXPECT_OK(paddle_matrix_get_shape(matrix, &rows, &cols))) return (reals){0};
  paddle_real *own = pool_alloc(rows * cols, sizeof *own);
  double *values = pool_alloc(rows * cols, sizeof *values);
  EXPECT_OK(paddle_matrix_get_value(matrix, own));
  for (size_t i = 0; i < rows * cols; i++) values[i] = own[i];
  return (reals){values, rows * cols};
}

reals read_through(paddle_error (*point)(paddle_gradient_machine, uint64_t, paddle_matrix),
                   paddle_gradient_machine machine, uint64_t index) {
  paddle_matrix matrix = paddle_matrix_create_none();
  reals values = EXPECT_OK(point(machine, index, matrix)) ? read_matrix(matrix) : (reals){0};
  paddle_matrix_destroy(matrix);
  return values;
}

static uint64_t index_of(paddle_gradient_machine machine, const char *name) {
  uint64_t index = 0;
  EXPECT_OK(paddle_gradient_machine_find_parameter(machine, name, &index));
  return index;
}

reals parameter_gradient(paddle_gradient_machine machine, const char *name) {
  return read_through(paddle_gradient_machine_get_parameter_gradient, machine,
                      index_of(machine, name));
}

reals parameter_values(paddle_gradient_machine machine, const char *name) {
  return read_through(paddle_gradient_machine_get_parameter_value, machine,
                      index_of(machine, name));
}

paddle_gradient_machine make_training_machine(const layer_case *c, bool use_gpu) {
  paddle_gradient_machine machine = NULL;
  byte_span config = config_bytes(c->config), weights = joined_weights(c);
  paddle_error error = paddle_gradient_machine_create_for_training_from_buffer(
      &machine, config.data, config.size, use_gpu);
  if (!error && weights.size > 0) {
    error = paddle_gradient_machine_load_parameter_from_buffer(machine, weights.data, weights.size);
  }
  if (EXPECT(!error, "%s: %s", c->name, paddle_last_error())) return machine;
  paddle_gradient_machine_destroy(machine);
  return NULL;
}

reals input_gradient_of(const layer_case *c, size_t input) {
  paddle_gradient_machine machine = make_training_machine(c, test_use_gpu());
  paddle_arguments args = make_inputs(c, false);
  EXPECT_OK(paddle_gradient_machine_want_input_gradient(machine, input, true));
  EXPECT_OK(paddle_gradient_machine_forward_backward(machine, args, args, NULL, NULL));
  reals gradient = read_through(paddle_gradient_machine_get_input_gradient, machine, input);
  paddle_arguments_destroy(args);
  paddle_gradient_machine_destroy(machine);
  return gradient;
}
