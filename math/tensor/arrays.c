#include "math/tensor/arrays.h"

// Written straight into the tensor, since this is all the work of a remake.
void pd_tensor_share_array(pd_tensor *tensor, const pd_array *array, size_t rank,
                           size_t lod_levels) {
  pd_tensor_view *view = &tensor->view;
  pd_storage *old = view->storage, *storage = array->storage;
  size_t rows = array->rows, cols = array->cols, stride = array->stride, count = rows * cols;
  int64_t *dims = tensor->axes, *strides = dims + tensor->axes_room;
  dims[0] = (int64_t)rows;
  strides[0] = (int64_t)pd_max(stride, 1);
  dims[rank - 1] = (int64_t)cols;
  strides[rank - 1] = 1;
  bool contiguous = stride == cols || rows <= 1 || cols == 0;
  size_t bytes = contiguous ? count * pd_element_size(array->element) : 0;
  *view = (pd_tensor_view){.storage = storage,
                           .data = array->data,
                           .dims = dims,
                           .strides = strides,
                           .rank = rank,
                           .count = count,
                           .capacity = array->owner ? storage->capacity : bytes,
                           .dtype = pd_element_dtype(array->element),
                           .layout = array->layout,
                           .contiguous = contiguous,
                           .lod = {tensor->lod_words, lod_levels}};
  if (storage == old) return;
  pd_storage_retain(storage);
  if (old) pd_storage_release(old);
}

static paddle_error describe_array(pd_array *array, const pd_tensor_view *view, pd_shape shape) {
  paddle_dtype dtype = pd_element_dtype(shape.element);
  size_t bytes = 0;
  PD_TRY(pd_view_require_storage(view));
  if (view->dtype != dtype) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the tensor is %s, and %s is needed; cast it first",
                   pd_dtype_name(view->dtype), pd_dtype_name(dtype));
  }
  if (!pd_is_aligned_for(view->data, dtype)) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "the values at %p are not aligned to their %zu bytes; copy them first",
                   (void *)view->data, pd_dtype_size(dtype));
  }
  PD_TRY(pd_size_in_bytes(&bytes, shape.rows, shape.cols, pd_dtype_size(dtype)));
  *array = (pd_array){.storage = view->storage,
                      .data = view->data,
                      .rows = (size_t)shape.rows,
                      .cols = (size_t)shape.cols,
                      .stride = (size_t)shape.cols,
                      .element = shape.element,
                      .layout = view->layout};
  return kPD_NO_ERROR;
}

paddle_error pd_view_as_matrix(pd_array *array, const pd_tensor_view *view) {
  int64_t cols = 1;
  for (size_t i = 1; i < view->rank; i++) cols *= view->dims[i];
  PD_TRY(describe_array(array, view, (pd_shape){PD_REAL, pd_view_rows(view), (uint64_t)cols}));
  if (view->contiguous) return kPD_NO_ERROR;
  if (!pd_view_is_packed_from(view, 1) || view->strides[0] < cols) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "dims %s with strides %s are not whole rows in rising order; copy them first",
                   pd_spell_axes(view->dims, view->rank).text,
                   pd_spell_axes(view->strides, view->rank).text);
  }
  array->stride = (size_t)view->strides[0];
  return kPD_NO_ERROR;
}

paddle_error pd_view_as_vector(pd_array *array, const pd_tensor_view *view, pd_element element) {
  PD_TRY(describe_array(array, view, (pd_shape){element, 1, view->count}));
  return pd_view_require_contiguous(view);
}

bool pd_view_fills_own_storage(const pd_tensor_view *view) {
  const pd_storage *storage = view->storage;
  return !storage->borrowed && view->data == storage->data && view->capacity == storage->capacity;
}
