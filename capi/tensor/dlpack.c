#include <paddle/tensor_dlpack.h>

#include "capi/tensor/dlpack_abi.h"
#include "capi/tensor/handle.h"
#include "math/tensor/place.h"

typedef struct DLManagedTensorVersioned versioned;

// We use nothing that came after 1.0.
enum { MAJOR = 1, MINOR = 0 };

static DLDataType type_of(paddle_dtype dtype) {
  static const uint8_t codes[] = {
      [PD_SIGNED] = kDLInt, [PD_UNSIGNED] = kDLUInt, [PD_FLOATING] = kDLFloat};
  uint8_t code = codes[pd_dtype_kind(dtype)];
  if (dtype == kPD_DTYPE_BOOL) code = PD_DL_BOOL;
  if (dtype == kPD_DTYPE_BFLOAT16) code = kDLBfloat;
  if (dtype != pd_dtype_part(dtype)) code = kDLComplex;
  return (DLDataType){code, (uint8_t)(8 * pd_dtype_size(dtype)), 1};
}

static paddle_error find_dtype(paddle_dtype *dtype, DLDataType type) {
  enum { CODES = PD_DL_BOOL + 1, WIDEST = 16 };
  static const uint8_t by_code_and_size[CODES][WIDEST + 1] = {
      [kDLInt] =
          {[1] = kPD_DTYPE_INT8, kPD_DTYPE_INT16, [4] = kPD_DTYPE_INT32, [8] = kPD_DTYPE_INT64},
      [kDLUInt] =
          {[1] = kPD_DTYPE_UINT8, kPD_DTYPE_UINT16, [4] = kPD_DTYPE_UINT32, [8] = kPD_DTYPE_UINT64},
      [kDLFloat] = {[2] = kPD_DTYPE_FLOAT16, [4] = kPD_DTYPE_FLOAT32, [8] = kPD_DTYPE_FLOAT64},
      [kDLBfloat] = {[2] = kPD_DTYPE_BFLOAT16},
      [kDLComplex] = {[8] = kPD_DTYPE_COMPLEX64, [16] = kPD_DTYPE_COMPLEX128},
      [PD_DL_BOOL] = {[1] = kPD_DTYPE_BOOL}};
  bool listed = type.code < CODES && type.bits % 8 == 0 && type.bits / 8 <= WIDEST;
  *dtype = listed && type.lanes == 1 ? by_code_and_size[type.code][type.bits / 8] : 0;
  if (*dtype) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "no paddle_dtype has type code %d with %d bits and %d lanes",
                 type.code, type.bits, type.lanes);
}

static paddle_error find_place(paddle_place *place, DLDevice device) {
  int type = (int)device.device_type;
  *place = type == kDLCUDA ? kPD_PLACE_GPU : kPD_PLACE_CPU;
  if (type == kDLCPU || type == kDLCUDAHost || type == kDLCUDAManaged) return kPD_NO_ERROR;
  if (type != kDLCUDA) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "device type %d is neither the CPU nor CUDA", type);
  }
  const pd_backend *gpu = NULL;
  PD_TRY(pd_backend_select(&gpu, true));
  if (device.device_id == *gpu->device->id) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "the tensor is on GPU %d, and this process uses GPU %d",
                 (int)device.device_id, *gpu->device->id);
}

static paddle_error find_first_value(void **data, const DLTensor *dl) {
  static max_align_t nothing;  // where an empty tensor with no address is said to be
  if (dl->ndim < 0) return PD_FAIL(kPD_OUT_OF_RANGE, "ndim is negative: %d", (int)dl->ndim);
  if (!dl->data) {
    bool has_dims = dl->shape && dl->ndim <= PADDLE_TENSOR_MAX_RANK;
    for (int i = 0; has_dims && i < dl->ndim; i++) {
      if (dl->shape[i] == 0) *data = &nothing;
    }
    return kPD_NO_ERROR;
  }
  if (dl->byte_offset > PTRDIFF_MAX || dl->byte_offset > UINTPTR_MAX - (uintptr_t)dl->data) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "byte_offset %" PRIu64 " is outside the address space",
                   dl->byte_offset);
  }
  *data = (char *)dl->data + dl->byte_offset;
  return kPD_NO_ERROR;
}

static paddle_error import(pd_tensor_handle **handle, const DLTensor *dl,
                           paddle_blob_options *options) {
  paddle_dtype dtype;
  void *data = NULL;
  PD_TRY(find_dtype(&dtype, dl->dtype));
  PD_TRY(find_first_value(&data, dl));
  PD_TRY(find_place(&options->place, dl->device));
  options->strides = dl->strides;
  // Device memory is still checked. Asking the driver would turn away an empty tensor.
  options->trust_place = options->place == kPD_PLACE_GPU;
  return pd_wrap_blob(handle, data, dl->shape, (uint64_t)dl->ndim, dtype, options);
}

