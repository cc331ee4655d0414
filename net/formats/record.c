#include "net/formats/record.h"

#include <inttypes.h>
#include <string.h>

#include "math/cpu/cpu.h"
#include "math/ops/ops.h"
#include "math/sparse.h"
#include "math/status.h"

enum { CHUNK_VALUES = 1024 };

// A sparse record lists rows before columns, whichever of them are the offsets.
static void index_arrays(pd_ints arrays[2], const pd_array *sparse) {
  pd_csr csr = pd_sparse_csr(sparse);
  bool by_column = sparse->format == kPD_MATRIX_CSC;
  arrays[by_column] = (pd_ints){csr.offsets, csr.rows + 1};
  arrays[!by_column] = (pd_ints){csr.indices, csr.nnz};
}

static paddle_error check_indices(const pd_array *array) {
  if (!pd_array_is_sparse(array)) return kPD_NO_ERROR;
  pd_csr csr = pd_sparse_csr(array);
  return pd_check_csr(pd_array_backend(array), &csr);
}

paddle_error pd_record_make_array(pd_array **array, pd_record_layout layout, uint64_t nnz) {
  if (layout.format == kPD_MATRIX_DENSE) {
    return pd_array_create(array, pd_cpu_backend(), (pd_shape){PD_REAL, layout.rows, layout.cols});
  }
  PD_TRY(pd_sparse_create(array, pd_cpu_backend(),
                          (pd_sparse_shape){layout.format, false, layout.rows, layout.cols, nnz}));
  (*array)->nnz = (size_t)nnz;
  return kPD_NO_ERROR;
}

paddle_error pd_record_pieces(pd_bytes pieces[PD_RECORD_PIECES], pd_record_header *header,
                              const pd_array *packed) {
  PD_TRY(check_indices(packed));
  size_t count = pd_array_is_sparse(packed) ? packed->nnz : pd_array_count(packed);
  pd_ints indices[2] = {{0}};
  if (pd_array_is_sparse(packed)) index_arrays(indices, packed);
  *header = (pd_record_header){PD_RECORD_PLAIN, sizeof(paddle_real), count};
  pieces[0] = (pd_bytes){header, sizeof *header};
  pieces[1] = (pd_bytes){packed->data, count * sizeof(paddle_real)};
  pieces[2] = (pd_bytes){indices[0].data, indices[0].count * sizeof(int)};
  pieces[3] = (pd_bytes){indices[1].data, indices[1].count * sizeof(int)};
  return kPD_NO_ERROR;
}

bool pd_is_record(pd_bytes start) {
  pd_record_header header;
  if (start.size < sizeof header) return false;
  memcpy(&header, start.data, sizeof header);
  return (header.format == PD_RECORD_PLAIN || header.format == PD_RECORD_TRANSPOSED) &&
         (header.value_size == sizeof(float) || header.value_size == sizeof(double));
}

paddle_error pd_record_read_header(pd_record_header *header, pd_source *source) {
  PD_TRY(pd_source_read(source, header, sizeof *header, "header"));
  if (pd_is_record((pd_bytes){header, sizeof *header})) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR,
                 "is no parameter file: its header gives format %" PRId32 " and %" PRIu32
                 " bytes a value",
                 header->format, header->value_size);
}

static paddle_error read_values(paddle_real *values, pd_source *source,
                                const pd_record_header *header) {
  size_t total = (size_t)header->count;
  if (header->value_size == sizeof *values) {
    return pd_source_read(source, values, total * sizeof *values, "values");
  }
  union {
    float floats[CHUNK_VALUES];
    double doubles[CHUNK_VALUES];
  } chunk;
  bool doubles = header->value_size == sizeof(double);
  for (size_t first = 0; first < total; first += CHUNK_VALUES) {
    size_t count = pd_min(CHUNK_VALUES, total - first);
    PD_TRY(pd_source_read(source, &chunk, count * header->value_size, "values"));
    for (size_t i = 0; i < count; i++) {
      values[first + i] = doubles ? (paddle_real)chunk.doubles[i] : (paddle_real)chunk.floats[i];
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error fill(const pd_array *array, pd_source *source, const pd_record_header *header) {
  pd_source_expect(source, header->count * header->value_size);
  PD_TRY(read_values(array->data, source, header));
  if (!pd_array_is_sparse(array)) return kPD_NO_ERROR;
  pd_ints indices[2];
  index_arrays(indices, array);
  for (size_t i = 0; i < 2; i++) {
    pd_source_expect(source, indices[i].count * sizeof(int));
    PD_TRY(pd_source_read(source, indices[i].data, indices[i].count * sizeof(int), "indices"));
  }
  return check_indices(array);
}

static paddle_error untranspose(pd_array **array, pd_record_layout layout) {
  pd_array *stored = *array, *upright = NULL;
  PD_TRY(pd_record_make_array(&upright, layout, 0));
  *array = upright;
  paddle_error error =
      pd_transpose(pd_cpu_backend(), pd_array_block(upright),
                   (pd_block){stored->data, stored->cols, stored->rows, stored->rows});
  pd_array_release(stored);
  return error;
}

// Before anything is allocated, so that a damaged count is not reported as a lack of memory.
static paddle_error check_backed(const pd_source *source, const pd_record_header *header,
                                 pd_record_layout layout) {
  uint64_t room = pd_source_room(source);
  if (header->count > room / header->value_size) {
    return PD_FAIL(kPD_PROTOBUF_ERROR, "is cut short, within its %" PRIu64 " values",
                   header->count);
  }
  uint64_t lines = layout.format == kPD_MATRIX_CSC ? layout.cols : layout.rows;
  if (layout.format == kPD_MATRIX_DENSE || lines < room / sizeof(int)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR, "is cut short, within its indices");
}

paddle_error pd_record_read_body(pd_array **array, pd_source *source,
                                 const pd_record_header *header, pd_record_layout layout) {
  pd_array *made = NULL;
  PD_TRY(check_backed(source, header, layout));
  PD_TRY(pd_record_make_array(&made, layout, header->count));
  paddle_error error = fill(made, source, header);
  if (!error && header->format == PD_RECORD_TRANSPOSED) error = untranspose(&made, layout);
  if (error) {
    pd_array_release(made);
    return error;
  }
  *array = made;
  return kPD_NO_ERROR;
}
