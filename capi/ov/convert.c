// Between ov_tensor_t and paddle_tensor.
#include <openvino/c/ov_paddle.h>

#include "capi/ov/tensor.h"

static paddle_tensor view_of(const ov_tensor_t *source) {
  if (!source) return FACE_FAIL(NULL, "source is NULL");
  const pd_ov_type *type = &pd_ov_types[source->type];
  if (!type->dtype) return FACE_FAIL(NULL, "paddle_tensor has no type like %s", type->name);
  if (!source->storage) {
    static const paddle_blob_options on_host = {.place = kPD_PLACE_CPU, .trust_place = true};
    return paddle_tensor_from_blob(source->data, source->dims, source->rank, type->dtype, &on_host);
  }
  paddle_tensor view = face_view_as(source->storage, source->dims, source->rank);
  return view ? face_tensor_unless(paddle_tensor_set_lod(view, NULL, NULL, 0), view) : NULL;
}

paddle_tensor paddle_tensor_from_ov(const ov_tensor_t *source) {
  paddle_tensor view = view_of(source);
  if (!view) face_add_context(__func__);
  return view;
}

static paddle_error find_host_values(void **data, ov_element_type_e *type, paddle_tensor tensor) {
  paddle_place place = kPD_PLACE_UNDEFINED;
  paddle_dtype dtype = kPD_DTYPE_FLOAT32;
  FACE_TRY(face_require_plain_values(tensor, &place));
  if (place != kPD_PLACE_CPU) {
    return FACE_FAIL(kPD_NOT_SUPPORTED, "the tensor is on the GPU, and ov tensors are on the host");
  }
  FACE_TRY(paddle_tensor_get_dtype(tensor, &dtype));
  *type = pd_ov_type_of(dtype);
  if (*type == DYNAMIC) {
    return FACE_FAIL(kPD_NOT_SUPPORTED, "ov tensors have no %s", paddle_dtype_name(dtype));
  }
  return paddle_tensor_get_buffer(tensor, data);
}

static paddle_error share(paddle_tensor tensor, ov_tensor_t **result) {
  FACE_REQUIRE(result);
  void *data = NULL;
  ov_element_type_e type = DYNAMIC;
  const int64_t *dims = NULL;
  uint64_t rank = 0;
  FACE_TRY(find_host_values(&data, &type, tensor));
  FACE_TRY(paddle_tensor_get_shape(tensor, &dims, &rank));

  paddle_tensor storage = face_share(tensor);
  ov_shape_t shape = {(int64_t)rank, (int64_t *)dims};
  // An empty tensor may have no address, and ov_tensor_data never gives NULL.
  if (!storage || pd_ov_tensor_make(result, type, shape, data ? data : storage) != OK) {
    face_drop_tensor(storage);
    return kPD_UNDEFINED_ERROR;
  }
  (*result)->storage = storage;
  return kPD_NO_ERROR;
}

paddle_error paddle_tensor_to_ov(paddle_tensor tensor, ov_tensor_t **result) {
  return FACE_REPORT(share(tensor, result));
}
