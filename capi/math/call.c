#include "capi/math/call.h"

#include <inttypes.h>

#include "math/overlap.h"

static const pd_array absent;

static paddle_error check_pair(const pd_operand *earlier, const pd_operand *later) {
  if (pd_array_backend(earlier->array) != pd_array_backend(later->array)) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "%s and %s are on different devices", earlier->name,
                   later->name);
  }
  unsigned uses = earlier->use | later->use;
  if (!(uses & PD_WRITE) || !pd_arrays_overlap(earlier->array, later->array)) return kPD_NO_ERROR;
  if ((uses & PD_IN_PLACE) && pd_arrays_coincide(earlier->array, later->array)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "%s and %s overlap in memory", earlier->name, later->name);
}

static paddle_error admit(pd_call *call, const pd_operand *operand) {
  PD_TRY(pd_in_context(operand->name, pd_array_require_data(operand->array)));
  if (!(operand->use & PD_MAY_BE_SPARSE)) {
    PD_TRY(pd_in_context(operand->name, pd_array_require_dense(operand->array)));
  }
  if (operand->use & PD_WRITE) {
    PD_TRY(pd_in_context(operand->name, pd_storage_require_writable(operand->array->storage)));
  }
  call->backend = pd_array_backend(operand->array);
  for (const pd_operand *earlier = call->operands; earlier < operand; earlier++) {
    if (earlier->array != &absent) PD_TRY(check_pair(earlier, operand));
  }
  return kPD_NO_ERROR;
}

const pd_array *pd_take_array(pd_call *call, const pd_array *array, const char *name,
                              unsigned use) {
  pd_operand *operand = &call->operands[call->count++];
  *operand = (pd_operand){array ? array : &absent, name, use};
  if (array) PD_ALSO(*call, admit(call, operand));
  return operand->array;
}

const pd_array *pd_take(pd_call *call, pd_param param, unsigned use) {
  pd_array *array = NULL;
  if (param.pointer || !(use & PD_MAY_BE_NULL)) PD_ALSO(*call, pd_param_array(&array, param));
  return pd_take_array(call, array, param.name, use);
}

void pd_require_shape(pd_call *call, uint64_t rows, uint64_t cols) {
  const pd_operand *last = &call->operands[call->count - 1];
  const pd_array *a = last->array;
  if (call->error || a == &absent || (a->rows == rows && a->cols == cols)) return;
  if (a->element == PD_INT) {
    pd_message_set("%s has %zu values, and must have %" PRIu64, last->name, a->cols, cols);
  } else {
    pd_message_set("%s is %zux%zu, and must be %" PRIu64 "x%" PRIu64, last->name, a->rows, a->cols,
                   rows, cols);
  }
  call->error = kPD_OUT_OF_RANGE;
}

pd_block pd_take_block(pd_call *call, pd_param param, unsigned use) {
  return pd_array_block(pd_take(call, param, use));
}

pd_block pd_take_shaped(pd_call *call, pd_param param, unsigned use, uint64_t rows, uint64_t cols) {
  pd_block block = pd_take_block(call, param, use);
  pd_require_shape(call, rows, cols);
  return block;
}

pd_pair pd_take_pair(pd_call *call, paddle_matrix out, paddle_matrix a) {
  pd_block to = pd_take_block(call, PD_REALS(out), PD_WRITE);
  return (pd_pair){to, pd_take_like(call, PD_REALS(a), PD_IN_PLACE, to)};
}

pd_block pd_take_per_row(pd_call *call, pd_param param, unsigned use, size_t rows) {
  if (pd_handle_kind(param.pointer) != PD_KIND_VECTOR) {
    return pd_take_shaped(call, param, use, rows, 1);
  }
  return (pd_block){pd_take_shaped(call, param, use, 1, rows).data, rows, 1, 1};
}

pd_ints pd_take_ints(pd_call *call, pd_param param, unsigned use, uint64_t count) {
  pd_ints ints = pd_array_ints(pd_take(call, param, use));
  pd_require_shape(call, 1, count);
  return ints;
}
