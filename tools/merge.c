// Writing a merged model: a length, the config as it was given, and a record for each parameter.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "net/formats/model_writer.h"
#include "net/formats/parameters.h"
#include "tools/commands.h"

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
  pd_parameters *parameters = NULL;
  PD_TRY(check_differs(chosen->output, chosen->model));
  PD_TRY(check_differs(chosen->output, chosen->parameters));
  PD_TRY(check_network(file, chosen));
  PD_TRY(check_is_no_parameter(chosen, model));
  PD_TRY(pd_parameters_create(&parameters, model->n_parameters, kPD_WEIGHTS_LOADED));
  paddle_error error = pd_parameters_from_path(parameters->values, model, chosen->parameters);
  if (!error) {
    error = pd_about_file(chosen->output, pd_write_merged(chosen->output, file->stream.config,
                                                          model, parameters->values));
  }
  pd_parameters_release(parameters);
  return error;
}
