#include "tests/support/text_config.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void reject(const char *reason, const char *at) {
  fprintf(stderr, "a test's config has %s at: %.60s\n", reason, at);
  exit(EXIT_FAILURE);
}

static char peek(const char **at) {
  *at += strspn(*at, " \t\r\n,");
  return **at;
}

static bool accept_symbol(const char **at, char symbol) {
  if (peek(at) != symbol) return false;
  ++*at;
  return true;
}

static char *take(const char **at, size_t length) {
  char *text = memcpy(pool_alloc(length + 1, 1), *at, length);
  *at += length;
  return text;
}

static char *take_word(const char **at) {
  peek(at);
  return take(at, strcspn(*at, " \t\r\n,:{}[]"));
}

static char *take_string(const char **at) {
  char quote = peek(at);
  const char *end = quote == '\'' || quote == '"' ? strchr(++*at, quote) : NULL;
  if (!end) reject("no string", *at);
  char *text = take(at, (size_t)(end - *at));
  ++*at;
  return text;
}

size_t field_item_size(const ProtobufCFieldDescriptor *field) {
  switch (field->type) {
    case PROTOBUF_C_TYPE_BOOL:
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_UINT32: return sizeof(int32_t);
    case PROTOBUF_C_TYPE_MESSAGE:
    case PROTOBUF_C_TYPE_STRING: return sizeof(void *);
    default: return sizeof(int64_t);
  }
}

// Marks the field as present, and gives the place of its next value.
static void *add_item(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field) {
  void *member = (char *)message + field->offset;
  void *quantifier = (char *)message + field->quantifier_offset;
  if (field->label != PROTOBUF_C_LABEL_REPEATED) {
    if (field->quantifier_offset != 0) *(protobuf_c_boolean *)quantifier = true;
    return member;
  }
  size_t index = (*(size_t *)quantifier)++, size = field_item_size(field);
  char *items = NULL;
  memcpy(&items, member, sizeof items);
  items = pool_grow(items, index, size);
  memcpy(member, &items, sizeof items);
  return items + index * size;
}

static void read_number(const char **at, ProtobufCType type, void *item) {
  char *word = take_word(at), *end = word;
  if (type == PROTOBUF_C_TYPE_BOOL) {
    *(protobuf_c_boolean *)item = strcmp(word, "true") == 0;
    if (*(protobuf_c_boolean *)item || strcmp(word, "false") == 0) return;
  } else if (type == PROTOBUF_C_TYPE_FLOAT) {
    *(float *)item = strtof(word, &end);
  } else if (type == PROTOBUF_C_TYPE_DOUBLE) {
    *(double *)item = strtod(word, &end);
  } else if (type == PROTOBUF_C_TYPE_INT32 || type == PROTOBUF_C_TYPE_UINT32) {
    *(uint32_t *)item = (uint32_t)strtoull(word, &end, 0);
  } else {
    *(uint64_t *)item = strtoull(word, &end, 0);
  }
  if (end == word || *end) reject("no value of the field's type", word);
}

static ProtobufCMessage *new_message(const ProtobufCMessageDescriptor *descriptor) {
  ProtobufCMessage *message = pool_alloc(1, descriptor->sizeof_message);
  protobuf_c_message_init(descriptor, message);
  return message;
}

// NOLINTBEGIN(misc-no-recursion): messages nest
static ProtobufCMessage *read_message(const char **at, const ProtobufCMessageDescriptor *descriptor,
                                      char closer);

static void read_value(const char **at, const ProtobufCFieldDescriptor *field, void *item) {
  if (field->type == PROTOBUF_C_TYPE_STRING) {
    *(char **)item = take_string(at);
  } else if (field->type != PROTOBUF_C_TYPE_MESSAGE) {
    read_number(at, field->type, item);
  } else {
    if (!accept_symbol(at, '{')) reject("no brace", *at);
    ProtobufCMessage *inner = read_message(at, field->descriptor, '}');
    memcpy(item, &inner, sizeof(void *));
  }
}

