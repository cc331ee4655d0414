// The object behind a vector or matrix handle: a counted shape over storage.
#ifndef PD_MATH_ARRAY_H
#define PD_MATH_ARRAY_H

#include <paddle/matrix.h>

#include "math/storage.h"

typedef enum { PD_REAL, PD_INT } pd_element;

// A vector is one row. A sparse matrix keeps its values, indices and offsets in one storage, in
// that order, and `data` is their start.
typedef struct {
  atomic_size_t references;
  pd_storage *storage;
  void *data;
  size_t rows, cols, stride;
  size_t nnz;
  pd_element element;
  paddle_matrix_format format;
  paddle_layout layout;  // only a label, kept for tensors
  bool binary;
  bool owner;  // made its storage, so may resize within it; false when borrowed or a view
} pd_array;

typedef struct {
  pd_element element;
  uint64_t rows, cols;
} pd_shape;

static inline size_t pd_element_size(pd_element element) {
  return element == PD_INT ? sizeof(int) : sizeof(paddle_real);
}

static inline const pd_backend *pd_array_backend(const pd_array *a) { return a->storage->backend; }
static inline size_t pd_array_count(const pd_array *a) { return a->rows * a->cols; }
static inline bool pd_array_is_sparse(const pd_array *a) { return a->format != kPD_MATRIX_DENSE; }
static inline bool pd_array_is_strided(const pd_array *a) { return a->stride != a->cols; }

static inline pd_block pd_array_block(const pd_array *a) {
  return (pd_block){a->data, a->rows, a->cols, a->stride};
}

static inline pd_ints pd_array_ints(const pd_array *a) { return (pd_ints){a->data, a->cols}; }

// Comes before an array's address, which is writable, goes to the caller.
static inline paddle_error pd_array_settle(const pd_array *a) {
  PD_TRY(pd_storage_require_writable(a->storage));
  return pd_storage_settle(a->storage);
}

// A part of a dense array, as a temporary that holds no reference.
pd_array pd_array_window(const pd_array *a, pd_window window);

// The same values as one row. Not for a column view.
pd_array pd_array_flat(const pd_array *a);

// Puts `value` on the heap. It takes over value.storage's reference, also when it fails.
paddle_error pd_array_adopt(pd_array **array, pd_array value);

// Gives an array new content for all its holders, taking over value.storage's reference.
void pd_array_replace(pd_array *array, pd_array value);

paddle_error pd_array_create(pd_array **array, const pd_backend *backend, pd_shape shape);
paddle_error pd_array_borrow(pd_array **array, const pd_backend *backend, pd_shape shape,
                             void *data);

// Both take NULL.
pd_array *pd_array_retain(pd_array *array);
void pd_array_release(pd_array *array);

// Makes *slot hold `array` instead of what it held.
void pd_array_assign(pd_array **slot, pd_array *array);

// Makes *slot hold a view. It reuses the array there if nobody else holds it.
paddle_error pd_array_view(pd_array **slot, pd_array window);

paddle_error pd_array_resize(pd_array *array, uint64_t rows, uint64_t cols);
paddle_error pd_array_reshape(pd_array *array, uint64_t rows, uint64_t cols);
paddle_error pd_array_set_data(pd_array *array, void *data, uint64_t rows, uint64_t cols);

paddle_error pd_array_require_dense(const pd_array *array);
// Dense, and no column view.
paddle_error pd_array_require_packed(const pd_array *array);
// The legacy API lets a vector borrow NULL, so every use of its values has to ask.
paddle_error pd_array_require_data(const pd_array *array);

#endif
