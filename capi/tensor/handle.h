// The handle behind a paddle_tensor.
#ifndef PD_CAPI_TENSOR_HANDLE_H
#define PD_CAPI_TENSOR_HANDLE_H

#include "capi/handle.h"
#include "math/tensor/tensor.h"

typedef struct {
  uintptr_t tag;
  pd_storage *landlord;  // whose block the handle lives in; NULL if it has a block of its own
  pd_tensor tensor;
} pd_tensor_handle;

static inline void pd_tensor_handle_init(pd_tensor_handle *handle, pd_storage *landlord) {
  handle->tag = pd_handle_key(handle) ^ PD_KIND_TENSOR;
  handle->landlord = landlord;
  pd_tensor_init(&handle->tensor);
}

// For a handle that is re-pointed, and so may be none.
static inline paddle_error pd_unwrap_target(pd_tensor **tensor, void *pointer, const char *name) {
  if (pd_handle_kind(pointer) == PD_KIND_TENSOR) {
    *tensor = &((pd_tensor_handle *)pointer)->tensor;
    return kPD_NO_ERROR;
  }
  pd_explain_handle(pointer, PD_KIND_TENSOR, name);
  return kPD_NULLPTR;
}

static inline paddle_error pd_unwrap_tensor(pd_tensor **tensor, void *pointer, const char *name) {
  PD_TRY(pd_unwrap_target(tensor, pointer, name));
  if (!pd_tensor_is_none(*tensor)) return kPD_NO_ERROR;
  pd_explain_handle(pointer, PD_KIND_TENSOR, name);
  return kPD_NULLPTR;
}

// A create function is these two around a call that fills the new none handle. The first gives
// NULL without memory, and the second ends the handle and gives NULL if `error` is set.
pd_tensor_handle *pd_tensor_handle_start(const char *function);
paddle_tensor pd_tensor_handle_finish(const char *function, pd_tensor_handle *handle,
                                      paddle_error error);

// paddle_tensor_from_blob, with no name in its messages.
paddle_error pd_wrap_blob(pd_tensor_handle **handle, void *data, const int64_t *dims, uint64_t rank,
                          paddle_dtype dtype, const paddle_blob_options *options);

#endif
