// The recorded configs with one field changed. Each must be refused with a message, or run, and
// then likewise in training.
// PADDLE_TEST_MUTATIONS=N tries one change in N, and names each on stderr before it runs.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/handles/failing_malloc.h"
#include "tests/machine/fixture.h"

typedef struct {
  const recording *recording;
  Pd__ModelConfig *config;
  rig rig;
} subject;

static uint64_t random_state = 1;
static double one_in = 50;
static bool verbose;
static size_t refused, accepted, trained;

// A model may ask for much and still be within the limits.
enum { MOST_BYTES = 1 << 24 };

static paddle_error load_and_run(const subject *s, paddle_gradient_machine machine) {
  const char *params = s->recording->params;
  paddle_error error =
      params ? paddle_gradient_machine_load_parameter_from_disk(machine, params) : 0;
  if (error) error = paddle_gradient_machine_randomize_param(machine);
  if (error) return error;
  return paddle_gradient_machine_forward(machine, s->rig.in, s->rig.out,
                                         s->recording->batches[0].train);
}

static paddle_error train(const subject *s, byte_span config) {
  rig r = {NULL, s->rig.in, s->rig.out};
  paddle_error error = create_for_training(&r.machine, config);
  if (!error) error = run_both_ways(&r);
  trained += !error;
  paddle_gradient_machine_destroy(r.machine);
  return error;
}

static void try_config(const subject *s, const char *path, const char *value) {
  if (verbose) fprintf(stderr, "%s: %s = %s\n", row_name(), path, value);
  byte_span config = pack_config(s->config);
  paddle_gradient_machine machine = NULL;
  spoil_message();
  const char *before = pool_printf("%s", paddle_last_error());
  limit_allocations(MOST_BYTES);
  paddle_error error = create_from(&machine, config);
  if (!error) error = load_and_run(s, machine);
  paddle_error last = error ? error : train(s, config);
  limit_allocations(0);
  EXPECT(!last || strcmp(before, paddle_last_error()) != 0, "%s: %s = %s gave no message",
         row_name(), path, value);
  for (size_t i = 0; !error && i < slot_count(s->rig.out); i++) {
    paddle_slot_info info;
    CHECK_OK(paddle_gradient_machine_get_output_info(machine, i, &info));
    paddle_matrix output = value_of(s->rig.out, i);
    if (paddle_matrix_get_buffer(output, &(paddle_real *){NULL}) == kPD_NO_ERROR)
      slot_of(s->rig.out, i);
    DESTROY(output);
  }
  ++*(error ? &refused : &accepted);
  CHECK_OK(paddle_gradient_machine_destroy(machine));
}

static bool is_chosen(void) { return test_random(&random_state, 0, one_in) < 1; }

static void try_value(const subject *s, const char *path, void *item, const void *value,
                      size_t size, const char *text) {
  unsigned char old[sizeof(uint64_t)];
  memcpy(old, item, size);
  memcpy(item, value, size);
  try_config(s, path, text);
  memcpy(item, old, size);
}

static void vary_integer(const subject *s, const char *path, void *item, size_t size) {
  uint64_t old = 0;
  memcpy(&old, item, size);
  const uint64_t values[] = {0,
                             1,
                             old - 1,
                             old + 1,
                             2 * old + 3,
                             1000,
                             -UINT64_C(7),
                             UINT64_MAX,
                             INT32_MAX,
                             POWER_OF_2(31),
                             old + POWER_OF_2(8 * size - 1)};
  for (size_t i = 0; i < COUNT_OF(values); i++) {
    if (values[i] == old || !is_chosen()) continue;
    try_value(s, path, item, &values[i], size, pool_printf("%lld", (long long)values[i]));
  }
}

static void vary_real(const subject *s, const char *path, void *item, size_t size) {
  static const double values[] = {0, -1, 1e30, INFINITY, NAN};
  for (size_t i = 0; i < COUNT_OF(values); i++) {
    if (!is_chosen()) continue;
    float narrow = (float)values[i];
    const void *value = size == sizeof narrow ? (const void *)&narrow : &values[i];
    try_value(s, path, item, value, size, pool_printf("%g", values[i]));
  }
}

