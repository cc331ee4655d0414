#include "net/formats/wire.h"

// protobuf-c reads no longer key or length than this.
enum { MAX_PREFIX_BYTES = 5, MAX_VARINT_BYTES = 10 };

static bool take_varint(uint64_t *value, pd_bytes *rest, size_t max_bytes) {
  const unsigned char *bytes = rest->data;
  *value = 0;
  for (size_t i = 0; i < rest->size && i < max_bytes; i++) {
    *value |= (uint64_t)(bytes[i] & 0x7f) << (7 * i);
    if (bytes[i] < 0x80) {
      *rest = pd_bytes_from(*rest, i + 1);
      return true;
    }
  }
  return false;
}

bool pd_wire_take_varint(uint64_t *value, pd_bytes *rest) {
  return take_varint(value, rest, MAX_VARINT_BYTES);
}

// Leaves *rest at the payload.
static bool measure_payload(uint64_t *size, uint64_t type, pd_bytes *rest) {
  pd_bytes after = *rest;
  switch (type) {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
      if (!pd_wire_take_varint(size, &after)) return false;
      *size = rest->size - after.size;
      return true;
    case PROTOBUF_C_WIRE_TYPE_64BIT: *size = 8; return true;
    case PROTOBUF_C_WIRE_TYPE_32BIT: *size = 4; return true;
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED: return take_varint(size, rest, MAX_PREFIX_BYTES);
    default: return false;
  }
}

bool pd_wire_take(pd_wire_field *field, pd_bytes *rest) {
  pd_bytes at = *rest;
  uint64_t key = 0, size = 0;
  if (!take_varint(&key, &at, MAX_PREFIX_BYTES) || key >> 3 == 0 || key > UINT32_MAX) return false;
  if (!measure_payload(&size, key & 7, &at) || size > at.size) return false;
  *field = (pd_wire_field){.number = (uint32_t)(key >> 3),
                           .type = (ProtobufCWireType)(key & 7),
                           .payload = {at.data, (size_t)size},
                           .whole = {rest->data, rest->size - at.size + (size_t)size}};
  *rest = pd_bytes_from(*rest, field->whole.size);
  return true;
}