static void delete_imported(void *data, void *context) {
  DLManagedTensor *managed = context;
  (void)data;
  if (managed->deleter) managed->deleter(managed);
}

static void delete_imported_versioned(void *data, void *context) {
  versioned *managed = context;
  (void)data;
  if (managed->deleter) managed->deleter(managed);
}

paddle_tensor paddle_tensor_from_dlpack(struct DLManagedTensor *managed) {
  pd_tensor_handle *handle = NULL;
  if (PD_REPORT(pd_require_pointer(managed, "managed"))) return NULL;
  paddle_blob_options options = {.deleter = delete_imported, .context = managed};
  PD_REPORT(import(&handle, &managed->dl_tensor, &options));
  return handle;
}

paddle_tensor paddle_tensor_from_dlpack_versioned(struct DLManagedTensorVersioned *managed) {
  pd_tensor_handle *handle = NULL;
  if (PD_REPORT(pd_require_pointer(managed, "managed"))) return NULL;
  uint32_t major = managed->version.major;
  if (major != MAJOR) {
    delete_imported_versioned(NULL, managed);
    PD_REPORT(PD_FAIL(kPD_NOT_SUPPORTED,
                      "the major version is %" PRIu32 ", not %d; its deleter has been called",
                      major, MAJOR));
    return NULL;
  }
  paddle_blob_options options = {.deleter = delete_imported_versioned,
                                 .context = managed,
                                 .read_only = managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY};
  PD_REPORT(import(&handle, &managed->dl_tensor, &options));
  return handle;
}

// Either struct, followed by its dims and strides. Its manager_ctx is the storage.
typedef struct {
  union {
    DLManagedTensor old;
    versioned current;
  };
  int64_t axes[];
} export_block;

static void delete_exported(DLManagedTensor *self) {
  pd_storage *storage = self->manager_ctx;
  free(self);
  pd_storage_release(storage);
}

static void delete_exported_versioned(versioned *self) {
  pd_storage *storage = self->manager_ctx;
  free(self);
  pd_storage_release(storage);
}

static paddle_error prepare_export(const pd_tensor_view **view, paddle_tensor tensor,
                                   const void *managed) {
  pd_tensor *t = NULL;
  PD_TRY(pd_unwrap_tensor(&t, tensor, "tensor"));
  PD_TRY(pd_require_pointer(managed, "managed"));
  *view = &t->view;
  PD_TRY(pd_view_require_storage(*view));
  return pd_storage_settle(t->view.storage);
}

static paddle_error describe(export_block **block, DLTensor *dl, const pd_tensor_view *view) {
  size_t axes_bytes = view->rank * sizeof(int64_t), bytes = sizeof **block + 2 * axes_bytes;
  *block = malloc(bytes);
  if (!*block) return pd_out_of_memory(bytes);
  int gpu = pd_view_gpu_id(view);
  *dl = (DLTensor){.data = view->count > 0 ? view->data : NULL,
                   .device = {gpu < 0 ? kDLCPU : kDLCUDA, gpu < 0 ? 0 : gpu},
                   .ndim = (int)view->rank,
                   .dtype = type_of(view->dtype),
                   .shape = memcpy((*block)->axes, view->dims, axes_bytes),
                   .strides = memcpy((*block)->axes + view->rank, view->strides, axes_bytes)};
  return kPD_NO_ERROR;
}

paddle_error paddle_tensor_to_dlpack(paddle_tensor tensor, struct DLManagedTensor **managed) {
  const pd_tensor_view *view = NULL;
  export_block *block = NULL;
  DLTensor dl;
  PD_ENSURE(prepare_export(&view, tensor, managed));
  PD_ENSURE(
      pd_in_context("the old struct has no flags", pd_storage_require_writable(view->storage)));
  PD_ENSURE(describe(&block, &dl, view));
  block->old = (DLManagedTensor){dl, pd_storage_retain(view->storage), delete_exported};
  *managed = &block->old;
  return kPD_NO_ERROR;
}

paddle_error paddle_tensor_to_dlpack_versioned(paddle_tensor tensor,
                                               struct DLManagedTensorVersioned **managed) {
  const pd_tensor_view *view = NULL;
  export_block *block = NULL;
  DLTensor dl;
  PD_ENSURE(prepare_export(&view, tensor, managed));
  PD_ENSURE(describe(&block, &dl, view));
  block->current =
      (versioned){.version = {MAJOR, MINOR},
                  .manager_ctx = pd_storage_retain(view->storage),
                  .deleter = delete_exported_versioned,
                  .flags = view->storage->read_only ? DLPACK_FLAG_BITMASK_READ_ONLY : 0,
                  .dl_tensor = dl};
  *managed = &block->current;
  return kPD_NO_ERROR;
}
