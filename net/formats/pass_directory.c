#include "net/formats/pass_directory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "math/status.h"
#include "net/formats/parameter_value.h"

// Leaves *found false if there is no such file. A pipe would be waited on, and a device may do
// something when it is opened, so neither is.
static paddle_error open_regular(pd_source *source, bool *found, int folder, const char *name) {
  struct stat status;
  if (fstatat(folder, name, &status, 0) != 0) {
    bool absent = errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG;
    return absent ? kPD_NO_ERROR : PD_FAIL_ERRNO("cannot be opened");
  }
  if (!S_ISREG(status.st_mode)) {
    return PD_FAIL(kPD_UNDEFINED_ERROR, "is %s, not a regular file",
                   S_ISDIR(status.st_mode) ? "a directory" : "a device, pipe or socket");
  }
  *found = true;
  return pd_source_open_fd(source, openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

// `gzip -r` renames the files.
static paddle_error open_file(pd_source *source, bool *found, int folder, const char *name) {
  char gzipped[PATH_MAX];
  PD_TRY(open_regular(source, found, folder, name));
  if (*found || snprintf(gzipped, sizeof gzipped, "%s.gz", name) >= PATH_MAX) return kPD_NO_ERROR;
  return open_regular(source, found, folder, gzipped);
}

static paddle_error read_file(pd_array **value, const Pd__ModelConfig *model, size_t index,
                              int folder) {
  const Pd__ParameterConfig *parameter = model->parameters[index];
  pd_source source;
  bool found = false;
  PD_TRY(pd_about_parameter(parameter, open_file(&source, &found, folder, parameter->name)));
  return found ? pd_parameter_read_file(value, model, index, &source) : kPD_NO_ERROR;
}

paddle_error pd_pass_directory_read(pd_array **values, const Pd__ModelConfig *model, int folder) {
  for (size_t i = 0; i < model->n_parameters; i++) PD_TRY(read_file(&values[i], model, i, folder));
  return kPD_NO_ERROR;
}
