#include "net/formats/message.h"

#include <stdlib.h>
#include <string.h>

#include "math/block.h"
#include "math/status.h"
#include "net/list.h"

// A submessage gets a key and a length of fixed sizes, so that they can be filled in afterwards.
enum { PREFIX_BYTES = 4, MAX_TYPE_FIELDS = 128 };

typedef struct {
  unsigned char *out;
  size_t size;
  size_t submessages, fields;
  pd_field_filter *filter;
} tidier;

static paddle_error tidy_message(tidier *t, const ProtobufCMessageDescriptor *type, pd_bytes bytes);

static paddle_error count_field(tidier *t) {
  if (++t->fields <= PD_MAX_FIELDS) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "has more than the limit of %d fields", PD_MAX_FIELDS);
}

static paddle_error damaged(const ProtobufCMessageDescriptor *type) {
  return PD_FAIL(kPD_PROTOBUF_ERROR, "is cut short or damaged, within one %s", type->short_name);
}

static ProtobufCWireType wire_type_of(ProtobufCType type) {
  switch (type) {
    case PROTOBUF_C_TYPE_SFIXED32:
    case PROTOBUF_C_TYPE_FIXED32:
    case PROTOBUF_C_TYPE_FLOAT: return PROTOBUF_C_WIRE_TYPE_32BIT;
    case PROTOBUF_C_TYPE_SFIXED64:
    case PROTOBUF_C_TYPE_FIXED64:
    case PROTOBUF_C_TYPE_DOUBLE: return PROTOBUF_C_WIRE_TYPE_64BIT;
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_BYTES:
    case PROTOBUF_C_TYPE_MESSAGE: return PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
    default: return PROTOBUF_C_WIRE_TYPE_VARINT;
  }
}

static paddle_error check_packed(tidier *t, const ProtobufCMessageDescriptor *type,
                                 ProtobufCWireType element, pd_bytes list) {
  if (element != PROTOBUF_C_WIRE_TYPE_VARINT) {
    return list.size % (element == PROTOBUF_C_WIRE_TYPE_64BIT ? 8 : 4) ? damaged(type)
                                                                       : kPD_NO_ERROR;
  }
  for (uint64_t value = 0; list.size > 0;) {
    if (!pd_wire_take_varint(&value, &list)) return damaged(type);
    PD_TRY(count_field(t));
  }
  return kPD_NO_ERROR;
}

static paddle_error check_field(tidier *t, const ProtobufCMessageDescriptor *type,
                                const ProtobufCFieldDescriptor *known, const pd_wire_field *field) {
  ProtobufCWireType expected = wire_type_of(known->type);
  if (field->type != expected) {
    if (known->label == PROTOBUF_C_LABEL_REPEATED &&
        field->type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED) {
      return check_packed(t, type, expected, field->payload);
    }
    return PD_FAIL(kPD_PROTOBUF_ERROR, "is damaged: %s.%s has wire type %d, not %d",
                   type->short_name, known->name, (int)field->type, (int)expected);
  }
  if (known->type == PROTOBUF_C_TYPE_STRING &&
      memchr(field->payload.data, 0, field->payload.size)) {
    return PD_FAIL(kPD_PROTOBUF_ERROR, "is damaged: %s.%s holds a NUL byte", type->short_name,
                   known->name);
  }
  return kPD_NO_ERROR;
}

static void put_prefix(unsigned char *to, size_t value) {
  for (size_t i = 0; i < PREFIX_BYTES; i++) {
    to[i] = (unsigned char)((value >> (7 * i) & 0x7f) | (i + 1 < PREFIX_BYTES ? 0x80 : 0));
  }
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the schema, in which no message contains itself
static paddle_error tidy_submessage(tidier *t, const ProtobufCFieldDescriptor *known,
                                    pd_bytes payload) {
  if (++t->submessages > PD_MAX_SUBMESSAGES) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "has more than the limit of %d messages", PD_MAX_SUBMESSAGES);
  }
  size_t key_at = t->size, length_at = key_at + PREFIX_BYTES, start = length_at + PREFIX_BYTES;
  t->size = start;
  PD_TRY(tidy_message(t, known->descriptor, payload));
  put_prefix(t->out + key_at, known->id << 3 | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED);
  put_prefix(t->out + length_at, t->size - start);
  return kPD_NO_ERROR;
}

static bool is_whole(pd_bytes message) {
  pd_wire_field field;
  while (pd_wire_take(&field, &message)) continue;
  return message.size == 0;
}

