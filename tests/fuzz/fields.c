// A config with some fields changed, run forward and backward if it is accepted. An input
// is text: the name of a case, then a line for each change, as change_config takes them.
//
// Sizes that follow from a change are fitted to it, since nearly every change would otherwise be
// refused for those alone.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/target.h"
#include "tests/fuzz/unrecorded.h"
#include "tests/support/changes.h"
#include "tests/support/environment.h"

enum { MOST_FITS = 12, MOST_LINES = 8, MOST_INPUT_VALUES = 1 << 16 };

typedef struct {
  char *lines[MOST_LINES + 1];
  size_t count;
} script;

static script read_script(byte_span input) {
  script s = {0};
  char *text = pool_printf("%.*s", (int)input.size, (const char *)input.data), *rest = NULL;
  for (char *line = strtok_r(text, "\n", &rest); line && s.count < MOST_LINES;
       line = strtok_r(NULL, "\n", &rest)) {
    s.lines[s.count++] = line;
  }
  return s;
}

static const unrecorded_case *find_unrecorded(const char *name) {
  const unrecorded_case *c = unrecorded_cases;
  while (c->name && strcmp(c->name, name) != 0) c++;
  return c->name ? c : NULL;
}

static recorded_batch batch_of(const char *name) {
  const unrecorded_case *own = find_unrecorded(name);
  if (own) return (recorded_batch){.in_count = own->in_count, .in = (slot *)own->in};
  recording c;
  REQUIRE(!read_recording(&c, golden_path(name)));
  return c.batches[0];
}

static Pd__ModelConfig *config_of(const char *name) {
  const unrecorded_case *own = find_unrecorded(name);
  if (own) return parse_config(own->config);
  byte_span text = pool_read(golden_path(pool_printf("%s/model.txt", name)));
  REQUIRE(text.data);
  return parse_config((const char *)text.data);
}

static Pd__ModelConfig *changed_config(const script *s) {
  Pd__ModelConfig *config = config_of(s->lines[0]);
  for (size_t i = 1; i < s->count; i++) change_config(config, s->lines[i]);
  return config;
}

// The number that follows `words` in the latest message.
static bool message_asks(uint64_t *number, const char *subject, const char *words) {
  const char *at = strstr(paddle_last_error(), subject);
  if (at) at = strstr(at, words);
  if (at) *number = strtoull(at + strlen(words), NULL, 10);
  return at != NULL;
}

static bool fit_to_message(Pd__ModelConfig *config) {
  for (size_t i = 0; i < config->n_parameters; i++) {
    Pd__ParameterConfig *p = config->parameters[i];
    if (!message_asks(&p->size, pool_printf("parameter \"%s\" has", p->name), "must have "))
      continue;
    p->n_dims = 0;
    return true;
  }
  for (size_t i = 0; i < config->n_layers; i++) {
    Pd__LayerConfig *l = config->layers[i];
    if (message_asks(&l->size, pool_printf("\"%s\" (%s): its size is", l->name, l->type),
                     "must be ") ||
        message_asks(&l->size, pool_printf("input \"%s\" has size", l->name), "must have ")) {
      l->has_size = true;
      return true;
    }
  }
  return false;
}

// Gives the bytes of the config that *machine was made from.
static byte_span create_fitted(paddle_gradient_machine *machine, Pd__ModelConfig *config) {
  for (int fits = 0;; fits++) {
    byte_span bytes = pack_config(config);
    if (PASSES(
            paddle_gradient_machine_create_from_buffer(machine, bytes.data, bytes.size, false)) ||
        fits == MOST_FITS || !fit_to_message(config)) {
      return bytes;
    }
  }
}

static slot fitted_slot(slot s, paddle_slot_info info) {
  if (s.ids.data && info.kind == kPD_SLOT_IDS && info.width > 0 && info.width <= INT32_MAX) {
    int *ids = pool_alloc(s.ids.count, sizeof *ids);
    for (size_t i = 0; i < s.ids.count; i++) ids[i] = s.ids.data[i] % (int)info.width;
    s.ids.data = ids;
  }
  if (s.offsets.data || s.value.count == 0) return s;
  if (info.width > MOST_INPUT_VALUES / s.rows) info.width = 1;
  double *values = pool_alloc(s.rows * info.width, sizeof *values);
  for (size_t i = 0; i < s.rows * info.width; i++) values[i] = s.value.data[i % s.value.count];
  s.value = (reals){values, s.rows * info.width};
  s.cols = info.width;
  return s;
}

