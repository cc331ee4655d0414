// Changes of shape, and the rules for when they keep the buffer.
#include "math/tensor/tensor.h"
#include "math/transfer.h"

paddle_error pd_view_allocate(pd_tensor_view *view, const pd_backend *backend) {
  PD_TRY(pd_storage_create(&view->storage, backend, pd_view_bytes(view)));
  view->data = view->storage->data;
  view->capacity = view->storage->capacity;
  return kPD_NO_ERROR;
}

static void inherit_labels(pd_tensor_view *view, const pd_tensor_view *old) {
  view->layout = old->layout;
  if (view->rank > 0 && pd_view_rows(view) == pd_view_rows(old)) view->lod = old->lod;
}

static paddle_error assign_in_place(pd_tensor *tensor, pd_tensor_view *view) {
  view->storage = tensor->view.storage;
  view->data = tensor->view.data;
  view->capacity = tensor->view.capacity;
  return pd_tensor_assign(tensor, view);
}

static paddle_error describe_successor(pd_tensor_view *view, pd_axes strides,
                                       const pd_tensor_view *old, const int64_t *dims,
                                       uint64_t rank) {
  PD_TRY(pd_view_describe(view, strides, dims, rank, old->dtype));
  inherit_labels(view, old);
  return pd_view_require_contiguous(old);
}

paddle_error pd_tensor_resize(pd_tensor *tensor, const int64_t *dims, uint64_t rank) {
  const pd_tensor_view *old = &tensor->view;
  pd_tensor_view view;
  pd_axes strides;
  PD_TRY(describe_successor(&view, strides, old, dims, rank));
  if (!old->storage || pd_view_bytes(&view) <= old->capacity) return assign_in_place(tensor, &view);

  const pd_backend *backend = old->storage->backend;
  PD_TRY(pd_view_allocate(&view, backend));
  paddle_error error = pd_copy_bytes(backend, view.data, old->data, pd_view_bytes(old));
  if (!error) return pd_tensor_adopt(tensor, &view);
  pd_storage_release(view.storage);
  return error;
}

paddle_error pd_tensor_reshape(pd_tensor *tensor, const int64_t *dims, uint64_t rank) {
  pd_tensor_view view;
  pd_axes strides;
  PD_TRY(describe_successor(&view, strides, &tensor->view, dims, rank));
  if (view.count == tensor->view.count) return assign_in_place(tensor, &view);
  return PD_FAIL(kPD_OUT_OF_RANGE, "dims %s are %zu values, and the tensor has %zu",
                 pd_spell_axes(dims, view.rank).text, view.count, tensor->view.count);
}

static bool can_reuse(const pd_tensor_view *old, const pd_tensor_view *wanted,
                      const pd_backend *backend) {
  return old->storage && old->storage->backend == backend && !old->storage->read_only &&
         old->contiguous && pd_view_bytes(wanted) <= old->capacity &&
         (wanted->dtype == old->dtype || pd_is_aligned_for(old->data, wanted->dtype));
}

paddle_error pd_tensor_allocate(pd_tensor *tensor, pd_tensor_view wanted,
                                const pd_backend *backend) {
  if (!pd_tensor_is_none(tensor)) inherit_labels(&wanted, &tensor->view);
  if (can_reuse(&tensor->view, &wanted, backend)) return assign_in_place(tensor, &wanted);
  PD_TRY(pd_view_allocate(&wanted, backend));
  return pd_tensor_adopt(tensor, &wanted);
}

paddle_error pd_tensor_slice(pd_tensor *tensor, const pd_tensor_view *parent, size_t axis,
                             size_t first, size_t count) {
  PD_TRY(pd_view_require_storage(parent));
  pd_axes dims;
  pd_tensor_view view = *parent;
  view.dims = memcpy(dims, parent->dims, parent->rank * sizeof *dims);
  dims[axis] = (int64_t)count;
  view.count = parent->count > 0 ? parent->count / (size_t)parent->dims[axis] * count : 0;
  // An empty slice may start past the storage's end, where no pointer may go.
  if (view.count > 0) {
    view.data += (ptrdiff_t)first * view.strides[axis] * (ptrdiff_t)pd_dtype_size(view.dtype);
  }
  view.contiguous = pd_view_is_packed_from(&view, 0);
  view.capacity = view.contiguous ? pd_view_bytes(&view) : 0;
  if (dims[0] != parent->dims[0]) view.lod.levels = 0;
  return pd_tensor_assign(tensor, &view);
}
