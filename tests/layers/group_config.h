// Pieces of configs with recurrent groups.
#ifndef PD_TESTS_LAYERS_GROUP_CONFIG_H
#define PD_TESTS_LAYERS_GROUP_CONFIG_H

#include "tests/layers/support.h"

#define GROUP(name) LAYER(name, "recurrent_layer_group", 0, "")
#define SUB_MODEL(name, members, fields) "sub_models { name: '" name "' " members " " fields " } "
#define MEMBER(name) "layer_names: '" name "' "
#define SLOT(name) "input_layer_names: '" name "' "
#define LINK(kind, from, to, fields) \
  kind " { layer_name: '" from "' link_name: '" to "' " fields " } "
#define IN_LINK(from, to) LINK("in_links", from, to, "")
#define OUT_LINK(from, to) LINK("out_links", from, to, "")
#define MEMORY(from, to, boot) LINK("memories", from, to, boot)

#endif