static void put_batch(paddle_arguments in, paddle_gradient_machine machine,
                      const recorded_batch *batch) {
  uint64_t count = 0;
  REQUIRE(!paddle_gradient_machine_get_input_count(machine, &count));
  slot *slots = pool_alloc(count, sizeof *slots);
  for (size_t i = 0; i < count; i++) {
    paddle_slot_info info;
    REQUIRE(!paddle_gradient_machine_get_input_info(machine, i, &info));
    slots[i] = fitted_slot(batch->in[i % batch->in_count], info);
  }
  REQUIRE(!put_slots(in, slots, count, false));
}

// Every value is read, so that a shape which outgrows its memory shows.
static void read_outputs(paddle_arguments out) {
  uint64_t count = 0, rows = 0, cols = 0;
  paddle_matrix value = paddle_matrix_create_none();
  REQUIRE(!paddle_arguments_get_size(out, &count));
  for (size_t i = 0; i < count; i++) {
    paddle_real *first = NULL;
    if (paddle_arguments_get_value(out, i, value) || paddle_matrix_get_buffer(value, &first))
      continue;
    REQUIRE(!paddle_matrix_get_shape(value, &rows, &cols));
    for (size_t j = 0; j < rows * cols; j++) (void)((volatile paddle_real *)first)[j];
  }
  paddle_matrix_destroy(value);
}

static bool infer(paddle_gradient_machine machine, const Pd__ModelConfig *config,
                  paddle_arguments in, paddle_arguments out) {
  if (!PASSES(paddle_gradient_machine_randomize_param(machine)) ||
      !PASSES(paddle_gradient_machine_forward(machine, in, out, false))) {
    return false;
  }
  const char *inner = config->layers[config->n_layers / 2]->name;
  PASSES(paddle_gradient_machine_get_layer_output(machine, inner, out));
  read_outputs(out);
  PASSES(paddle_gradient_machine_save_inference_config(machine, "saved", NULL, 0));
  return true;
}

// From the model's costs or, if it has none, with the outputs as their own gradients.
static void train(paddle_gradient_machine machine, paddle_arguments in, paddle_arguments out) {
  for (size_t i = 0; !paddle_gradient_machine_want_input_gradient(machine, i, true);) i++;
  if (!PASSES(paddle_gradient_machine_forward(machine, in, out, true))) return;
  read_outputs(out);
  if (!PASSES(paddle_gradient_machine_backward(machine, NULL, NULL, NULL))) {
    PASSES(paddle_gradient_machine_backward(machine, out, NULL, NULL));
  }
  paddle_updater_settings settings;
  paddle_updater updater = NULL;
  REQUIRE(!paddle_updater_settings_init(&settings, kPD_METHOD_MOMENTUM));
  if (PASSES(paddle_updater_create(&updater, machine, &settings))) {
    PASSES(paddle_updater_step(updater, 1));
  }
  paddle_updater_destroy(updater);
}

static bool run_fields(byte_span input) {
  script s = read_script(input);
  if (s.count == 0) return false;
  Pd__ModelConfig *config = changed_config(&s);
  paddle_gradient_machine machine = NULL, trained = NULL;
  byte_span bytes = create_fitted(&machine, config);
  if (!machine) return false;
  recorded_batch batch = batch_of(s.lines[0]);
  paddle_arguments in = paddle_arguments_create_none(), out = paddle_arguments_create_none();
  put_batch(in, machine, &batch);
  bool ran = infer(machine, config, in, out);
  if (PASSES(paddle_gradient_machine_create_for_training_from_buffer(&trained, bytes.data,
                                                                     bytes.size, false))) {
    train(trained, in, out);
  }
  paddle_gradient_machine_destroy(machine);
  paddle_gradient_machine_destroy(trained);
  paddle_arguments_destroy(in);
  paddle_arguments_destroy(out);
  return ran;
}

static byte_span bytes_of(char *text) { return (byte_span){(unsigned char *)text, strlen(text)}; }

