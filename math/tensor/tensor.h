// A tensor: a view that owns its metadata and holds a reference to its storage.
#ifndef PD_MATH_TENSOR_TENSOR_H
#define PD_MATH_TENSOR_TENSOR_H

#include <stdlib.h>

#include "math/tensor/view.h"

enum { PD_INLINE_RANK = 6 };

// It may point into itself, so it is never copied or moved. Its buffers only grow.
typedef struct {
  pd_tensor_view view;  // of dtype 0 in a none tensor
  int64_t *axes;        // the dims, and from `axes_room` on the strides
  size_t axes_room;
  uint64_t *lod_words;
  size_t lod_room;
  int64_t inline_axes[2 * PD_INLINE_RANK];
} pd_tensor;

static inline bool pd_tensor_is_none(const pd_tensor *tensor) { return tensor->view.dtype == 0; }

static inline void pd_tensor_init(pd_tensor *tensor) {
  tensor->view.storage = NULL;
  tensor->view.dtype = 0;
  tensor->view.rank = 0;
  tensor->view.lod = (pd_lod){0};
  tensor->axes = tensor->inline_axes;
  tensor->axes_room = PD_INLINE_RANK;
  tensor->lod_words = NULL;
  tensor->lod_room = 0;
}

// Frees the metadata. The reference to the storage is the caller's to release.
static inline void pd_tensor_free_metadata(pd_tensor *tensor) {
  if (tensor->axes != tensor->inline_axes) free(tensor->axes);
  if (tensor->lod_words) free(tensor->lod_words);
}

// Makes room for so much metadata, and changes nothing else. Views of the tensor go stale.
paddle_error pd_tensor_reserve(pd_tensor *tensor, size_t rank, size_t lod_words);

// Copies the metadata, which may be the tensor's own, and shares the storage.
paddle_error pd_tensor_assign(pd_tensor *tensor, const pd_tensor_view *view);

// The same, taking over the view's reference to the storage, also when it fails.
paddle_error pd_tensor_adopt(pd_tensor *tensor, const pd_tensor_view *view);

// Lets go of the storage and keeps the metadata.
void pd_tensor_drop_storage(pd_tensor *tensor);

paddle_error pd_tensor_set_lod(pd_tensor *tensor, const uint64_t *const *offsets,
                               const uint64_t *sizes, uint64_t levels);

// shape.c

// Gives a contiguous view zeroed storage, whose reference the caller then holds.
paddle_error pd_view_allocate(pd_tensor_view *view, const pd_backend *backend);

paddle_error pd_tensor_resize(pd_tensor *tensor, const int64_t *dims, uint64_t rank);
paddle_error pd_tensor_reshape(pd_tensor *tensor, const int64_t *dims, uint64_t rank);
// `wanted` comes from pd_view_describe.
paddle_error pd_tensor_allocate(pd_tensor *tensor, pd_tensor_view wanted,
                                const pd_backend *backend);
// The range is known to fit.
paddle_error pd_tensor_slice(pd_tensor *tensor, const pd_tensor_view *parent, size_t axis,
                             size_t first, size_t count);

// copy.c

// Checks dims, types and that `out` may be written.
paddle_error pd_view_copy(const pd_tensor_view *out, const pd_tensor_view *source);

// Between a tensor and packed values, which for a GPU tensor may be on either side.
paddle_error pd_view_write(const pd_tensor_view *view, const void *values);
paddle_error pd_view_read(const pd_tensor_view *view, void *values);

// Re-points `tensor` at a contiguous copy.
paddle_error pd_tensor_clone(pd_tensor *tensor, const pd_tensor_view *source,
                             const pd_backend *backend, paddle_dtype dtype);

#endif
