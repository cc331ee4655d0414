// The fields of a serialized protobuf message, without a schema.
#ifndef PD_NET_FORMATS_WIRE_H
#define PD_NET_FORMATS_WIRE_H

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

#include "net/formats/whole_file.h"

typedef struct {
  uint32_t number;
  ProtobufCWireType type;
  pd_bytes payload;  // what follows the key and any length
  pd_bytes whole;
} pd_wire_field;

// Takes a field off the front of *rest. False if there is no whole one. Groups count as none.
bool pd_wire_take(pd_wire_field *field, pd_bytes *rest);

// The same for a varint.
bool pd_wire_take_varint(uint64_t *value, pd_bytes *rest);

#endif
