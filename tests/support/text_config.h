// ModelConfigs for tests, from protobuf's text format. All memory is the pool's.
#ifndef PD_TESTS_SUPPORT_TEXT_CONFIG_H
#define PD_TESTS_SUPPORT_TEXT_CONFIG_H

#include "net/formats/model.pb-c.h"
#include "tests/support/pool.h"

// Strings take either kind of quotes and no escapes, and required fields may be left out. A config
// that names no inputs gets its data layers, and one that names no outputs its last layer.
// A text that cannot be read ends the program with the reason.
Pd__ModelConfig *parse_config(const char *text);

byte_span pack_config(const Pd__ModelConfig *config);

static inline byte_span config_bytes(const char *text) { return pack_config(parse_config(text)); }

// The size of one value of a field, in a message or in its array.
size_t field_item_size(const ProtobufCFieldDescriptor *field);

#endif
