#include "tests/layers/support.h"

#include <string.h>

reals seeded_in(size_t count, uint64_t seed, double low, double high) {
  double *values = pool_alloc(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = (float)test_random(&seed, low, high);
  return (reals){values, count};
}

static reals values_of(const layer_case *c, const Pd__ParameterConfig *parameter) {
  for (size_t i = 0; i < MAX_CASE_SLOTS && c->weights[i].name; i++) {
    if (strcmp(c->weights[i].name, parameter->name) == 0) return c->weights[i].values;
  }
  uint64_t seed = 0;
  for (const char *letter = parameter->name; *letter; letter++) seed = 31 * seed + (uint8_t)*letter;
  return seeded(parameter->size, seed);
}

byte_span parameter_files(const reals *all, size_t count) {
  struct {
    uint32_t format, value_size;
    uint64_t count;
  } header = {0, sizeof(double), 0};
  size_t size = 0;
  for (size_t i = 0; i < count; i++) size += sizeof header + all[i].count * sizeof(double);
  unsigned char *data = pool_alloc(size, 1), *end = data;
  for (size_t i = 0; i < count; i++) {
    header.count = all[i].count;
    end = mempcpy(mempcpy(end, &header, sizeof header), all[i].data, all[i].count * sizeof(double));
  }
  return (byte_span){data, size};
}

byte_span joined_weights(const layer_case *c) {
  const Pd__ModelConfig *config = parse_config(c->config);
  reals *all = pool_alloc(config->n_parameters, sizeof *all);
  for (size_t i = 0; i < config->n_parameters; i++) all[i] = values_of(c, config->parameters[i]);
  return parameter_files(all, config->n_parameters);
}

static paddle_error create(paddle_gradient_machine *machine, const layer_case *c) {
  byte_span config = config_bytes(c->config);
  paddle_error error =
      paddle_gradient_machine_create_from_buffer(machine, config.data, config.size, test_use_gpu());
  if (error || c->model_error) return error;
  byte_span weights = joined_weights(c);
  if (weights.size == 0) return kPD_NO_ERROR;
  return paddle_gradient_machine_load_parameter_from_buffer(*machine, weights.data, weights.size);
}

// Whether the call was meant to succeed, and did.
static bool check_outcome(const layer_case *c, const char *step, paddle_error got,
                          paddle_error want, const char *file, int line) {
  const char *message = got ? paddle_last_error() : "";
  if (!test_expect(got == want, file, line, "%s: %s gave %d, not %d (%s)", c->name, step, (int)got,
                   (int)want, message)) {
    return false;
  }
  for (size_t i = 0; want && i < COUNT_OF(c->words) && c->words[i]; i++) {
    test_expect(strstr(message, c->words[i]) != NULL, file, line, "%s: '%s' is not in: %s", c->name,
                c->words[i], message);
  }
  return !want;
}

static paddle_gradient_machine make_at(const layer_case *c, const char *file, int line) {
  paddle_gradient_machine machine = NULL;
  if (check_outcome(c, "creation", create(&machine, c), c->model_error, file, line)) return machine;
  paddle_gradient_machine_destroy(machine);
  return NULL;
}

paddle_gradient_machine make_machine(const layer_case *c) { return make_at(c, __FILE__, __LINE__); }

static size_t slots_in(const slot *slots) {
  size_t count = MAX_CASE_SLOTS;
  while (count > 0 && !is_set(&slots[count - 1])) count--;
  return count;
}

paddle_arguments make_inputs(const layer_case *c, bool from_gpu) {
  slot in[MAX_CASE_SLOTS];
  for (size_t i = 0; i < MAX_CASE_SLOTS; i++) {
    in[i] = c->in[i];
    if (has_matrix(&in[i]) && !in[i].value.data && !in[i].offsets.data) {
      in[i].value = seeded(in[i].rows * in[i].cols, i + 1);
    }
  }
  paddle_arguments args = paddle_arguments_create_none();
  EXPECT(put_slots(args, in, slots_in(in), from_gpu) == kPD_NO_ERROR,
         "%s: an input's lists do not fit its shape (%s)", c->name, paddle_last_error());
  return args;
}

static const slot *run_at(paddle_gradient_machine machine, const layer_case *c, bool from_gpu,
                          const char *file, int line) {
  paddle_arguments in = make_inputs(c, from_gpu), out = paddle_arguments_create_none();
  paddle_error error = paddle_gradient_machine_forward(machine, in, out, c->train);
  slot *results = NULL;
  if (check_outcome(c, "forward", error, c->batch_error, file, line)) {
    results = pool_alloc(MAX_CASE_SLOTS, sizeof *results);
    uint64_t count = 0;
    EXPECT_OK(paddle_arguments_get_size(out, &count));
    for (size_t i = 0; i < count && i < MAX_CASE_SLOTS; i++) {
      EXPECT_OK(get_slot(&results[i], out, i));
    }
  }
  paddle_arguments_destroy(in);
  paddle_arguments_destroy(out);
  return results;
}

const slot *run_batch(paddle_gradient_machine machine, const layer_case *c) {
  return run_at(machine, c, test_use_gpu(), __FILE__, __LINE__);
}

const slot *run_case(const layer_case *c) {
  paddle_gradient_machine machine = make_machine(c);
  const slot *results = machine ? run_batch(machine, c) : NULL;
  paddle_gradient_machine_destroy(machine);
  return results;
}

void check_batch(paddle_gradient_machine machine, const layer_case *c, bool from_gpu,
                 const char *file, int line) {
  const slot *got = run_at(machine, c, from_gpu, file, line);
  if (!got) return;
  bool has_tolerance = c->allowed.absolute > 0 || c->allowed.relative > 0;
  tolerance allowed = has_tolerance ? c->allowed : (tolerance){2e-5, 1e-4};
  test_expect(slots_in(c->out) > 0, file, line, "%s: the case expects nothing", c->name);
  for (size_t i = 0; i < slots_in(c->out); i++) {
    const char *fault = slot_mismatch(&got[i], &c->out[i], allowed);
    test_expect(!fault, file, line, "%s: output %zu: %s", c->name, i, fault ? fault : "");
  }
}

void check_cases(const layer_case *cases, size_t count, const char *file, int line) {
  for (size_t i = 0; i < count; i++) {
    const void *mark = pool_mark();
    paddle_gradient_machine machine = make_at(&cases[i], file, line);
    if (machine) {
      check_batch(machine, &cases[i], false, file, line);
      check_batch(machine, &cases[i], test_use_gpu(), file, line);
      EXPECT_OK(paddle_gradient_machine_destroy(machine));
    }
    pool_release(mark);
  }
}
