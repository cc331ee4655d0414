// How tensor handles begin and end.
#include "capi/tensor/handle.h"

#include <paddle/tensor.h>

#include "math/gpu.h"
#include "math/tensor/place.h"

// Wrapping takes one allocation: the handle lodges in the block of the storage's record.
typedef struct {
  pd_storage storage;
  paddle_deleter deleter;
  void *data, *context;
  pd_tensor_handle handle;
} blob;

pd_tensor_handle *pd_tensor_handle_start(const char *function) {
  pd_tensor_handle *handle = malloc(sizeof *handle);
  if (handle) {
    pd_tensor_handle_init(handle, NULL);
  } else {
    pd_in_context(function, pd_out_of_memory(sizeof *handle));
  }
  return handle;
}

static void end_handle(pd_tensor_handle *handle) {
  pd_storage *storage = handle->tensor.view.storage, *landlord = handle->landlord;
  pd_tensor_free_metadata(&handle->tensor);
  pd_handle_revoke(&handle->tag);
  if (!landlord) {
    free(handle);
  } else if (landlord == storage) {
    // Our reference keeps the storage there, and its release publishes this.
    atomic_store_explicit(&storage->has_lodger, false, memory_order_relaxed);
  } else {
    pd_storage_vacate(landlord);
  }
  pd_storage_release(storage);
}

paddle_tensor pd_tensor_handle_finish(const char *function, pd_tensor_handle *handle,
                                      paddle_error error) {
  if (!pd_in_context(function, error)) return handle;
  end_handle(handle);
  return NULL;
}

paddle_tensor paddle_tensor_create_none(void) { return pd_tensor_handle_start(__func__); }

static paddle_error create(pd_tensor *tensor, const int64_t *dims, uint64_t rank,
                           paddle_dtype dtype, paddle_place place) {
  const pd_backend *backend = NULL;
  pd_tensor_view view;
  pd_axes strides;
  PD_TRY(pd_view_describe(&view, strides, dims, rank, dtype));
  if (place == kPD_PLACE_UNDEFINED) return pd_tensor_assign(tensor, &view);
  PD_TRY(pd_place_backend(&backend, place, &view));
  return pd_tensor_allocate(tensor, view, backend);
}

paddle_tensor paddle_tensor_create(const int64_t *dims, uint64_t rank, paddle_dtype dtype,
                                   paddle_place place) {
  pd_tensor_handle *handle = pd_tensor_handle_start(__func__);
  if (!handle) return NULL;
  return pd_tensor_handle_finish(__func__, handle,
                                 create(&handle->tensor, dims, rank, dtype, place));
}

// The deleter may give device memory to any stream, so our queued work on it has to be over.
static void run_deleter(void *context) {
  const blob *b = context;
  if (b->storage.backend->device) (void)pd_gpu_synchronize();
  b->deleter(b->data, b->context);
}

static paddle_error apply_options(pd_tensor_view *view, pd_footprint *footprint,
                                  const paddle_blob_options *options) {
  PD_TRY(PD_CHECK_RESERVED(options));
  PD_TRY(pd_check_layout(options->layout));
  view->layout = options->layout;
  *footprint = (pd_footprint){0, pd_view_bytes(view)};
  if (options->strides) {
    view->strides = options->strides;
    view->contiguous = pd_view_is_packed_from(view, 0);
    PD_TRY(pd_view_measure(footprint, view));
  }
  view->capacity = view->contiguous ? footprint->bytes : 0;
  return kPD_NO_ERROR;
}

paddle_error pd_wrap_blob(pd_tensor_handle **handle, void *data, const int64_t *dims, uint64_t rank,
                          paddle_dtype dtype, const paddle_blob_options *options) {
  const pd_backend *backend = NULL;
  pd_tensor_view view;
  pd_axes strides;
  pd_footprint footprint;
  PD_TRY(pd_require_pointer(data, "data"));
  PD_TRY(pd_view_describe(&view, strides, dims, rank, dtype));
  view.data = data;
  PD_TRY(apply_options(&view, &footprint, options));
  PD_TRY(pd_blob_backend(&backend, &view, footprint, options));

  blob *b = malloc(sizeof *b);
  if (!b) return pd_out_of_memory(sizeof *b);
  b->storage = (pd_storage){.references = 1,
                            .backend = backend,
                            .data = view.data - footprint.before,
                            .capacity = footprint.bytes,
                            .context = b,
                            .borrowed = true,
                            .read_only = options->read_only};
  view.storage = &b->storage;
  pd_tensor_handle_init(&b->handle, &b->storage);
  PD_TRY(pd_tensor_adopt(&b->handle.tensor, &view));  // which frees the block if it fails

  atomic_init(&b->storage.has_lodger, true);
  b->storage.release = options->deleter ? run_deleter : NULL;
  b->deleter = options->deleter;
  b->data = data;
  b->context = options->context;
  *handle = &b->handle;
  return kPD_NO_ERROR;
}

paddle_tensor paddle_tensor_from_blob(void *data, const int64_t *dims, uint64_t rank,
                                      paddle_dtype dtype, const paddle_blob_options *options) {
  static const paddle_blob_options defaults;
  pd_tensor_handle *handle = NULL;
  PD_REPORT(pd_wrap_blob(&handle, data, dims, rank, dtype, options ? options : &defaults));
  return handle;
}

paddle_error paddle_tensor_destroy(paddle_tensor tensor) {
  pd_tensor *unused = NULL;
  PD_ENSURE(pd_unwrap_target(&unused, tensor, "tensor"));
  end_handle(tensor);
  return kPD_NO_ERROR;
}
