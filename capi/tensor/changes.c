// The calls that change a tensor's metadata or values, or re-point it at another tensor's.
#include <paddle/tensor.h>

#include "capi/array_calls.h"
#include "capi/tensor/handle.h"
#include "math/tensor/place.h"

paddle_error paddle_tensor_set_layout(paddle_tensor tensor, paddle_layout layout) {
  pd_tensor *t = NULL;
  PD_ENSURE(pd_unwrap_tensor(&t, tensor, "tensor"));
  PD_ENSURE(pd_check_layout(layout));
  t->view.layout = layout;
  return kPD_NO_ERROR;
}

paddle_error paddle_tensor_set_lod(paddle_tensor tensor, const uint64_t *const *offsets,
                                   const uint64_t *sizes, uint64_t levels) {
  pd_tensor *t = NULL;
  PD_ENSURE(pd_unwrap_tensor(&t, tensor, "tensor"));
  if (levels > 0) PD_ENSURE(pd_require_pointer(offsets, "offsets"));
  if (levels > 0) PD_ENSURE(pd_require_pointer(sizes, "sizes"));
  return PD_REPORT(pd_tensor_set_lod(t, offsets, sizes, levels));
}

paddle_error paddle_tensor_resize(paddle_tensor tensor, const int64_t *dims, uint64_t rank) {
  pd_tensor *t = NULL;
  PD_ENSURE(pd_unwrap_tensor(&t, tensor, "tensor"));
  return PD_REPORT(pd_tensor_resize(t, dims, rank));
}

paddle_error paddle_tensor_reshape(paddle_tensor tensor, const int64_t *dims, uint64_t rank) {
  pd_tensor *t = NULL;
  PD_ENSURE(pd_unwrap_tensor(&t, tensor, "tensor"));
  return PD_REPORT(pd_tensor_reshape(t, dims, rank));
}

paddle_error paddle_tensor_allocate(paddle_tensor tensor, const int64_t *dims, uint64_t rank,
                                    paddle_dtype dtype, paddle_place place) {
  const pd_backend *backend = NULL;
  pd_tensor *t = NULL;
  pd_tensor_view wanted;
  pd_axes strides;
  PD_ENSURE(pd_unwrap_target(&t, tensor, "tensor"));
  PD_ENSURE(pd_view_describe(&wanted, strides, dims, rank, dtype));
  PD_ENSURE(pd_place_backend(&backend, place, &t->view));
  return PD_REPORT(pd_tensor_allocate(t, wanted, backend));
}

paddle_error paddle_tensor_share(paddle_tensor view, paddle_tensor source) {
  pd_tensor *to = NULL, *from = NULL;
  PD_ENSURE(pd_unwrap_target(&to, view, "view"));
  PD_ENSURE(pd_unwrap_tensor(&from, source, "source"));
  return PD_REPORT(pd_tensor_assign(to, &from->view));
}

paddle_error paddle_tensor_slice(paddle_tensor view, paddle_tensor parent, uint64_t axis,
                                 uint64_t first, uint64_t count) {
  pd_tensor *to = NULL, *from = NULL;
  PD_ENSURE(pd_unwrap_target(&to, view, "view"));
  PD_ENSURE(pd_unwrap_tensor(&from, parent, "parent"));
  PD_ENSURE(pd_check_position("axis", axis, from->view.rank));
  PD_ENSURE(pd_check_range("positions", first, count, (size_t)from->view.dims[axis]));
  return PD_REPORT(pd_tensor_slice(to, &from->view, (size_t)axis, (size_t)first, (size_t)count));
}

// For the calls that re-point `out` at the values of `source`.
static paddle_error unwrap_pair(pd_tensor **to, const pd_tensor_view **from, paddle_tensor out,
                                paddle_tensor source) {
  pd_tensor *t = NULL;
  PD_TRY(pd_unwrap_target(to, out, "out"));
  PD_TRY(pd_unwrap_tensor(&t, source, "source"));
  *from = &t->view;
  return pd_view_require_storage(*from);
}

paddle_error paddle_tensor_make_contiguous(paddle_tensor out, paddle_tensor source) {
  const pd_tensor_view *from = NULL;
  pd_tensor *to = NULL;
  PD_ENSURE(unwrap_pair(&to, &from, out, source));
  if (from->contiguous) return PD_REPORT(pd_tensor_assign(to, from));
  return PD_REPORT(pd_tensor_clone(to, from, from->storage->backend, from->dtype));
}

paddle_error paddle_tensor_copy_to(paddle_tensor out, paddle_tensor source, paddle_place place) {
  const pd_backend *backend = NULL;
  const pd_tensor_view *from = NULL;
  pd_tensor *to = NULL;
  PD_ENSURE(unwrap_pair(&to, &from, out, source));
  PD_ENSURE(pd_place_backend(&backend, place, from));
  return PD_REPORT(pd_tensor_clone(to, from, backend, from->dtype));
}

paddle_error paddle_tensor_cast(paddle_tensor out, paddle_tensor source, paddle_dtype dtype) {
  const pd_tensor_view *from = NULL;
  pd_tensor *to = NULL;
  PD_ENSURE(unwrap_pair(&to, &from, out, source));
  return PD_REPORT(pd_tensor_clone(to, from, from->storage->backend, dtype));
}

paddle_error paddle_tensor_copy(paddle_tensor out, paddle_tensor source) {
  pd_tensor *to = NULL, *from = NULL;
  PD_ENSURE(pd_unwrap_tensor(&to, out, "out"));
  PD_ENSURE(pd_unwrap_tensor(&from, source, "source"));
  return PD_REPORT(pd_view_copy(&to->view, &from->view));
}

paddle_error paddle_tensor_set_value(paddle_tensor tensor, const void *values) {
  pd_tensor *t = NULL;
  PD_ENSURE(pd_unwrap_tensor(&t, tensor, "tensor"));
  return PD_REPORT(pd_view_write(&t->view, values));
}

paddle_error paddle_tensor_get_value(paddle_tensor tensor, void *result) {
  pd_tensor *t = NULL;
  PD_ENSURE(pd_unwrap_tensor(&t, tensor, "tensor"));
  return PD_REPORT(pd_view_read(&t->view, result));
}
