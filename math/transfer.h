// Copies of values, within a device or between any two.
#ifndef PD_MATH_TRANSFER_H
#define PD_MATH_TRANSFER_H

#include "math/array.h"

// Either side may be on the host instead of on `backend`.
paddle_error pd_copy_bytes(const pd_backend *backend, void *to, const void *from, size_t bytes);

// Between a dense array and packed values.
paddle_error pd_array_write(const pd_array *array, const void *values);
paddle_error pd_array_read(const pd_array *array, void *values);

// Checks shapes, formats and overlap.
paddle_error pd_array_copy(pd_array *out, const pd_array *source);

// A new dense array on `backend` with the values of `source`, which may be sparse.
paddle_error pd_array_clone_dense(pd_array **clone, const pd_backend *backend,
                                  const pd_array *source);

// How many values to work on at once, where `cached` suits the host: a launch costs a device more.
static inline size_t pd_batched_values(const pd_backend *backend, size_t cached) {
  return backend->device ? 16 * cached : cached;
}

// The back end whose memory operations reach both.
static inline const pd_backend *pd_backend_between(const pd_backend *a, const pd_backend *b) {
  return a->device ? a : b;
}

#endif
