// Configs of mixed and concat2.
#ifndef PD_TESTS_LAYERS_TERM_CONFIG_H
#define PD_TESTS_LAYERS_TERM_CONFIG_H

#include "tests/layers/support.h"

#define PROJECTION(type, in, out, fields) \
  "proj_conf { type: '" type "' input_size: " #in " output_size: " #out " " fields " } "
// Of the data layer x, without and with the weight w.
#define TERM(type, in, out, fields) INPUT_WITH("x", PROJECTION(type, in, out, fields))
#define TERM_W(type, in, out, fields) INPUT_WITH("x", WEIGHT("w") PROJECTION(type, in, out, fields))
#define MIXED(in, size, fields) DATA("x", in) LAYER("y", "mixed", size, fields)
#define CONCAT2(in, size, fields) DATA("x", in) LAYER("y", "concat2", size, fields)
#define OPERATOR(type, indices, size) \
  "operator_confs { type: '" type "' input_indices: " indices " output_size: " #size " } "
#define WINDOW(start, length) "context_start: " #start " context_length: " #length " "
#define PADDED "trainable_padding: true"
#define SLICE(start, end) "slices { start: " #start " end: " #end " } "

#endif
