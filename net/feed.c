// Turning a caller's slots into the signals of the data layers.
#include <inttypes.h>
#include <limits.h>

#include "math/overlap.h"
#include "math/sparse.h"
#include "net/machine.h"
#include "net/nesting.h"

paddle_error pd_check_fed_matrix(const pd_array *value) {
  if (value->format == kPD_MATRIX_CSC) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "its sparse matrix is CSC, and must be CSR");
  }
  if (!pd_array_is_sparse(value)) {
    PD_TRY(pd_array_require_packed(value));
    return pd_array_require_data(value);
  }
  pd_csr csr = pd_sparse_csr(value);
  return pd_check_csr(pd_array_backend(value), &csr);
}

static paddle_error check_slot(const pd_slot *slot, const pd_node *node) {
  const pd_array *value = slot->fields[PD_SLOT_VALUE], *ids = slot->fields[PD_SLOT_IDS];
  // Programs leave a slot empty if only an evaluator reads it, as with a label.
  if (!value && !ids && (node->is_read || node->is_output)) {
    return PD_FAIL(kPD_NULLPTR, "it holds neither a matrix nor ids");
  }
  if (value) PD_TRY(pd_check_fed_matrix(value));
  for (size_t field = PD_SLOT_IDS; field < PD_SLOT_FIELDS; field++) {
    if (slot->fields[field]) PD_TRY(pd_array_require_data(slot->fields[field]));
  }
  size_t rows = value ? value->rows : ids ? ids->cols : 0;
  if (rows > INT_MAX) return PD_BAD_BATCH("its %zu rows are past the limit of %d", rows, INT_MAX);
  if (slot->frame_height > INT_MAX || slot->frame_width > INT_MAX) {
    return PD_BAD_BATCH("its frame of %" PRIu64 "x%" PRIu64 " is past the limit of %d a side",
                        slot->frame_height, slot->frame_width, INT_MAX);
  }
  if (slot->fields[PD_SLOT_SUBSEQUENCE_STARTS] && !slot->fields[PD_SLOT_SEQUENCE_STARTS]) {
    return PD_BAD_BATCH("it has start positions at level 1, and none at level 0");
  }
  return kPD_NO_ERROR;
}

// Copied, because planning reads them on the host and later layers pass them on.
static paddle_error feed_starts(pd_port *port, const pd_slot *slot) {
  static const char *const names[] = {"start positions", "sub-sequence start positions"};
  pd_signal *s = &port->signal;
  for (unsigned level = 0; level < 2 && slot->fields[PD_SLOT_SEQUENCE_STARTS + level]; level++) {
    size_t field = PD_SLOT_SEQUENCE_STARTS + level;
    PD_TRY(pd_buffer_copy(&port->own[field], pd_cpu_backend(), slot->fields[field]));
    s->starts[level] = pd_array_ints(port->own[field]);
    PD_TRY(pd_check_offsets(pd_cpu_backend(), names[level], s->starts[level], pd_signal_rows(s)));
  }
  return pd_signal_levels(s) == 2 ? pd_check_nesting(s->starts[0], s->starts[1]) : kPD_NO_ERROR;
}

// As when a result is fed back: the batch would overwrite its own input.
static bool is_in_an_output(const pd_machine *machine, const pd_array *array) {
  for (const pd_port *port = machine->exported; port; port = port->next_exported) {
    pd_array *const *arrays = machine->run.trainable ? port->handed : port->own;
    for (size_t field = 0; field < PD_SLOT_SEQUENCE_STARTS; field++) {
      const pd_array *own = arrays[field];
      if (own && (own->storage == array->storage || pd_arrays_overlap(own, array))) return true;
    }
  }
  return false;
}

static paddle_error feed_array(const pd_array **fed, pd_array **own, const pd_machine *machine,
                               const pd_array *given) {
  const pd_backend *backend = machine->run.backend;
  *fed = given;
  if (!given) return kPD_NO_ERROR;
  bool may_change = machine->copies_inputs || is_in_an_output(machine, given);
  if (pd_array_backend(given) == backend && !may_change) return kPD_NO_ERROR;
  PD_TRY(pd_buffer_copy(own, backend, given));
  *fed = *own;
  return kPD_NO_ERROR;
}

static paddle_error feed_slot(pd_machine *machine, const pd_node *node, const pd_slot *slot) {
  pd_port *port = pd_network_layer(&machine->network, node)->ports;
  const pd_array *fed[2];
  for (size_t field = PD_SLOT_VALUE; field <= PD_SLOT_IDS; field++) {
    PD_TRY(feed_array(&fed[field], &port->own[field], machine, slot->fields[field]));
  }
  const Pd__LayerConfig *config = node->config;
  bool fixed = config->height > 0 && config->width > 0;
  port->signal = (pd_signal){.frame = {(size_t)(fixed ? config->height : slot->frame_height),
                                       (size_t)(fixed ? config->width : slot->frame_width), 0}};
  pd_signal_describe(&port->signal, fed[PD_SLOT_VALUE], fed[PD_SLOT_IDS], NULL);
  pd_port_publish(port, machine->run.backend);
  return feed_starts(port, slot);
}

static paddle_error in_slot(const pd_graph *graph, size_t index, paddle_error error) {
  if (error) {
    pd_message_prefix("slot %zu, for layer \"%.200s\"", index, graph->inputs[index]->config->name);
  }
  return error;
}

paddle_error pd_admit_inputs(pd_machine *machine, const pd_arguments *in) {
  const pd_graph *graph = pd_machine_graph(machine);
  if (in->count != graph->input_count) {
    return PD_BAD_BATCH("inArgs has %zu slots, and the model takes %zu, the first for \"%.200s\"",
                        in->count, graph->input_count, graph->inputs[0]->config->name);
  }
  for (size_t i = 0; i < in->count; i++) {
    PD_TRY(in_slot(graph, i, check_slot(&in->slots[i], graph->inputs[i])));
  }
  PD_TRY(pd_arguments_resize(&machine->inputs, in->count));
  machine->caller = NULL;
  return kPD_NO_ERROR;
}

paddle_error pd_feed_inputs(const pd_backend **caller, pd_machine *machine,
                            const pd_arguments *in) {
  const pd_graph *graph = pd_machine_graph(machine);
  *caller = pd_cpu_backend();
  for (size_t i = 0; i < in->count; i++) {
    const pd_slot *slot = &in->slots[i];
    pd_slot_assign(&machine->inputs.slots[i], slot);
    PD_TRY(in_slot(graph, i, feed_slot(machine, graph->inputs[i], slot)));
    pd_network_layer(&machine->network, graph->inputs[i])->ports->wants_gradient =
        machine->run.trainable && machine->run.training && machine->wanted_inputs[i];
    for (size_t field = PD_SLOT_VALUE; field <= PD_SLOT_IDS; field++) {
      const pd_array *given = slot->fields[field];
      if (given && pd_array_backend(given) != pd_cpu_backend()) *caller = machine->run.backend;
    }
  }
  return kPD_NO_ERROR;
}
