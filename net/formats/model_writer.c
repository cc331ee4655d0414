#include "net/formats/model_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"
#include "net/formats/message.h"
#include "net/formats/parameter_writer.h"
#include "net/formats/tar.h"
#include "net/formats/whole_folder.h"

typedef struct {
  const Pd__ModelConfig *model;
  pd_array *const *values;
  pd_bytes config;  // of a merged model
  pd_names names;   // of the parameters, for the other containers
} contents;

static paddle_error write_record(pd_sink *sink, const void *context, size_t index) {
  const contents *c = context;
  return pd_parameter_write(sink, c->model->parameters[index], c->values[index]);
}

static paddle_error fill_merged(pd_sink *sink, const void *context) {
  const contents *c = context;
  uint64_t length = c->config.size;
  PD_TRY(pd_sink_write(sink, &length, sizeof length));
  PD_TRY(pd_sink_write(sink, c->config.data, c->config.size));
  for (size_t i = 0; i < c->model->n_parameters; i++) PD_TRY(write_record(sink, c, i));
  return kPD_NO_ERROR;
}

paddle_error pd_write_merged(const char *path, pd_bytes config, const Pd__ModelConfig *model,
                             pd_array *const *values) {
  return pd_stream_whole_file(path, false, fill_merged,
                              &(contents){model, values, .config = config});
}

// Gives the name of the member that describes the parameter.
static paddle_error name_members(char described[PATH_MAX], const contents *c, const char *name) {
  int length = snprintf(described, PATH_MAX, "%s.protobuf", name);
  if (length >= PATH_MAX - 1 || strncmp(name, "./", 2) == 0 || name[strlen(name) - 1] == '/') {
    return PD_FAIL(kPD_NOT_SUPPORTED, "its name cannot be a member's; save a merged model instead");
  }
  if (pd_names_find(&c->names, described) == SIZE_MAX) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "another has the name of its .protobuf member");
}

static paddle_error write_members(pd_sink *sink, const contents *c, size_t index) {
  const Pd__ParameterConfig *parameter = c->model->parameters[index];
  uint64_t size = pd_parameter_record_size(parameter);
  char described[PATH_MAX];
  pd_bytes description;
  PD_TRY(pd_about_parameter(parameter, name_members(described, c, parameter->name)));
  PD_TRY(pd_tar_start_member(sink, parameter->name, size));
  PD_TRY(write_record(sink, c, index));
  PD_TRY(pd_tar_end_member(sink, size));

  PD_TRY(pd_message_pack(&description, &parameter->base));
  paddle_error error = pd_tar_start_member(sink, described, description.size);
  if (!error) error = pd_sink_write(sink, description.data, description.size);
  free((void *)description.data);
  return error ? error : pd_tar_end_member(sink, description.size);
}

static paddle_error fill_archive(pd_sink *sink, const void *context) {
  const contents *c = context;
  for (size_t i = 0; i < c->model->n_parameters; i++) PD_TRY(write_members(sink, c, i));
  return pd_tar_end(sink);
}

paddle_error pd_write_archive(const char *path, bool gzip, const Pd__ModelConfig *model,
                              pd_array *const *values) {
  contents c = {.model = model, .values = values};
  paddle_error error = pd_index_parameters(&c.names, model);
  if (!error) error = pd_stream_whole_file(path, gzip, fill_archive, &c);
  free(c.names.entries);
  return error;
}

// The config's own check has refused "..".
static paddle_error check_file_name(const char *name) {
  if (!strchr(name, '/') && strcmp(name, ".") != 0 && strlen(name) <= NAME_MAX) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "its name is no file name, which has no '/' and at most %d bytes; save a merged "
                 "model instead",
                 NAME_MAX);
}

paddle_error pd_write_pass_directory(const char *path, const Pd__ModelConfig *model,
                                     pd_array *const *values) {
  for (size_t i = 0; i < model->n_parameters; i++) {
    PD_TRY(pd_about_parameter(model->parameters[i], check_file_name(model->parameters[i]->name)));
  }
  contents c = {.model = model, .values = values};
  paddle_error error = pd_index_parameters(&c.names, model);
  if (!error) error = pd_write_whole_folder(path, &c.names, write_record, &c);
  free(c.names.entries);
  return error;
}
