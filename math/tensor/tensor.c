#include "math/tensor/tensor.h"

// Dims go first and forward, so the new ones may be any run of the old dims or strides.
static inline void copy_axes(int64_t *axes, size_t room, const pd_tensor_view *view) {
  const int64_t *dims = view->dims, *strides = view->strides;
  for (size_t i = 0, rank = view->rank; i < rank; i++) {
    axes[i] = dims[i];
    axes[room + i] = strides[i];
  }
}

// Field by field: the view was mostly just written that way, and wider loads would stall on it.
static inline void set_view(pd_tensor *tensor, const pd_tensor_view *view) {
  copy_axes(tensor->axes, tensor->axes_room, view);
  pd_tensor_view *own = &tensor->view;
  if (view->lod.levels > 0) {
    memmove(tensor->lod_words, view->lod.words, pd_lod_words(view->lod) * sizeof(uint64_t));
  }
  own->lod = (pd_lod){tensor->lod_words, view->lod.levels};
  own->dims = tensor->axes;
  own->strides = tensor->axes + tensor->axes_room;
  own->storage = view->storage;
  own->data = view->data;
  own->rank = view->rank;
  own->count = view->count;
  own->capacity = view->capacity;
  own->dtype = view->dtype;
  own->layout = view->layout;
  own->contiguous = view->contiguous;
}

static paddle_error grow_axes(pd_tensor *tensor, size_t rank) {
  int64_t *axes = malloc(2 * rank * sizeof *axes);
  if (!axes) return pd_out_of_memory(2 * rank * sizeof *axes);
  copy_axes(axes, rank, &tensor->view);
  if (tensor->axes != tensor->inline_axes) free(tensor->axes);
  tensor->view.dims = tensor->axes = axes;
  tensor->view.strides = axes + rank;
  tensor->axes_room = rank;
  return kPD_NO_ERROR;
}

paddle_error pd_tensor_reserve(pd_tensor *tensor, size_t rank, size_t lod_words) {
  if (rank > tensor->axes_room) PD_TRY(grow_axes(tensor, rank));
  if (lod_words <= tensor->lod_room) return kPD_NO_ERROR;
  uint64_t *words = realloc(tensor->lod_words, lod_words * sizeof *words);
  if (!words) return pd_out_of_memory(lod_words * sizeof *words);
  tensor->view.lod.words = tensor->lod_words = words;
  tensor->lod_room = lod_words;
  return kPD_NO_ERROR;
}

// The dims may lie in the buffer that growing frees. LoD that does needs no more room.
PD_NOINLINE static paddle_error grow_and_set_view(pd_tensor *tensor, const pd_tensor_view *view) {
  pd_axes dims;
  pd_tensor_view copy = *view;
  for (size_t i = 0; i < view->rank; i++) dims[i] = view->dims[i];
  copy.dims = dims;
  PD_TRY(pd_tensor_reserve(tensor, copy.rank, pd_lod_words(copy.lod)));
  set_view(tensor, &copy);
  return kPD_NO_ERROR;
}

static inline paddle_error fit_view(pd_tensor *tensor, const pd_tensor_view *view) {
  if (view->rank > tensor->axes_room || pd_lod_words(view->lod) > tensor->lod_room) {
    return grow_and_set_view(tensor, view);
  }
  set_view(tensor, view);
  return kPD_NO_ERROR;
}

// Old storage goes last, here and below, because its deleter may call the library.
paddle_error pd_tensor_assign(pd_tensor *tensor, const pd_tensor_view *view) {
  pd_storage *old = tensor->view.storage, *storage = view->storage;
  PD_TRY(fit_view(tensor, view));
  if (storage == old) return kPD_NO_ERROR;
  if (storage) pd_storage_retain(storage);
  if (old) pd_storage_release(old);
  return kPD_NO_ERROR;
}

paddle_error pd_tensor_adopt(pd_tensor *tensor, const pd_tensor_view *view) {
  pd_storage *old = tensor->view.storage;
  paddle_error error = fit_view(tensor, view);
  pd_storage *spare = error ? view->storage : old;
  if (spare) pd_storage_release(spare);
  return error;
}

void pd_tensor_drop_storage(pd_tensor *tensor) {
  pd_tensor_view *view = &tensor->view;
  pd_storage *old = view->storage;
  view->storage = NULL;
  view->data = NULL;
  view->capacity = 0;
  view->contiguous = true;
  int64_t span = 1;
  for (size_t i = view->rank; i-- > 0;) {
    tensor->axes[tensor->axes_room + i] = span;
    if (view->dims[i] > 0) span *= view->dims[i];
  }
  pd_storage_release(old);
}

paddle_error pd_tensor_set_lod(pd_tensor *tensor, const uint64_t *const *offsets,
                               const uint64_t *sizes, uint64_t levels) {
  if (levels == 0) {
    tensor->view.lod.levels = 0;
    return kPD_NO_ERROR;
  }
  if (tensor->view.rank == 0) return PD_FAIL(kPD_OUT_OF_RANGE, "LoD needs rows, and the rank is 0");
  uint64_t *words = NULL;
  PD_TRY(pd_lod_pack(&words, offsets, sizes, levels, pd_view_rows(&tensor->view)));
  pd_tensor_view view = tensor->view;
  view.lod = (pd_lod){words, (size_t)levels};
  paddle_error error = fit_view(tensor, &view);
  free(words);
  return error;
}
