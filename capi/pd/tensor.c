// PD_Tensor's life, metadata and conversions. The calls on its values are in values.c.
#include <pd/pd_paddle.h>
#include <stdlib.h>

#include "capi/pd/arrays.h"
#include "capi/pd/lod.h"
#include "capi/pd/report.h"
#include "capi/pd/slot.h"

PD_Tensor *PD_TensorCreate(const char *name, PD_PlaceType place) {
  paddle_place where = kPD_PLACE_UNDEFINED;
  if (!GIVEN(name) || FACE_REPORT(pd_infer_place(&where, place))) return NULL;
  pd_infer_slot *slot = RESULT(pd_infer_slot_create(name, where));
  return slot ? &slot->own_handle : NULL;
}

void PD_TensorDestroy(PD_Tensor *tensor) {
  if (!tensor) return;
  pd_infer_slot *slot = tensor->slot;
  if (tensor != &slot->own_handle) free(tensor);
  pd_infer_slot_release(slot);
}

static paddle_error check_not_output(const pd_infer_slot *slot) {
  if (!slot->is_output) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_NOT_SUPPORTED, "\"%s\" is an output, which only a run may shape",
                   slot->name);
}

static paddle_error reshape(pd_infer_slot *slot, size_t rank, const int32_t *shape) {
  FACE_TRY(check_not_output(slot));
  FACE_TRY(face_check_rank(rank));
  if (rank > 0) FACE_REQUIRE(shape);
  int64_t dims[PADDLE_TENSOR_MAX_RANK] = {0};
  size_t count = 0;
  for (size_t i = 0; i < rank; i++) dims[i] = shape[i];
  FACE_TRY(face_count_values(&count, dims, rank));
  pd_infer_slot_set_shape(slot, dims, rank, count);
  return kPD_NO_ERROR;
}

void PD_TensorReshape(PD_Tensor *tensor, size_t shape_size, int32_t *shape) {
  if (GIVEN(tensor)) FACE_REPORT(reshape(tensor->slot, shape_size, shape));
}

PD_OneDimArrayInt32 *PD_TensorGetShape(PD_Tensor *tensor) {
  if (!GIVEN(tensor)) return NULL;
  const pd_infer_slot *slot = tensor->slot;
  PD_OneDimArrayInt32 *shape = RESULT(pd_infer_int32_array(slot->rank));
  for (size_t i = 0; shape && i < slot->rank; i++) shape->data[i] = (int32_t)slot->dims[i];
  return shape;
}

void PD_TensorSetLod(PD_Tensor *tensor, PD_TwoDimArraySize *lod) {
  if (!GIVEN(tensor)) return;
  pd_infer_slot *slot = tensor->slot;
  int64_t rows = slot->shape_is_current && slot->rank > 0 ? slot->dims[0] : PD_INFER_ANY_ROWS;
  paddle_tensor carrier = NULL;
  if (FACE_REPORT(pd_infer_lod_of_arrays(&carrier, lod, rows))) return;
  face_drop_tensor(slot->lod);
  slot->lod = carrier;
}

PD_TwoDimArraySize *PD_TensorGetLod(PD_Tensor *tensor) {
  return GIVEN(tensor) ? RESULT(pd_infer_lod_to_arrays(tensor->slot->lod)) : NULL;
}

const char *PD_TensorGetName(PD_Tensor *tensor) {
  return GIVEN(tensor) ? tensor->slot->name : NULL;
}

PD_DataType PD_TensorGetDataType(PD_Tensor *tensor) {
  return GIVEN(tensor) ? pd_infer_data_type(tensor->slot->dtype) : PD_DATA_UNK;
}

paddle_tensor paddle_tensor_from_pd(PD_Tensor *source) {
  paddle_tensor view = NULL;
  if (GIVEN(source)) FACE_REPORT(pd_infer_slot_view(&view, source->slot));
  return view;
}

paddle_error paddle_tensor_to_pd(paddle_tensor tensor, PD_Tensor *target) {
  if (!GIVEN(target)) return kPD_NULLPTR;
  FACE_TRY(FACE_REPORT(check_not_output(target->slot)));
  return FACE_REPORT(pd_infer_slot_assign(target->slot, tensor));
}