static ProtobufCMessage *read_message(const char **at, const ProtobufCMessageDescriptor *descriptor,
                                      char closer) {
  ProtobufCMessage *message = new_message(descriptor);
  while (!accept_symbol(at, closer)) {
    const char *start = *at;
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(descriptor, take_word(at));
    if (!field) reject(pool_printf("no field of %s", descriptor->short_name), start);
    accept_symbol(at, ':');
    if (!accept_symbol(at, '[')) {
      read_value(at, field, add_item(message, field));
      continue;
    }
    while (!accept_symbol(at, ']')) read_value(at, field, add_item(message, field));
  }
  return message;
}
// NOLINTEND(misc-no-recursion)

static size_t *count_of(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field) {
  return (size_t *)(void *)((char *)message + field->quantifier_offset);
}

// NULL if a list is shorter than that.
static void *item_of(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                     size_t index) {
  char *member = (char *)message + field->offset, *items = NULL;
  if (field->label != PROTOBUF_C_LABEL_REPEATED) return member;
  memcpy(&items, member, sizeof items);
  return index < *count_of(message, field) ? items + index * field_item_size(field) : NULL;
}

static size_t take_index(const char **at) { return strtoul(take_word(at), NULL, 10); }

static bool change_field(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                         size_t index, const char *value) {
  const char *rest = value, *verb = take_word(&rest);
  bool shortens = strcmp(verb, "first") == 0, repeats = strcmp(verb, "repeat") == 0;
  if (shortens || repeats) index = take_index(&rest);
  void *item = item_of(message, field, index);
  if (!item) return false;
  if (shortens) {
    *count_of(message, field) = index;
  } else if (repeats) {
    memcpy(add_item(message, field), item, field_item_size(field));
  } else if (strcmp(verb, "absent") != 0) {
    read_value(&value, field,
               field->label == PROTOBUF_C_LABEL_REPEATED ? item : add_item(message, field));
  } else if (field->quantifier_offset != 0) {
    *(protobuf_c_boolean *)(void *)count_of(message, field) = false;
  } else {
    memset(item, 0, sizeof(void *));
  }
  return true;
}

bool change_config(Pd__ModelConfig *config, const char *change) {
  for (ProtobufCMessage *message = &config->base; message; change++) {
    const char *start = change;
    const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field_by_name(
        message->descriptor, take(&change, strcspn(change, ".[ ")));
    if (!field) reject("no such field", start);
    size_t index = 0;
    if (accept_symbol(&change, '[')) index = take_index(&change);
    accept_symbol(&change, ']');
    if (accept_symbol(&change, '=')) return change_field(message, field, index, change);
    void *item = item_of(message, field, index);
    if (!item) return false;
    memcpy(&message, item, sizeof(void *));
  }
  return false;
}

static void add_name(char ***names, size_t *count, char *name) {
  *names = pool_grow(*names, *count, sizeof **names);
  (*names)[(*count)++] = name;
}

Pd__ModelConfig *parse_config(const char *text) {
  Pd__ModelConfig *config =
      (Pd__ModelConfig *)read_message(&text, &pd__model_config__descriptor, '\0');
  bool has_inputs = config->n_input_layer_names > 0;
  for (size_t i = 0; i < config->n_layers && !has_inputs; i++) {
    const Pd__LayerConfig *layer = config->layers[i];
    if (!layer->type || strcmp(layer->type, "data") != 0) continue;
    add_name(&config->input_layer_names, &config->n_input_layer_names, layer->name);
  }
  if (config->n_output_layer_names == 0 && config->n_layers > 0) {
    add_name(&config->output_layer_names, &config->n_output_layer_names,
             config->layers[config->n_layers - 1]->name);
  }
  return config;
}

byte_span pack_config(const Pd__ModelConfig *config) {
  unsigned char *data = pool_alloc(pd__model_config__get_packed_size(config), 1);
  return (byte_span){data, pd__model_config__pack(config, data)};
}
