#include "net/port.h"

#include <limits.h>
#include <string.h>

#include "math/cpu/cpu.h"
#include "math/sparse.h"
#include "math/transfer.h"
#include "net/node.h"

// A caller who holds the array may have resized it, or pointed it at other memory.
static bool has_room(const pd_array *array, const pd_backend *backend, pd_element element,
                     size_t count) {
  return array && array->owner && !pd_array_is_sparse(array) && array->element == element &&
         pd_array_backend(array) == backend && array->data == array->storage->data &&
         count * pd_element_size(element) <= array->storage->capacity;
}

// Takes over `made`.
static void become(pd_array **array, pd_array *made) {
  if (!*array) {
    *array = made;
    return;
  }
  pd_storage_retain(made->storage);
  pd_array_replace(*array, *made);
  pd_array_release(made);
}

paddle_error pd_buffer_fit(pd_array **array, const pd_backend *backend, pd_shape shape) {
  size_t count = 0;
  PD_TRY(PD_COUNT_VALUES(&count, shape.rows, shape.cols));
  if (has_room(*array, backend, shape.element, count)) {
    (*array)->rows = (size_t)shape.rows;
    (*array)->cols = (*array)->stride = (size_t)shape.cols;
    return kPD_NO_ERROR;
  }
  pd_array *made = NULL;
  PD_TRY(pd_array_create(&made, backend, shape));
  become(array, made);
  return kPD_NO_ERROR;
}

static paddle_error copy_sparse(pd_array **array, const pd_backend *backend,
                                const pd_array *source) {
  const pd_array *old = *array;
  if (!old || old->format != source->format || old->binary != source->binary ||
      old->rows != source->rows || old->cols != source->cols || pd_array_backend(old) != backend) {
    pd_array *made = NULL;
    PD_TRY(pd_sparse_create(&made, backend,
                            (pd_sparse_shape){source->format, source->binary, source->rows,
                                              source->cols, source->nnz}));
    become(array, made);
  }
  return pd_sparse_copy(*array, source);
}

static paddle_error copy_values(pd_array **array, const pd_backend *backend, pd_shape shape,
                                const void *values, const pd_backend *from) {
  PD_TRY(pd_buffer_fit(array, backend, shape));
  return pd_copy_bytes(pd_backend_between(backend, from), (*array)->data, values,
                       pd_array_count(*array) * pd_element_size(shape.element));
}

paddle_error pd_buffer_copy(pd_array **array, const pd_backend *backend, const pd_array *source) {
  if (pd_array_is_sparse(source)) return copy_sparse(array, backend, source);
  return copy_values(array, backend, (pd_shape){source->element, source->rows, source->cols},
                     source->data, pd_array_backend(source));
}

static pd_shape block_shape(pd_block block) { return (pd_shape){PD_REAL, block.rows, block.cols}; }
static pd_shape ints_shape(size_t count) { return (pd_shape){PD_INT, 1, count}; }

void pd_signal_describe(pd_signal *signal, const pd_array *value, const pd_array *ids,
                        const pd_array *scores) {
  bool sparse = value && pd_array_is_sparse(value);
  signal->parts = (sparse  ? PD_SPARSE
                   : value ? PD_DENSE
                           : 0) |
                  (ids ? PD_IDS : 0) | (scores ? PD_SCORES : 0);
  signal->value = value ? pd_array_block(value) : (pd_block){0};
  signal->sparse = sparse ? value : NULL;
  signal->ids = ids ? pd_array_ints(ids) : (pd_ints){0};
  signal->scores = scores ? pd_array_block(scores) : (pd_block){0};
}

static void describe_parts(pd_signal *s, pd_array *const *arrays) {
  pd_signal_describe(s, s->parts & PD_MATRIX_PARTS ? arrays[PD_SLOT_VALUE] : NULL,
                     s->parts & PD_IDS ? arrays[PD_SLOT_IDS] : NULL,
                     s->parts & PD_SCORES ? arrays[PD_SLOT_PROBABILITY] : NULL);
}

