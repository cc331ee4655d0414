#include "tests/gradients/check.h"

#include <math.h>
#include <string.h>

enum { SEED = 7, MOST_PROBES = 48 };

static const bool in_double = sizeof(paddle_real) == sizeof(double);

// A machine with its batch, and handles on all that its function is differentiated by.
typedef struct {
  const gradient_case *c;
  const Pd__ModelConfig *config;
  paddle_gradient_machine machine;
  paddle_arguments in, out;
  size_t count;
  struct variable {
    const char *name;
    size_t slot, parameter;  // one is SIZE_MAX
    paddle_matrix values;
    reals gradient;
  } * variables;
} trial;

static bool is_dense(const slot *s) { return has_matrix(s) && !s->offsets.data; }

static bool varies(const gradient_case *c, size_t input) {
  return is_dense(&c->model.in[input]) && !(c->constants & CONSTANT(input));
}

static bool is_cost(const Pd__ModelConfig *config, const char *name) {
  size_t i = 0;
  while (strcmp(config->layers[i]->name, name) != 0) i++;
  return is_cost_type(config->layers[i]->type);
}

// An input that is an output too has a gradient before any layer gives it one.
static const char *with_inputs_as_outputs(const gradient_case *c) {
  const Pd__ModelConfig *config = parse_config(c->model.config);
  const char *text = c->model.config;
  if (config->n_sub_models > 0) return text;
  if (!strstr(text, "output_layer_names")) {
    text = pool_printf("%s " OUTPUT("%s"), text, config->output_layer_names[0]);
  }
  for (size_t i = 0; i < config->n_input_layer_names; i++) {
    if (varies(c, i)) text = pool_printf("%s " OUTPUT("%s"), text, config->input_layer_names[i]);
  }
  return text;
}

// Gives the function's value. `weights`, unless it is NULL, gets the gradient of each output.
static double evaluate(const trial *t, paddle_arguments weights) {
  double total = 0;
  EXPECT_OK(paddle_gradient_machine_set_seed(t->machine, SEED));
  paddle_error error = paddle_gradient_machine_forward(t->machine, t->in, t->out, true);
  if (!EXPECT(!error, "%s: %s", t->c->model.name, paddle_last_error())) return NAN;
  EXPECT_OK(paddle_gradient_machine_get_cost(t->machine, &total));
  const void *mark = pool_mark();
  slot *given = pool_alloc(t->config->n_output_layer_names, sizeof *given);
  for (size_t i = 0; i < t->config->n_output_layer_names; i++) {
    slot output;
    if (is_cost(t->config, t->config->output_layer_names[i])) continue;
    if (!EXPECT_OK(get_slot(&output, t->out, i)) || !has_matrix(&output)) continue;
    given[i] = (slot){output.rows, output.cols, seeded(output.value.count, 100 + i)};
    for (size_t j = 0; j < output.value.count; j++) {
      total += given[i].value.data[j] * output.value.data[j];
    }
  }
  if (weights) EXPECT_OK(put_slots(weights, given, t->config->n_output_layer_names, false));
  pool_release(mark);
  return total;
}

static bool go_back(const trial *t) {
  paddle_arguments weights = paddle_arguments_create_none();
  bool done = !isnan(evaluate(t, weights)) &&
              EXPECT(!paddle_gradient_machine_backward(t->machine, weights, NULL, NULL), "%s: %s",
                     t->c->model.name, paddle_last_error());
  paddle_arguments_destroy(weights);
  return done;
}

static reals gradient_of(const trial *t, const struct variable *v) {
  return v->slot == SIZE_MAX
             ? read_through(paddle_gradient_machine_get_parameter_gradient, t->machine,
                            v->parameter)
             : read_through(paddle_gradient_machine_get_input_gradient, t->machine, v->slot);
}

static void find_variables(trial *t) {
  t->variables = pool_alloc(MAX_CASE_SLOTS + t->config->n_parameters, sizeof *t->variables);
  for (size_t i = 0; i < MAX_CASE_SLOTS; i++) {
    if (!is_dense(&t->c->model.in[i])) continue;
    struct variable *v = &t->variables[t->count++];
    *v = (struct variable){pool_printf("input %zu", i), i, SIZE_MAX, paddle_matrix_create_none()};
    EXPECT_OK(paddle_arguments_get_value(t->in, i, v->values));
    EXPECT_OK(paddle_gradient_machine_want_input_gradient(t->machine, i, true));
  }
  for (size_t i = 0; i < t->config->n_parameters; i++) {
    if (t->config->parameters[i]->is_static) continue;
    struct variable *v = &t->variables[t->count++];
    *v =
        (struct variable){t->config->parameters[i]->name, SIZE_MAX, i, paddle_matrix_create_none()};
    EXPECT_OK(paddle_gradient_machine_get_parameter_value(t->machine, i, v->values));
  }
}

// Whether the variables have their gradients. The trial is to be closed either way.
static bool open_trial(trial *t, const gradient_case *c, bool use_gpu) {
  layer_case model = c->model;
  model.config = with_inputs_as_outputs(c);
  *t = (trial){c, parse_config(model.config), make_training_machine(&model, use_gpu),
               make_inputs(&model, false), paddle_arguments_create_none()};
  if (!t->machine) return false;
  find_variables(t);
  if (!go_back(t)) return false;
  for (size_t i = 0; i < t->count; i++) t->variables[i].gradient = gradient_of(t, &t->variables[i]);
  return true;
}

