#include "tools/batch.h"

#include <inttypes.h>
#include <string.h>

#include "math/formulas/random.h"
#include "math/ops/ops.h"
#include "math/settings.h"
#include "math/sparse.h"
#include "tools/text.h"

enum { MAX_INPUT_VALUES = 1 << 28, SUBSEQUENCE_LENGTH = 8 };

static paddle_error check_size(uint64_t rows, uint64_t per_row) {
  if (rows <= MAX_INPUT_VALUES / (per_row > 0 ? per_row : 1)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE,
                 "an input of %" PRIu64 "x%" PRIu64 " is past the limit of %d values", rows,
                 per_row, MAX_INPUT_VALUES);
}

static int random_below(size_t limit, uint64_t seed, size_t position) {
  return (int)(pd_random_unit(seed, position) * (double)pd_min(limit, INT32_MAX));
}

static paddle_error make_ints(pd_array **ints, size_t count) {
  return pd_array_create(ints, pd_cpu_backend(), (pd_shape){PD_INT, 1, count});
}

static paddle_error make_ids(pd_array **ids, size_t rows, size_t limit) {
  PD_TRY(make_ints(ids, rows));
  uint64_t seed = pd_next_seed();
  for (size_t i = 0; i < rows; i++) pd_array_ints(*ids).data[i] = random_below(limit, seed, i);
  return kPD_NO_ERROR;
}

static paddle_error make_dense(pd_array **value, size_t rows, size_t width) {
  PD_TRY(check_size(rows, width));
  PD_TRY(pd_array_create(value, pd_cpu_backend(), (pd_shape){PD_REAL, rows, width}));
  return pd_random_uniform(pd_cpu_backend(), pd_array_block(*value), 0, 1, pd_next_seed());
}

// Each entry of a row lies in a band of its own, so the columns rise.
static paddle_error make_sparse(pd_array **value, size_t rows, size_t width, size_t per_row) {
  PD_TRY(check_size(rows, per_row));
  PD_TRY(
      pd_record_make_array(value, (pd_record_layout){kPD_MATRIX_CSR, rows, width}, rows * per_row));
  pd_csr csr = pd_sparse_csr(*value);
  uint64_t seed = pd_next_seed();
  for (size_t row = 0; row <= rows; row++) csr.offsets[row] = (int)(row * per_row);
  for (size_t i = 0; per_row > 0 && i < csr.nnz; i++) {
    size_t band = width / per_row;
    csr.indices[i] = (int)(i % per_row * band) + random_below(band, seed, i);
    csr.values[i] = 1;
  }
  return kPD_NO_ERROR;
}

// Each sequence is cut into pieces of `step` rows, of which the last may be shorter.
static paddle_error make_starts(pd_array **starts, const options *chosen, size_t step) {
  size_t pieces = pd_div_up(chosen->length, step), count = chosen->batch * pieces;
  PD_TRY(make_ints(starts, count + 1));
  for (size_t i = 0; i <= count; i++) {
    pd_array_ints(*starts).data[i] = (int)(i / pieces * chosen->length + i % pieces * step);
  }
  return kPD_NO_ERROR;
}

static paddle_error fill_slot(pd_slot *slot, paddle_slot_info info, const options *chosen) {
  size_t steps = info.sequence_levels > 0 ? chosen->length : 1, width = (size_t)info.width;
  PD_TRY(check_size(chosen->batch, steps));
  size_t rows = chosen->batch * steps;
  if (info.sequence_levels > 0) {
    PD_TRY(make_starts(&slot->fields[PD_SLOT_SEQUENCE_STARTS], chosen, steps));
  }
  if (info.sequence_levels > 1) {
    PD_TRY(make_starts(&slot->fields[PD_SLOT_SUBSEQUENCE_STARTS], chosen, SUBSEQUENCE_LENGTH));
  }
  if (info.kind == kPD_SLOT_IDS) return make_ids(&slot->fields[PD_SLOT_IDS], rows, width);
  bool sparse = info.kind == kPD_SLOT_SPARSE ||
                (info.kind == kPD_SLOT_DENSE_OR_SPARSE && width >= chosen->sparse_from);
  pd_array **value = &slot->fields[PD_SLOT_VALUE];
  return sparse ? make_sparse(value, rows, width, pd_min(chosen->nonzeros, width))
                : make_dense(value, rows, width);
}

paddle_error make_batch(pd_arguments *batch, const pd_graph *graph, const options *chosen,
                        bool alike) {
  size_t listed = chosen->levels ? (strlen(chosen->levels) + 1) / 2 : graph->input_count;
  if (listed != graph->input_count) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "--levels lists %zu inputs, and the model has %zu", listed,
                   graph->input_count);
  }
  size_t most_levels = 0;
  for (size_t i = 0; i < graph->input_count; i++) {
    most_levels = pd_max(most_levels, pd_describe_input(graph->inputs[i]).sequence_levels);
  }
  PD_TRY(pd_arguments_resize(batch, 0));
  PD_TRY(pd_arguments_resize(batch, graph->input_count));
  for (size_t i = 0; i < graph->input_count; i++) {
    paddle_slot_info info = pd_describe_input(graph->inputs[i]);
    if (alike) info.sequence_levels = (uint32_t)most_levels;
    if (chosen->levels) info.sequence_levels = (uint32_t)(chosen->levels[2 * i] - '0');
    PD_TRY(fill_slot(&batch->slots[i], info, chosen));
  }
  return kPD_NO_ERROR;
}

void print_batch(const pd_arguments *batch, const pd_graph *graph) {
  static const char *const levels[] = {"sequences", "sub-sequences"};
  for (size_t i = 0; i < batch->count; i++) {
    pd_array *const *fields = batch->slots[i].fields;
    const pd_array *value = fields[PD_SLOT_VALUE];
    fputs("Input ", stdout);
    print_text(graph->inputs[i]->config->name, 0);
    if (!value) {
      printf(": %zu ids", fields[PD_SLOT_IDS]->cols);
    } else if (pd_array_is_sparse(value)) {
      printf(": sparse %zux%zu with %zu entries", value->rows, value->cols, value->nnz);
    } else {
      printf(": dense %zux%zu", value->rows, value->cols);
    }
    for (size_t level = 0; level < 2 && fields[PD_SLOT_SEQUENCE_STARTS + level]; level++) {
      printf(", %s: %zu", levels[level], fields[PD_SLOT_SEQUENCE_STARTS + level]->cols - 1);
    }
    putchar('\n');
  }
}
