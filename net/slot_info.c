// What a model's slots hold, as far as its layers tell.
#include "net/machine.h"

paddle_slot_info pd_describe_input(const pd_node *node) {
  const pd_needs *needs = &node->readers_need;
  paddle_slot_info info = {node->config->name, kPD_SLOT_DENSE, node->size, needs->levels};
  if (needs->parts & PD_SPARSE) {
    info.kind = needs->parts & PD_DENSE ? kPD_SLOT_DENSE_OR_SPARSE : kPD_SLOT_SPARSE;
  } else if (needs->parts == PD_IDS) {
    info.kind = kPD_SLOT_IDS;
    if (needs->id_limit > 0) info.width = needs->id_limit;
  }
  return info;
}

paddle_slot_info pd_describe_output(const pd_node *node) {
  paddle_slot_info info = {node->config->name, kPD_SLOT_DENSE, node->size, 0};
  if (node->fed) {
    info.kind = pd_describe_input(node).kind;
  } else if (node->makes & PD_SPARSE) {
    info.kind = node->makes & PD_DENSE ? kPD_SLOT_DENSE_OR_SPARSE : kPD_SLOT_SPARSE;
  } else if (node->makes & PD_IDS) {
    info.kind = kPD_SLOT_IDS;
  }
  return info;
}
