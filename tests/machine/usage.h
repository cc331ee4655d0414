// What the device under test has allocated: the host, or the stand-in for CUDA.
#ifndef PD_TESTS_MACHINE_USAGE_H
#define PD_TESTS_MACHINE_USAGE_H

#include <dlfcn.h>
#include <stdlib.h>

#include "tests/cuda/standin/standin.h"
#include "tests/handles/checks.h"
#include "tests/handles/failing_malloc.h"

typedef struct {
  size_t allocations, bytes;
} usage;

// NULL on a real GPU, whose memory is not counted.
static inline void *standin_variable(const char *name) {
  CHECK_OK(paddle_gpu_synchronize());
  const char *path = getenv("PADDLE_CUDA_MODULE");
  void *module = path && *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (!module) return NULL;
  void *variable = dlsym(module, name);
  dlclose(module);
  return variable;
}

static inline bool can_measure(void) {
  if (!test_use_gpu()) return true;
  DESTROY(paddle_matrix_create(1, 1, true));  // loads the module
  return standin_variable("standin_counts") != NULL;
}

// The stand-in allocates on the host for each call that it queues, so only its device is judged.
static inline usage measure(void) {
  const standin_counters *counts = test_use_gpu() ? standin_variable("standin_counts") : NULL;
  if (!counts) return (usage){allocations_made(), bytes_allocated()};
  return (usage){counts->allocations + counts->pool_allocations, counts->live_bytes};
}

static inline long long bytes_since(usage start) {
  return (long long)(measure().bytes - start.bytes);
}

#endif
