#include "net/slot_tensor.h"

#include <limits.h>

#include "math/cpu/cpu.h"
#include "math/ops/ops.h"
#include "math/tensor/arrays.h"
#include "math/transfer.h"

enum { OUTER, INNER, LEVELS, BATCH = 1024 };

static const pd_slot_field fields[LEVELS] = {PD_SLOT_SEQUENCE_STARTS, PD_SLOT_SUBSEQUENCE_STARTS};

// Reads start positions in order, a batch at a time: they may be on a GPU.
typedef struct {
  const pd_array *array;
  size_t next;
  int batch[BATCH];
} reader;

static void start_reading(reader *r, const pd_array *array) {
  r->array = array;
  r->next = 0;
}

static bool has_more(const reader *r) { return r->next < r->array->cols; }

static paddle_error read_next(int *value, reader *r) {
  if (r->next % BATCH == 0) {
    pd_window part = {0, 1, r->next, pd_min(BATCH, r->array->cols - r->next)};
    pd_array window = pd_array_window(r->array, part);
    PD_TRY(pd_array_read(&window, r->batch));
  }
  *value = r->batch[r->next++ % BATCH];
  return kPD_NO_ERROR;
}

static paddle_error check_starts(const char *name, const pd_array *starts, size_t rows) {
  PD_TRY(pd_in_context(name, pd_array_require_data(starts)));
  return pd_check_offsets(pd_array_backend(starts), name, pd_array_ints(starts), rows);
}

static paddle_error take_rows(uint64_t *offsets, const pd_array *starts) {
  reader r;
  for (start_reading(&r, starts); has_more(&r);) {
    int start = 0;
    PD_TRY(read_next(&start, &r));
    *offsets++ = (uint64_t)start;
  }
  return kPD_NO_ERROR;
}

// Checks the outer of two valid levels against the inner and, unless `offsets` is NULL, writes it
// there. An empty sub-sequence on the border between two sequences goes to the later one.
static paddle_error take_nesting(uint64_t *offsets, const pd_array *const starts[LEVELS]) {
  reader outer, inner;
  int start = 0, inner_start = 0;
  start_reading(&inner, starts[INNER]);
  PD_TRY(read_next(&inner_start, &inner));
  for (start_reading(&outer, starts[OUTER]); has_more(&outer);) {
    PD_TRY(read_next(&start, &outer));
    while (has_more(&inner) && (inner_start < start || !has_more(&outer))) {
      PD_TRY(read_next(&inner_start, &inner));
    }
    if (inner_start != start || (outer.next == 1 && inner.next > 1)) {
      return PD_FAIL(kPD_OUT_OF_RANGE, "no sub-sequence starts with sequence %zu, at row %d",
                     outer.next - 1, start);
    }
    if (offsets) offsets[outer.next - 1] = inner.next - 1;
  }
  return kPD_NO_ERROR;
}

static paddle_error take_lod(uint64_t *words, const pd_array *const starts[LEVELS], size_t levels) {
  words[0] = levels + 1;
  for (size_t i = 0; i < levels; i++) words[i + 1] = words[i] + starts[i]->cols;
  if (levels == LEVELS) PD_TRY(take_nesting(words + words[OUTER], starts));
  return take_rows(words + words[levels - 1], starts[levels - 1]);
}

static paddle_error convert_starts(pd_tensor *tensor, const pd_array *const starts[LEVELS],
                                   size_t levels, size_t rows) {
  static const char *const names[LEVELS] = {"start positions", "sub-sequence start positions"};
  size_t words = levels + 1;
  for (size_t i = 0; i < levels; i++) {
    PD_TRY(check_starts(names[i], starts[i], rows));
    words += starts[i]->cols;
  }
  if (levels == LEVELS) PD_TRY(take_nesting(NULL, starts));
  PD_TRY(pd_tensor_reserve(tensor, 0, words));
  paddle_error error = take_lod(tensor->lod_words, starts, levels);
  if (error) tensor->view.lod.levels = 0;  // a GPU failed between the two readings
  return error;
}

paddle_error pd_tensor_share_slot(pd_tensor *tensor, const pd_slot *slot) {
  const pd_array *value = slot->fields[PD_SLOT_VALUE];
  const pd_array *array = value ? value : slot->fields[PD_SLOT_IDS];
  const pd_array *starts[LEVELS] = {slot->fields[fields[OUTER]], slot->fields[fields[INNER]]};
  if (!array) return PD_FAIL(kPD_NULLPTR, "the slot has neither a matrix nor ids");
  PD_TRY(pd_array_require_values(array));
  if (starts[INNER] && !starts[OUTER]) {
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "the slot has start positions at level 1, and none at level 0");
  }
  size_t levels = starts[INNER] ? LEVELS : starts[OUTER] != NULL;
  if (levels > 0) PD_TRY(convert_starts(tensor, starts, levels, value ? array->rows : array->cols));
  pd_tensor_share_array(tensor, array, value ? 2 : 1, levels);
  return kPD_NO_ERROR;
}

// Start positions cannot say on which side of a border an empty sub-sequence lies, so only the
// side that take_nesting chooses is allowed.
static paddle_error require_plain_borders(pd_lod lod) {
  pd_lod_level outer = pd_lod_at(lod, OUTER), inner = pd_lod_at(lod, INNER);
  for (size_t i = 1; i + 1 < outer.size; i++) {
    uint64_t border = outer.offsets[i];
    if (border == 0 || inner.offsets[border - 1] < inner.offsets[border]) continue;
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "an empty sub-sequence comes just before sequence %zu, and start positions "
                   "would put it inside",
                   i);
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
  return view->lod.levels == LEVELS ? require_plain_borders(view->lod) : kPD_NO_ERROR;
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
  PD_TRY(is_ids ? pd_view_as_vector(&array, view, PD_INT) : pd_view_as_matrix(&array, view));
  PD_TRY(pd_view_require_contiguous(view));
  PD_TRY(require_legacy_lod(view, is_ids ? array.cols : array.rows));
  for (size_t i = 0; i < view->lod.levels && i < LEVELS; i++) {
    PD_TRY(make_starts(&made->fields[fields[i]], view->lod, i));
  }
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
