#include "net/formats/archive.h"

#include <stdlib.h>
#include <string.h>

#include "math/status.h"
#include "net/formats/parameter_value.h"
#include "net/formats/tar.h"
#include "net/list.h"

// As in a folder, NAME.gz stands in for a NAME that is not there.
typedef enum { UNREAD, BY_GZ_NAME, BY_NAME } origin;

// Too large for a small thread's stack.
typedef struct {
  pd_array **values;
  origin *origins;  // of the values
  const Pd__ModelConfig *model;
  pd_names names;
  pd_tar_member member;
  pd_source content;    // of the member
  char path[PATH_MAX];  // of the member, as it is matched
  bool has_folder;
  char folder[PATH_MAX];  // that the parameters are in, with its slash; empty for the top
} archive;

static const char *without_leading_dots(const char *path) {
  while (path[0] == '/' || (path[0] == '.' && path[1] == '/')) path++;
  return path;
}

// The parameter named by the longest tail of `path` that starts after a slash, or by all of it.
// SIZE_MAX if there is none.
static size_t match(const archive *a, const char *path) {
  for (const char *tail = path;; tail++) {
    size_t index = pd_names_find(&a->names, tail);
    tail = strchr(tail, '/');
    if (index != SIZE_MAX || !tail) return index;
  }
}

// An archive of several passes does not say which one is meant.
static paddle_error check_folder(archive *a, const char *path, size_t length) {
  if (!a->has_folder) memcpy(a->folder, path, length);
  a->has_folder = true;
  if (strlen(a->folder) == length && memcmp(a->folder, path, length) == 0) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR,
                 "has parameters both in \"./%.256s\" and in \"./%.*s\": unpack it, and load one "
                 "folder",
                 a->folder, (int)pd_min(length, 256), path);
}

static paddle_error open_member(archive *a, bool is_repeated, pd_source *source) {
  if (is_repeated) return PD_FAIL(kPD_PROTOBUF_ERROR, "is in the archive twice");
  if (a->member.kind == PD_TAR_FILE) return pd_source_open_member(&a->content, source);
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "is a link or another special member: unpack the archive, and load the folder");
}

static paddle_error read_parameter(archive *a, size_t index, origin from, pd_source *source) {
  PD_TRY(pd_about_parameter(a->model->parameters[index],
                            open_member(a, a->origins[index] == from, source)));
  a->origins[index] = from;
  pd_array_assign(&a->values[index], NULL);
  return pd_parameter_read_file(&a->values[index], a->model, index, &a->content);
}

static bool drop_gz(char *path) {
  char *suffix = strrchr(path, '.');
  if (!suffix || strcmp(suffix, ".gz") != 0) return false;
  *suffix = '\0';
  return true;
}

static paddle_error read_member(archive *a, pd_source *source) {
  if (a->member.kind == PD_TAR_FOLDER) return kPD_NO_ERROR;
  char *path = a->path;
  const char *name = without_leading_dots(a->member.name);
  memcpy(path, name, strlen(name) + 1);
  size_t index = match(a, path);
  origin from = index == SIZE_MAX && drop_gz(path) ? BY_GZ_NAME : BY_NAME;
  if (from == BY_GZ_NAME) index = match(a, path);
  if (index == SIZE_MAX) return kPD_NO_ERROR;
  PD_TRY(check_folder(a, path, strlen(path) - strlen(a->model->parameters[index]->name)));
  if (from < a->origins[index]) return kPD_NO_ERROR;

  uint64_t end = source->end;
  if (a->member.size < pd_source_room(source)) source->end = source->position + a->member.size;
  paddle_error error = read_parameter(a, index, from, source);
  source->end = end;
  return error;
}

// Parameters.to_tar never wrote the end mark, but always followed a record with its description.
static paddle_error check_end(const pd_tar_member *last) {
  const char *suffix = strrchr(last->name, '.');
  if (last->kind == PD_TAR_END || (suffix && strcmp(suffix, ".protobuf") == 0)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR, "is cut short, after its member \"%.256s\"", last->name);
}

static paddle_error read_members(archive *a, pd_source *source) {
  for (;;) {
    PD_TRY(pd_tar_next(&a->member, source));
    if (a->member.kind == PD_TAR_END || a->member.kind == PD_TAR_UNMARKED_END) break;
    PD_TRY(read_member(a, source));
  }
  PD_TRY(check_end(&a->member));
  return pd_source_finish(source);
}

paddle_error pd_archive_read(pd_array **values, const Pd__ModelConfig *model, pd_source *source) {
  archive *a = NULL;
  PD_TRY(PD_NEW_ARRAY(a, 1));
  a->values = values;
  a->model = model;
  paddle_error error = pd_index_parameters(&a->names, model);
  if (!error) error = PD_NEW_ARRAY(a->origins, model->n_parameters);
  if (!error) error = read_members(a, source);
  free(a->origins);
  free(a->names.entries);
  free(a);
  return error;
}
