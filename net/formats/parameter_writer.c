#include "net/formats/parameter_writer.h"

#include <stdlib.h>

#include "math/cpu/cpu.h"
#include "math/sparse.h"
#include "math/status.h"
#include "math/transfer.h"
#include "net/list.h"

enum { CHUNK_VALUES = 1 << 18 };

uint64_t pd_parameter_record_size(const Pd__ParameterConfig *parameter) {
  pd_record_layout layout = pd_parameter_layout(parameter);
  uint64_t lines = layout.format == kPD_MATRIX_CSC ? layout.cols : layout.rows;
  if (layout.format == kPD_MATRIX_DENSE) {
    return sizeof(pd_record_header) + layout.cols * sizeof(float);
  }
  return sizeof(pd_record_header) + parameter->size * (sizeof(float) + sizeof(int)) +
         (lines + 1) * sizeof(int);
}

static paddle_error write_host_values(pd_sink *sink, const paddle_real *values, size_t count) {
  enum { AT_ONCE = 1024 };
  if (sizeof(paddle_real) == sizeof(float))
    return pd_sink_write(sink, values, count * sizeof(float));
  for (size_t first = 0; first < count; first += AT_ONCE) {
    float floats[AT_ONCE];
    size_t part = pd_min(AT_ONCE, count - first);
    for (size_t i = 0; i < part; i++) floats[i] = (float)values[first + i];
    PD_TRY(pd_sink_write(sink, floats, part * sizeof(float)));
  }
  return kPD_NO_ERROR;
}

// The header, and the first `count` values of `array`.
static paddle_error write_values(pd_sink *sink, const pd_array *array, size_t count) {
  const pd_backend *backend = pd_array_backend(array);
  const paddle_real *values = array->data;
  pd_record_header header = {PD_RECORD_PLAIN, sizeof(float), count};
  PD_TRY(pd_sink_write(sink, &header, sizeof header));
  if (!backend->device) return write_host_values(sink, values, count);
  paddle_real *chunk = NULL;
  paddle_error error = PD_NEW_ARRAY(chunk, pd_min(count, CHUNK_VALUES));
  for (size_t first = 0; !error && first < count; first += CHUNK_VALUES) {
    size_t part = pd_min(CHUNK_VALUES, count - first);
    error = pd_copy_bytes(backend, chunk, values + first, part * sizeof *chunk);
    if (!error) error = write_host_values(sink, chunk, part);
  }
  free(chunk);
  return error;
}

// The record must have exactly the config's number of entries, so zeros make up for any shortfall.
static paddle_error gather_entries(const pd_array *sparse, const pd_array *row) {
  pd_csr csr = pd_sparse_csr(sparse);
  pd_strided dense = {row->data, sparse->cols, 1};
  size_t needed = 0, entry = 0;
  for (size_t i = 0; i < row->cols; i++) needed += dense.data[i] != 0;
  if (needed > csr.nnz) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "has %zu values that are not zero, and its config stores %zu",
                   needed, csr.nnz);
  }
  if (sparse->format == kPD_MATRIX_CSC) dense = pd_transposed(dense);
  for (size_t line = 0, spare = csr.nnz - needed; line < csr.rows; line++) {
    for (size_t i = 0; i < csr.cols; i++) {
      paddle_real value = *pd_at(dense, line, i);
      if (value == 0 && spare == 0) continue;
      spare -= value == 0;
      csr.indices[entry] = (int)i;
      csr.values[entry++] = value;
    }
    csr.offsets[line + 1] = (int)entry;
  }
  return kPD_NO_ERROR;
}

static paddle_error write_entries(pd_sink *sink, const pd_array *sparse, const pd_array *row) {
  pd_record_header header;
  pd_bytes pieces[PD_RECORD_PIECES];
  PD_TRY(gather_entries(sparse, row));
  PD_TRY(pd_record_pieces(pieces, &header, sparse));
  PD_TRY(write_values(sink, sparse, sparse->nnz));
  PD_TRY(pd_sink_write(sink, pieces[2].data, pieces[2].size));
  return pd_sink_write(sink, pieces[3].data, pieces[3].size);
}

// Loading has expanded it, and the original reads it only in compressed form.
static paddle_error write_sparse(pd_sink *sink, const Pd__ParameterConfig *parameter,
                                 const pd_array *value) {
  pd_array *sparse = NULL, *copy = NULL;
  PD_TRY(pd_record_make_array(&sparse, pd_parameter_layout(parameter), parameter->size));
  paddle_error error = kPD_NO_ERROR;
  if (pd_array_backend(value)->device) error = pd_array_clone_dense(&copy, pd_cpu_backend(), value);
  if (!error) error = write_entries(sink, sparse, copy ? copy : value);
  pd_array_release(copy);
  pd_array_release(sparse);
  return error;
}

paddle_error pd_parameter_write(pd_sink *sink, const Pd__ParameterConfig *parameter,
                                const pd_array *value) {
  bool dense = pd_parameter_layout(parameter).format == kPD_MATRIX_DENSE;
  return pd_about_parameter(parameter, dense ? write_values(sink, value, pd_array_count(value))
                                             : write_sparse(sink, parameter, value));
}
