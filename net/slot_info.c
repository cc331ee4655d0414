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

paddle_parameter_info pd_describe_parameter(const pd_graph *graph, size_t index) {
  const Pd__ParameterConfig *config = graph->config.model->parameters[index];
  size_t count = pd_parameter_dense_count(config), width = graph->uses[index].row_width;
  bool is_table = width > 0;
  if (!is_table) {
    bool has_rows = config->n_dims > 0 && config->dims[0] > 0 && count % config->dims[0] == 0;
    width = has_rows ? count / config->dims[0] : count;
  }
  return (paddle_parameter_info){config->name, width > 0 ? count / width : 0, width,
                                 config->is_static, is_table};
}
