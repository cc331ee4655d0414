// The description of a tensor. It points at its parts and holds no reference to any of them.
#ifndef PD_MATH_TENSOR_VIEW_H
#define PD_MATH_TENSOR_VIEW_H

#include <inttypes.h>

#include "math/status.h"
#include "math/storage.h"
#include "math/tensor/lod.h"

typedef struct {
  pd_storage *storage;  // NULL if there is only metadata
  char *data;           // the first value, which a negative stride puts above others
  const int64_t *dims, *strides;
  size_t rank, count;
  size_t capacity;  // the bytes from `data` on that a resize may use; 0 unless contiguous
  paddle_dtype dtype;
  paddle_layout layout;
  bool contiguous;
  pd_lod lod;
} pd_tensor_view;

// Room for one number per axis.
typedef int64_t pd_axes[PADDLE_TENSOR_MAX_RANK];

// The bytes that hold a tensor's values, gaps included.
typedef struct {
  size_t before;  // how many of them lie below the first value
  size_t bytes;
} pd_footprint;

const char *pd_dtype_name(paddle_dtype dtype);

// A short text such as "{2, 3}", for messages.
typedef struct {
  char text[96];
} pd_axes_text;
PD_COLD pd_axes_text pd_spell_axes(const int64_t *numbers, size_t rank);

static inline paddle_error pd_check_dtype(paddle_dtype dtype) {
  if (dtype >= kPD_DTYPE_BOOL && dtype <= kPD_DTYPE_COMPLEX128) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "%d is no paddle_dtype", (int)dtype);
}

static inline paddle_error pd_check_layout(paddle_layout layout) {
  if ((unsigned)layout <= kPD_LAYOUT_ANY) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "%d is no paddle_layout", (int)layout);
}

// Checks the caller's dims and describes row-major values with no storage. The view points at
// `dims` and at `strides`, which this fills.
paddle_error pd_view_describe(pd_tensor_view *view, pd_axes strides, const int64_t *dims,
                              uint64_t rank, paddle_dtype dtype);

// Whether the axes from `first_axis` on are row-major with no gaps.
bool pd_view_is_packed_from(const pd_tensor_view *view, size_t first_axis);

// Fails if the strides reach further than addresses do.
paddle_error pd_view_measure(pd_footprint *footprint, const pd_tensor_view *view);

// Whether no two positions can share a value. A few interleaved patterns are wrongly denied.
bool pd_view_is_one_to_one(const pd_tensor_view *view);

static inline size_t pd_view_bytes(const pd_tensor_view *view) {
  return view->count * pd_dtype_size(view->dtype);
}

// What LoD describes. A tensor of rank 0 is one row.
static inline size_t pd_view_rows(const pd_tensor_view *view) {
  return view->rank > 0 ? (size_t)view->dims[0] : 1;
}

static inline bool pd_is_aligned_for(const void *data, paddle_dtype dtype) {
  return (uintptr_t)data % pd_max(pd_dtype_size(pd_dtype_part(dtype)), 1) == 0;
}

static inline paddle_error pd_view_require_storage(const pd_tensor_view *view) {
  if (view->storage) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NULLPTR, "the tensor has no storage: it was moved away, or never allocated");
}

paddle_error pd_view_require_contiguous(const pd_tensor_view *view);

#endif
