#include "net/formats/whole_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "math/status.h"
#include "net/formats/paths.h"
#include "net/formats/sink.h"

typedef struct {
  const pd_names *names;
  pd_folder_filler *fill;
  const void *context;
  size_t index;  // of the file that is being written
  int old;       // the folder that is being replaced, or -1
  struct stat old_status;
  char target[PATH_MAX], temporary[PATH_MAX];
} replacement;

static int open_folder(const char *path) { return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC); }

// The next entry that is none of the folder's own files, or NULL.
static const char *next_stray(DIR *folder, const pd_names *names) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const char *name = entry->d_name;
    bool is_dots = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    if (!is_dots && pd_names_find(names, name) == SIZE_MAX) return name;
  }
  return NULL;
}

static paddle_error check_replaceable(replacement *r) {
  struct stat other;
  if (fstat(r->old, &r->old_status) != 0 || access(r->target, W_OK) != 0) return pd_cannot_write();
  if (stat(".", &other) == 0 && pd_is_same_file(&r->old_status, &other)) {
    return PD_FAIL(kPD_UNDEFINED_ERROR,
                   "is the working directory, which cannot be swapped; name a folder inside it");
  }
  for (size_t i = 0; i < r->names->count; i++) {
    const char *name = r->names->entries[i].name;
    if (fstatat(r->old, name, &other, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(other.st_mode))
      continue;
    return PD_FAIL(kPD_UNDEFINED_ERROR, "holds a directory in the place of the file \"%s\"", name);
  }
  return kPD_NO_ERROR;
}

static paddle_error fill_file(pd_sink *sink, const void *context) {
  const replacement *r = context;
  return r->fill(sink, r->context, r->index);
}

static paddle_error write_files(replacement *r, int folder) {
  for (const pd_name *file = r->names->entries; file < r->names->entries + r->names->count;
       file++) {
    struct stat old;
    bool exists = r->old >= 0 && fstatat(r->old, file->name, &old, 0) == 0 && S_ISREG(old.st_mode);
    int fd = pd_create_like(folder, file->name, exists ? &old : NULL);
    if (fd < 0) return pd_cannot_write();
    r->index = file->index;
    PD_TRY(pd_fill_and_close(fd, false, fill_file, r));
  }
  return kPD_NO_ERROR;
}

// The way from inside the target to an entry of the folder that has the temporary name.
static void way_to_spare(char way[PATH_MAX], const replacement *r, const char *name) {
  const char *slash = strrchr(r->temporary, '/');
  snprintf(way, PATH_MAX, "../%.*s/%s", NAME_MAX, slash ? slash + 1 : r->temporary, name);
}

static bool is_signpost(const replacement *r, int folder, const char *name) {
  char way[PATH_MAX], found[PATH_MAX];
  way_to_spare(way, r, name);
  ssize_t length = readlinkat(folder, name, found, sizeof found);
  return length == (ssize_t)strlen(way) && memcmp(found, way, (size_t)length) == 0;
}

// Linked into both folders, a user's file is in place at every moment. What cannot be linked, such
// as a subfolder, is moved after the swap, and until then a symbolic link leads to it.
static void link_strays(const replacement *r, int folder) {
  DIR *old = opendir(r->target);
  if (!old) return;
  for (const char *name; (name = next_stray(old, r->names));) {
    char way[PATH_MAX];
    way_to_spare(way, r, name);
    if (linkat(dirfd(old), name, folder, name, 0) != 0 && symlinkat(way, folder, name) != 0)
      continue;
  }
  closedir(old);
}

static paddle_error swap_in(const replacement *r) {
  if (rename(r->temporary, r->target) == 0) return kPD_NO_ERROR;  // over nothing, or an empty one
  if (errno != ENOTEMPTY && errno != EEXIST) return pd_cannot_write();
  if (renameat2(AT_FDCWD, r->temporary, AT_FDCWD, r->target, RENAME_EXCHANGE) == 0) {
    return kPD_NO_ERROR;
  }
  return PD_FAIL_ERRNO("cannot be swapped for a new folder here, so save under a new name");
}

static paddle_error fill_and_swap(replacement *r) {
  int folder = open_folder(r->temporary);
  if (folder < 0) return pd_cannot_write();
  if (r->old >= 0) pd_inherit_access(folder, &r->old_status);
  paddle_error error = write_files(r, folder);
  if (!error && r->old >= 0) link_strays(r, folder);
  if (!error && fsync(folder) != 0) error = pd_cannot_write();
  close(folder);
  return error ? error : swap_in(r);
}

// Removes a stray only if the target has that very file, and otherwise hands it over.
static void hand_over(const replacement *r, int spare, const char *name, int target) {
  struct stat here, there;
  if (is_signpost(r, target, name)) renameat2(spare, name, target, name, RENAME_EXCHANGE);
  if (is_signpost(r, spare, name) ||
      (fstatat(spare, name, &here, AT_SYMLINK_NOFOLLOW) == 0 &&
       fstatat(target, name, &there, AT_SYMLINK_NOFOLLOW) == 0 && pd_is_same_file(&here, &there))) {
    unlinkat(spare, name, 0);
  } else {
    renameat2(spare, name, target, name, RENAME_NOREPLACE);
  }
}

// Removes what has the temporary name: the old folder, or after a failure the new one. It stays if
// something in it has nowhere to go.
static void remove_spare(const replacement *r) {
  DIR *spare = opendir(r->temporary);
  int target = open_folder(r->target);
  for (const char *name; spare && (name = next_stray(spare, r->names));) {
    hand_over(r, dirfd(spare), name, target);
  }
  for (size_t i = 0; spare && i < r->names->count; i++) {
    unlinkat(dirfd(spare), r->names->entries[i].name, 0);
  }
  if (spare) closedir(spare);
  if (target >= 0) close(target);
  rmdir(r->temporary);
}

static paddle_error replace(replacement *r) {
  for (;;) {
    if (!pd_name_temporary(r->temporary, r->target)) return pd_cannot_write();
    if (mkdir(r->temporary, r->old >= 0 ? 0700 : 0777) == 0) break;
    if (errno == EEXIST) continue;
    if (r->old < 0) return pd_cannot_write();
    return PD_FAIL_ERRNO(
        "cannot be replaced without a new folder beside it, so name one inside it");
  }
  paddle_error error = fill_and_swap(r);
  if (!error) pd_sync_parent(r->target);
  remove_spare(r);
  return error;
}

paddle_error pd_write_whole_folder(const char *path, const pd_names *names, pd_folder_filler *fill,
                                   const void *context) {
  replacement r = {.names = names, .fill = fill, .context = context, .old = open_folder(path)};
  if (r.old < 0) {
    bool is_new = errno == ENOENT && pd_follow_links(r.target, path, true);
    return is_new ? replace(&r) : pd_cannot_write();
  }
  paddle_error error = realpath(path, r.target) ? check_replaceable(&r) : pd_cannot_write();
  if (!error) error = replace(&r);
  close(r.old);
  return error;
}