// Another layer's name or type is more likely to be accepted than a word of our own.
static void vary_string(const subject *s, const char *path, void *item, bool may_be_absent) {
  const Pd__ModelConfig *config = s->config;
  const Pd__LayerConfig *layer =
      config->layers[(size_t)test_random(&random_state, 0, (double)config->n_layers)];
  const char *values[] = {NULL,
                          "",
                          "sequence_softmax",
                          layer->name,
                          layer->type,
                          config->layers[0]->name,
                          config->n_parameters > 0 ? config->parameters[0]->name : "nope"};
  for (size_t i = !may_be_absent; i < COUNT_OF(values); i++) {
    if (!is_chosen()) continue;
    try_value(s, path, item, &values[i], sizeof(char *), values[i] ? values[i] : "absent");
  }
}

// NOLINTBEGIN(misc-no-recursion): messages nest
static void vary_message(const subject *s, const char *path, ProtobufCMessage *message);

static void vary_item(const subject *s, const char *path, const ProtobufCFieldDescriptor *field,
                      void *item) {
  size_t size = field_item_size(field);
  switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
      vary_string(s, path, item, field->label == PROTOBUF_C_LABEL_OPTIONAL);
      break;
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE: vary_real(s, path, item, size); break;
    case PROTOBUF_C_TYPE_BOOL:
      if (is_chosen()) try_value(s, path, item, &(int){!*(int *)item}, size, "its opposite");
      break;
    case PROTOBUF_C_TYPE_MESSAGE: {
      ProtobufCMessage *inner = NULL;
      memcpy(&inner, item, size);
      if (!inner) break;
      if (field->label == PROTOBUF_C_LABEL_OPTIONAL && is_chosen()) {
        try_value(s, path, item, &(void *){NULL}, size, "absent");
      }
      vary_message(s, path, inner);
      break;
    }
    default: vary_integer(s, path, item, size);
  }
}

static void vary_list(const subject *s, const char *path, const ProtobufCFieldDescriptor *field,
                      char *items, size_t *count) {
  for (size_t i = 0; i < *count; i++) {
    vary_item(s, pool_printf("%s[%zu]", path, i), field, items + i * field_item_size(field));
    if (is_chosen()) try_value(s, path, count, &i, sizeof i, pool_printf("its first %zu", i));
  }
}

// Of the numbers that the config leaves out, most of which no layer reads, a tenth are tried.
static void vary_message(const subject *s, const char *path, ProtobufCMessage *message) {
  for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
    const void *mark = pool_mark();
    const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
    const char *inner = pool_printf("%s.%s", path, field->name);
    void *member = (char *)message + field->offset;
    void *quantifier = (char *)message + field->quantifier_offset;
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
      char *items = NULL;
      memcpy(&items, member, sizeof items);
      vary_list(s, inner, field, items, quantifier);
    } else if (field->quantifier_offset == 0) {
      vary_item(s, inner, field, member);
    } else {
      protobuf_c_boolean *present = quantifier, was_present = *present;
      *present = false;
      if (was_present && is_chosen()) try_config(s, inner, "absent");
      *present = true;
      if (was_present || test_random(&random_state, 0, 10) < 1) vary_item(s, inner, field, member);
      *present = was_present;
    }
    pool_release(mark);
  }
}
// NOLINTEND(misc-no-recursion)

static void vary_recording(const recording *c) {
  const char *text = (const char *)pool_read(pool_printf("%s/model.txt", c->folder)).data;
  CHECK(text != NULL);
  if (!text) return;
  subject s = {c, parse_config(text), recorded_rig(c)};
  vary_message(&s, "model", &s.config->base);
  close_rig(&s.rig);
}

static void changed_configs_are_refused_or_run(void) {
  // The limit on allocations would not bind a GPU's memory.
  if (test_use_gpu()) return;
  const char *asked = getenv("PADDLE_TEST_MUTATIONS");
  verbose = asked != NULL;
  if (asked) one_in = strtod(asked, NULL);
  for_each_recording("layers", vary_recording);
  for_each_recording("gradients", vary_recording);
  printf("%zu refused, %zu run, %zu trained ", refused, accepted, trained);
  CHECK(refused > 0 && accepted > 0 && trained > 0);
}

TEST_SUITE(mutation, TEST(changed_configs_are_refused_or_run))
