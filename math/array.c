#include "math/array.h"

#include <inttypes.h>
#include <stdlib.h>

#include "math/refcount.h"
#include "math/status.h"
#include "math/transfer.h"

static pd_array dense_over(pd_storage *storage, pd_shape shape, bool owner) {
  return (pd_array){.storage = storage,
                    .data = storage->data,
                    .rows = (size_t)shape.rows,
                    .cols = (size_t)shape.cols,
                    .stride = (size_t)shape.cols,
                    .element = shape.element,
                    .owner = owner};
}

static void set_packed_shape(pd_array *array, uint64_t rows, uint64_t cols) {
  array->rows = (size_t)rows;
  array->cols = array->stride = (size_t)cols;
}

static paddle_error shape_bytes(size_t *bytes, pd_shape shape) {
  return pd_size_in_bytes(bytes, shape.rows, shape.cols, pd_element_size(shape.element));
}

PD_INLINE paddle_error describe_borrowed(pd_array *value, const pd_backend *backend, pd_shape shape,
                                         void *data) {
  size_t bytes = 0;
  pd_storage *storage = NULL;
  PD_TRY(shape_bytes(&bytes, shape));
  if (backend->device && data && bytes > 0) {
    PD_TRY(backend->device->check_borrowed(data, bytes, pd_element_size(shape.element)));
  }
  PD_TRY(pd_storage_borrow(&storage, backend, data, bytes));
  *value = dense_over(storage, shape, false);
  return kPD_NO_ERROR;
}

pd_array pd_array_window(const pd_array *a, pd_window window) {
  // An empty window may start past the storage's end, where no pointer may go.
  bool has_values = a->data && window.rows > 0 && window.cols > 0;
  size_t skipped = (window.row * a->stride + window.col) * pd_element_size(a->element);
  return (pd_array){.storage = a->storage,
                    .data = has_values ? (char *)a->data + skipped : a->data,
                    .rows = window.rows,
                    .cols = window.cols,
                    .stride = a->stride,
                    .element = a->element};
}

pd_array pd_array_flat(const pd_array *a) {
  pd_array flat = pd_array_window(a, (pd_window){0, a->rows, 0, a->cols});
  set_packed_shape(&flat, 1, pd_array_count(a));
  return flat;
}

// Field by field, because other holders may be counting references meanwhile.
static void set_content(pd_array *array, const pd_array *value) {
  array->storage = value->storage;
  array->data = value->data;
  array->rows = value->rows;
  array->cols = value->cols;
  array->stride = value->stride;
  array->nnz = value->nnz;
  array->element = value->element;
  array->format = value->format;
  array->layout = value->layout;
  array->binary = value->binary;
  array->owner = value->owner;
}

// Inlined, so that a new array's fields go from registers straight into place.
PD_INLINE paddle_error adopt(pd_array **array, pd_array value) {
  pd_array *made = malloc(sizeof *made);
  if (!made) {
    pd_storage_release(value.storage);
    return pd_out_of_memory(sizeof *made);
  }
  atomic_init(&made->references, 1);
  set_content(made, &value);
  *array = made;
  return kPD_NO_ERROR;
}

paddle_error pd_array_adopt(pd_array **array, pd_array value) { return adopt(array, value); }

void pd_array_replace(pd_array *array, pd_array value) {
  pd_storage *old = array->storage;
  set_content(array, &value);
  pd_storage_release(old);
}

paddle_error pd_array_create(pd_array **array, const pd_backend *backend, pd_shape shape) {
  size_t bytes = 0;
  pd_storage *storage = NULL;
  PD_TRY(shape_bytes(&bytes, shape));
  PD_TRY(pd_storage_create(&storage, backend, bytes));
  return adopt(array, dense_over(storage, shape, true));
}

paddle_error pd_array_borrow(pd_array **array, const pd_backend *backend, pd_shape shape,
                             void *data) {
  pd_array value;
  PD_TRY(describe_borrowed(&value, backend, shape, data));
  return adopt(array, value);
}

