#include "net/slot_tensor.h"

#include <limits.h>

#include "math/cpu/cpu.h"
#include "math/ops/ops.h"
#include "math/tensor/arrays.h"
#include "math/transfer.h"
#include "net/nesting.h"
#include "net/port.h"

enum { OUTER, INNER, LEVELS };

static const pd_slot_field fields[LEVELS] = {PD_SLOT_SEQUENCE_STARTS, PD_SLOT_SUBSEQUENCE_STARTS};

// Checks start positions, and gives them on the host. The caller releases *copy.
static paddle_error read_starts(pd_ints *ints, pd_array **copy, const char *name,
                                const pd_array *starts, size_t rows) {
  PD_TRY(pd_in_context(name, pd_array_require_data(starts)));
  if (pd_array_backend(starts) != pd_cpu_backend()) {
    PD_TRY(pd_buffer_copy(copy, pd_cpu_backend(), starts));
    starts = *copy;
  }
  *ints = pd_array_ints(starts);
  return pd_check_offsets(pd_cpu_backend(), name, *ints, rows);
}

static paddle_error take_lod(pd_tensor *tensor, const pd_ints starts[LEVELS], size_t levels) {
  pd_ints outer = starts[OUTER], inner = starts[INNER], last = starts[levels - 1];
  if (levels == LEVELS) PD_TRY(pd_check_nesting(outer, inner));
  PD_TRY(pd_tensor_reserve(tensor, 0, levels + 1 + outer.count + inner.count));
  uint64_t *words = tensor->lod_words;
  words[0] = levels + 1;
  for (size_t i = 0; i < levels; i++) words[i + 1] = words[i] + starts[i].count;
  uint64_t *firsts = words + words[OUTER], *rows = words + words[levels - 1];
  firsts[0] = 0;
  for (size_t s = 0; levels == LEVELS && s + 1 < outer.count; s++) {
    firsts[s + 1] = pd_subsequences_end(outer, inner, s, (size_t)firsts[s]);
  }
  for (size_t i = 0; i < last.count; i++) rows[i] = (uint64_t)last.data[i];
  return kPD_NO_ERROR;
}

static paddle_error convert_starts(pd_tensor *tensor, const pd_array *const starts[LEVELS],
                                   size_t levels, size_t rows) {
  static const char *const names[LEVELS] = {"start positions", "sub-sequence start positions"};
  pd_array *copies[LEVELS] = {0};
  pd_ints on_host[LEVELS] = {0};
  paddle_error error = kPD_NO_ERROR;
  for (size_t i = 0; !error && i < levels; i++) {
    error = read_starts(&on_host[i], &copies[i], names[i], starts[i], rows);
  }
  if (!error) error = take_lod(tensor, on_host, levels);
  for (size_t i = 0; i < LEVELS; i++) pd_array_release(copies[i]);
  return error;
}

// A beam search leaves start positions that count its ids, and not the rows of scores beside them.
static paddle_error gives_ids(bool *chosen, const pd_slot *slot) {
  const pd_array *value = slot->fields[PD_SLOT_VALUE], *ids = slot->fields[PD_SLOT_IDS];
  const pd_array *starts = slot->fields[fields[OUTER]];
  *chosen = !value;
  if (!value || !ids || ids->cols == value->rows || !starts || starts->cols == 0)
    return kPD_NO_ERROR;
  PD_TRY(pd_array_require_data(starts));
  int end = 0;
  pd_array last = pd_array_window(starts, (pd_window){0, 1, starts->cols - 1, 1});
  PD_TRY(pd_array_read(&last, &end));
  *chosen = end >= 0 && (size_t)end == ids->cols;
  return kPD_NO_ERROR;
}

// The best few ids of each row have their shape in the probabilities beside them.
static bool has_rows_of_ids(const pd_slot *slot) {
  const pd_array *ids = slot->fields[PD_SLOT_IDS], *scores = slot->fields[PD_SLOT_PROBABILITY];
  return !slot->fields[PD_SLOT_VALUE] && scores && scores->cols > 1 &&
         scores->rows * scores->cols == ids->cols;
}

