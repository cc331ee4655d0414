#include "math/tensor/view.h"

#include <stdio.h>

const char *pd_dtype_name(paddle_dtype dtype) {
  static const char *const names[] = {
      "",      "bool",   "int8",    "uint8",    "int16",   "uint16",  "int32",     "uint32",
      "int64", "uint64", "float16", "bfloat16", "float32", "float64", "complex64", "complex128"};
  return names[pd_dtype_size(dtype) > 0 ? dtype : 0];
}

pd_axes_text pd_spell_axes(const int64_t *numbers, size_t rank) {
  enum { LONGEST_ENTRY = sizeof ", -9223372036854775808, ...}" };
  pd_axes_text spelt = {"{"};
  size_t used = 1, i = 0;
  for (; i < rank && used + LONGEST_ENTRY <= sizeof spelt.text; i++) {
    used += (size_t)snprintf(spelt.text + used, sizeof spelt.text - used, "%s%" PRId64,
                             i > 0 ? ", " : "", numbers[i]);
  }
  snprintf(spelt.text + used, sizeof spelt.text - used, "%s}", i < rank ? ", ..." : "");
  return spelt;
}

PD_COLD static void explain_dims(const int64_t *dims, size_t rank, paddle_dtype dtype) {
  for (size_t i = 0; i < rank; i++) {
    if (dims[i] >= 0) continue;
    pd_message_set("dim %zu is negative: %" PRId64, i, dims[i]);
    return;
  }
  pd_message_set("dims %s of %s are too many values to address", pd_spell_axes(dims, rank).text,
                 pd_dtype_name(dtype));
}

paddle_error pd_view_describe(pd_tensor_view *view, pd_axes strides, const int64_t *dims,
                              uint64_t rank, paddle_dtype dtype) {
  PD_TRY(pd_check_dtype(dtype));
  if (rank > PADDLE_TENSOR_MAX_RANK) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "rank %" PRIu64 " is past the limit of %d", rank,
                   PADDLE_TENSOR_MAX_RANK);
  }
  if (!dims && rank > 0) return PD_FAIL(kPD_NULLPTR, "dims is NULL, at rank %" PRIu64, rank);
  // A dim of 0 counts as 1 here, so that an empty shape cannot hide strides that overflow.
  ptrdiff_t span = 1, bytes = 0;
  bool bad = false, empty = false;
  for (size_t i = (size_t)rank; i-- > 0;) {
    strides[i] = span;
    empty |= dims[i] == 0;
    bad |= dims[i] < 0 || __builtin_mul_overflow(span, dims[i] + (dims[i] == 0), &span);
  }
  if (bad || __builtin_mul_overflow(span, (ptrdiff_t)pd_dtype_size(dtype), &bytes)) {
    explain_dims(dims, (size_t)rank, dtype);
    return kPD_OUT_OF_RANGE;
  }
  // Not a compound literal, which GCC clears with an instruction that costs as much as a malloc.
  view->storage = NULL;
  view->data = NULL;
  view->dims = dims;
  view->strides = strides;
  view->rank = (size_t)rank;
  view->count = empty ? 0 : (size_t)span;
  view->capacity = 0;
  view->dtype = dtype;
  view->layout = kPD_LAYOUT_NCHW;
  view->contiguous = true;
  view->lod = (pd_lod){0};
  return kPD_NO_ERROR;
}

bool pd_view_is_packed_from(const pd_tensor_view *view, size_t first_axis) {
  int64_t span = 1;
  for (size_t i = view->rank; view->count > 0 && i-- > first_axis;) {
    if (view->dims[i] != 1 && view->strides[i] != span) return false;
    span *= view->dims[i];
  }
  return true;
}

paddle_error pd_view_measure(pd_footprint *footprint, const pd_tensor_view *view) {
  ptrdiff_t size = (ptrdiff_t)pd_dtype_size(view->dtype), low = 0, high = size, bytes = 0;
  bool bad = false;
  for (size_t i = 0; view->count > 0 && i < view->rank; i++) {
    ptrdiff_t reach = 0;
    bad |= __builtin_mul_overflow(view->strides[i], (view->dims[i] - 1) * size, &reach);
    ptrdiff_t *side = reach < 0 ? &low : &high;
    bad |= __builtin_add_overflow(*side, reach, side);
  }
  uintptr_t first = (uintptr_t)view->data;
  if (bad || __builtin_sub_overflow(high, low, &bytes) || first < (uintptr_t)-low ||
      first + (uintptr_t)high < first) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "dims %s with strides %s reach outside the address space",
                   pd_spell_axes(view->dims, view->rank).text,
                   pd_spell_axes(view->strides, view->rank).text);
  }
  *footprint = (pd_footprint){(size_t)-low, view->count > 0 ? (size_t)bytes : 0};
  return kPD_NO_ERROR;
}

static uint64_t step_of(const pd_tensor_view *view, size_t axis) {
  int64_t stride = view->strides[axis];
  return stride < 0 ? 0 - (uint64_t)stride : (uint64_t)stride;
}

// It holds if each axis steps past all that the axes with shorter steps can reach.
bool pd_view_is_one_to_one(const pd_tensor_view *view) {
  for (size_t i = 0; !view->contiguous && i < view->rank; i++) {
    uint64_t reach = 0;
    for (size_t j = 0; j < view->rank; j++) {
      if (j == i || step_of(view, j) > step_of(view, i)) continue;
      reach += step_of(view, j) * (uint64_t)(view->dims[j] - 1);
    }
    if (view->dims[i] > 1 && step_of(view, i) <= reach) return false;
  }
  return true;
}

paddle_error pd_view_require_contiguous(const pd_tensor_view *view) {
  if (view->contiguous) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "dims %s with strides %s are not contiguous; copy them first",
                 pd_spell_axes(view->dims, view->rank).text,
                 pd_spell_axes(view->strides, view->rank).text);
}
