#include "math/storage.h"

#include <inttypes.h>
#include <stdlib.h>

#include "math/refcount.h"
#include "math/status.h"

// The legacy rounding. Old programs keep pointers across resizes that it made harmless.
static size_t rounded_capacity(size_t bytes) {
  if (bytes <= 256) return 256;
  if (bytes <= 512) return 512;
  return bytes <= 65536 ? pd_round_up(bytes, 1024) : bytes;
}

paddle_error pd_storage_create(pd_storage **storage, const pd_backend *backend, size_t bytes) {
  PD_TRY(backend->memory->allocate(storage, rounded_capacity(bytes)));
  (*storage)->backend = backend;
  return kPD_NO_ERROR;
}

paddle_error pd_storage_borrow(pd_storage **storage, const pd_backend *backend, void *data,
                               size_t bytes) {
  *storage = malloc(sizeof **storage);
  if (!*storage) return pd_out_of_memory(sizeof **storage);
  **storage = (pd_storage){
      .references = 1, .backend = backend, .data = data, .capacity = bytes, .borrowed = true};
  return kPD_NO_ERROR;
}

pd_storage *pd_storage_retain(pd_storage *storage) {
  pd_count_retain(&storage->references);
  return storage;
}

void pd_storage_release(pd_storage *storage) {
  if (!storage || !pd_count_release(&storage->references)) return;
  if (storage->release) storage->release(storage->context);
  pd_storage_vacate(storage);
}

void pd_storage_vacate(pd_storage *storage) {
  if (!atomic_load_explicit(&storage->has_lodger, memory_order_acquire) ||
      !atomic_exchange_explicit(&storage->has_lodger, false, memory_order_acq_rel)) {
    free(storage);
  }
}

paddle_error pd_size_in_bytes(size_t *bytes, uint64_t rows, uint64_t cols, size_t element_size) {
  // Each side is bounded alone too, so that an empty shape cannot hide one that overflows later.
  const uint64_t most = PTRDIFF_MAX / sizeof(double);
  uint64_t count = 0;
  if (rows > most || cols > most || __builtin_mul_overflow(rows, cols, &count) || count > most) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%" PRIu64 " x %" PRIu64 " values are too many to address",
                   rows, cols);
  }
  *bytes = (size_t)count * element_size;
  return kPD_NO_ERROR;
}