static void seed_case(const recording *c, seed_keeper *keep) {
  keep(bytes_of(pool_printf("%s\n", c->folder + strlen(golden_path("")))));
}

static void seed_fields(seed_keeper *keep) {
  for (const unrecorded_case *c = unrecorded_cases; c->name; c++) {
    keep(bytes_of(pool_printf("%s\n", c->name)));
  }
  for_each_case("layers", seed_case, keep);
  for_each_case("gradients", seed_case, keep);
}

// Choosing the next change.

typedef struct {
  uint64_t random_state;
  size_t offered;
  char chosen[256];
} lottery;

static size_t draw_below(lottery *l, size_t limit) {
  return (size_t)test_random(&l->random_state, 0, (double)limit);
}

static void enter_change(void *context, const char *change) {
  lottery *l = context;
  if (draw_below(l, ++l->offered) == 0 && strlen(change) < sizeof l->chosen) {
    snprintf(l->chosen, sizeof l->chosen, "%s", change);
  }
}

// The types and activations of other cases are worth trying too.
static const Pd__LayerConfig *foreign_layer(lottery *l) {
  case_list cases = {0};
  REQUIRE(!find_cases(&cases, golden_path("layers")));
  const char *name = strrchr(cases.folders[draw_below(l, cases.count)], '/');
  const Pd__ModelConfig *config = config_of(pool_printf("layers%s", name));
  return config->layers[config->n_layers - 1 - draw_below(l, config->n_layers / 2)];
}

// Most changes are to a layer, and few of those to its many strings.
static void draw_change(lottery *l, const script *s) {
  Pd__ModelConfig *config = changed_config(s);
  change_list list = {config_of(s->lines[0]), 4, &l->random_state, enter_change, l};
  size_t way = draw_below(l, 20), layer = draw_below(l, config->n_layers);
  size_t last = layer + draw_below(l, config->n_layers - layer);
  if (way < 2 || config->n_layers == 0) {
    list_changes(&list, "", &config->base);
  } else if (way < 3) {
    const Pd__LayerConfig *other = foreign_layer(l);
    enter_change(l, pool_printf("layers[%zu].type = '%s'", last, other->type));
    if (other->active_type) {
      enter_change(l, pool_printf("layers[%zu].active_type = '%s'", last, other->active_type));
    }
  } else if (way < 6 && config->n_sub_models > 1) {
    size_t group = draw_below(l, config->n_sub_models);
    list_changes(&list, pool_printf("sub_models[%zu].", group), &config->sub_models[group]->base);
  } else {
    list_changes(&list, pool_printf("layers[%zu].", last), &config->layers[last]->base);
  }
}

// The listed changes have few values for a number.
static char *with_any_number(lottery *l, char *change) {
  const char *value = strstr(change, " = ");
  if (!value || value[3 + strspn(value + 3, "-0123456789")]) return change;
  uint64_t number =
      draw_below(l, 2) ? draw_below(l, 10) : (UINT64_C(1) << draw_below(l, 34)) - draw_below(l, 2);
  return pool_printf("%.*s = %llu", (int)(value - change), change, (unsigned long long)number);
}

static byte_span mutate_fields(byte_span input, uint64_t seed) {
  lottery l = {.random_state = seed};
  script s = read_script(input);
  if (s.count == 0) return input;
  size_t way = draw_below(&l, 6), line = 1 + draw_below(&l, s.count - 1);
  if (s.count > 1 && (way == 0 || s.count == MOST_LINES)) {
    memmove(&s.lines[line], &s.lines[line + 1], (s.count-- - line) * sizeof *s.lines);
  } else if (s.count > 1 && way == 1) {
    s.lines[line] = with_any_number(&l, s.lines[line]);
  } else {
    for (int tries = 0; tries < 2 && (!*l.chosen || strchr(l.chosen, '\'')); tries++) {
      l.offered = 0;
      draw_change(&l, &s);
    }
    if (*l.chosen) s.lines[s.count++] = way < 4 ? with_any_number(&l, l.chosen) : l.chosen;
  }
  char *text = pool_printf("%s\n", s.lines[0]);
  for (size_t i = 1; i < s.count; i++) text = pool_printf("%s%s\n", text, s.lines[i]);
  return bytes_of(text);
}

const fuzz_target fields_target = {"fields", run_fields, seed_fields, mutate_fields};
