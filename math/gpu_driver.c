// Device memory can exist only once the driver is loaded, by our module or by the program itself.
// Looking for it takes microseconds, so that is done again only after some library has been loaded.
#include "math/gpu_driver.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/auxv.h>

#include "math/compiler.h"

// cuPointerGetAttributes and its numbers, from the driver's ABI.
typedef int attribute_query(unsigned count, int *names, void **values, unsigned long long pointer);
enum { MEMORY_TYPE = 2, IS_MANAGED = 8, DEVICE_ORDINAL = 9, TYPE_DEVICE = 2 };

static attribute_query *_Atomic query;
static atomic_ullong absent_at;  // the load count at which the driver was last found missing

// The end of the loader's list when the program started. While nothing follows it, nothing has been
// loaded since. Seeing that needs no lock; the locks would add a third to the cost of a wrapping,
// and make threads queue.
static struct link_map *last_at_start;

// Only what came with the program precedes the loader itself. A library that dlopen brought in
// stops there, and so holds on to nothing that dlclose should free.
PD_AT_LOAD static void note_libraries_at_start(void) {
  Dl_info info;
  struct link_map *map = NULL;
  if (!dladdr1(&absent_at, &info, (void **)&map, RTLD_DL_LINKMAP)) return;
  while (map && map->l_addr != getauxval(AT_BASE)) map = map->l_next;
  if (!map) return;
  while (map->l_next) map = map->l_next;
  // An earlier constructor may have opened that one, and its record must never be freed.
  if (dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD)) last_at_start = map;
}

// The C library does not reset the lock of dl_iterate_phdr in a child, so forks wait for this one.
static pthread_mutex_t counting = PTHREAD_MUTEX_INITIALIZER;
static void start_counting(void) { pthread_mutex_lock(&counting); }
static void stop_counting(void) { pthread_mutex_unlock(&counting); }
PD_AT_LOAD static void hook_fork(void) {
  pthread_atfork(start_counting, stop_counting, stop_counting);
}

static int read_load_count(struct dl_phdr_info *info, size_t size, void *count) {
  (void)size;
  *(unsigned long long *)count += info->dlpi_adds;
  return 1;
}

// Never 0, and different after each load.
static unsigned long long load_count(void) {
  unsigned long long count = 1;
  if (last_at_start && !__atomic_load_n(&last_at_start->l_next, __ATOMIC_ACQUIRE)) return count;
  start_counting();
  dl_iterate_phdr(read_load_count, &count);
  stop_counting();
  return count;
}

static attribute_query *find_query(void) {
  attribute_query *found = atomic_load(&query);
  if (found) return found;
  unsigned long long count = load_count();
  if (count == atomic_load(&absent_at)) return NULL;
  void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (driver) found = __extension__(attribute_query *) dlsym(driver, "cuPointerGetAttributes");
  if (found) {
    atomic_store(&query, found);
  } else {
    (void)dlerror();  // the program did not ask for it
    atomic_store(&absent_at, count);
  }
  return found;
}

int pd_gpu_holding(const void *pointer) {
  attribute_query *ask = find_query();
  if (!ask) return -1;
  unsigned type = 0, managed = 0;
  int device = -1, names[] = {MEMORY_TYPE, IS_MANAGED, DEVICE_ORDINAL};
  void *values[] = {&type, &managed, &device};
  if (ask(3, names, values, (uintptr_t)pointer) != 0) return -1;
  return type == TYPE_DEVICE && !managed ? device : -1;
}
