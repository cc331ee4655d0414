#include "net/formats/whole_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "math/status.h"
#include "net/formats/paths.h"
#include "net/formats/sink.h"
#include "net/formats/strays.h"

// Both folders are open before the swap, so nothing after it can fail for lack of a descriptor.
// Both are locked until the strays have moved, which keeps other saves from swapping meanwhile.
typedef struct {
  pd_swap swap;
  pd_folder_filler *fill;
  const void *context;
  size_t index;  // of the file that is being written
  DIR *old, *made;
  char target[PATH_MAX], temporary[PATH_MAX];
  char old_file[PATH_MAX + NAME_MAX + 1];
} replacement;

static const char *old_file(replacement *r, const char *name) {
  snprintf(r->old_file, sizeof r->old_file, "%s/%.*s", r->target, NAME_MAX, name);
  return r->old_file;
}

static paddle_error check_replaceable(replacement *r, const struct stat *status) {
  struct stat other;
  if (!S_ISDIR(status->st_mode)) errno = ENOTDIR;
  if (!S_ISDIR(status->st_mode) || access(r->target, W_OK) != 0) return pd_cannot_write();
  if (stat(".", &other) == 0 && pd_is_same_file(status, &other)) {
    return PD_FAIL(kPD_UNDEFINED_ERROR,
                   "is the working directory, which cannot be swapped; name a folder inside it");
  }
  for (size_t i = 0; i < r->swap.own_files->count; i++) {
    const char *name = r->swap.own_files->entries[i].name;
    if (lstat(old_file(r, name), &other) != 0 || !S_ISDIR(other.st_mode)) continue;
    return PD_FAIL(kPD_UNDEFINED_ERROR, "holds a directory in the place of the file \"%s\"", name);
  }
  return kPD_NO_ERROR;
}

static paddle_error fill_file(pd_sink *sink, const void *context) {
  const replacement *r = context;
  return r->fill(sink, r->context, r->index);
}

static paddle_error write_files(replacement *r) {
  const pd_names *names = r->swap.own_files;
  for (const pd_name *file = names->entries; file < names->entries + names->count; file++) {
    int fd = pd_create_like(dirfd(r->made), file->name, old_file(r, file->name));
    if (fd < 0) return pd_cannot_write();
    r->index = file->index;
    PD_TRY(pd_fill_and_close(fd, false, fill_file, r));
  }
  return fsync(dirfd(r->made)) == 0 ? kPD_NO_ERROR : pd_cannot_write();
}

// A file system without locks does without.
static bool lock(DIR *folder) {
  return flock(dirfd(folder), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

// Closing alone would leave the lock to a child that was forked meanwhile.
static void release(DIR **folder) {
  if (!*folder) return;
  flock(dirfd(*folder), LOCK_UN);
  closedir(*folder);
  *folder = NULL;
}

static paddle_error exchange(replacement *r, bool *exchanged) {
  PD_TRY(pd_link_strays(&r->swap, r->old, dirfd(r->made)));
  if (rename(r->temporary, r->target) == 0) return kPD_NO_ERROR;  // over an empty one
  if (errno != ENOTEMPTY && errno != EEXIST) return pd_cannot_write();
  *exchanged = renameat2(AT_FDCWD, r->temporary, AT_FDCWD, r->target, RENAME_EXCHANGE) == 0;
  if (*exchanged) return kPD_NO_ERROR;
  return PD_FAIL_ERRNO("cannot be swapped for a new folder here, so save under a new name");
}

// The wait has an end because the lock may be the caller's own, as under flock(1).
static paddle_error swap_in(replacement *r, bool *exchanged) {
  enum { PATIENCE_SECONDS = 10, TRIES_A_SECOND = 500 };
  for (int tries = 0; tries < PATIENCE_SECONDS * TRIES_A_SECOND; tries++) {
    r->old = opendir(r->target);
    if (r->old && lock(r->old) && pd_path_names(r->target, dirfd(r->old))) {
      return exchange(r, exchanged);
    }
    if (!r->old) {
      if (errno == ENOENT && rename(r->temporary, r->target) == 0) return kPD_NO_ERROR;
      if (errno != ENOTEMPTY && errno != EEXIST) return pd_cannot_write();
    }
    release(&r->old);
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TRIES_A_SECOND}, NULL);
  }
  return PD_FAIL(kPD_UNDEFINED_ERROR, "stays locked, by another save or a program's flock");
}

static paddle_error make_temporary(replacement *r, bool replaces) {
  for (;;) {
    if (!pd_name_temporary(r->temporary, r->target)) return pd_cannot_write();
    if (mkdir(r->temporary, replaces ? 0700 : 0777) == 0) break;
    if (errno == EEXIST) continue;
    if (!replaces) return pd_cannot_write();
    return PD_FAIL_ERRNO(
        "cannot be replaced without a new folder beside it, so name one inside it");
  }
  r->made = opendir(r->temporary);
  if (r->made) return kPD_NO_ERROR;
  paddle_error error = pd_cannot_write();
  rmdir(r->temporary);
  return error;
}

// `old` describes an existing folder, or is NULL.
static paddle_error replace(replacement *r, const struct stat *old) {
  bool exchanged = false;
  PD_TRY(make_temporary(r, old != NULL));
  lock(r->made);
  if (old) pd_inherit_access(dirfd(r->made), r->target, old);
  paddle_error error = write_files(r);
  if (!error) error = swap_in(r, &exchanged);
  if (!error) pd_sync_parent(r->target);
  if (exchanged) pd_remove_spare(&r->swap, r->old, dirfd(r->made));
  if (error) pd_remove_spare(&r->swap, r->made, r->old ? dirfd(r->old) : -1);
  release(&r->old);
  release(&r->made);
  return error;
}

paddle_error pd_write_whole_folder(const char *path, const pd_names *names, pd_folder_filler *fill,
                                   const void *context) {
  replacement r = {{names, r.temporary}, fill, context, .old = NULL};
  struct stat old;
  if (stat(path, &old) != 0) {
    bool is_new = errno == ENOENT && pd_follow_links(r.target, path, true);
    return is_new ? replace(&r, NULL) : pd_cannot_write();
  }
  PD_TRY(realpath(path, r.target) ? check_replaceable(&r, &old) : pd_cannot_write());
  return replace(&r, &old);
}
