// Turning a layer's signal into a slot for the caller.
#include <string.h>

#include "net/machine.h"

// Callers get copies, since they may write or resize them, and other layers share the originals.
static paddle_error export_starts(pd_slot *slot, pd_port *port) {
  for (unsigned level = 0; level < pd_signal_levels(&port->signal); level++) {
    pd_ints starts = port->signal.starts[level];
    pd_array **copy = &port->copies[PD_SLOT_SEQUENCE_STARTS + level];
    PD_TRY(pd_buffer_fit(copy, pd_cpu_backend(), (pd_shape){PD_INT, 1, starts.count}));
    memcpy((*copy)->data, starts.data, starts.count * sizeof(int));
    slot->fields[PD_SLOT_SEQUENCE_STARTS + level] = *copy;
  }
  return kPD_NO_ERROR;
}

// It goes by the arrays and not by the signal's addresses, which a caller's resize may have ended.
// In training the caller gets copies, since a backward pass may still read the originals.
static paddle_error export_parts(pd_slot *slot, pd_port *port, const pd_machine *machine) {
  const pd_backend *backend = machine->caller;
  pd_array **copies = machine->run.trainable ? port->handed : port->copies;
  static const unsigned parts[] = {
      [PD_SLOT_VALUE] = PD_MATRIX_PARTS, [PD_SLOT_IDS] = PD_IDS, [PD_SLOT_PROBABILITY] = PD_SCORES};
  for (size_t field = 0; field < sizeof parts / sizeof *parts; field++) {
    if (!(port->signal.parts & parts[field])) continue;
    slot->fields[field] = port->own[field];
    if (!machine->run.trainable && pd_array_backend(port->own[field]) == backend) continue;
    PD_TRY(pd_buffer_copy(&copies[field], backend, port->own[field]));
    slot->fields[field] = copies[field];
  }
  return kPD_NO_ERROR;
}

static const pd_slot *input_slot(const pd_machine *machine, const pd_node *node) {
  size_t index = 0;
  while (pd_machine_graph(machine)->inputs[index] != node) index++;
  return &machine->inputs.slots[index];
}

paddle_error pd_export_output(pd_slot *slot, pd_machine *machine, const pd_node *node) {
  pd_port *port = pd_network_layer(&machine->network, node)->ports;
  *slot = node->fed ? *input_slot(machine, node) : (pd_slot){0};
  slot->frame_height = port->signal.frame.height;
  slot->frame_width = port->signal.frame.width;
  if (node->fed) return kPD_NO_ERROR;

  if (!port->exported) {
    port->exported = true;
    port->next_exported = machine->exported;
    machine->exported = port;
  }
  paddle_error error = export_parts(slot, port, machine);
  return pd_in_layer(node->config, error ? error : export_starts(slot, port));
}

static paddle_error check_unchanged(const pd_array *array, size_t rows, size_t cols) {
  if (array->rows == rows && array->cols == cols) return pd_check_fed_matrix(array);
  return PD_BAD_BATCH("its output was %zux%zu in the forward, and has been resized to %zux%zu",
                      rows, cols, array->rows, array->cols);
}

paddle_error pd_inspect_output(pd_slot *slot, pd_machine *machine, const pd_node *node) {
  PD_TRY(pd_program_reveal(&machine->program, &machine->network, node, true));
  const pd_port *port = pd_network_layer(&machine->network, node)->ports;
  const pd_signal *s = &port->signal;
  pd_array *const *arrays = node->fed ? input_slot(machine, node)->fields : port->own;
  *slot = (pd_slot){0};
  if (s->parts & PD_MATRIX_PARTS) {
    slot->fields[PD_SLOT_VALUE] = arrays[PD_SLOT_VALUE];
    PD_TRY(check_unchanged(arrays[PD_SLOT_VALUE], s->value.rows, s->value.cols));
  }
  if (!(s->parts & PD_IDS)) return kPD_NO_ERROR;
  slot->fields[PD_SLOT_IDS] = arrays[PD_SLOT_IDS];
  return check_unchanged(arrays[PD_SLOT_IDS], 1, s->ids.count);
}
