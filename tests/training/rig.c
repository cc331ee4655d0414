#include "tests/training/rig.h"

#include <string.h>

char *table_config(size_t height, size_t width, const char *fields) {
  return pool_printf(
      "layers { name: 'ids' type: 'data' size: %zu } "
      "layers { name: 'y' type: 'mixed' size: %zu inputs { input_layer_name: 'ids' "
      "  input_parameter_name: 'w' proj_conf { type: 'table' input_size: %zu output_size: %zu } } }"
      "parameters { name: 'w' size: %zu dims: %zu dims: %zu initial_std: 0.5 %s }",
      height, width, height, width, height * width, height, width, fields);
}

paddle_updater_settings settings_of(paddle_learning_method method, double rate) {
  paddle_updater_settings settings;
  EXPECT_OK(paddle_updater_settings_init(&settings, method));
  settings.rate = rate;
  return settings;
}

rig open_rig(const char *config, const paddle_updater_settings *settings) {
  rig r = {0};
  byte_span bytes = config_bytes(config);
  EXPECT_OK(paddle_gradient_machine_create_for_training_from_buffer(&r.machine, bytes.data,
                                                                    bytes.size, test_use_gpu()));
  EXPECT_OK(paddle_gradient_machine_set_seed(r.machine, 1));
  EXPECT_OK(paddle_gradient_machine_randomize_param(r.machine));
  if (settings) EXPECT_OK(paddle_updater_create(&r.updater, r.machine, settings));
  return r;
}

void close_rig(rig r) {
  EXPECT_OK(paddle_updater_destroy(r.updater));
  EXPECT_OK(paddle_gradient_machine_destroy(r.machine));
}

static paddle_matrix view_of(rig r, uint64_t parameter, size_t *count) {
  paddle_matrix view = paddle_matrix_create_none();
  uint64_t height = 0, width = 0;
  EXPECT_OK(paddle_gradient_machine_get_parameter_value(r.machine, parameter, view));
  EXPECT_OK(paddle_matrix_get_shape(view, &height, &width));
  *count = (size_t)(height * width);
  return view;
}

reals weights_of(rig r, uint64_t parameter) {
  size_t count = 0;
  paddle_matrix view = view_of(r, parameter, &count);
  paddle_real *values = pool_alloc(count, sizeof *values);
  double *wide = pool_alloc(count, sizeof *wide);
  EXPECT_OK(paddle_matrix_get_value(view, values));
  paddle_matrix_destroy(view);
  for (size_t i = 0; i < count; i++) wide[i] = (double)values[i];
  return (reals){wide, count};
}

void set_weights(rig r, uint64_t parameter, reals values) {
  size_t count = 0;
  paddle_matrix view = view_of(r, parameter, &count);
  paddle_real *narrow = pool_alloc(count, sizeof *narrow);
  for (size_t i = 0; i < count && i < values.count; i++) narrow[i] = (paddle_real)values.data[i];
  EXPECT_OK(paddle_matrix_set_value(view, narrow));
  paddle_matrix_destroy(view);
}

reals all_weights(rig r) {
  uint64_t parameters = 0;
  double *all = NULL;
  size_t count = 0;
  EXPECT_OK(paddle_gradient_machine_get_parameter_count(r.machine, &parameters));
  for (uint64_t p = 0; p < parameters; p++) {
    reals one = weights_of(r, p);
    for (size_t i = 0; i < one.count; i++) {
      all = pool_grow(all, count, sizeof *all);
      all[count++] = one.data[i];
    }
  }
  return (reals){all, count};
}

bool same_reals(reals a, reals b) {
  return a.count > 0 && a.count == b.count &&
         memcmp((const void *)a.data, (const void *)b.data, a.count * sizeof *a.data) == 0;
}

void run_backward(rig r, slot in, slot gradient) {
  paddle_arguments inputs = paddle_arguments_create_none(), out = paddle_arguments_create_none();
  paddle_arguments gradients = paddle_arguments_create_none();
  EXPECT_OK(put_slots(inputs, &in, 1, test_use_gpu()));
  EXPECT_OK(put_slots(gradients, &gradient, 1, test_use_gpu()));
  EXPECT_OK(paddle_gradient_machine_forward(r.machine, inputs, out, true));
  EXPECT_OK(paddle_gradient_machine_backward(r.machine, gradients, NULL, NULL));
  paddle_arguments_destroy(inputs);
  paddle_arguments_destroy(out);
  paddle_arguments_destroy(gradients);
}

void expect_refusal(paddle_error got, paddle_error want, const char *const *words, const char *file,
                    int line) {
  const char *message = paddle_last_error();
  test_expect(got == want, file, line, "\"%s\": code %d, not %d (%s)", words[0], got, want,
              message);
  for (; *words; words++) {
    test_expect(strstr(message, *words) != NULL, file, line, "no \"%s\" in: %s", *words, message);
  }
}
