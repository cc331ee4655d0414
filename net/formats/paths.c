#include "net/formats/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

// Puts `name` in the place of the last part of `path`, or of all of it if `name` is absolute.
static bool replace_name(char path[PATH_MAX], const char *name) {
  const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
  size_t kept = slash ? (size_t)(slash + 1 - path) : 0, size = strlen(name) + 1;
  if (size > PATH_MAX - kept) {
    errno = ENAMETOOLONG;
    return false;
  }
  memcpy(path + kept, name, size);
  return true;
}

static void drop_last_slashes(char *path) {
  for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';) path[--end] = '\0';
}

bool pd_follow_links(char target[PATH_MAX], const char *path, bool folder) {
  enum { MAX_LINKS = 40 };
  char link[PATH_MAX];
  target[0] = '\0';
  for (int links = 0; links <= MAX_LINKS; links++) {
    if (!replace_name(target, links == 0 ? path : link)) return false;
    if (folder) drop_last_slashes(target);
    ssize_t length = readlink(target, link, sizeof link - 1);
    if (length < 0) return true;
    link[length] = '\0';
  }
  errno = ELOOP;
  return false;
}

static bool name_beside(char path[PATH_MAX], const char *target, const char *name) {
  memcpy(path, target, strlen(target) + 1);
  return replace_name(path, name);
}

// The name does not contain the target's, which may already be as long as a name can be.
bool pd_name_temporary(char temporary[PATH_MAX], const char *target) {
  static atomic_uint serial;
  char name[64];
  snprintf(name, sizeof name, ".paddle-%ld-%u.tmp", (long)getpid(), atomic_fetch_add(&serial, 1));
  return name_beside(temporary, target, name);
}

bool pd_path_names(const char *path, int fd) {
  struct stat held, named;
  return fstat(fd, &held) == 0 && stat(path, &named) == 0 && pd_is_same_file(&held, &named);
}

static void copy_acl(int fd, const char *old_path, const char *kind) {
  char acl[4096];  // of 500 entries
  ssize_t size = getxattr(old_path, kind, acl, sizeof acl);
  if (size > 0) fsetxattr(fd, kind, acl, (size_t)size, 0);
}

// Any member may choose the group, but only root may give a file away.
void pd_inherit_access(int fd, const char *old_path, const struct stat *old) {
  mode_t mode = old->st_mode & (S_ISDIR(old->st_mode) ? 07777 : 0777);
  struct stat made;
  if (fchown(fd, (uid_t)-1, old->st_gid) != 0 && fstat(fd, &made) == 0 &&
      made.st_gid != old->st_gid) {
    mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3;  // another group gets no more than everyone
  }
  copy_acl(fd, old_path, "system.posix_acl_access");
  if (S_ISDIR(old->st_mode)) copy_acl(fd, old_path, "system.posix_acl_default");
  fchmod(fd, mode);
  (void)!fchown(fd, old->st_uid, (gid_t)-1);
}

int pd_create_like(int folder, const char *name, const char *old_path) {
  struct stat old;
  bool replaces = stat(old_path, &old) == 0 && S_ISREG(old.st_mode);
  int fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  if (fd >= 0 && replaces) pd_inherit_access(fd, old_path, &old);
  return fd;
}

void pd_sync_parent(const char *target) {
  char parent[PATH_MAX];
  int fd = name_beside(parent, target, ".") ? open(parent, O_RDONLY | O_CLOEXEC) : -1;
  if (fd < 0) return;
  fsync(fd);
  close(fd);
}
