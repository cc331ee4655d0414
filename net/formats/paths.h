// The paths around a file or folder that is being replaced. Failures leave errno set.
#ifndef PD_NET_FORMATS_PATHS_H
#define PD_NET_FORMATS_PATHS_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

static inline bool pd_is_same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// Unlike realpath, this also follows a link to something that does not exist yet. For a `folder`,
// slashes at the end of the path and of a link are dropped.
bool pd_follow_links(char target[PATH_MAX], const char *path, bool folder);

// A hidden name beside `target` that this process has not used before.
bool pd_name_temporary(char temporary[PATH_MAX], const char *target);

// Whether `path` still leads to what `fd` has open.
bool pd_path_names(const char *path, int fd);

// Gives `fd` the owner, group, mode and ACLs of what it replaces, as far as the process and the
// file system allow.
void pd_inherit_access(int fd, const char *old_path, const struct stat *old);

// A new file, open for writing, that will take the place of any at `old_path`.
int pd_create_like(int folder, const char *name, const char *old_path);

// Flushes the folder around `target`, so that a rename outlasts a power cut. The rename cannot be
// taken back by then, so a failure is ignored.
void pd_sync_parent(const char *target);

#endif
