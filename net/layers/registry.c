#include "net/layers/registry.h"

#include <string.h>

// clang-format off
extern const pd_layer_ops
    // basic/
    pd_layer_agent,
    pd_layer_eos_id,
    pd_layer_gather_agent,
    pd_layer_get_output,
    pd_layer_maxid,
    pd_layer_print,
    pd_layer_scatter_agent,
    // dense/ and mixed/
    pd_layer_fc,
    // vector/

    // image/

    // norm/ and detection/

    // spatial/

    // sequence/ and recurrent/

    // cost/

    // group/

    pd_layer_data;

const pd_layer_name pd_layer_names[] = {
    // basic/
    {"agent", &pd_layer_agent},
    {"data", &pd_layer_data},
    {"eos_id", &pd_layer_eos_id},
    {"gather_agent", &pd_layer_gather_agent},
    {"get_output", &pd_layer_get_output},
    {"maxid", &pd_layer_maxid},
    {"print", &pd_layer_print},
    {"scatter_agent", &pd_layer_scatter_agent},
    {"sequence_agent", &pd_layer_agent},
    {"sequence_gather_agent", &pd_layer_gather_agent},
    {"sequence_scatter_agent", &pd_layer_scatter_agent},
    // dense/ and mixed/
    {"fc", &pd_layer_fc},
    // vector/

    // image/

    // norm/ and detection/

    // spatial/

    // sequence/ and recurrent/

    // cost/

    // group/

    {NULL, NULL}};
// clang-format on

const pd_layer_ops *pd_find_layer_type(const char *name) {
  const pd_layer_name *entry = pd_layer_names;
  while (entry->name && strcmp(entry->name, name) != 0) entry++;
  return entry->ops;
}
