#include "tests/support/slot.h"

#include <math.h>

#include "math/status.h"

static paddle_error fill_dense(paddle_matrix matrix, reals values) {
  paddle_real *copy = pool_alloc(values.count, sizeof *copy);
  for (size_t i = 0; i < values.count; i++) copy[i] = (paddle_real)values.data[i];
  return paddle_matrix_set_value(matrix, copy);
}

static paddle_error fill_sparse(paddle_matrix matrix, const slot *s) {
  float *copy = s->value.data ? pool_alloc(s->value.count, sizeof *copy) : NULL;
  for (size_t i = 0; copy && i < s->value.count; i++) copy[i] = (float)s->value.data[i];
  return paddle_matrix_sparse_copy_from(matrix, (int *)s->offsets.data, s->offsets.count,
                                        (int *)s->columns.data, s->columns.count, copy,
                                        s->value.count);
}

static paddle_error put_value(paddle_arguments args, size_t index, const slot *s, bool use_gpu) {
  if (!has_matrix(s)) return kPD_NO_ERROR;
  bool sparse = s->offsets.data != NULL;
  if (!sparse && s->value.count != s->rows * s->cols) return kPD_OUT_OF_RANGE;
  paddle_matrix matrix = sparse ? paddle_matrix_create_sparse(s->rows, s->cols, s->columns.count,
                                                              !s->value.data, use_gpu)
                                : paddle_matrix_create(s->rows, s->cols, use_gpu);
  if (!matrix) return kPD_UNDEFINED_ERROR;
  paddle_error error = sparse ? fill_sparse(matrix, s) : fill_dense(matrix, s->value);
  if (!error) error = paddle_arguments_set_value(args, index, matrix);
  paddle_matrix_destroy(matrix);
  return error;
}

enum { IDS = 2 };  // beside the two levels of starts

static paddle_error put_ints(paddle_arguments args, size_t index, uint32_t level, ints list,
                             bool use_gpu) {
  if (!list.data) return kPD_NO_ERROR;
  paddle_ivector vector = paddle_ivector_create((int *)list.data, list.count, true, use_gpu);
  if (!vector) return kPD_UNDEFINED_ERROR;
  paddle_error error = level == IDS
                           ? paddle_arguments_set_ids(args, index, vector)
                           : paddle_arguments_set_sequence_start_pos(args, index, level, vector);
  paddle_ivector_destroy(vector);
  return error;
}

paddle_error put_slots(paddle_arguments args, const slot *slots, size_t count, bool use_gpu) {
  PD_TRY(paddle_arguments_resize(args, 0));
  PD_TRY(paddle_arguments_resize(args, count));
  for (size_t i = 0; i < count; i++) {
    const slot *s = &slots[i];
    PD_TRY(put_value(args, i, s, use_gpu));
    PD_TRY(put_ints(args, i, IDS, s->ids, use_gpu));
    PD_TRY(put_ints(args, i, 0, s->starts, use_gpu));
    PD_TRY(put_ints(args, i, 1, s->substarts, use_gpu));
    PD_TRY(paddle_arguments_set_frame_shape(args, i, s->frame_height, s->frame_width));
  }
  return kPD_NO_ERROR;
}

// A none handle leaves the result absent.
static paddle_error read_matrix(slot *result, paddle_matrix matrix) {
  uint64_t rows = 0, cols = 0;
  if (paddle_matrix_get_shape(matrix, &rows, &cols) == kPD_NULLPTR) return kPD_NO_ERROR;
  paddle_real *values = pool_alloc(rows * cols, sizeof *values);
  PD_TRY(paddle_matrix_get_value(matrix, values));
  double *wide = pool_alloc(rows * cols, sizeof *wide);
  for (size_t i = 0; i < rows * cols; i++) wide[i] = values[i];
  result->rows = rows;
  result->cols = cols;
  result->value = (reals){wide, rows * cols};
  return kPD_NO_ERROR;
}

