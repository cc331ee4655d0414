// Finding the folders of recorded cases.
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/recording.h"

enum { MAX_DEPTH = 4 };

static bool holds(const char *folder, const char *name) {
  return access(pool_printf("%s/%s", folder, name), F_OK) == 0;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

// NOLINTNEXTLINE(misc-no-recursion): folders nest
static const char *find_below(case_list *list, const char *path, int depth) {
  // A case that has lost its case.txt must fail, and not vanish.
  if (holds(path, "case.txt") || holds(path, "model.pb")) {
    list->folders = pool_grow(list->folders, list->count, sizeof *list->folders);
    list->folders[list->count++] = path;
    return NULL;
  }
  struct dirent **entries = NULL;
  int count = scandir(path, &entries, is_visible, alphasort);
  if (count < 0 && depth > 0 && (errno == ENOTDIR || errno == ENOENT)) return NULL;
  if (count < 0) return pool_printf("%s: %s", path, strerror(errno));
  const char *fault = NULL, *slash = path[strlen(path) - 1] == '/' ? "" : "/";
  for (int i = 0; i < count; i++) {
    const char *inner = pool_printf("%s%s%s", path, slash, entries[i]->d_name);
    if (!fault && depth < MAX_DEPTH) fault = find_below(list, inner, depth + 1);
    free(entries[i]);
  }
  free(entries);
  return fault;
}

const char *find_cases(case_list *list, const char *path) { return find_below(list, path, 0); }

static char golden_root[PATH_MAX];

// At the start, since tests change their working folder.
__attribute__((constructor)) static void find_golden_root(void) {
  const char *root = getenv("PADDLE_TEST_GOLDEN");
  if (!realpath(root ? root : "tests/golden/cases", golden_root)) *golden_root = 0;
}

const char *golden_path(const char *name) { return pool_printf("%s/%s", golden_root, name); }
