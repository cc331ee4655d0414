#include <inttypes.h>
#include <paddle/arguments.h>

#include "capi/array_calls.h"

static paddle_error unwrap(pd_arguments **arguments, paddle_arguments args) {
  pd_handle *handle = NULL;
  PD_TRY(pd_unwrap_handle(&handle, args, PD_KIND_ARGUMENTS, "args"));
  *arguments = &handle->arguments;
  return kPD_NO_ERROR;
}

paddle_error pd_find_slot(pd_slot **slot, paddle_arguments args, uint64_t id) {
  pd_arguments *arguments = NULL;
  PD_TRY(unwrap(&arguments, args));
  PD_TRY(pd_check_position("slot", id, arguments->count));
  *slot = &arguments->slots[id];
  return kPD_NO_ERROR;
}

static paddle_error set_field(paddle_arguments args, uint64_t id, pd_slot_field field,
                              pd_param source) {
  pd_array *array = NULL;
  pd_slot *slot = NULL;
  PD_TRY(pd_param_array(&array, source));
  PD_TRY(pd_find_slot(&slot, args, id));
  if (!pd_array_is_sparse(array)) PD_TRY(pd_array_require_packed(array));
  pd_array_assign(&slot->fields[field], array);
  return kPD_NO_ERROR;
}

static paddle_error get_field(paddle_arguments args, uint64_t id, pd_slot_field field,
                              pd_param target) {
  pd_handle *handle = NULL;
  pd_slot *slot = NULL;
  PD_TRY(pd_param_handle(&handle, target));
  PD_TRY(pd_find_slot(&slot, args, id));
  pd_array_assign(&handle->array, slot->fields[field]);
  return kPD_NO_ERROR;
}

static paddle_error find_starts(pd_array ***starts, paddle_arguments args, uint64_t id,
                                uint32_t level) {
  pd_slot *slot = NULL;
  PD_TRY(pd_find_slot(&slot, args, id));
  PD_TRY(pd_check_position("nesting level", level, 2));
  *starts = &slot->fields[level == 0 ? PD_SLOT_SEQUENCE_STARTS : PD_SLOT_SUBSEQUENCE_STARTS];
  return kPD_NO_ERROR;
}

paddle_arguments paddle_arguments_create_none(void) {
  return pd_handle_create(__func__, PD_KIND_ARGUMENTS, NULL, kPD_NO_ERROR);
}

paddle_error paddle_arguments_destroy(paddle_arguments args) {
  return PD_REPORT(pd_handle_destroy(args, PD_KIND_ARGUMENTS, "args"));
}

paddle_error paddle_arguments_get_size(paddle_arguments args, uint64_t *size) {
  pd_arguments *arguments = NULL;
  PD_ENSURE(unwrap(&arguments, args));
  PD_ENSURE(pd_require_pointer(size, "size"));
  *size = arguments->count;
  return kPD_NO_ERROR;
}

paddle_error paddle_arguments_resize(paddle_arguments args, uint64_t size) {
  pd_arguments *arguments = NULL;
  PD_ENSURE(unwrap(&arguments, args));
  return PD_REPORT(pd_arguments_resize(arguments, size));
}

paddle_error paddle_arguments_set_value(paddle_arguments args, uint64_t ID, paddle_matrix mat) {
  return PD_REPORT(set_field(args, ID, PD_SLOT_VALUE, PD_MATRIX(mat)));
}

paddle_error paddle_arguments_get_value(paddle_arguments args, uint64_t ID, paddle_matrix mat) {
  return PD_REPORT(get_field(args, ID, PD_SLOT_VALUE, PD_MATRIX(mat)));
}

paddle_error paddle_arguments_get_prob(paddle_arguments args, uint64_t ID, paddle_matrix mat) {
  return PD_REPORT(get_field(args, ID, PD_SLOT_PROBABILITY, PD_MATRIX(mat)));
}

paddle_error paddle_arguments_set_ids(paddle_arguments args, uint64_t ID, paddle_ivector ids) {
  return PD_REPORT(set_field(args, ID, PD_SLOT_IDS, PD_IVECTOR(ids)));
}

paddle_error paddle_arguments_get_ids(paddle_arguments args, uint64_t ID, paddle_ivector ids) {
  return PD_REPORT(get_field(args, ID, PD_SLOT_IDS, PD_IVECTOR(ids)));
}

paddle_error paddle_arguments_set_frame_shape(paddle_arguments args, uint64_t ID,
                                              uint64_t frameHeight, uint64_t frameWidth) {
  pd_slot *slot = NULL;
  PD_ENSURE(pd_find_slot(&slot, args, ID));
  slot->frame_height = frameHeight;
  slot->frame_width = frameWidth;
  return kPD_NO_ERROR;
}

paddle_error paddle_arguments_get_frame_shape(paddle_arguments args, uint64_t ID,
                                              uint64_t *frameHeight, uint64_t *frameWidth) {
  pd_slot *slot = NULL;
  PD_ENSURE(pd_find_slot(&slot, args, ID));
  if (frameHeight) *frameHeight = slot->frame_height;
  if (frameWidth) *frameWidth = slot->frame_width;
  return kPD_NO_ERROR;
}

paddle_error paddle_arguments_set_sequence_start_pos(paddle_arguments args, uint64_t ID,
                                                     uint32_t nestedLevel, paddle_ivector seqPos) {
  pd_array *positions = NULL, **starts = NULL;
  PD_ENSURE(pd_param_array(&positions, PD_IVECTOR(seqPos)));
  PD_ENSURE(find_starts(&starts, args, ID, nestedLevel));
  pd_array_assign(starts, positions);
  return kPD_NO_ERROR;
}

paddle_error paddle_arguments_get_sequence_start_pos(paddle_arguments args, uint64_t ID,
                                                     uint32_t nestedLevel, paddle_ivector seqPos) {
  pd_handle *handle = NULL;
  pd_array **starts = NULL;
  PD_ENSURE(pd_param_handle(&handle, PD_IVECTOR(seqPos)));
  PD_ENSURE(find_starts(&starts, args, ID, nestedLevel));
  if (!*starts) {
    return PD_REPORT(PD_FAIL(
        kPD_NULLPTR, "slot %" PRIu64 " has no start positions at level %" PRIu32, ID, nestedLevel));
  }
  pd_array_assign(&handle->array, *starts);
  return kPD_NO_ERROR;
}
