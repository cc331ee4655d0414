#include "checkpoint.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report.h"

// Each layer's weights, then its bias.
static const char *const file_names[2 * MLP_LAYERS] = {
    "___fc_layer_0__.w0",    "___fc_layer_0__.wbias", "___fc_layer_1__.w0",
    "___fc_layer_1__.wbias", "___fc_layer_2__.w0",    "___fc_layer_2__.wbias"};

enum { FILES = sizeof file_names / sizeof *file_names };

static bool cannot_save(const char *path) {
  return REFUSE("cannot save to %s: %s", path, strerror(errno));
}

static bool join(char path[PATH_MAX], const char *folder, const char *name) {
  const char *slash = folder[0] && folder[strlen(folder) - 1] != '/' ? "/" : "";
  if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) < PATH_MAX) return true;
  return REFUSE("%s: %s", folder, strerror(ENAMETOOLONG));
}

static bool make_parents(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    bool exists = mkdir(path, 0777) == 0 || errno == EEXIST;
    *slash = '/';
    if (!exists) return false;
  }
  return true;
}

static bool can_replace(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return true;
  if (!S_ISREG(status.st_mode)) return REFUSE("cannot save to %s: not a regular file", path);
  return access(path, W_OK) == 0 || cannot_save(path);
}

bool checkpoint_prepare(const char *folder) {
  char path[PATH_MAX];
  if (!join(path, folder, ".probe-XXXXXX")) return false;
  int probe = make_parents(path) ? mkstemp(path) : -1;
  if (probe < 0) return cannot_save(folder);
  close(probe);
  unlink(path);
  for (size_t i = 0; i < FILES; i++) {
    if (!join(path, folder, file_names[i]) || !can_replace(path)) return false;
  }
  return true;
}

bool checkpoint_can_save_file(const char *path) {
  char copy[PATH_MAX];
  if (!join(copy, "", path) || !can_replace(path)) return false;
  return access(dirname(copy), W_OK) == 0 || cannot_save(path);
}

// A save writes a draft beside each file, and then renames the drafts in the same order. While the
// last draft exists, they are thus all written, and stand for their files.
typedef struct {
  char file[PATH_MAX], draft[PATH_MAX + sizeof ".new"];
} place;

static bool find_place(place *p, const char *folder, size_t index) {
  struct stat status;
  if (!join(p->file, folder, file_names[index])) return false;
  bool is_link = lstat(p->file, &status) == 0 && S_ISLNK(status.st_mode);
  if (is_link && realpath(p->file, p->draft)) memcpy(p->file, p->draft, sizeof p->file);
  snprintf(p->draft, sizeof p->draft, "%s.new", p->file);
  return true;
}

static bool has_draft(const place *p) { return access(p->draft, F_OK) == 0; }

static bool rename_whole_drafts(const char *folder) {
  place p;
  if (!find_place(&p, folder, FILES - 1)) return false;
  if (!has_draft(&p)) return true;
  for (size_t i = 0; i < FILES; i++) {
    if (!find_place(&p, folder, i)) return false;
    if (has_draft(&p) && rename(p.draft, p.file) != 0) return cannot_save(p.file);
  }
  return true;
}

static paddle_matrix parameter(const mlp *net, size_t index) {
  const mlp_layer *layer = &net->layers[index / 2];
  return index % 2 == 0 ? layer->weights.value : layer->bias.value;
}

bool checkpoint_save(const mlp *net, const char *folder) {
  if (!rename_whole_drafts(folder)) return false;
  for (size_t i = 0; i < FILES; i++) {
    place p;
    if (!find_place(&p, folder, i)) return false;
    if (paddle_matrix_save(parameter(net, i), p.draft)) return REFUSE("%s", paddle_last_error());
    struct stat old;
    if (stat(p.file, &old) == 0) chmod(p.draft, old.st_mode);  // where there are permissions
  }
  return rename_whole_drafts(folder);
}

bool checkpoint_load(mlp *net, const char *folder) {
  place p;
  if (!find_place(&p, folder, FILES - 1)) return false;
  bool drafts_are_whole = has_draft(&p);
  for (size_t i = 0; i < FILES; i++) {
    if (!find_place(&p, folder, i)) return false;
    const char *path = drafts_are_whole && has_draft(&p) ? p.draft : p.file;
    if (paddle_matrix_load(parameter(net, i), path)) return REFUSE("%s", paddle_last_error());
  }
  return true;
}