static void close_trial(trial *t) {
  for (size_t i = 0; i < t->count; i++) paddle_matrix_destroy(t->variables[i].values);
  paddle_arguments_destroy(t->in);
  paddle_arguments_destroy(t->out);
  paddle_gradient_machine_destroy(t->machine);
}

static double largest(reals values) {
  double most = 0;
  for (size_t i = 0; i < values.count; i++) most = fmax(most, fabs(values.data[i]));
  return most;
}

static const char *departure(const char *name, reals got, reals want, double factor) {
  double allowed = (in_double ? 1e-10 : 1e-4) * factor * largest(want);
  if (got.count != want.count) return pool_printf("%s has %zu values", name, got.count);
  for (size_t i = 0; i < got.count; i++) {
    if (fabs(got.data[i] - factor * want.data[i]) <= allowed + (in_double ? 1e-13 : 2e-6)) continue;
    return pool_printf("%s[%zu] is %.9g, not %.9g", name, i, got.data[i], factor * want.data[i]);
  }
  return NULL;
}

static const char *second_pass_fault(const trial *t) {
  if (!go_back(t)) return "the second pass failed";
  for (const struct variable *v = t->variables; v < t->variables + t->count; v++) {
    const char *fault =
        departure(v->name, gradient_of(t, v), v->gradient, v->slot == SIZE_MAX ? 2 : 1);
    if (fault) return pool_printf("after a second pass, %s", fault);
  }
  return NULL;
}

// With the gradient of one input wanted, or for SIZE_MAX of none.
static const char *narrow_pass_fault(const trial *t, size_t wanted) {
  const struct variable *end = t->variables + t->count;
  for (const struct variable *v = t->variables; v < end && v->slot != SIZE_MAX; v++) {
    EXPECT_OK(paddle_gradient_machine_want_input_gradient(t->machine, v->slot, v->slot == wanted));
  }
  EXPECT_OK(paddle_gradient_machine_clear_gradients(t->machine));
  if (!go_back(t)) return "a pass with fewer gradients failed";
  for (const struct variable *v = t->variables; v < end; v++) {
    if (v->slot != SIZE_MAX && v->slot != wanted) continue;
    const char *fault = departure(v->name, gradient_of(t, v), v->gradient, 1);
    if (fault) return pool_printf("when other inputs want no gradient, %s", fault);
  }
  return NULL;
}

static const char *narrow_passes_fault(const trial *t) {
  const char *fault = narrow_pass_fault(t, SIZE_MAX);
  for (size_t i = 0; !fault && i < t->count && t->variables[i].slot != SIZE_MAX; i++) {
    fault = narrow_pass_fault(t, t->variables[i].slot);
  }
  return fault;
}

// The step of a float is so long that it may cross a kink, so the slope on either side will do.
static const char *slope_fault(const trial *t, const struct variable *v, size_t i, double middle) {
  const double step = in_double ? 0x1p-18 : 0x1p-9, got = v->gradient.data[i];
  paddle_real *values = NULL;
  EXPECT_OK(paddle_matrix_get_row(v->values, 0, &values));
  paddle_real saved = values[i];
  values[i] = (paddle_real)(saved + step);
  double right = (evaluate(t, NULL) - middle) / step;
  values[i] = (paddle_real)(saved - step);
  double left = (middle - evaluate(t, NULL)) / step;
  values[i] = saved;
  double slope = (left + right) / 2, scale = 1 + largest(v->gradient);
  double allowed = in_double ? 1e-7 * scale : 5e-3 * scale + fabs(right - left);
  if (fabs(got - slope) <= allowed) return NULL;
  return pool_printf("%s[%zu] has gradient %.9g, and slopes %.9g and %.9g", v->name, i, got, left,
                     right);
}

static const char *differences_fault(const trial *t) {
  double middle = evaluate(t, NULL), most = 0;
  uint64_t seed = SEED;
  for (const struct variable *v = t->variables; v < t->variables + t->count; v++) {
    size_t count = v->gradient.count;
    if (v->slot != SIZE_MAX && !varies(t->c, v->slot)) {
      if (largest(v->gradient) == 0) continue;
      return pool_printf("%s is a constant, and has a gradient", v->name);
    }
    most = fmax(most, largest(v->gradient));
    for (size_t i = 0; i < count && i < MOST_PROBES; i++) {
      size_t probe = count <= MOST_PROBES ? i : (size_t)test_random(&seed, 0, (double)count);
      const char *fault = slope_fault(t, v, probe, middle);
      if (fault) return fault;
    }
  }
  return most > 0 ? NULL : "every gradient is 0";
}

static const char *device_fault(const trial *t) {
  trial judge;
  const char *fault = open_trial(&judge, t->c, false) ? NULL : "it fails on the CPU";
  for (size_t i = 0; !fault && i < t->count; i++) {
    const struct variable *v = &t->variables[i];
    fault = departure(v->name, v->gradient, judge.variables[i].gradient, 1);
  }
  close_trial(&judge);
  return fault;
}

void check_gradients(const gradient_case *cases, size_t count, const char *file, int line) {
  for (const gradient_case *c = cases; c < cases + count; c++) {
    const void *mark = pool_mark();
    trial t;
    const char *fault = open_trial(&t, c, test_use_gpu()) ? second_pass_fault(&t) : "no gradient";
    if (!fault) fault = test_use_gpu() ? device_fault(&t) : differences_fault(&t);
    if (!fault) fault = narrow_passes_fault(&t);
    if (test_expect(!fault, file, line, "%s: %s", c->model.name, fault ? fault : "")) {
      count_as_checked(t.config);
    }
    close_trial(&t);
    pool_release(mark);
  }
}
