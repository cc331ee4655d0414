// Counted bytes on one device.
#ifndef PD_MATH_STORAGE_H
#define PD_MATH_STORAGE_H

#include <stdatomic.h>

#include "math/backend.h"
#include "math/status.h"

enum { PD_ALIGNMENT = 64 };

struct pd_storage {
  atomic_size_t references;
  const pd_backend *backend;
  void *data;
  size_t capacity;                 // in bytes
  void (*release)(void *context);  // run after the last reference goes; may be NULL
  void *context;
  bool borrowed, read_only;
  // Something else lives in this record's block, which the last of the two to leave frees.
  atomic_bool has_lodger;
};

// Zeroed storage of at least `bytes`.
paddle_error pd_storage_create(pd_storage **storage, const pd_backend *backend, size_t bytes);

// The same, unless *storage is set already: for what is filled again and again at one size.
static inline paddle_error pd_storage_create_once(pd_storage **storage, const pd_backend *backend,
                                                  size_t bytes) {
  return *storage ? kPD_NO_ERROR : pd_storage_create(storage, backend, bytes);
}

// Storage over the caller's memory, which is never freed.
paddle_error pd_storage_borrow(pd_storage **storage, const pd_backend *backend, void *data,
                               size_t bytes);

pd_storage *pd_storage_retain(pd_storage *storage);
void pd_storage_release(pd_storage *storage);

// How a lodger leaves the record's block.
void pd_storage_vacate(pd_storage *storage);

// Comes before any write, and before a writable address goes to the caller.
static inline paddle_error pd_storage_require_writable(const pd_storage *storage) {
  return storage->read_only ? PD_FAIL(kPD_NOT_SUPPORTED, "the values are read-only") : kPD_NO_ERROR;
}

// Comes before an address goes to the caller, who may use it from any stream.
static inline paddle_error pd_storage_settle(const pd_storage *storage) {
  const pd_device_ops *device = storage->backend->device;
  return device ? device->synchronize() : kPD_NO_ERROR;
}

// rows * cols * element_size, unless no address space could hold that.
paddle_error pd_size_in_bytes(size_t *bytes, uint64_t rows, uint64_t cols, size_t element_size);

#endif