static paddle_error get_ints(ints *result, paddle_arguments args, size_t index, uint32_t level) {
  paddle_ivector vector = paddle_ivector_create_none();
  paddle_error error = level == IDS
                           ? paddle_arguments_get_ids(args, index, vector)
                           : paddle_arguments_get_sequence_start_pos(args, index, level, vector);
  uint64_t count = 0;
  if (!error) error = paddle_ivector_get_size(vector, &count);
  if (!error) {
    int *values = pool_alloc(count, sizeof *values);
    error = paddle_ivector_get_value(vector, values);
    *result = (ints){values, count};
  }
  paddle_ivector_destroy(vector);
  return error == kPD_NULLPTR ? kPD_NO_ERROR : error;
}

paddle_error get_slot(slot *result, paddle_arguments args, size_t index) {
  *result = (slot){0};
  uint64_t height = 0, width = 0;
  PD_TRY(paddle_arguments_get_frame_shape(args, index, &height, &width));
  result->frame_height = height;
  result->frame_width = width;
  PD_TRY(get_ints(&result->ids, args, index, IDS));
  PD_TRY(get_ints(&result->starts, args, index, 0));
  PD_TRY(get_ints(&result->substarts, args, index, 1));
  paddle_matrix matrix = paddle_matrix_create_none();
  paddle_error error = paddle_arguments_get_value(args, index, matrix);
  if (!error) error = read_matrix(result, matrix);
  paddle_matrix_destroy(matrix);
  return error;
}

static bool matches(double got, double want, tolerance allowed) {
  if (!isfinite(want)) return isnan(want) ? isnan(got) : got == want;
  return fabs(got - want) <= allowed.absolute + allowed.relative * fabs(want);
}

static const char *value_mismatch(const slot *got, const slot *want, tolerance allowed) {
  if (!has_matrix(want)) return NULL;
  if (!got->value.data) return "it has no value";
  if (got->rows != want->rows || got->cols != want->cols) {
    return pool_printf("the value is %zux%zu, not %zux%zu", got->rows, got->cols, want->rows,
                       want->cols);
  }
  if (!want->value.data) return NULL;
  if (want->value.count != got->value.count) {
    return pool_printf("%zu values are expected of %zux%zu", want->value.count, got->rows,
                       got->cols);
  }
  for (size_t i = 0; i < want->value.count; i++) {
    if (matches(got->value.data[i], want->value.data[i], allowed)) continue;
    return pool_printf("row %zu, column %zu is %.9g, not %.9g", i / got->cols, i % got->cols,
                       got->value.data[i], want->value.data[i]);
  }
  return NULL;
}

static const char *ints_mismatch(const char *what, ints got, ints want) {
  if (!want.data) return NULL;
  if (!got.data) return pool_printf("it has no %s", what);
  if (got.count != want.count) {
    return pool_printf("it has %zu %s, not %zu", got.count, what, want.count);
  }
  for (size_t i = 0; i < want.count; i++) {
    if (got.data[i] == want.data[i]) continue;
    return pool_printf("item %zu of the %s is %d, not %d", i, what, got.data[i], want.data[i]);
  }
  return NULL;
}

const char *slot_mismatch(const slot *got, const slot *want, tolerance allowed) {
  const char *found = ints_mismatch("starts", got->starts, want->starts);
  if (!found) found = ints_mismatch("substarts", got->substarts, want->substarts);
  if (!found) found = ints_mismatch("ids", got->ids, want->ids);
  if (!found) found = value_mismatch(got, want, allowed);
  if (found || (want->frame_height == 0 && want->frame_width == 0)) return found;
  if (got->frame_height == want->frame_height && got->frame_width == want->frame_width) return NULL;
  return pool_printf("the frame is %zux%zu, not %zux%zu", got->frame_height, got->frame_width,
                     want->frame_height, want->frame_width);
}