paddle_error pd_port_allocate(pd_port *port, const pd_backend *backend) {
  pd_signal *s = &port->signal;
  if (pd_signal_rows(s) > INT_MAX) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%zu rows are past the limit of %d", pd_signal_rows(s),
                   INT_MAX);
  }
  if (s->parts & PD_DENSE) {
    PD_TRY(pd_buffer_fit(&port->own[PD_SLOT_VALUE], backend, block_shape(pd_signal_memory(s))));
    s->value.data = port->own[PD_SLOT_VALUE]->data;
    s->value.stride = port->own[PD_SLOT_VALUE]->stride;
  }
  if (s->parts & PD_IDS) {
    PD_TRY(pd_buffer_fit(&port->own[PD_SLOT_IDS], backend, ints_shape(s->ids.count)));
    s->ids = pd_array_ints(port->own[PD_SLOT_IDS]);
  }
  if (s->parts & PD_SCORES) {
    PD_TRY(pd_buffer_fit(&port->own[PD_SLOT_PROBABILITY], backend, block_shape(s->scores)));
    s->scores = pd_array_block(port->own[PD_SLOT_PROBABILITY]);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_port_new_starts(pd_port *port, unsigned level, size_t count) {
  pd_array **starts = &port->own[PD_SLOT_SEQUENCE_STARTS + level];
  PD_TRY(pd_buffer_fit(starts, pd_cpu_backend(), ints_shape(count)));
  port->signal.starts[level] = pd_array_ints(*starts);
  return kPD_NO_ERROR;
}

paddle_error pd_port_own_starts(pd_port *port) {
  for (unsigned level = 0; level < pd_signal_levels(&port->signal); level++) {
    pd_ints shared = port->signal.starts[level];
    PD_TRY(pd_port_new_starts(port, level, shared.count));
    memmove(port->signal.starts[level].data, shared.data, shared.count * sizeof(int));
  }
  return kPD_NO_ERROR;
}

// Leaves `copy` as the signal over `arrays`, and unpublished.
static paddle_error copy_parts(pd_signal *copy, pd_array **arrays, const pd_backend *backend,
                               const pd_signal *s) {
  if (s->parts & PD_SPARSE) PD_TRY(copy_sparse(&arrays[PD_SLOT_VALUE], backend, s->sparse));
  if (s->parts & PD_DENSE) {
    PD_TRY(copy_values(&arrays[PD_SLOT_VALUE], backend, block_shape(s->value), s->value.data,
                       s->backend));
  }
  if (s->parts & PD_IDS) {
    PD_TRY(copy_values(&arrays[PD_SLOT_IDS], backend, ints_shape(s->ids.count), s->ids.data,
                       s->backend));
  }
  if (s->parts & PD_SCORES) {
    PD_TRY(copy_values(&arrays[PD_SLOT_PROBABILITY], backend, block_shape(s->scores),
                       s->scores.data, s->backend));
  }
  *copy = *s;
  copy->backend = NULL;
  describe_parts(copy, arrays);
  return kPD_NO_ERROR;
}

paddle_error pd_port_copy(pd_port *port, const pd_backend *backend, const pd_signal *source) {
  return copy_parts(&port->signal, port->own, backend, source);
}

paddle_error pd_port_view(const pd_signal **signal, pd_port *port, const pd_backend *backend) {
  *signal = &port->signal;
  if (port->signal.backend == backend) return kPD_NO_ERROR;
  *signal = &port->mirror;
  if (port->mirror.backend == backend) return kPD_NO_ERROR;
  PD_TRY(copy_parts(&port->mirror, port->copies, backend, &port->signal));
  port->mirror.backend = backend;
  return kPD_NO_ERROR;
}

void pd_port_clear(pd_port *port) {
  for (size_t i = 0; i < PD_SLOT_FIELDS; i++) {
    pd_array_release(port->own[i]);
    pd_array_release(port->copies[i]);
  }
  for (size_t i = 0; i < PD_SLOT_SEQUENCE_STARTS; i++) pd_array_release(port->handed[i]);
  pd_array_release(port->shares[0].array);
  pd_array_release(port->shares[1].array);
  pd_array_release(port->crossing);
  pd_array_release(port->lent);
  *port = (pd_port){0};
}
