#include "math/tensor/place.h"

#include "math/cpu/cpu.h"
#include "math/gpu_driver.h"

static paddle_error check_place(paddle_place place) {
  if ((unsigned)place <= kPD_PLACE_GPU) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "%d is no paddle_place", (int)place);
}

int pd_view_gpu_id(const pd_tensor_view *view) {
  return pd_view_place(view) == kPD_PLACE_GPU ? *view->storage->backend->device->id : -1;
}

paddle_error pd_place_backend(const pd_backend **backend, paddle_place place,
                              const pd_tensor_view *view) {
  PD_TRY(check_place(place));
  if (!view->storage || (place != kPD_PLACE_UNDEFINED && place != pd_view_place(view))) {
    return pd_backend_select(backend, place == kPD_PLACE_GPU);
  }
  *backend = view->storage->backend;
  return kPD_NO_ERROR;
}

static paddle_error admit_to_gpu(const pd_backend **backend, const pd_tensor_view *blob,
                                 pd_footprint footprint) {
  PD_TRY(pd_backend_select(backend, true));
  if (footprint.bytes == 0) return kPD_NO_ERROR;
  return (*backend)->device->check_borrowed(blob->data - footprint.before, footprint.bytes,
                                            pd_dtype_size(pd_dtype_part(blob->dtype)));
}

paddle_error pd_blob_backend(const pd_backend **backend, const pd_tensor_view *blob,
                             pd_footprint footprint, const paddle_blob_options *options) {
  paddle_place place = options->place;
  PD_TRY(check_place(place));
  if (place == kPD_PLACE_UNDEFINED || !options->trust_place) {
    int gpu = pd_gpu_holding(blob->data);
    if (place == kPD_PLACE_CPU && gpu >= 0) {
      return PD_FAIL(kPD_NOT_SUPPORTED, "the place is CPU, and the data at %p is on GPU %d",
                     (void *)blob->data, gpu);
    }
    if (place == kPD_PLACE_GPU && gpu < 0) {
      return PD_FAIL(kPD_NOT_SUPPORTED,
                     "the place is GPU, and the data at %p is host memory (or managed)",
                     (void *)blob->data);
    }
    place = gpu < 0 ? kPD_PLACE_CPU : kPD_PLACE_GPU;
  }
  if (place == kPD_PLACE_GPU) return admit_to_gpu(backend, blob, footprint);
  *backend = pd_cpu_backend();
  return kPD_NO_ERROR;
}
