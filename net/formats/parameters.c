#include "net/formats/parameters.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "math/settings.h"
#include "math/status.h"
#include "net/formats/archive.h"
#include "net/formats/identify.h"
#include "net/formats/parameter_value.h"
#include "net/formats/pass_directory.h"
#include "net/formats/paths.h"
#include "net/formats/tar.h"

static void clear(pd_array **values, const Pd__ModelConfig *model) {
  for (size_t i = 0; i < model->n_parameters; i++) values[i] = NULL;
}

static void release(pd_array **values, const Pd__ModelConfig *model) {
  for (size_t i = 0; i < model->n_parameters; i++) pd_array_assign(&values[i], NULL);
}

static paddle_error all_or_none(pd_array **values, const Pd__ModelConfig *model,
                                paddle_error error) {
  if (error) release(values, model);
  return error;
}

static paddle_error fill_gaps(pd_array **values, const Pd__ModelConfig *model) {
  for (size_t i = 0; i < model->n_parameters; i++) {
    if (!values[i]) PD_TRY(pd_parameter_stand_in(&values[i], model->parameters[i]));
  }
  return kPD_NO_ERROR;
}

static paddle_error read_records(pd_array **values, const Pd__ModelConfig *model,
                                 pd_source *source) {
  for (size_t i = 0; i < model->n_parameters; i++) {
    if (pd_source_room(source) == 0) {
      return PD_FAIL(
          kPD_PROTOBUF_ERROR,
          "is cut short: it ends before parameter \"%.256s\", with %zu of the model's %zu",
          model->parameters[i]->name, i, model->n_parameters);
    }
    PD_TRY(pd_parameter_read(&values[i], model, i, source));
  }
  return pd_source_finish(source);
}

static paddle_error read_container(pd_array **values, const Pd__ModelConfig *model,
                                   pd_source *source) {
  pd_bytes head = pd_source_head(source);
  if (pd_is_record(head) || head.size == 0) return read_records(values, model, source);
  if (!pd_is_tar(head)) return pd_refuse_bytes(head, "v2 archive or series of parameter records");
  PD_TRY(pd_archive_read(values, model, source));
  return fill_gaps(values, model);
}

paddle_error pd_parameters_from_source(pd_array **values, const Pd__ModelConfig *model,
                                       pd_source *records) {
  clear(values, model);
  return all_or_none(values, model, read_records(values, model, records));
}

paddle_error pd_parameters_from_buffer(pd_array **values, const Pd__ModelConfig *model,
                                       pd_bytes bytes) {
  pd_source source;
  clear(values, model);
  PD_TRY(pd_source_open_bytes(&source, bytes));
  paddle_error error = read_container(values, model, &source);
  pd_source_close(&source);
  return all_or_none(values, model, error);
}

// A folder with none of the parameters is more likely the wrong one than an incomplete one.
static paddle_error check_is_right_folder(pd_array *const *values, const Pd__ModelConfig *model,
                                          const char *path) {
  for (size_t i = 0; i < model->n_parameters; i++) {
    if (values[i]) return kPD_NO_ERROR;
  }
  if (model->n_parameters == 0 || pd_settings_current()->missing_parameter != PD_MISSING_FAIL) {
    return kPD_NO_ERROR;
  }
  const char *kind = pd_identify_folder(path);
  return PD_FAIL(kPD_UNDEFINED_ERROR, "parameter \"%.256s\" is missing, as is any other%s%s",
                 model->parameters[0]->name, kind ? ": this seems to be " : "", kind ? kind : "");
}

static paddle_error finish_folder(pd_array **values, const Pd__ModelConfig *model,
                                  const char *path) {
  PD_TRY(check_is_right_folder(values, model, path));
  return fill_gaps(values, model);
}

static bool has_gaps(pd_array *const *values, const Pd__ModelConfig *model) {
  for (size_t i = 0; i < model->n_parameters; i++) {
    if (!values[i]) return true;
  }
  return false;
}

static paddle_error read_path(pd_array **values, const Pd__ModelConfig *model, const char *path) {
  enum { MOST_TRIES = 100 };
  int tries = 1;
  for (int folder; (folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC)) >= 0; tries++) {
    paddle_error error = pd_pass_directory_read(values, model, folder);
    // A save swaps a new folder in, and then empties the old one under its readers.
    bool is_stale = (error || has_gaps(values, model)) && !pd_path_names(path, folder);
    close(folder);
    if (!is_stale) return error ? error : finish_folder(values, model, path);
    release(values, model);
    if (tries == MOST_TRIES) {
      return PD_FAIL(kPD_UNDEFINED_ERROR, "was replaced during each of %d tries to read it", tries);
    }
  }
  if (errno == ENOENT && tries == 1 &&
      pd_settings_current()->missing_parameter != PD_MISSING_FAIL) {
    return fill_gaps(values, model);
  }
  pd_source source;
  PD_TRY(pd_source_open_path(&source, path));
  paddle_error error = read_container(values, model, &source);
  pd_source_close(&source);
  return error;
}

paddle_error pd_parameters_from_path(pd_array **values, const Pd__ModelConfig *model,
                                     const char *path) {
  clear(values, model);
  return all_or_none(values, model, pd_about_file(path, read_path(values, model, path)));
}

paddle_error pd_parameters_randomize(pd_array **values, const Pd__ModelConfig *model,
                                     pd_seeds *seeds) {
  paddle_error error = kPD_NO_ERROR;
  clear(values, model);
  for (size_t i = 0; !error && i < model->n_parameters; i++) {
    error = pd_parameter_randomize(&values[i], model->parameters[i], seeds);
  }
  return all_or_none(values, model, error);
}