paddle_error pd_tensor_share_slot(pd_tensor *tensor, const pd_slot *slot) {
  const pd_array *starts[LEVELS] = {slot->fields[fields[OUTER]], slot->fields[fields[INNER]]};
  bool is_ids = false;
  PD_TRY(gives_ids(&is_ids, slot));
  const pd_array *array = slot->fields[is_ids ? PD_SLOT_IDS : PD_SLOT_VALUE];
  if (!array) return PD_FAIL(kPD_NULLPTR, "the slot has neither a matrix nor ids");
  PD_TRY(pd_array_require_values(array));
  if (starts[INNER] && !starts[OUTER]) {
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "the slot has start positions at level 1, and none at level 0");
  }
  pd_array rows_of_ids;
  size_t rank = is_ids ? 1 : 2;
  if (is_ids && has_rows_of_ids(slot)) {
    rows_of_ids = pd_array_flat(array);
    rows_of_ids.rows = slot->fields[PD_SLOT_PROBABILITY]->rows;
    rows_of_ids.cols = rows_of_ids.stride = slot->fields[PD_SLOT_PROBABILITY]->cols;
    array = &rows_of_ids;
    rank = 2;
  }
  size_t levels = starts[INNER] ? LEVELS : starts[OUTER] != NULL;
  if (levels > 0)
    PD_TRY(convert_starts(tensor, starts, levels, rank == 2 ? array->rows : array->cols));
  pd_tensor_share_array(tensor, array, rank, levels);
  return kPD_NO_ERROR;
}

// Start positions cannot say where an empty sub-sequence belongs, so the LoD must agree with the
// rule by which they are read.
static paddle_error require_same_nesting(pd_lod lod, const pd_slot *made) {
  pd_lod_level firsts = pd_lod_at(lod, OUTER);
  pd_ints outer = pd_array_ints(made->fields[fields[OUTER]]);
  pd_ints inner = pd_array_ints(made->fields[fields[INNER]]);
  for (size_t s = 0; s + 1 < firsts.size; s++) {
    size_t first = (size_t)firsts.offsets[s], end = pd_subsequences_end(outer, inner, s, first);
    if (end == firsts.offsets[s + 1]) continue;
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "start positions would move an empty sub-sequence, and give sequence %zu %zu "
                   "sub-sequences in place of %zu",
                   s, end - first, (size_t)firsts.offsets[s + 1] - first);
  }
  return kPD_NO_ERROR;
}

static paddle_error require_legacy_lod(const pd_tensor_view *view, size_t rows) {
  if (view->lod.levels == 0) return kPD_NO_ERROR;
  if (view->lod.levels > LEVELS) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the LoD has %zu levels, and a slot has %d", view->lod.levels,
                   LEVELS);
  }
  if (rows != pd_view_rows(view)) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the LoD counts %zu rows, and there are %zu ids",
                   pd_view_rows(view), rows);
  }
  if (rows > INT_MAX) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%zu rows are past the %d that start positions count", rows,
                   INT_MAX);
  }
  return kPD_NO_ERROR;
}

static paddle_error make_starts(pd_array **starts, pd_lod lod, size_t level) {
  pd_lod_level own = pd_lod_at(lod, level), last = pd_lod_at(lod, lod.levels - 1);
  PD_TRY(pd_array_create(starts, pd_cpu_backend(), (pd_shape){PD_INT, 1, own.size}));
  int *rows = (*starts)->data;
  for (size_t i = 0; i < own.size; i++) {
    rows[i] = (int)(level + 1 < lod.levels ? last.offsets[own.offsets[i]] : own.offsets[i]);
  }
  return kPD_NO_ERROR;
}

// What it has made is in `made` even after a failure.
static paddle_error fill_slot(pd_slot *made, const pd_tensor_view *view, bool owner) {
  bool is_ids = view->dtype == kPD_DTYPE_INT32;
  pd_array array;
  PD_TRY(pd_view_require_storage(view));
  if (!is_ids && view->dtype != pd_element_dtype(PD_REAL)) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "the tensor is %s; cast it to int32 for ids, or to %s for a matrix",
                   pd_dtype_name(view->dtype), pd_dtype_name(pd_element_dtype(PD_REAL)));
  }
  PD_TRY(is_ids ? pd_view_as_vector(&array, view, PD_INT) : pd_view_as_matrix(&array, view));
  PD_TRY(pd_view_require_contiguous(view));
  PD_TRY(require_legacy_lod(view, is_ids ? array.cols : array.rows));
  for (size_t i = 0; i < view->lod.levels && i < LEVELS; i++) {
    PD_TRY(make_starts(&made->fields[fields[i]], view->lod, i));
  }
  if (view->lod.levels == LEVELS) PD_TRY(require_same_nesting(view->lod, made));
  array.owner = owner;
  return pd_array_view(&made->fields[is_ids ? PD_SLOT_IDS : PD_SLOT_VALUE], array);
}

paddle_error pd_slot_share_view(pd_slot *slot, const pd_tensor_view *view, bool owner) {
  pd_slot made = {.frame_height = slot->frame_height, .frame_width = slot->frame_width};
  paddle_error error = fill_slot(&made, view, owner);
  pd_slot spare = error ? made : *slot;
  if (!error) *slot = made;
  for (size_t i = 0; i < PD_SLOT_FIELDS; i++) pd_array_release(spare.fields[i]);
  return error;
}
