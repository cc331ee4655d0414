// ModelConfigs for tests, from protobuf's text format. All memory is the pool's.
#ifndef PD_TESTS_SUPPORT_TEXT_CONFIG_H
#define PD_TESTS_SUPPORT_TEXT_CONFIG_H

#include <stdbool.h>

#include "net/formats/model.pb-c.h"
#include "tests/support/pool.h"

// Strings take either kind of quotes and no escapes, and required fields may be left out. A config
// that names no inputs gets its data layers, and one that names no outputs its last layer.
// A text that cannot be read ends the program with the reason.
Pd__ModelConfig *parse_config(const char *text);

// Makes one change to a config from parse_config, or gives false if it has no such place:
//   layers[1].inputs[0].conv_conf.stride = 0
//   layers[1].bias_parameter_name = absent
//   layers[1].inputs = first 1      drops the others
//   layers[1].inputs = repeat 0     appends that item
bool change_config(Pd__ModelConfig *config, const char *change);

byte_span pack_config(const Pd__ModelConfig *config);

static inline byte_span config_bytes(const char *text) { return pack_config(parse_config(text)); }

// The size of one value of a field, in a message or in its array.
size_t field_item_size(const ProtobufCFieldDescriptor *field);

#endif
