#include "math/transfer.h"

#include "math/ops/ops.h"
#include "math/overlap.h"
#include "math/sparse.h"
#include "math/status.h"

paddle_error pd_copy_bytes(const pd_backend *backend, void *to, const void *from, size_t bytes) {
  if (bytes == 0) return kPD_NO_ERROR;
  return backend->memory->copy(&(pd_copy_args){to, from, 1, bytes, bytes, bytes});
}

static bool has_gaps(const pd_array *a) { return a->rows > 1 && pd_array_is_strided(a); }

static paddle_error copy_dense(const pd_array *out, const pd_array *source) {
  PD_TRY(pd_array_require_data(out));
  PD_TRY(pd_array_require_data(source));
  if (pd_array_count(out) == 0 || pd_arrays_coincide(out, source)) return kPD_NO_ERROR;
  const pd_backend *backend = pd_backend_between(pd_array_backend(out), pd_array_backend(source));
  size_t size = pd_element_size(out->element);
  if (!has_gaps(out) && !has_gaps(source)) {
    return pd_copy_bytes(backend, out->data, source->data, pd_array_count(out) * size);
  }
  if (pd_arrays_overlap(out, source)) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the column view overlaps the other side of the copy");
  }
  return backend->memory->copy(&(pd_copy_args){out->data, source->data, out->rows, out->cols * size,
                                               out->stride * size, source->stride * size});
}

static pd_array packed_like(const pd_array *array, const void *values) {
  return (pd_array){.storage = array->storage,
                    .data = (void *)values,
                    .rows = array->rows,
                    .cols = array->cols,
                    .stride = array->cols,
                    .element = array->element};
}

paddle_error pd_array_write(const pd_array *array, const void *values) {
  PD_TRY(pd_array_require_dense(array));
  PD_TRY(pd_storage_require_writable(array->storage));
  pd_array packed = packed_like(array, values);
  return copy_dense(array, &packed);
}

paddle_error pd_array_read(const pd_array *array, void *values) {
  PD_TRY(pd_array_require_dense(array));
  pd_array packed = packed_like(array, values);
  return copy_dense(&packed, array);
}

// Both are on one device.
static paddle_error expand_sparse(const pd_array *out, const pd_array *source) {
  const pd_backend *backend = pd_array_backend(out);
  pd_csr csr = pd_sparse_csr(source);
  PD_TRY(pd_check_csr(backend, &csr));
  PD_TRY(pd_fill(backend, pd_array_block(out), 0));
  if (csr.nnz == 0) return kPD_NO_ERROR;
  pd_strided target = pd_strided_of(pd_array_block(out));
  return backend->add_sparse(source->format == kPD_MATRIX_CSC ? pd_transposed(target) : target,
                             &csr);
}

static paddle_error expand_sparse_across(const pd_array *out, const pd_array *source) {
  pd_array *expanded = NULL;
  PD_TRY(pd_array_create(&expanded, pd_array_backend(source),
                         (pd_shape){PD_REAL, out->rows, out->cols}));
  paddle_error error = expand_sparse(expanded, source);
  if (!error) error = copy_dense(out, expanded);
  pd_array_release(expanded);
  return error;
}

paddle_error pd_array_copy(pd_array *out, const pd_array *source) {
  if (out->rows != source->rows || out->cols != source->cols) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "out is %zux%zu and source is %zux%zu", out->rows, out->cols,
                   source->rows, source->cols);
  }
  PD_TRY(pd_storage_require_writable(out->storage));
  if (!pd_arrays_coincide(out, source) && pd_arrays_overlap(out, source)) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "out overlaps source");
  }
  if (pd_array_is_sparse(out)) return pd_sparse_copy(out, source);
  if (!pd_array_is_sparse(source)) return copy_dense(out, source);
  return pd_array_backend(out) == pd_array_backend(source) ? expand_sparse(out, source)
                                                           : expand_sparse_across(out, source);
}

paddle_error pd_array_clone_dense(pd_array **clone, const pd_backend *backend,
                                  const pd_array *source) {
  pd_array *made = NULL;
  PD_TRY(pd_array_create(&made, backend, (pd_shape){source->element, source->rows, source->cols}));
  paddle_error error = pd_array_copy(made, source);
  if (error) {
    pd_array_release(made);
    return error;
  }
  *clone = made;
  return kPD_NO_ERROR;
}
