// Moving whole units into a step, and out of all steps.
#include <stdlib.h>

#include "math/transfer.h"
#include "net/layers/group/group.h"
#include "net/layers/sequence/spans.h"

static size_t unit_rows(const pd_signal *s) {
  if (pd_signal_levels(s) == 0) return pd_signal_rows(s);
  return (size_t)s->starts[0].data[s->starts[0].count - 1];
}

// A part goes along only if the units count it. The starts of a search with several results count
// its ids, and not its column of scores.
static unsigned row_parts(const pd_signal *s) {
  size_t rows = unit_rows(s);
  return s->parts &
         ((s->value.rows == rows ? PD_DENSE : 0U) | (s->ids.count == rows ? PD_IDS : 0U));
}

paddle_error pd_check_units(const pd_signal *signal, const char *name, size_t count) {
  if (!(signal->parts & (PD_DENSE | PD_IDS))) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "\"%.200s\" holds %s, and a link carries a dense matrix or ids", name,
                   pd_parts_text(signal->parts));
  }
  unsigned levels = pd_signal_levels(signal);
  if (levels == 2) {
    return PD_BAD_BATCH("\"%.200s\" has 2 levels of start positions, and a step can keep 1", name);
  }
  if (!row_parts(signal)) {
    return PD_BAD_BATCH("the start positions of \"%.200s\" do not count its %zu rows", name,
                        pd_signal_rows(signal));
  }
  if (pd_unit_count(signal) == count) return kPD_NO_ERROR;
  return PD_BAD_BATCH("\"%.200s\" has %zu %s, and the group has %zu samples", name,
                      pd_unit_count(signal), levels > 0 ? "sequences" : "rows", count);
}

void pd_first_units(pd_signal *part, const pd_signal *signal, size_t count) {
  pd_signal s = {.parts = row_parts(signal), .backend = signal->backend};
  size_t rows = count;
  if (pd_signal_levels(signal) > 0) {
    s.starts[0] = (pd_ints){signal->starts[0].data, count + 1};
    rows = (size_t)s.starts[0].data[count];
  }
  if (s.parts & PD_DENSE) s.value = pd_block_rows(signal->value, 0, rows);
  if (s.parts & PD_IDS) s.ids = (pd_ints){signal->ids.data, rows};
  *part = s;
}

paddle_error pd_list_unit_rows(pd_ints *rows, pd_layer *layer, int *new_starts, pd_ints starts,
                               pd_ints units) {
  *rows = units;
  if (starts.count == 0) return kPD_NO_ERROR;
  uint64_t total = 0;
  for (size_t i = 0; i < units.count; i++) total += pd_span_length(starts, (size_t)units.data[i]);
  PD_TRY(pd_check_sequence_rows(total));
  PD_TRY(pd_layer_host_ints(layer, rows, (size_t)total));
  int count = 0;
  for (size_t i = 0; i < units.count; i++) {
    const int *span = &starts.data[units.data[i]];
    if (new_starts) new_starts[i] = count;
    for (int row = span[0]; row < span[1]; row++) rows->data[count++] = row;
  }
  if (new_starts) new_starts[units.count] = count;
  return kPD_NO_ERROR;
}

static paddle_error pick(pd_layer *layer, pd_port *port, unsigned level, const pd_signal *source,
                         pd_ints starts, pd_ints units) {
  const pd_backend *be = layer->backend;
  pd_signal *s = &port->signal;
  pd_ints rows;
  *s = (pd_signal){.parts = row_parts(source)};
  if (starts.count > 0) PD_TRY(pd_port_new_starts(port, level, units.count + 1));
  PD_TRY(pd_list_unit_rows(&rows, layer, s->starts[level].data, starts, units));
  if (s->parts & PD_DENSE) pd_signal_shape(s, rows.count, source->value.cols);
  if (s->parts & PD_IDS) s->ids.count = rows.count;
  PD_TRY(pd_port_allocate(port, be));
  PD_TRY(pd_layer_upload_ints(layer, &rows, rows));
  if (!pd_block_is_empty(s->value)) PD_TRY(be->select_rows(s->value, source->value, rows.data, 0));
  if (s->ids.count > 0) PD_TRY(be->select_ints(s->ids, source->ids.data, rows.data));
  pd_port_publish(port, be);
  return kPD_NO_ERROR;
}

paddle_error pd_pick_units(pd_layer *layer, pd_port *port, unsigned level, const pd_signal *source,
                           pd_ints starts, pd_ints units) {
  pd_run_mark mark = pd_mark_scratch(layer->run);
  return pd_rewind_scratch(layer->run, mark, pick(layer, port, level, source, starts, units));
}

void pd_step_log_restart(pd_step_log *log, const pd_node *source, const pd_backend *backend) {
  // This shape stands if there is no step.
  log->signal =
      (pd_signal){.parts = source->makes & PD_DENSE ? PD_DENSE : PD_IDS, .backend = backend};
  log->signal.value.cols = source->size;
  log->starts.count = 0;
}

// The log's array is one long row, which at least doubles when it grows.
static paddle_error append_values(pd_array **array, const pd_backend *backend, pd_element element,
                                  size_t held, const void *values, size_t count) {
  size_t total = 0, size = pd_element_size(element);
  PD_TRY(PD_COUNT_VALUES(&total, held + count));
  if (!*array) PD_TRY(pd_array_create(array, backend, (pd_shape){element, 1, total}));
  if ((*array)->cols < total) PD_TRY(pd_array_resize(*array, 1, pd_max(total, 2 * held)));
  return pd_copy_bytes(backend, (char *)(*array)->data + held * size, values, count * size);
}

static paddle_error append_starts(pd_step_log *log, pd_ints starts, size_t held) {
  pd_int_list *all = &log->starts;
  PD_TRY(PD_LIST_RESERVE(*all, starts.count));
  if (all->count > 0) all->count--;  // the old end is the new start
  for (size_t i = 0; i < starts.count; i++) all->items[all->count++] = (int)held + starts.data[i];
  log->signal.starts[0] = (pd_ints){all->items, all->count};
  return kPD_NO_ERROR;
}

paddle_error pd_step_log_append(pd_step_log *log, const pd_signal *step, const char *name) {
  pd_signal *all = &log->signal;
  size_t held = pd_signal_rows(all), rows = unit_rows(step), cols = step->value.cols;
  if (pd_unit_count(all) == 0) {
    all->parts = row_parts(step);
    all->value.cols = cols;
  } else if (all->parts != row_parts(step) || all->value.cols != cols ||
             pd_signal_levels(all) != pd_signal_levels(step)) {
    return PD_BAD_BATCH("\"%.200s\" changes its kind or width from step to step", name);
  }
  PD_TRY(pd_check_sequence_rows(held + rows));
  if (pd_signal_levels(step) > 0) PD_TRY(append_starts(log, step->starts[0], held));
  if (all->parts & PD_DENSE) {
    PD_TRY(append_values(&log->value, all->backend, PD_REAL, held * cols, step->value.data,
                         rows * cols));
    all->value = (pd_block){log->value->data, held + rows, cols, cols};
  }
  if (all->parts & PD_IDS) {
    PD_TRY(append_values(&log->ids, all->backend, PD_INT, held, step->ids.data, rows));
    all->ids = (pd_ints){log->ids->data, held + rows};
  }
  return kPD_NO_ERROR;
}

void pd_step_log_free(pd_step_log *log) {
  pd_array_release(log->value);
  pd_array_release(log->ids);
  free(log->starts.items);
}
