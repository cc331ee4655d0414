#include "net/formats/parameter_file.h"

#include <inttypes.h>

#include "math/status.h"
#include "math/transfer.h"
#include "net/formats/record.h"

static paddle_error require_values(const pd_array *array) {
  if (!array->binary) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "a binary sparse matrix has no values to be a parameter");
}

static pd_record_layout layout_of(const pd_array *array) {
  return (pd_record_layout){array->format, array->rows, array->cols};
}

static paddle_error write_record(const pd_array *packed, const char *path) {
  pd_record_header header;
  pd_bytes pieces[PD_RECORD_PIECES];
  PD_TRY(pd_record_pieces(pieces, &header, packed));
  return pd_write_whole_file(path, pieces, PD_RECORD_PIECES);
}

static paddle_error save(const pd_array *array, const char *path) {
  PD_TRY(require_values(array));
  if (!pd_array_backend(array)->device && !pd_array_is_strided(array)) {
    return write_record(array, path);
  }
  pd_array *packed = NULL;
  PD_TRY(pd_record_make_array(&packed, layout_of(array), array->nnz));
  paddle_error error = pd_array_copy(packed, array);
  if (!error) error = write_record(packed, path);
  pd_array_release(packed);
  return error;
}

paddle_error pd_parameter_save(const pd_array *array, const char *path) {
  return pd_about_file(path, save(array, path));
}

static paddle_error check_fit(const pd_array *target, const pd_record_header *header) {
  bool is_sparse = target && pd_array_is_sparse(target);
  if (header->format == PD_RECORD_TRANSPOSED && (!target || is_sparse || target->rows == 1)) {
    return PD_FAIL(
        kPD_NOT_SUPPORTED,
        "holds transposed weights (format 1); load it into a dense matrix of their shape");
  }
  if (!target || is_sparse || header->count == pd_array_count(target)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "holds %" PRIu64 " values, and %zux%zu needs %zu", header->count,
                 target->rows, target->cols, pd_array_count(target));
}

// Reads into *staging, which the caller releases, so that a bad file leaves the target as it was.
static paddle_error read_record(pd_array **staging, const pd_array *target, pd_source *source) {
  pd_record_header header;
  PD_TRY(pd_record_read_header(&header, source));
  PD_TRY(check_fit(target, &header));
  pd_record_layout one_row = {kPD_MATRIX_DENSE, 1, header.count};
  PD_TRY(pd_record_read_body(staging, source, &header, target ? layout_of(target) : one_row));
  return pd_source_finish(source);
}

static paddle_error load(pd_array **array, const char *path) {
  if (*array) PD_TRY(require_values(*array));
  pd_source source;
  PD_TRY(pd_source_open_path(&source, path));
  pd_array *staging = NULL;
  paddle_error error = read_record(&staging, *array, &source);
  pd_source_close(&source);
  if (!error && *array) error = pd_array_copy(*array, staging);
  if (!error && !*array) pd_array_assign(array, staging);
  pd_array_release(staging);
  return error;
}

paddle_error pd_parameter_load(pd_array **array, const char *path) {
  return pd_about_file(path, load(array, path));
}
