// A host that opens the library, wraps memory and closes it again is rid of it.
#include <dlfcn.h>
#include <link.h>
#include <paddle/capi.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SKIP = 77 };

static const char path[] = ".libs/libpaddle_capi_shared.so";

#define CALL(library, function) (__extension__(__typeof__(function) *) dlsym(library, #function))

// So that the library is the last to be loaded next time, as in a host that has them already.
static bool keep_dependencies(void *library) {
  struct link_map *map = NULL;
  if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return false;
  for (map = map->l_next; map; map = map->l_next) {
    if (!dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD)) return false;
  }
  return true;
}

static bool can_wrap(void *library) {
  int value = 0;
  paddle_tensor t = CALL(library, paddle_tensor_from_blob)(&value, NULL, 0, kPD_DTYPE_INT32, NULL);
  return CALL(library, paddle_tensor_destroy)(t) == kPD_NO_ERROR;
}

// A fork handler that was left behind would crash here.
static bool can_fork(void) {
  int status = 1;
  pid_t child = fork();
  if (child == 0) _exit(0);
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static const char *find_fault(void) {
  void *library = dlopen(path, RTLD_NOW);
  if (!library) return dlerror();
  if (!keep_dependencies(library)) return "its dependencies cannot be kept";
  if (!can_wrap(library)) return "it cannot wrap";
  if (dlclose(library) != 0 || dlopen(path, RTLD_LAZY | RTLD_NOLOAD)) return "it stays loaded";
  return can_fork() ? NULL : "a fork fails";
}

int main(void) {
  if (access(path, F_OK) != 0) return SKIP;
  for (int round = 1; round <= 2; round++) {
    const char *fault = find_fault();
    if (!fault) continue;
    fprintf(stderr, "round %d: %s\n", round, fault);
    return 1;
  }
  return 0;
}
