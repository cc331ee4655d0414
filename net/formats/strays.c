#include "net/formats/strays.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "math/status.h"
#include "net/formats/paths.h"
#include "net/formats/sink.h"

// Up to "..", a slash, two names and a NUL.
enum { WAY_SIZE = 2 * NAME_MAX + 5 };

// The next entry that is none of the folder's own files, or NULL.
static const char *next_stray(const pd_swap *swap, DIR *folder) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const char *name = entry->d_name;
    bool is_dots = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    if (!is_dots && pd_names_find(swap->own_files, name) == SIZE_MAX) return name;
  }
  return NULL;
}

// From inside the target to an entry of the spare.
static void way_to_spare(char way[WAY_SIZE], const pd_swap *swap, const char *name) {
  const char *slash = strrchr(swap->spare_path, '/');
  snprintf(way, WAY_SIZE, "../%.*s/%.*s", NAME_MAX, slash ? slash + 1 : swap->spare_path, NAME_MAX,
           name);
}

static bool is_signpost(const pd_swap *swap, int folder, const char *name) {
  char way[WAY_SIZE], found[WAY_SIZE];
  way_to_spare(way, swap, name);
  ssize_t length = readlinkat(folder, name, found, sizeof found);
  return length == (ssize_t)strlen(way) && memcmp(found, way, (size_t)length) == 0;
}

// Moving a subfolder changes its "..", which takes the right to write in it.
static bool can_move(int folder, const char *name) {
  struct stat outer, own;
  if (fstatat(folder, name, &own, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(own.st_mode)) return true;
  return fstat(folder, &outer) == 0 && outer.st_dev == own.st_dev &&
         faccessat(folder, name, W_OK, AT_EACCESS) == 0;
}

paddle_error pd_link_strays(const pd_swap *swap, DIR *old, int made) {
  bool found = false;
  for (const char *name; (name = next_stray(swap, old)); found = true) {
    if (linkat(dirfd(old), name, made, name, 0) == 0) continue;
    if (!can_move(dirfd(old), name)) {
      return PD_FAIL(kPD_UNDEFINED_ERROR,
                     "holds the folder \"%s\", which is mounted or not writable, and so cannot be "
                     "moved to the new one",
                     name);
    }
    char way[WAY_SIZE];
    way_to_spare(way, swap, name);
    (void)!symlinkat(way, made, name);
  }
  return !found || fsync(made) == 0 ? kPD_NO_ERROR : pd_cannot_write();
}

// Removes a stray only if the target has that very file, and otherwise hands it over.
static void hand_over(const pd_swap *swap, int spare, const char *name, int target) {
  struct stat here, there;
  if (is_signpost(swap, target, name)) renameat2(spare, name, target, name, RENAME_EXCHANGE);
  if (is_signpost(swap, spare, name) ||
      (fstatat(spare, name, &here, AT_SYMLINK_NOFOLLOW) == 0 &&
       fstatat(target, name, &there, AT_SYMLINK_NOFOLLOW) == 0 && pd_is_same_file(&here, &there))) {
    unlinkat(spare, name, 0);
  } else {
    renameat2(spare, name, target, name, RENAME_NOREPLACE);
  }
}

void pd_remove_spare(const pd_swap *swap, DIR *spare, int target) {
  rewinddir(spare);
  for (const char *name; (name = next_stray(swap, spare));) {
    hand_over(swap, dirfd(spare), name, target);
  }
  for (size_t i = 0; i < swap->own_files->count; i++) {
    unlinkat(dirfd(spare), swap->own_files->entries[i].name, 0);
  }
  rmdir(swap->spare_path);
}