pd_array *pd_array_retain(pd_array *array) {
  if (array) pd_count_retain(&array->references);
  return array;
}

void pd_array_release(pd_array *array) {
  if (!array || !pd_count_release(&array->references)) return;
  pd_storage_release(array->storage);
  free(array);
}

void pd_array_assign(pd_array **slot, pd_array *array) {
  pd_array *old = *slot;
  *slot = pd_array_retain(array);
  pd_array_release(old);
}

paddle_error pd_array_view(pd_array **slot, pd_array window) {
  pd_storage_retain(window.storage);
  pd_array *old = *slot;
  if (old && pd_count_is_sole(&old->references)) {
    pd_array_replace(old, window);
    return kPD_NO_ERROR;
  }
  PD_TRY(pd_array_adopt(slot, window));
  pd_array_release(old);
  return kPD_NO_ERROR;
}

paddle_error pd_array_resize(pd_array *array, uint64_t rows, uint64_t cols) {
  pd_shape shape = {array->element, rows, cols};
  size_t bytes = 0;
  PD_TRY(pd_array_require_packed(array));
  PD_TRY(shape_bytes(&bytes, shape));
  if (array->owner && bytes <= array->storage->capacity) {
    set_packed_shape(array, rows, cols);
    return kPD_NO_ERROR;
  }

  const pd_backend *backend = pd_array_backend(array);
  size_t old_bytes = array->data ? pd_array_count(array) * pd_element_size(array->element) : 0;
  pd_storage *storage = NULL;
  PD_TRY(pd_storage_create(&storage, backend, bytes));
  paddle_error error = pd_copy_bytes(backend, storage->data, array->data, pd_min(bytes, old_bytes));
  if (error) {
    pd_storage_release(storage);
    return error;
  }
  pd_array_replace(array, dense_over(storage, shape, true));
  return kPD_NO_ERROR;
}

paddle_error pd_array_reshape(pd_array *array, uint64_t rows, uint64_t cols) {
  size_t bytes = 0;
  PD_TRY(pd_array_require_packed(array));
  PD_TRY(shape_bytes(&bytes, (pd_shape){array->element, rows, cols}));
  if (rows * cols != pd_array_count(array)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%zux%zu values do not make %" PRIu64 "x%" PRIu64, array->rows,
                   array->cols, rows, cols);
  }
  set_packed_shape(array, rows, cols);
  return kPD_NO_ERROR;
}

paddle_error pd_array_set_data(pd_array *array, void *data, uint64_t rows, uint64_t cols) {
  pd_array value;
  PD_TRY(pd_array_require_dense(array));
  PD_TRY(describe_borrowed(&value, pd_array_backend(array), (pd_shape){array->element, rows, cols},
                           data));
  // A pointer into the array's own storage would dangle once that storage is let go.
  uintptr_t offset = (uintptr_t)data - (uintptr_t)array->storage->data;
  size_t capacity = array->storage->capacity;
  if (offset < capacity && value.storage->capacity <= capacity - offset) {
    pd_storage_release(value.storage);
    value.storage = pd_storage_retain(array->storage);
  }
  pd_array_replace(array, value);
  return kPD_NO_ERROR;
}

paddle_error pd_array_require_dense(const pd_array *array) {
  if (!pd_array_is_sparse(array)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "the matrix is sparse, and a dense one is needed");
}

paddle_error pd_array_require_packed(const pd_array *array) {
  PD_TRY(pd_array_require_dense(array));
  if (!pd_array_is_strided(array)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "the matrix is a column view (width %zu, row stride %zu); copy it first",
                 array->cols, array->stride);
}

paddle_error pd_array_require_data(const pd_array *array) {
  if (array->data || pd_array_count(array) == 0) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NULLPTR, "the array of %zu values is NULL", pd_array_count(array));
}
