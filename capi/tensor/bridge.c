#include <paddle/tensor_bridge.h>

#include "capi/array_calls.h"
#include "capi/tensor/handle.h"
#include "math/tensor/arrays.h"
#include "net/slot_tensor.h"

PD_INLINE paddle_error remake(paddle_tensor tensor, pd_param source) {
  pd_tensor *t = NULL;
  pd_array *array = NULL;
  PD_TRY(pd_unwrap_target(&t, tensor, "tensor"));
  PD_TRY(pd_param_array(&array, source));
  PD_TRY(pd_array_require_values(array));
  pd_tensor_share_array(t, array, source.kinds == PD_KIND_MATRIX ? 2 : 1, 0);
  return kPD_NO_ERROR;
}

static paddle_tensor make(const char *function, pd_param source) {
  pd_tensor_handle *handle = pd_tensor_handle_start(function);
  return handle ? pd_tensor_handle_finish(function, handle, remake(handle, source)) : NULL;
}

static paddle_error remake_from_slot(paddle_tensor tensor, paddle_arguments args, uint64_t id) {
  pd_tensor *t = NULL;
  pd_slot *slot = NULL;
  PD_TRY(pd_unwrap_target(&t, tensor, "tensor"));
  PD_TRY(pd_find_slot(&slot, args, id));
  return pd_tensor_share_slot(t, slot);
}

paddle_tensor paddle_tensor_make_from_matrix(paddle_matrix mat) {
  return make(__func__, PD_MATRIX(mat));
}

paddle_tensor paddle_tensor_make_from_vector(paddle_vector vec) {
  return make(__func__, PD_VECTOR(vec));
}

paddle_tensor paddle_tensor_make_from_ivector(paddle_ivector ivec) {
  return make(__func__, PD_IVECTOR(ivec));
}

paddle_tensor paddle_tensor_make_from_arguments(paddle_arguments args, uint64_t ID) {
  pd_tensor_handle *handle = pd_tensor_handle_start(__func__);
  if (!handle) return NULL;
  return pd_tensor_handle_finish(__func__, handle, remake_from_slot(handle, args, ID));
}

paddle_error paddle_tensor_remake_from_matrix(paddle_tensor tensor, paddle_matrix mat) {
  return PD_REPORT(remake(tensor, PD_MATRIX(mat)));
}

paddle_error paddle_tensor_remake_from_vector(paddle_tensor tensor, paddle_vector vec) {
  return PD_REPORT(remake(tensor, PD_VECTOR(vec)));
}

paddle_error paddle_tensor_remake_from_ivector(paddle_tensor tensor, paddle_ivector ivec) {
  return PD_REPORT(remake(tensor, PD_IVECTOR(ivec)));
}

paddle_error paddle_tensor_remake_from_arguments(paddle_tensor tensor, paddle_arguments args,
                                                 uint64_t ID) {
  return PD_REPORT(remake_from_slot(tensor, args, ID));
}

typedef enum { SHARE, MOVE } handover;

static bool passes_ownership(const pd_tensor *tensor, handover how) {
  return how == MOVE && tensor->view.storage && pd_view_fills_own_storage(&tensor->view);
}

static paddle_error hand_to_array(pd_param target, paddle_tensor tensor, handover how) {
  pd_handle *handle = NULL;
  pd_tensor *t = NULL;
  pd_array array;
  PD_TRY(pd_param_handle(&handle, target));
  PD_TRY(pd_unwrap_tensor(&t, tensor, "tensor"));
  pd_element element = target.kinds == PD_KIND_IVECTOR ? PD_INT : PD_REAL;
  PD_TRY(target.kinds == PD_KIND_MATRIX ? pd_view_as_matrix(&array, &t->view)
                                        : pd_view_as_vector(&array, &t->view, element));
  array.owner = passes_ownership(t, how);
  PD_TRY(pd_array_view(&handle->array, array));
  if (how == MOVE) pd_tensor_drop_storage(t);
  return kPD_NO_ERROR;
}

static paddle_error hand_to_slot(paddle_arguments args, uint64_t id, paddle_tensor tensor,
                                 handover how) {
  pd_slot *slot = NULL;
  pd_tensor *t = NULL;
  PD_TRY(pd_find_slot(&slot, args, id));
  PD_TRY(pd_unwrap_tensor(&t, tensor, "tensor"));
  PD_TRY(pd_slot_share_view(slot, &t->view, passes_ownership(t, how)));
  if (how == MOVE) pd_tensor_drop_storage(t);
  return kPD_NO_ERROR;
}

paddle_error paddle_matrix_view_tensor(paddle_matrix view, paddle_tensor tensor) {
  return PD_REPORT(hand_to_array(PD_MATRIX(view), tensor, SHARE));
}

paddle_error paddle_vector_view_tensor(paddle_vector view, paddle_tensor tensor) {
  return PD_REPORT(hand_to_array(PD_VECTOR(view), tensor, SHARE));
}

paddle_error paddle_ivector_view_tensor(paddle_ivector view, paddle_tensor tensor) {
  return PD_REPORT(hand_to_array(PD_IVECTOR(view), tensor, SHARE));
}

paddle_error paddle_arguments_view_tensor(paddle_arguments args, uint64_t ID,
                                          paddle_tensor tensor) {
  return PD_REPORT(hand_to_slot(args, ID, tensor, SHARE));
}

paddle_error paddle_matrix_move_tensor(paddle_matrix mat, paddle_tensor tensor) {
  return PD_REPORT(hand_to_array(PD_MATRIX(mat), tensor, MOVE));
}

paddle_error paddle_vector_move_tensor(paddle_vector vec, paddle_tensor tensor) {
  return PD_REPORT(hand_to_array(PD_VECTOR(vec), tensor, MOVE));
}

paddle_error paddle_ivector_move_tensor(paddle_ivector ivec, paddle_tensor tensor) {
  return PD_REPORT(hand_to_array(PD_IVECTOR(ivec), tensor, MOVE));
}

paddle_error paddle_arguments_move_tensor(paddle_arguments args, uint64_t ID,
                                          paddle_tensor tensor) {
  return PD_REPORT(hand_to_slot(args, ID, tensor, MOVE));
}