// The occurrences of a singular submessage merge, which is the same as joining their bytes.
static paddle_error tidy_joined(tidier *t, const ProtobufCFieldDescriptor *known, pd_bytes parent) {
  unsigned char *joined = malloc(parent.size);
  if (!joined) return pd_out_of_memory(parent.size);
  size_t size = 0;
  bool whole = true;
  for (pd_wire_field field; whole && pd_wire_take(&field, &parent);) {
    if (field.number != known->id) continue;
    whole = is_whole(field.payload);
    memcpy(joined + size, field.payload.data, field.payload.size);
    size += field.payload.size;
  }
  paddle_error error =
      whole ? tidy_submessage(t, known, (pd_bytes){joined, size}) : damaged(known->descriptor);
  free(joined);
  return error;
}

static bool is_singular_message(const ProtobufCFieldDescriptor *known) {
  return known->type == PROTOBUF_C_TYPE_MESSAGE && known->label != PROTOBUF_C_LABEL_REPEATED;
}

// Singular submessages are only marked as seen, since more of one may follow.
static paddle_error tidy_field(tidier *t, bool *seen, const ProtobufCMessageDescriptor *type,
                               const pd_wire_field *field) {
  const ProtobufCFieldDescriptor *known =
      protobuf_c_message_descriptor_get_field(type, field->number);
  bool skip = !known;
  PD_TRY(count_field(t));
  if (t->filter) PD_TRY(t->filter(&skip, type, field));
  if (skip) return kPD_NO_ERROR;
  if (known) {
    PD_TRY(check_field(t, type, known, field));
    seen[known - type->fields] = true;
    if (is_singular_message(known)) return kPD_NO_ERROR;
    if (known->type == PROTOBUF_C_TYPE_MESSAGE) return tidy_submessage(t, known, field->payload);
  }
  memcpy(t->out + t->size, field->whole.data, field->whole.size);
  t->size += field->whole.size;
  return kPD_NO_ERROR;
}

static paddle_error tidy_message(tidier *t, const ProtobufCMessageDescriptor *type,
                                 pd_bytes bytes) {
  bool seen[MAX_TYPE_FIELDS] = {false};
  if (type->n_fields > MAX_TYPE_FIELDS) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "%s declares too many fields", type->short_name);
  }
  for (pd_bytes rest = bytes; rest.size > 0;) {
    pd_wire_field field;
    if (!pd_wire_take(&field, &rest)) return damaged(type);
    PD_TRY(tidy_field(t, seen, type, &field));
  }
  for (size_t i = 0; i < type->n_fields; i++) {
    const ProtobufCFieldDescriptor *known = &type->fields[i];
    if (seen[i] && is_singular_message(known)) PD_TRY(tidy_joined(t, known, bytes));
    if (!seen[i] && known->label == PROTOBUF_C_LABEL_REQUIRED) {
      return PD_FAIL(kPD_PROTOBUF_ERROR, "is cut short or damaged: one %s lacks its %s",
                     type->short_name, known->name);
    }
  }
  return kPD_NO_ERROR;
}
// NOLINTEND(misc-no-recursion)

paddle_error pd_check_message_size(uint64_t size) {
  if (size <= PD_MAX_MESSAGE_BYTES) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "is larger than the limit of %d bytes", PD_MAX_MESSAGE_BYTES);
}

paddle_error pd_message_unpack(ProtobufCMessage **message, const ProtobufCMessageDescriptor *type,
                               pd_bytes bytes, pd_field_filter *filter) {
  PD_TRY(pd_check_message_size(bytes.size));
  size_t most_submessages = pd_min(bytes.size / 2 + 1, PD_MAX_SUBMESSAGES);
  size_t capacity = bytes.size + most_submessages * 2 * PREFIX_BYTES;
  tidier t = {.out = malloc(capacity), .filter = filter};
  if (!t.out) return pd_out_of_memory(capacity);
  paddle_error error = tidy_message(&t, type, bytes);
  if (!error) {
    *message = protobuf_c_message_unpack(type, NULL, t.size, t.out);
    if (!*message) error = PD_FAIL(kPD_UNDEFINED_ERROR, "out of memory for a %s", type->short_name);
  }
  free(t.out);
  return error;
}

paddle_error pd_message_pack(pd_bytes *bytes, const ProtobufCMessage *message) {
  uint8_t *packed = NULL;
  PD_TRY(PD_NEW_ARRAY(packed, protobuf_c_message_get_packed_size(message)));
  *bytes = (pd_bytes){packed, protobuf_c_message_pack(message, packed)};
  return kPD_NO_ERROR;
}
