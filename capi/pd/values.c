// The twenty calls that reach a tensor's values: four for each of five types.
#include "capi/pd/slot.h"

static paddle_error find_mutable_data(void **data, PD_Tensor *tensor, PD_PlaceType place,
                                      paddle_dtype dtype) {
  FACE_REQUIRE(tensor);
  pd_infer_slot *slot = tensor->slot;
  paddle_place where = kPD_PLACE_UNDEFINED;
  FACE_TRY(pd_infer_place(&where, place));
  if (slot->has_shape && slot->count == 0) {
    return FACE_FAIL(kPD_OUT_OF_RANGE, "the shape of \"%s\" has no values", slot->name);
  }
  FACE_TRY(pd_infer_slot_write(slot, dtype, where, NULL));
  return paddle_tensor_get_buffer(slot->values, data);
}

static paddle_error check_readable(const pd_infer_slot *slot, paddle_dtype wanted) {
  FACE_TRY(pd_infer_slot_check_values(slot));
  if (slot->dtype == wanted) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_NOT_SUPPORTED, "\"%s\" holds %s, not %s", slot->name,
                   paddle_dtype_name(slot->dtype), paddle_dtype_name(wanted));
}

static paddle_error find_data(void **data, PD_Tensor *tensor, PD_PlaceType *place, int32_t *size,
                              paddle_dtype dtype) {
  FACE_REQUIRE(tensor);
  FACE_REQUIRE(place);
  FACE_REQUIRE(size);
  const pd_infer_slot *slot = tensor->slot;
  FACE_TRY(check_readable(slot, dtype));
  if (slot->count > INT32_MAX) {
    return FACE_FAIL(kPD_OUT_OF_RANGE, "\"%s\" has %zu values, and size holds at most %d",
                     slot->name, slot->count, INT32_MAX);
  }
  paddle_place where = kPD_PLACE_UNDEFINED;
  FACE_TRY(paddle_tensor_get_place(slot->values, &where, NULL));
  FACE_TRY(paddle_tensor_get_buffer(slot->values, data));
  *place = where == kPD_PLACE_GPU ? PD_PLACE_GPU : PD_PLACE_CPU;
  *size = (int32_t)slot->count;
  return kPD_NO_ERROR;
}

static paddle_error copy_in(PD_Tensor *tensor, const void *data, paddle_dtype dtype) {
  FACE_REQUIRE(tensor);
  if (tensor->slot->count > 0) FACE_REQUIRE(data);
  return pd_infer_slot_write(tensor->slot, dtype, tensor->slot->place, data);
}

static paddle_error copy_out(PD_Tensor *tensor, void *data, paddle_dtype dtype) {
  FACE_REQUIRE(tensor);
  const pd_infer_slot *slot = tensor->slot;
  FACE_TRY(check_readable(slot, dtype));
  if (slot->count == 0) return kPD_NO_ERROR;
  FACE_REQUIRE(data);
  paddle_tensor view = face_view_as(slot->values, slot->dims, slot->rank);
  if (!view) return kPD_UNDEFINED_ERROR;
  paddle_error error = paddle_tensor_get_value(view, data);
  paddle_tensor_destroy(view);
  return error;
}

static void *mutable_data(const char *function, PD_Tensor *tensor, PD_PlaceType place,
                          paddle_dtype dtype) {
  void *data = NULL;
  face_report(function, find_mutable_data(&data, tensor, place, dtype));
  return data;
}

static void *present_data(const char *function, PD_Tensor *tensor, PD_PlaceType *place,
                          int32_t *size, paddle_dtype dtype) {
  void *data = NULL;
  face_report(function, find_data(&data, tensor, place, size, dtype));
  return data;
}

float *PD_TensorMutableDataFloat(PD_Tensor *tensor, PD_PlaceType place) {
  return mutable_data(__func__, tensor, place, kPD_DTYPE_FLOAT32);
}

int64_t *PD_TensorMutableDataInt64(PD_Tensor *tensor, PD_PlaceType place) {
  return mutable_data(__func__, tensor, place, kPD_DTYPE_INT64);
}

int32_t *PD_TensorMutableDataInt32(PD_Tensor *tensor, PD_PlaceType place) {
  return mutable_data(__func__, tensor, place, kPD_DTYPE_INT32);
}

uint8_t *PD_TensorMutableDataUint8(PD_Tensor *tensor, PD_PlaceType place) {
  return mutable_data(__func__, tensor, place, kPD_DTYPE_UINT8);
}

int8_t *PD_TensorMutableDataInt8(PD_Tensor *tensor, PD_PlaceType place) {
  return mutable_data(__func__, tensor, place, kPD_DTYPE_INT8);
}

float *PD_TensorDataFloat(PD_Tensor *tensor, PD_PlaceType *place, int32_t *size) {
  return present_data(__func__, tensor, place, size, kPD_DTYPE_FLOAT32);
}

int64_t *PD_TensorDataInt64(PD_Tensor *tensor, PD_PlaceType *place, int32_t *size) {
  return present_data(__func__, tensor, place, size, kPD_DTYPE_INT64);
}

int32_t *PD_TensorDataInt32(PD_Tensor *tensor, PD_PlaceType *place, int32_t *size) {
  return present_data(__func__, tensor, place, size, kPD_DTYPE_INT32);
}

uint8_t *PD_TensorDataUint8(PD_Tensor *tensor, PD_PlaceType *place, int32_t *size) {
  return present_data(__func__, tensor, place, size, kPD_DTYPE_UINT8);
}

int8_t *PD_TensorDataInt8(PD_Tensor *tensor, PD_PlaceType *place, int32_t *size) {
  return present_data(__func__, tensor, place, size, kPD_DTYPE_INT8);
}

void PD_TensorCopyFromCpuFloat(PD_Tensor *tensor, const float *data) {
  FACE_REPORT(copy_in(tensor, data, kPD_DTYPE_FLOAT32));
}

void PD_TensorCopyFromCpuInt64(PD_Tensor *tensor, const int64_t *data) {
  FACE_REPORT(copy_in(tensor, data, kPD_DTYPE_INT64));
}

void PD_TensorCopyFromCpuInt32(PD_Tensor *tensor, const int32_t *data) {
  FACE_REPORT(copy_in(tensor, data, kPD_DTYPE_INT32));
}

void PD_TensorCopyFromCpuUint8(PD_Tensor *tensor, const uint8_t *data) {
  FACE_REPORT(copy_in(tensor, data, kPD_DTYPE_UINT8));
}

void PD_TensorCopyFromCpuInt8(PD_Tensor *tensor, const int8_t *data) {
  FACE_REPORT(copy_in(tensor, data, kPD_DTYPE_INT8));
}

void PD_TensorCopyToCpuFloat(PD_Tensor *tensor, float *data) {
  FACE_REPORT(copy_out(tensor, data, kPD_DTYPE_FLOAT32));
}

void PD_TensorCopyToCpuInt64(PD_Tensor *tensor, int64_t *data) {
  FACE_REPORT(copy_out(tensor, data, kPD_DTYPE_INT64));
}

void PD_TensorCopyToCpuInt32(PD_Tensor *tensor, int32_t *data) {
  FACE_REPORT(copy_out(tensor, data, kPD_DTYPE_INT32));
}

void PD_TensorCopyToCpuUint8(PD_Tensor *tensor, uint8_t *data) {
  FACE_REPORT(copy_out(tensor, data, kPD_DTYPE_UINT8));
}

void PD_TensorCopyToCpuInt8(PD_Tensor *tensor, int8_t *data) {
  FACE_REPORT(copy_out(tensor, data, kPD_DTYPE_INT8));
}
