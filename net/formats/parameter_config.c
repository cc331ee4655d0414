#include "net/formats/parameter_config.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"

paddle_error pd_about_parameter(const Pd__ParameterConfig *parameter, paddle_error error) {
  if (error) pd_message_prefix("parameter \"%.256s\"", parameter->name);
  return error;
}

size_t pd_parameter_dense_count(const Pd__ParameterConfig *parameter) {
  return (size_t)(parameter->is_sparse ? parameter->dims[0] * parameter->dims[1] : parameter->size);
}

pd_record_layout pd_parameter_layout(const Pd__ParameterConfig *parameter) {
  if (!parameter->is_sparse || parameter->need_compact) {
    return (pd_record_layout){kPD_MATRIX_DENSE, 1, pd_parameter_dense_count(parameter)};
  }
  return (pd_record_layout){strcmp(parameter->format, "csr") == 0 ? kPD_MATRIX_CSR : kPD_MATRIX_CSC,
                            parameter->dims[0], parameter->dims[1]};
}

paddle_error pd_index_parameters(pd_names *names, const Pd__ModelConfig *model) {
  *names = (pd_names){0};
  return pd_names_build(names, "parameters", model->parameters, model->n_parameters,
                        offsetof(Pd__ParameterConfig, name));
}

static paddle_error check_unique(const Pd__ModelConfig *model) {
  pd_names names;
  paddle_error error = pd_index_parameters(&names, model);
  free(names.entries);
  return error;
}

// It is also a file name, and may go down into folders.
static paddle_error check_name(const char *name) {
  if (*name == '\0') return PD_FAIL(kPD_PROTOBUF_ERROR, "needs a name");
  bool leaves = *name == '/';
  for (const char *part = name; *part && !leaves; part += strspn(part, "/")) {
    size_t length = strcspn(part, "/");
    leaves = length == 2 && part[0] == '.' && part[1] == '.';
    part += length;
  }
  if (!leaves) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR, "its name would leave the parameter folder");
}

static paddle_error check_limit(uint64_t count) {
  if (count <= PD_MAX_PARAMETER_VALUES) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "%" PRIu64 " values are past the limit of %" PRIu64, count,
                 PD_MAX_PARAMETER_VALUES);
}

// Only a pair of dims is a shape: an LSTM's three and a filter's none say nothing about the size.
static paddle_error check_shape(const Pd__ParameterConfig *parameter) {
  PD_TRY(check_limit(parameter->size));
  if (parameter->n_dims != 2) {
    if (!parameter->is_sparse) return kPD_NO_ERROR;
    return PD_FAIL(kPD_PROTOBUF_ERROR, "is sparse, so needs 2 dims, and has %zu",
                   parameter->n_dims);
  }
  uint64_t rows = parameter->dims[0], cols = parameter->dims[1];
  PD_TRY(check_limit(rows));
  PD_TRY(check_limit(cols));
  if (parameter->is_sparse ? rows * cols < parameter->size : rows * cols != parameter->size) {
    return PD_FAIL(kPD_PROTOBUF_ERROR, "has dims %" PRIu64 "x%" PRIu64 " and size %" PRIu64, rows,
                   cols, parameter->size);
  }
  return check_limit(rows * cols);
}

paddle_error pd_check_parameter_configs(const Pd__ModelConfig *model) {
  uint64_t total = 0;
  for (size_t i = 0; i < model->n_parameters; i++) {
    const Pd__ParameterConfig *parameter = model->parameters[i];
    PD_TRY(pd_about_parameter(parameter, check_name(parameter->name)));
    PD_TRY(pd_about_parameter(parameter, check_shape(parameter)));
    total += pd_parameter_dense_count(parameter);
  }
  if (total > PD_MAX_MODEL_VALUES) {
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "the parameters have %" PRIu64 " values in all, past the limit of %" PRIu64,
                   total, PD_MAX_MODEL_VALUES);
  }
  return check_unique(model);
}
