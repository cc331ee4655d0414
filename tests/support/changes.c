#include "tests/support/changes.h"

#include <inttypes.h>
#include <string.h>

#include "tests/support/environment.h"

static bool happens(const change_list *list, double one_in) {
  return test_random(list->random_state, 0, one_in) < 1;
}

#define OFFER(list, ...)                                                                    \
  (happens(list, (list)->one_in) ? (list)->visit((list)->context, pool_printf(__VA_ARGS__)) \
                                 : (void)0)

static void vary_integer(const change_list *list, const char *path, const void *item, size_t size) {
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
                             UINT64_C(1) << 31,
                             old + (UINT64_C(1) << (8 * size - 1))};
  for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
    if (values[i] != old) OFFER(list, "%s = %" PRId64, path, (int64_t)values[i]);
  }
}

static void vary_real(const change_list *list, const char *path) {
  static const char *const values[] = {"0", "-1", "1e30", "inf", "nan"};
  for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
    OFFER(list, "%s = %s", path, values[i]);
  }
}

// Another layer's name or type is more likely to be accepted than a word of our own.
static void vary_string(const change_list *list, const char *path) {
  const Pd__ModelConfig *config = list->words;
  const Pd__LayerConfig *layer =
      config->layers[(size_t)test_random(list->random_state, 0, (double)config->n_layers)];
  const char *values[] = {"",
                          "sequence_softmax",
                          layer->name,
                          layer->type,
                          config->layers[0]->name,
                          config->n_parameters > 0 ? config->parameters[0]->name : "nope"};
  for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
    OFFER(list, "%s = '%s'", path, values[i]);
  }
}

// NOLINTBEGIN(misc-no-recursion): messages nest
static void vary_item(const change_list *list, const char *path,
                      const ProtobufCFieldDescriptor *field, const void *item) {
  const ProtobufCMessage *inner = NULL;
  switch (field->type) {
    case PROTOBUF_C_TYPE_STRING: vary_string(list, path); break;
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE: vary_real(list, path); break;
    case PROTOBUF_C_TYPE_BOOL:
      OFFER(list, "%s = %s", path, *(const protobuf_c_boolean *)item ? "false" : "true");
      break;
    case PROTOBUF_C_TYPE_MESSAGE:
      memcpy(&inner, item, sizeof(void *));
      if (inner) list_changes(list, pool_printf("%s.", path), inner);
      break;
    default: vary_integer(list, path, item, field_item_size(field));
  }
}

// Of the numbers that the config leaves out, most of which no layer reads, a tenth are varied.
static void vary_field(const change_list *list, const char *prefix,
                       const ProtobufCFieldDescriptor *field, const char *message) {
  const void *member = message + field->offset, *quantifier = message + field->quantifier_offset;
  bool is_pointer = field->type == PROTOBUF_C_TYPE_STRING || field->type == PROTOBUF_C_TYPE_MESSAGE;
  if (field->label == PROTOBUF_C_LABEL_REPEATED) {
    for (size_t i = 0; i < *(const size_t *)quantifier; i++) {
      vary_item(list, pool_printf("%s%s[%zu]", prefix, field->name, i), field,
                *(char *const *)member + i * field_item_size(field));
      OFFER(list, "%s%s = first %zu", prefix, field->name, i);
      OFFER(list, "%s%s = repeat %zu", prefix, field->name, i);
    }
    return;
  }
  bool optional = field->label == PROTOBUF_C_LABEL_OPTIONAL;
  bool present = !optional || (is_pointer ? *(void *const *)member != NULL
                                          : *(const protobuf_c_boolean *)quantifier);
  if (optional && present) OFFER(list, "%s%s = absent", prefix, field->name);
  if (present || field->type == PROTOBUF_C_TYPE_STRING || happens(list, 10)) {
    vary_item(list, pool_printf("%s%s", prefix, field->name), field, member);
  }
}

void list_changes(const change_list *list, const char *prefix, const ProtobufCMessage *message) {
  for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
    const void *mark = pool_mark();
    vary_field(list, prefix, &message->descriptor->fields[i], (const char *)message);
    pool_release(mark);
  }
}
// NOLINTEND(misc-no-recursion)
