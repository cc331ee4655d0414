#include "tests/machine/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const layer_case small_case = {"the small model", SMALL_CONFIG,
                               .weights = {{"w", REALS(1, 2, 3, 4, 5, 6)}, {"b", REALS(1, 2, 3)}},
                               .in = {{1, 2, REALS(1, 10)}}, .out = {{1, 3, REALS(SMALL_RESULT)}}};

rig case_rig(const layer_case *c) {
  return (rig){make_machine(c), make_inputs(c, false), paddle_arguments_create_none()};
}

rig small_rig(void) { return case_rig(&small_case); }

rig recorded_rig(const recording *c) {
  rig r = {NULL, paddle_arguments_create_none(), paddle_arguments_create_none()};
  CHECK_OK(create_from(&r.machine, c->model));
  if (c->params) CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(r.machine, c->params));
  CHECK_OK(put_slots(r.in, c->batches[0].in, c->batches[0].in_count, false));
  return r;
}

paddle_error create_for_training(paddle_gradient_machine *machine, byte_span model) {
  return paddle_gradient_machine_create_for_training_from_buffer(machine, model.data, model.size,
                                                                 test_use_gpu());
}

paddle_error run_both_ways(const rig *r) {
  paddle_error error = kPD_NO_ERROR;
  for (size_t i = 0; !error && i < slot_count(r->in); i++) {
    error = paddle_gradient_machine_want_input_gradient(r->machine, i, true);
  }
  if (!error) error = paddle_gradient_machine_forward(r->machine, r->in, r->out, true);
  if (error) return error;
  error = paddle_gradient_machine_backward(r->machine, NULL, NULL, NULL);
  if (error != kPD_NOT_SUPPORTED) return error;
  return paddle_gradient_machine_backward(r->machine, r->out, NULL, NULL);
}

void close_rig(const rig *r) {
  CHECK_OK(paddle_gradient_machine_destroy(r->machine));
  CHECK_OK(paddle_arguments_destroy(r->in));
  CHECK_OK(paddle_arguments_destroy(r->out));
}

static void require_readable(const char *path, const char *fault) {
  if (!fault) return;
  fprintf(stderr, "%s: %s\n", path, fault);
  exit(EXIT_FAILURE);
}

recording recorded(const char *name) {
  recording c;
  require_readable(name, read_recording(&c, golden_path(name)));
  return c;
}

void for_each_recording(const char *folder, void (*check)(const recording *c)) {
  case_list cases = {0};
  require_readable(folder, find_cases(&cases, golden_path(folder)));
  size_t checked = 0;
  for (size_t i = 0; i < cases.count; i++) {
    const void *mark = pool_mark();
    recording c;
    require_readable(cases.folders[i], read_recording(&c, cases.folders[i]));
    if (c.kind == CASE_FORWARD || c.kind == CASE_GRADIENT) {
      name_row("%s", strrchr(c.folder, '/') + 1);
      check(&c);
      checked++;
    }
    pool_release(mark);
  }
  CHECK(checked > 0);
}

void check_recorded(paddle_gradient_machine machine, const recording *c, const char *file,
                    int line) {
  const char *fault = run_recorded_batch(machine, &c->batches[0], c->allowed, false);
  test_expect(!fault, file, line, "%s: %s", row_name(), fault ? fault : "");
}

paddle_matrix value_of(paddle_arguments args, uint64_t index) {
  paddle_matrix value = paddle_matrix_create_none();
  CHECK_OK(paddle_arguments_get_value(args, index, value));
  return value;
}

slot slot_of(paddle_arguments args, size_t index) {
  slot result;
  CHECK_OK(get_slot(&result, args, index));
  return result;
}

size_t slot_count(paddle_arguments args) {
  uint64_t count = 0;
  CHECK_OK(paddle_arguments_get_size(args, &count));
  return count;
}

paddle_error create_from(paddle_gradient_machine *machine, byte_span model) {
  return paddle_gradient_machine_create_from_buffer(machine, model.data, model.size,
                                                    test_use_gpu());
}

byte_span merged_model(byte_span config, byte_span weights) {
  uint64_t length = config.size;
  size_t size = sizeof length + config.size + weights.size;
  unsigned char *data = pool_alloc(size, 1);
  void *end = mempcpy(mempcpy(data, &length, sizeof length), config.data, config.size);
  memcpy(end, weights.data, weights.size);
  return (byte_span){data, size};
}

void save_bytes(const char *path, byte_span bytes) {
  FILE *file = fopen(path, "wb");
  if (!CHECK(file != NULL)) return;
  CHECK(fwrite(bytes.data, 1, bytes.size, file) == bytes.size);
  CHECK(fclose(file) == 0);
}
