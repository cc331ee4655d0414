#include "tests/training/built.h"

#include <string.h>
#include <zlib.h>

recording recorded_case(const char *name) {
  recording c = {0};
  const char *fault = read_recording(&c, golden_path(name));
  name_row("%s", name);
  EXPECT(!fault, "%s: %s", name, fault ? fault : "");
  return c;
}

paddle_gradient_machine loaded_machine(byte_span config, const char *params, bool for_training) {
  paddle_gradient_machine machine = NULL;
  CHECK_OK((for_training ? paddle_gradient_machine_create_for_training_from_buffer
                         : paddle_gradient_machine_create_from_buffer)(
      &machine, config.data, config.size, test_use_gpu()));
  if (params) CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(machine, params));
  return machine;
}

paddle_gradient_machine random_machine(const char *config) {
  paddle_gradient_machine machine = loaded_machine(config_bytes(config), NULL, false);
  CHECK_OK(paddle_gradient_machine_randomize_param(machine));
  return machine;
}

byte_span config_of(paddle_builder builder) {
  const void *config = "";
  uint64_t size = 0;
  CHECK_OK(paddle_builder_get_config(builder, &config, &size));
  return (byte_span){memcpy(pool_alloc((size_t)size, 1), config, (size_t)size), (size_t)size};
}

bool same_bytes(byte_span a, byte_span b) {
  return a.data && b.data && a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static const char *outline_of(byte_span config) {
  Pd__ModelConfig *model = pd__model_config__unpack(NULL, config.size, config.data);
  const char *text = "";
  if (!model) return "no config";
  for (size_t i = 0; i < model->n_layers; i++)
    text = pool_printf("%s%s ", text, model->layers[i]->name);
  text = pool_printf("%s/", text);
  for (size_t i = 0; i < model->n_parameters; i++)
    text = pool_printf("%s %s", text, model->parameters[i]->name);
  text = pool_printf("%s /", text);
  for (size_t i = 0; i < model->n_input_layer_names; i++)
    text = pool_printf("%s %s", text, model->input_layer_names[i]);
  text = pool_printf("%s /", text);
  for (size_t i = 0; i < model->n_output_layer_names; i++)
    text = pool_printf("%s %s", text, model->output_layer_names[i]);
  text = pool_printf("%s /", text);
  for (size_t i = 0; i < model->n_evaluators; i++)
    text = pool_printf("%s %s", text, model->evaluators[i]->name);
  pd__model_config__free_unpacked(model, NULL);
  return text;
}

void check_outline(byte_span config, const char *want, const char *file, int line) {
  const char *got = outline_of(config);
  test_expect(strcmp(got, want) == 0, file, line, "%s: got \"%s\"", row_name(), got);
}

reals layer_values(paddle_gradient_machine machine, const char *layer, const slot *in,
                   size_t count) {
  paddle_arguments args = paddle_arguments_create_none(), out = paddle_arguments_create_none();
  slot result = {0};
  CHECK_OK(put_slots(args, in, count, false));
  CHECK_OK(paddle_gradient_machine_forward(machine, args, out, false));
  CHECK_OK(paddle_arguments_resize(out, 0));
  CHECK_OK(paddle_gradient_machine_get_layer_output(machine, layer, out));
  CHECK_OK(get_slot(&result, out, 0));
  CHECK(result.value.count > 0);
  paddle_arguments_destroy(args);
  paddle_arguments_destroy(out);
  return result.value;
}

paddle_error save_as(char form, paddle_gradient_machine machine, const char *path) {
  if (form == 'd') return paddle_gradient_machine_save_directory(machine, path);
  if (form == 'm') return paddle_gradient_machine_save_merged(machine, path, NULL, 0);
  return paddle_gradient_machine_save_archive(machine, path, form == 'z');
}

byte_span inflated(const char *path) {
  enum { MOST = 1 << 19 };
  byte_span bytes = {pool_alloc(MOST, 1), 0};
  gzFile file = gzopen(path, "rb");
  int size = gzread(file, bytes.data, MOST);
  if (CHECK(gzclose(file) == Z_OK && size > 0)) bytes.size = (size_t)size;
  return bytes;
}
