#include "tests/handles/kinds.h"

#include <inttypes.h>
#include <stdlib.h>

static void *ivector_from(void *array, uint64_t size, bool copy, bool gpu) {
  return paddle_ivector_create(array, size, copy, gpu);
}
static paddle_error ivector_buffer(void *v, void *out) { return paddle_ivector_get(v, out); }
static paddle_error ivector_element(void *v, uint64_t index, void *out) {
  return paddle_ivector_get_element(v, index, out);
}
static paddle_error ivector_write(void *v, void *in) { return paddle_ivector_set_value(v, in); }
static paddle_error ivector_read(void *v, void *out) { return paddle_ivector_get_value(v, out); }

static void *vector_from(void *array, uint64_t size, bool copy, bool gpu) {
  return paddle_vector_create_from(array, size, copy, gpu);
}
static paddle_error vector_buffer(void *v, void *out) { return paddle_vector_get_buffer(v, out); }
static paddle_error vector_element(void *v, uint64_t index, void *out) {
  return paddle_vector_get_element(v, index, out);
}
static paddle_error vector_write(void *v, void *in) { return paddle_vector_set_value(v, in); }
static paddle_error vector_read(void *v, void *out) { return paddle_vector_get_value(v, out); }

static void *column_zeros(uint64_t size, bool gpu) { return paddle_matrix_create(size, 1, gpu); }
static void *column_from(void *array, uint64_t size, bool copy, bool gpu) {
  return paddle_matrix_create_from(array, size, 1, copy, gpu);
}
static paddle_error column_resize(void *m, uint64_t size) {
  return paddle_matrix_resize(m, size, 1);
}
static paddle_error column_size(void *m, uint64_t *size) {
  return paddle_matrix_get_shape(m, size, NULL);
}
static paddle_error column_buffer(void *m, void *out) { return paddle_matrix_get_buffer(m, out); }
static paddle_error column_element(void *m, uint64_t index, void *out) {
  return paddle_matrix_get_element(m, index, 0, out);
}
static paddle_error column_write(void *m, void *in) { return paddle_matrix_set_value(m, in); }
static paddle_error column_read(void *m, void *out) { return paddle_matrix_get_value(m, out); }

const array_kind kinds[KIND_COUNT] = {
    [IVECTOR] = {"ivector", true, sizeof(int), paddle_ivector_create_none,
                 paddle_ivector_create_zeros, ivector_from, paddle_ivector_destroy,
                 paddle_ivector_resize, paddle_ivector_get_size, paddle_ivector_get_device,
                 ivector_buffer, ivector_element, ivector_write, ivector_read,
                 paddle_ivector_view_range, paddle_ivector_copy},
    [VECTOR] = {"vector", false, sizeof(paddle_real), paddle_vector_create_none,
                paddle_vector_create, vector_from, paddle_vector_destroy, paddle_vector_resize,
                paddle_vector_get_size, paddle_vector_get_device, vector_buffer, vector_element,
                vector_write, vector_read, paddle_vector_view_range, paddle_vector_copy},
    [MATRIX] = {"matrix", false, sizeof(paddle_real), paddle_matrix_create_none, column_zeros,
                column_from, paddle_matrix_destroy, column_resize, column_size,
                paddle_matrix_get_device, column_buffer, column_element, column_write, column_read,
                paddle_matrix_view_rows, paddle_matrix_copy}};

bool enter_kind(const array_kind *kind) {
  if (kind == kinds + KIND_COUNT) return false;
  name_row("%s", kind->name);
  return true;
}

void *counting_values(const array_kind *kind, size_t size, int first) {
  void *values = calloc(size + 1, kind->value_size);
  if (!values) abort();
  for (size_t i = 0; i < size; i++) {
    if (kind->holds_ints) {
      ((int *)values)[i] = first + (int)i;
    } else {
      ((paddle_real *)values)[i] = (paddle_real)(first + (int)i);
    }
  }
  return values;
}

double value_at(const array_kind *kind, const void *values, size_t index) {
  return kind->holds_ints ? (double)((const int *)values)[index]
                          : (double)((const paddle_real *)values)[index];
}

void *counting_array(const array_kind *kind, size_t size) {
  void *values = counting_values(kind, size, 1);
  void *handle = kind->create_from(values, size, true, test_use_gpu());
  free(values);
  return handle;
}

void overwrite_counting(const array_kind *kind, void *handle, size_t size, int first) {
  void *values = counting_values(kind, size, first);
  CHECK_OK(kind->set_value(handle, values));
  free(values);
}

char *address_of(const array_kind *kind, void *handle) {
  void *buffer = NULL;
  CHECK_OK(kind->get_buffer(handle, (void *)&buffer));
  return buffer;
}

void check_counts(const array_kind *kind, void *handle, size_t size, int first, size_t counted,
                  const char *file, int line) {
  uint64_t got_size = 0;
  paddle_error error = kind->get_size(handle, &got_size);
  if (!test_expect(!error && got_size == size, file, line, "%s: code %d and size %" PRIu64,
                   row_name(), (int)error, got_size)) {
    return;
  }
  // One value more than is asked for shows a write past the end.
  enum { UNWRITTEN = -1000000 };
  void *values = counting_values(kind, size + 1, UNWRITTEN);
  check_code(kind->get_value(handle, values), kPD_NO_ERROR, "", "get_value", file, line);
  size_t i = 0;
  while (i < size && value_at(kind, values, i) == (i < counted ? first + (int)i : 0)) i++;
  test_expect(i == size && value_at(kind, values, i) == UNWRITTEN + (int)size, file, line,
              "%s: value %zu of %zu is %g", row_name(), i, size, value_at(kind, values, i));
  free(values);
}
