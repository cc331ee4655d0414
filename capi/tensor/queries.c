#include <paddle/tensor.h>

#include "capi/array_calls.h"
#include "capi/tensor/handle.h"
#include "math/tensor/place.h"

uint64_t paddle_dtype_size(paddle_dtype dtype) { return pd_dtype_size(dtype); }

const char *paddle_dtype_name(paddle_dtype dtype) { return pd_dtype_name(dtype); }

static paddle_error inspect(const pd_tensor_view **view, paddle_tensor tensor) {
  pd_tensor *t = NULL;
  PD_TRY(pd_unwrap_tensor(&t, tensor, "tensor"));
  *view = &t->view;
  return kPD_NO_ERROR;
}

// The body of a query with one output. `value` may use `view`.
#define ANSWER(output, value)                     \
  const pd_tensor_view *view = NULL;              \
  PD_ENSURE(inspect(&view, tensor));              \
  PD_ENSURE(pd_require_pointer(output, #output)); \
  *(output) = (value);                            \
  return kPD_NO_ERROR

paddle_error paddle_tensor_get_strides(paddle_tensor tensor, const int64_t **strides) {
  ANSWER(strides, view->strides);
}

paddle_error paddle_tensor_get_size(paddle_tensor tensor, uint64_t *size) {
  ANSWER(size, view->count);
}

paddle_error paddle_tensor_get_capacity(paddle_tensor tensor, uint64_t *bytes) {
  ANSWER(bytes, view->capacity);
}

paddle_error paddle_tensor_get_dtype(paddle_tensor tensor, paddle_dtype *dtype) {
  ANSWER(dtype, view->dtype);
}

paddle_error paddle_tensor_get_layout(paddle_tensor tensor, paddle_layout *layout) {
  ANSWER(layout, view->layout);
}

paddle_error paddle_tensor_is_contiguous(paddle_tensor tensor, bool *contiguous) {
  ANSWER(contiguous, view->contiguous);
}

paddle_error paddle_tensor_is_read_only(paddle_tensor tensor, bool *readOnly) {
  ANSWER(readOnly, view->storage && view->storage->read_only);
}

paddle_error paddle_tensor_get_lod_levels(paddle_tensor tensor, uint64_t *levels) {
  ANSWER(levels, view->lod.levels);
}

paddle_error paddle_tensor_get_shape(paddle_tensor tensor, const int64_t **dims, uint64_t *rank) {
  const pd_tensor_view *view = NULL;
  PD_ENSURE(inspect(&view, tensor));
  if (dims) *dims = view->dims;
  if (rank) *rank = view->rank;
  return kPD_NO_ERROR;
}

paddle_error paddle_tensor_get_place(paddle_tensor tensor, paddle_place *place, int *gpuId) {
  const pd_tensor_view *view = NULL;
  PD_ENSURE(inspect(&view, tensor));
  if (place) *place = pd_view_place(view);
  if (gpuId) *gpuId = pd_view_gpu_id(view);
  return kPD_NO_ERROR;
}

paddle_error paddle_tensor_get_lod(paddle_tensor tensor, uint64_t level, const uint64_t **offsets,
                                   uint64_t *size) {
  const pd_tensor_view *view = NULL;
  PD_ENSURE(inspect(&view, tensor));
  PD_ENSURE(pd_check_position("LoD level", level, view->lod.levels));
  pd_lod_level found = pd_lod_at(view->lod, (size_t)level);
  if (offsets) *offsets = found.offsets;
  if (size) *size = found.size;
  return kPD_NO_ERROR;
}

static paddle_error give_address(paddle_tensor tensor, void *buffer, bool writable) {
  const pd_tensor_view *view = NULL;
  PD_TRY(inspect(&view, tensor));
  PD_TRY(pd_require_pointer(buffer, "buffer"));
  PD_TRY(pd_view_require_storage(view));
  if (writable) PD_TRY(pd_storage_require_writable(view->storage));
  PD_TRY(pd_storage_settle(view->storage));
  memcpy(buffer, &view->data, sizeof view->data);
  return kPD_NO_ERROR;
}

paddle_error paddle_tensor_get_buffer(paddle_tensor tensor, void **buffer) {
  return PD_REPORT(give_address(tensor, buffer, true));
}

paddle_error paddle_tensor_get_const_buffer(paddle_tensor tensor, const void **buffer) {
  return PD_REPORT(give_address(tensor, buffer, false));
}
