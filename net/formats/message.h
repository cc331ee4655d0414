// Unpacking a protobuf message by the rules of the C++ library, which wrote and read these files.
//
// Left to itself, protobuf-c misses an absent required field that has a default, takes any wire
// type for a bool, cannot merge a message whose required fields come in several parts, keeps
// unknown fields, and never says what is wrong. So it is given a checked and tidied copy.
#ifndef PD_NET_FORMATS_MESSAGE_H
#define PD_NET_FORMATS_MESSAGE_H

#include "net/formats/wire.h"

enum { PD_MAX_MESSAGE_BYTES = 64 << 20, PD_MAX_SUBMESSAGES = 1 << 18, PD_MAX_FIELDS = 1 << 21 };

paddle_error pd_check_message_size(uint64_t size);

// Sees each field first, for what older versions of a schema wrote. It may fail, or change *skip,
// which starts as true for an unknown field.
typedef paddle_error pd_field_filter(bool *skip, const ProtobufCMessageDescriptor *type,
                                     const pd_wire_field *field);

// `type` may not contain itself, and `filter` may be NULL. A known field of the wrong wire type and
// a NUL in a string are errors. Free the result with protobuf_c_message_free_unpacked.
paddle_error pd_message_unpack(ProtobufCMessage **message, const ProtobufCMessageDescriptor *type,
                               pd_bytes bytes, pd_field_filter *filter);

// The caller frees bytes->data.
paddle_error pd_message_pack(pd_bytes *bytes, const ProtobufCMessage *message);

#endif
