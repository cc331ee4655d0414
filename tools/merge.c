// Writing a merged model: a length, the config as it was given, and a record for each parameter.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "math/sparse.h"
#include "net/formats/parameters.h"
#include "net/list.h"
#include "tools/commands.h"

enum { LEADING_PIECES = 2 };

// The record must have exactly the config's number of entries, so zeros make up for any shortfall.
static void gather_entries(const pd_array *sparse, const pd_array *row) {
  pd_csr csr = pd_sparse_csr(sparse);
  pd_strided dense = {row->data, sparse->cols, 1};
  size_t spare = csr.nnz, entry = 0;
  for (size_t i = 0; i < row->cols; i++) spare -= dense.data[i] != 0;
  if (sparse->format == kPD_MATRIX_CSC) dense = pd_transposed(dense);
  for (size_t line = 0; line < csr.rows; line++) {
    for (size_t i = 0; i < csr.cols; i++) {
      paddle_real value = *pd_at(dense, line, i);
      if (value == 0 && spare == 0) continue;
      spare -= value == 0;
      csr.indices[entry] = (int)i;
      csr.values[entry++] = value;
    }
    csr.offsets[line + 1] = (int)entry;
  }
}

// Loading has expanded a sparse parameter, and the original reads it only in compressed form.
static paddle_error restore_layout(pd_array **value, const Pd__ParameterConfig *parameter) {
  pd_record_layout layout = pd_parameter_layout(parameter);
  if (layout.format == kPD_MATRIX_DENSE) return kPD_NO_ERROR;
  pd_array *sparse = NULL;
  PD_TRY(pd_record_make_array(&sparse, layout, parameter->size));
  gather_entries(sparse, *value);
  pd_array_release(*value);
  *value = sparse;
  return kPD_NO_ERROR;
}

static paddle_error write_merged(const char *path, const model_file *file, pd_array **values,
                                 pd_record_header *headers, pd_bytes *pieces) {
  const Pd__ModelConfig *model = file->config.model;
  uint64_t length = file->stream.config.size;
  pieces[0] = (pd_bytes){&length, sizeof length};
  pieces[1] = file->stream.config;
  size_t count = LEADING_PIECES;
  for (size_t i = 0; i < model->n_parameters; i++, count += PD_RECORD_PIECES) {
    PD_TRY(restore_layout(&values[i], model->parameters[i]));
    PD_TRY(pd_record_pieces(pieces + count, &headers[i], values[i]));
  }
  return pd_about_file(path, pd_write_whole_file(path, pieces, count));
}

static paddle_error check_differs(const char *output, const char *input) {
  struct stat a, b;
  bool same =
      stat(output, &a) == 0 && stat(input, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
  return same ? PD_FAIL(kPD_NOT_SUPPORTED, "%s: is an input, and would be overwritten", output)
              : kPD_NO_ERROR;
}

// The files of a pass directory are inputs too. The output may lie beside them.
static paddle_error check_is_no_parameter(const options *chosen, const Pd__ModelConfig *model) {
  static const char *const endings[] = {"", ".gz"};
  for (size_t i = 0; i < model->n_parameters; i++) {
    for (size_t j = 0; j < sizeof endings / sizeof *endings; j++) {
      char *path = NULL;
      if (asprintf(&path, "%s/%s%s", chosen->parameters, model->parameters[i]->name, endings[j]) <
          0) {
        return PD_FAIL_ERRNO("cannot name a parameter's file");
      }
      paddle_error error = check_differs(chosen->output, path);
      free(path);
      PD_TRY(error);
    }
  }
  return kPD_NO_ERROR;
}

paddle_error run_merge(model_file *file, const options *chosen) {
  const Pd__ModelConfig *model = file->config.model;
  size_t count = model->n_parameters;
  pd_parameters *parameters = NULL;
  pd_record_header *headers = NULL;
  pd_bytes *pieces = NULL;
  PD_TRY(check_differs(chosen->output, chosen->model));
  PD_TRY(check_differs(chosen->output, chosen->parameters));
  PD_TRY(check_network(file, chosen));
  PD_TRY(check_is_no_parameter(chosen, model));
  PD_TRY(pd_parameters_create(&parameters, count, kPD_WEIGHTS_LOADED));
  paddle_error error = pd_parameters_from_path(parameters->values, model, chosen->parameters);
  if (!error) error = PD_NEW_ARRAY(headers, count);
  if (!error) error = PD_NEW_ARRAY(pieces, LEADING_PIECES + count * PD_RECORD_PIECES);
  if (!error) error = write_merged(chosen->output, file, parameters->values, headers, pieces);
  free(pieces);
  free(headers);
  pd_parameters_release(parameters);
  return error;
}
