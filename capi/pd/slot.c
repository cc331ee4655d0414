#include "capi/pd/slot.h"

#include <stdlib.h>
#include <string.h>

#include "capi/pd/lod.h"

PD_DataType pd_infer_data_type(paddle_dtype dtype) {
  switch (dtype) {
    case kPD_DTYPE_FLOAT32: return PD_DATA_FLOAT32;
    case kPD_DTYPE_INT32: return PD_DATA_INT32;
    case kPD_DTYPE_INT64: return PD_DATA_INT64;
    case kPD_DTYPE_UINT8: return PD_DATA_UINT8;
    case kPD_DTYPE_INT8: return PD_DATA_INT8;
    default: return PD_DATA_UNK;
  }
}

pd_infer_slot *pd_infer_slot_create(const char *name, paddle_place place) {
  size_t name_bytes = strlen(name) + 1;
  pd_infer_slot *slot = malloc(sizeof *slot + name_bytes);
  if (!slot) return FACE_OUT_OF_MEMORY(NULL);
  memset(slot, 0, offsetof(pd_infer_slot, dims));
  slot->own_handle.slot = slot;
  atomic_init(&slot->references, 1);
  slot->place = place;
  memcpy(slot->name, name, name_bytes);
  return slot;
}

paddle_error pd_infer_slot_check_values(const pd_infer_slot *slot) {
  if (!slot->values) return FACE_FAIL(kPD_NULLPTR, "\"%s\" has no values yet", slot->name);
  if (slot->count <= slot->held) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_OUT_OF_RANGE, "\"%s\" was reshaped to %zu values, and its buffer holds %zu",
                   slot->name, slot->count, slot->held);
}

// The slot is whole before its old buffer goes, since a deleter may call back.
static void replace_values(pd_infer_slot *slot, paddle_tensor values, paddle_dtype dtype,
                           size_t held) {
  paddle_tensor old = slot->values;
  slot->values = values;
  slot->dtype = dtype;
  slot->held = held;
  face_drop_tensor(old);
}

static bool share_a_buffer(paddle_tensor a, paddle_tensor b) {
  const void *of_a = NULL, *of_b = NULL;
  return !paddle_tensor_get_const_buffer(a, &of_a) && !paddle_tensor_get_const_buffer(b, &of_b) &&
         of_a == of_b;
}

static paddle_error fill(paddle_tensor values, const pd_infer_slot *slot, paddle_dtype dtype,
                         paddle_place place, const void *data) {
  if (slot->values) FACE_TRY(paddle_tensor_share(values, slot->values));
  FACE_TRY(paddle_tensor_allocate(values, slot->dims, slot->rank, dtype, place));
  return data ? paddle_tensor_set_value(values, data) : kPD_NO_ERROR;
}

// Through a second handle, so that a failure changes nothing and `data` may be the old buffer.
paddle_error pd_infer_slot_write(pd_infer_slot *slot, paddle_dtype dtype, paddle_place place,
                                 const void *data) {
  if (!slot->has_shape) {
    return FACE_FAIL(kPD_OUT_OF_RANGE, "\"%s\" has no shape yet: call PD_TensorReshape first",
                     slot->name);
  }
  paddle_tensor values = paddle_tensor_create_none();
  if (values) values = face_tensor_unless(fill(values, slot, dtype, place, data), values);
  if (!values) return kPD_UNDEFINED_ERROR;
  size_t kept = slot->held * paddle_dtype_size(slot->dtype) / paddle_dtype_size(dtype);
  bool keeps_more = kept > slot->count && share_a_buffer(values, slot->values);
  replace_values(slot, values, dtype, keeps_more ? kept : slot->count);
  return kPD_NO_ERROR;
}

static paddle_error count_if_int32(size_t *count, const int64_t *dims, size_t rank) {
  *count = 1;
  for (size_t i = 0; i < rank; i++) {
    *count *= (size_t)dims[i];  // a tensor's dims do not overflow
    if (dims[i] <= INT32_MAX) continue;
    return FACE_FAIL(kPD_OUT_OF_RANGE, "dimension %zu is %" PRId64 ", past a PD_Tensor's %d", i,
                     dims[i], INT32_MAX);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_infer_slot_assign(pd_infer_slot *slot, paddle_tensor tensor) {
  const int64_t *dims = NULL;
  uint64_t rank = 0, capacity = 0, levels = 0;
  size_t count = 0;
  paddle_dtype dtype = kPD_DTYPE_FLOAT32;
  // Only plain values have a capacity, and that is the quicker question.
  FACE_TRY(paddle_tensor_get_capacity(tensor, &capacity));
  if (capacity == 0) FACE_TRY(face_require_plain_values(tensor, NULL));
  FACE_TRY(paddle_tensor_get_shape(tensor, &dims, &rank));
  FACE_TRY(paddle_tensor_get_dtype(tensor, &dtype));
  FACE_TRY(paddle_tensor_get_lod_levels(tensor, &levels));
  FACE_TRY(count_if_int32(&count, dims, rank));

  paddle_tensor lod = NULL;
  if (levels > 0) FACE_TRY(pd_infer_lod_of_tensor(&lod, tensor));
  paddle_tensor values = face_share(tensor);
  if (!values) {
    face_drop_tensor(lod);
    return kPD_UNDEFINED_ERROR;
  }
  face_drop_tensor(slot->lod);
  slot->lod = lod;
  pd_infer_slot_set_shape(slot, dims, rank, count);
  replace_values(slot, values, dtype, count);
  return kPD_NO_ERROR;
}

void pd_infer_slot_set_shape(pd_infer_slot *slot, const int64_t *dims, size_t rank, size_t count) {
  for (size_t i = 0; i < rank; i++) slot->dims[i] = dims[i];
  slot->rank = rank;
  slot->count = count;
  slot->has_shape = slot->shape_is_current = true;
}

paddle_error pd_infer_slot_view(paddle_tensor *view, const pd_infer_slot *slot) {
  FACE_TRY(pd_infer_slot_check_values(slot));
  paddle_tensor made = face_view_as(slot->values, slot->dims, slot->rank);
  if (!made) return kPD_UNDEFINED_ERROR;
  paddle_error error = pd_infer_lod_copy(made, slot->lod);
  *view = face_tensor_unless(error, made);
  return error;
}
