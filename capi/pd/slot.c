#include "capi/pd/slot.h"

#include <stdlib.h>
#include <string.h>

#include "capi/pd/lod.h"
#include "math/refcount.h"

paddle_error pd_infer_place(paddle_place *place, PD_PlaceType type) {
  if (type != PD_PLACE_CPU && type != PD_PLACE_GPU) {
    return FACE_FAIL(kPD_NOT_SUPPORTED, "place %d is neither PD_PLACE_CPU nor PD_PLACE_GPU", type);
  }
  *place = type == PD_PLACE_GPU ? kPD_PLACE_GPU : kPD_PLACE_CPU;
  return type == PD_PLACE_GPU ? paddle_gpu_get_info(NULL) : kPD_NO_ERROR;
}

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

void pd_infer_slot_release(pd_infer_slot *slot) {
  if (!slot || !pd_count_release(&slot->references)) return;
  face_drop_tensor(slot->values);
  face_drop_tensor(slot->lod);
  free(slot);
}

paddle_error pd_infer_slot_check_values(const pd_infer_slot *slot) {
  if (!slot->values) return FACE_FAIL(kPD_NULLPTR, "\"%s\" has no values yet", slot->name);
  size_t value_bytes = paddle_dtype_size(slot->dtype);
  if (slot->count * value_bytes <= slot->held_bytes) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_OUT_OF_RANGE, "\"%s\" was reshaped to %zu values, and its buffer holds %zu",
                   slot->name, slot->count, slot->held_bytes / value_bytes);
}

// The slot is whole before its old buffer goes, since a deleter may call back.
static void replace_values(pd_infer_slot *slot, paddle_tensor values, paddle_dtype dtype,
                           size_t held_bytes) {
  paddle_tensor old = slot->values;
  slot->values = values;
  slot->dtype = dtype;
  slot->held_bytes = held_bytes;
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
  size_t bytes = slot->count * paddle_dtype_size(dtype);
  if (bytes < slot->held_bytes && share_a_buffer(values, slot->values)) bytes = slot->held_bytes;
  replace_values(slot, values, dtype, bytes);
  return kPD_NO_ERROR;
}

static paddle_error check_fits_int32(const int64_t *dims, size_t rank) {
  for (size_t i = 0; i < rank; i++) {
    if (dims[i] <= INT32_MAX) continue;
    return FACE_FAIL(kPD_OUT_OF_RANGE, "dimension %zu is %" PRId64 ", past a PD_Tensor's %d", i,
                     dims[i], INT32_MAX);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_infer_slot_assign(pd_infer_slot *slot, paddle_tensor tensor) {
  const int64_t *dims = NULL;
  uint64_t rank = 0;
  size_t count = 0;
  paddle_dtype dtype = kPD_DTYPE_FLOAT32;
  FACE_TRY(face_require_plain_values(tensor, NULL));
  FACE_TRY(paddle_tensor_get_shape(tensor, &dims, &rank));
  FACE_TRY(paddle_tensor_get_dtype(tensor, &dtype));
  FACE_TRY(check_fits_int32(dims, rank));
  FACE_TRY(face_count_values(&count, dims, rank));

  paddle_tensor lod = NULL;
  FACE_TRY(pd_infer_lod_of_tensor(&lod, tensor));
  paddle_tensor values = face_share(tensor);
  if (!values) {
    face_drop_tensor(lod);
    return kPD_UNDEFINED_ERROR;
  }
  face_drop_tensor(slot->lod);
  slot->lod = lod;
  pd_infer_slot_set_shape(slot, dims, rank, count);
  replace_values(slot, values, dtype, count * paddle_dtype_size(dtype));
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
