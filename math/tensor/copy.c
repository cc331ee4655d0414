// Copies between tensors of any strides, types and places.
#include "math/cpu/cpu.h"
#include "math/tensor/cast.h"
#include "math/tensor/tensor.h"
#include "math/transfer.h"

static const pd_backend *backend_of(const pd_tensor_view *view) { return view->storage->backend; }

static bool is_plain_copy(const pd_tensor_view *out, const pd_tensor_view *source) {
  return out->contiguous && source->contiguous && out->dtype == source->dtype;
}

// Works across devices, and on overlapping values.
static paddle_error copy_plainly(const pd_tensor_view *out, const pd_tensor_view *source) {
  return pd_copy_bytes(pd_backend_between(backend_of(out), backend_of(source)), out->data,
                       source->data, pd_view_bytes(out));
}

static paddle_error find_overlap(bool *overlap, const pd_tensor_view *a, const pd_tensor_view *b) {
  pd_footprint of_a, of_b;
  PD_TRY(pd_view_measure(&of_a, a));
  PD_TRY(pd_view_measure(&of_b, b));
  uintptr_t a_start = (uintptr_t)a->data - of_a.before, b_start = (uintptr_t)b->data - of_b.before;
  *overlap = a_start < b_start + of_b.bytes && b_start < a_start + of_a.bytes;
  return kPD_NO_ERROR;
}

// A contiguous copy that differs from `source` in its device alone, or in anything else. Its
// storage, which the caller releases, is NULL or held even after a failure.
static paddle_error stage(pd_tensor_view *staged, pd_axes strides, const pd_tensor_view *source,
                          const pd_backend *backend, paddle_dtype dtype) {
  PD_TRY(pd_view_describe(staged, strides, source->dims, source->rank, dtype));
  PD_TRY(pd_view_allocate(staged, backend));
  return is_plain_copy(staged, source) ? copy_plainly(staged, source)
                                       : pd_view_cast(staged, source);
}

// Only packed values can cross to another device, or be copied over themselves.
static paddle_error copy_in_stages(const pd_tensor_view *out, const pd_tensor_view *source) {
  pd_tensor_view packed = {0}, carried = {0};
  pd_axes strides;
  paddle_error error = kPD_NO_ERROR;
  bool across = backend_of(out) != backend_of(source);
  if (!across || !source->contiguous || source->dtype != out->dtype) {
    error = stage(&packed, strides, source, backend_of(source), out->dtype);
    source = &packed;
  }
  if (!error && across && !out->contiguous) {
    error = stage(&carried, strides, source, backend_of(out), out->dtype);
    source = &carried;
  }
  if (!error) error = out->contiguous ? copy_plainly(out, source) : pd_view_cast(out, source);
  pd_storage_release(packed.storage);
  pd_storage_release(carried.storage);
  return error;
}

static paddle_error copy_values(const pd_tensor_view *out, const pd_tensor_view *source) {
  if (out->count == 0) return kPD_NO_ERROR;
  if (is_plain_copy(out, source)) return copy_plainly(out, source);
  bool overlap = false;
  PD_TRY(find_overlap(&overlap, out, source));
  if (overlap || backend_of(out) != backend_of(source)) return copy_in_stages(out, source);
  return pd_view_cast(out, source);
}

static paddle_error require_convertible(paddle_dtype to, paddle_dtype from) {
  if (pd_dtype_part(from) == from || pd_dtype_part(to) != to) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "a cast from %s to %s would drop the imaginary parts",
                 pd_dtype_name(from), pd_dtype_name(to));
}

static paddle_error require_destination(const pd_tensor_view *out) {
  PD_TRY(pd_view_require_storage(out));
  PD_TRY(pd_storage_require_writable(out->storage));
  if (pd_view_is_one_to_one(out)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "dims %s with strides %s may put two values in one place",
                 pd_spell_axes(out->dims, out->rank).text,
                 pd_spell_axes(out->strides, out->rank).text);
}

paddle_error pd_view_copy(const pd_tensor_view *out, const pd_tensor_view *source) {
  if (out->rank != source->rank ||
      memcmp(out->dims, source->dims, out->rank * sizeof *out->dims) != 0) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "out is %s and source is %s",
                   pd_spell_axes(out->dims, out->rank).text,
                   pd_spell_axes(source->dims, source->rank).text);
  }
  PD_TRY(pd_in_context("out", require_destination(out)));
  PD_TRY(pd_in_context("source", pd_view_require_storage(source)));
  PD_TRY(require_convertible(out->dtype, source->dtype));
  return copy_values(out, source);
}

// The caller's array passes for the host's. A GPU's plain copy, which is all that then touches it,
// finds out where it really is.
static paddle_error exchange(const pd_tensor_view *view, void *values, bool inward) {
  pd_storage host = {.backend = pd_cpu_backend()};
  pd_tensor_view array;
  pd_axes strides;
  PD_TRY(pd_view_describe(&array, strides, view->dims, view->rank, view->dtype));
  if (!values && view->count > 0) {
    return PD_FAIL(kPD_NULLPTR, "the array for %zu values is NULL", view->count);
  }
  array.storage = &host;
  array.data = values;
  return inward ? copy_values(view, &array) : copy_values(&array, view);
}

paddle_error pd_view_write(const pd_tensor_view *view, const void *values) {
  PD_TRY(require_destination(view));
  return exchange(view, (void *)values, true);
}

paddle_error pd_view_read(const pd_tensor_view *view, void *values) {
  PD_TRY(pd_view_require_storage(view));
  return exchange(view, values, false);
}

paddle_error pd_tensor_clone(pd_tensor *tensor, const pd_tensor_view *source,
                             const pd_backend *backend, paddle_dtype dtype) {
  pd_tensor_view copy;
  pd_axes strides;
  PD_TRY(pd_view_describe(&copy, strides, source->dims, source->rank, dtype));
  PD_TRY(require_convertible(dtype, source->dtype));
  copy.layout = source->layout;
  copy.lod = source->lod;
  PD_TRY(pd_view_allocate(&copy, backend));
  paddle_error error = copy_values(&copy, source);
  if (!error) return pd_tensor_adopt(tensor, &copy);
  pd_storage_release(copy.storage);
  return error;
}
