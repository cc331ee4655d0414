#include "capi/pd/exchange.h"

#include <string.h>

#include "capi/pd/lod.h"

static paddle_error convert(paddle_tensor tensor, paddle_dtype wanted) {
  paddle_dtype dtype = wanted;
  const void *values = NULL;
  FACE_TRY(paddle_tensor_get_dtype(tensor, &dtype));
  FACE_TRY(paddle_tensor_get_const_buffer(tensor, &values));
  bool usable = dtype == wanted && (uintptr_t)values % paddle_dtype_size(dtype) == 0;
  return usable ? kPD_NO_ERROR : paddle_tensor_cast(tensor, tensor, wanted);
}

// A cast would wrap 2^32 + 5 to the valid id 5.
static paddle_error check_ids_fit(paddle_tensor ids, size_t count) {
  paddle_place place = kPD_PLACE_CPU;
  const void *values = NULL;
  FACE_TRY(paddle_tensor_get_place(ids, &place, NULL));
  if (place != kPD_PLACE_CPU) FACE_TRY(paddle_tensor_copy_to(ids, ids, kPD_PLACE_CPU));
  FACE_TRY(paddle_tensor_get_const_buffer(ids, &values));
  for (size_t i = 0; i < count; i++) {
    int64_t id = 0;
    memcpy(&id, (const char *)values + i * sizeof id, sizeof id);  // a blob may be misaligned
    if (id >= INT32_MIN && id <= INT32_MAX) continue;
    return FACE_FAIL(kPD_OUT_OF_RANGE, "id %" PRId64 ", at position %zu, does not fit in 32 bits",
                     id, i);
  }
  return kPD_NO_ERROR;
}

static paddle_error shape_as_rows(paddle_tensor tensor, const pd_infer_port *port) {
  const pd_infer_slot *slot = port->slot;
  if (slot->rank >= 2) return kPD_NO_ERROR;
  int64_t count = (int64_t)slot->count;
  bool is_one_row = slot->count == port->info.width && !slot->lod;
  int64_t dims[] = {is_one_row ? 1 : count, is_one_row ? count : 1};
  return paddle_tensor_reshape(tensor, dims, 2);
}

// The tensor's own type decides between ids and values, and the machine checks that choice.
static paddle_error prepare(paddle_tensor tensor, const pd_infer_port *port) {
  const pd_infer_slot *slot = port->slot;
  switch (slot->dtype) {
    case kPD_DTYPE_INT64:
      FACE_TRY(check_ids_fit(tensor, slot->count));
      return convert(tensor, kPD_DTYPE_INT32);
    case kPD_DTYPE_INT32: return convert(tensor, kPD_DTYPE_INT32);
    case kPD_DTYPE_FLOAT16:
    case kPD_DTYPE_BFLOAT16:
    case kPD_DTYPE_FLOAT32:
    case kPD_DTYPE_FLOAT64:
      FACE_TRY(convert(tensor, kPD_DTYPE_REAL));
      return shape_as_rows(tensor, port);
    default:
      return FACE_FAIL(kPD_NOT_SUPPORTED, "it holds %s, and a model takes floats, int32 or int64",
                       paddle_dtype_name(slot->dtype));
  }
}

// N x C x 1 x 1 is a usual way to write rows, so it leaves the image size to the model.
static paddle_error set_frame(paddle_arguments args, size_t index, const pd_infer_slot *slot) {
  bool is_image = slot->rank == 4 && slot->dims[2] * slot->dims[3] > 1;
  return paddle_arguments_set_frame_shape(args, index, is_image ? (uint64_t)slot->dims[2] : 0,
                                          is_image ? (uint64_t)slot->dims[3] : 0);
}

static paddle_error about(const char *side, const pd_infer_port *port, paddle_error error) {
  if (error) paddle_set_last_error("%s \"%s\": %s", side, port->info.name, paddle_last_error());
  return error;
}

paddle_error pd_infer_put_input(paddle_arguments args, size_t index, const pd_infer_port *port) {
  paddle_tensor tensor = NULL;
  paddle_error error = pd_infer_slot_view(&tensor, port->slot);
  if (!error) error = prepare(tensor, port);
  if (!error) error = paddle_arguments_view_tensor(args, index, tensor);
  if (!error) error = set_frame(args, index, port->slot);
  face_drop_tensor(tensor);
  return about("input", port, error);
}

static paddle_tensor ids_in(paddle_arguments args, size_t index) {
  paddle_ivector ids = paddle_ivector_create_none();
  if (!ids) return NULL;
  paddle_tensor tensor =
      paddle_arguments_get_ids(args, index, ids) ? NULL : paddle_tensor_make_from_ivector(ids);
  paddle_ivector_destroy(ids);
  return tensor;
}

// `whole` has the slot's rows and LoD, and may hold a matrix that lies beside the ids.
static paddle_error assign_ids(pd_infer_slot *slot, paddle_tensor ids, paddle_tensor whole) {
  const int64_t *dims = NULL;
  uint64_t size = 0;
  FACE_TRY(paddle_tensor_get_shape(whole, &dims, NULL));
  FACE_TRY(paddle_tensor_get_size(ids, &size));
  int64_t count = (int64_t)size, rows = dims[0] > 0 && count % dims[0] == 0 ? dims[0] : count;
  FACE_TRY(paddle_tensor_reshape(ids, (int64_t[]){rows, rows > 0 ? count / rows : 1}, 2));
  FACE_TRY(paddle_tensor_cast(ids, ids, kPD_DTYPE_INT64));
  FACE_TRY(pd_infer_lod_copy(ids, whole));
  return pd_infer_slot_assign(slot, ids);
}

static paddle_error assign(const pd_infer_port *port, paddle_tensor whole, paddle_arguments args,
                           size_t index) {
  paddle_dtype dtype = kPD_DTYPE_REAL;
  FACE_TRY(paddle_tensor_get_dtype(whole, &dtype));
  if (dtype != kPD_DTYPE_INT32 && port->info.kind != kPD_SLOT_IDS) {
    FACE_TRY(convert(whole, kPD_DTYPE_FLOAT32));
    return pd_infer_slot_assign(port->slot, whole);
  }
  paddle_tensor ids = ids_in(args, index);
  paddle_error error = ids ? assign_ids(port->slot, ids, whole) : kPD_UNDEFINED_ERROR;
  face_drop_tensor(ids);
  return error;
}

paddle_error pd_infer_take_output(const pd_infer_port *port, paddle_arguments args, size_t index) {
  paddle_tensor whole = paddle_tensor_create_none();
  paddle_error error =
      whole ? paddle_tensor_remake_from_arguments(whole, args, index) : kPD_UNDEFINED_ERROR;
  if (!error) error = assign(port, whole, args, index);
  face_drop_tensor(whole);
  return about("output", port, error);
}
