#include "math/cpu/blas_gate.h"

#include <cblas.h>
#include <errno.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

#include "math/compiler.h"

// OpenBLAS has at least 50 work buffers, and twice its thread limit; its own threads take one each.
enum { MAX_CALLERS = 24 };
// One such buffer, and some slack.
static const size_t buffer_bytes = (size_t)136 << 20;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_room = PTHREAD_COND_INITIALIZER, is_empty = PTHREAD_COND_INITIALIZER;
static size_t callers, closers;
static size_t buffers;  // that OpenBLAS has mapped for callers; it keeps them
static pthread_once_t fork_hook = PTHREAD_ONCE_INIT;

// Exported by OpenBLAS, though its header leaves them out.
__attribute__((weak, visibility("default"))) void *blas_memory_alloc(int position);
__attribute__((weak, visibility("default"))) void blas_memory_free(void *buffer);

static void shut_out_callers(void) {
  closers++;
  while (callers > 0) pthread_cond_wait(&is_empty, &lock);
}

static void let_in_callers(void) {
  closers--;
  pthread_cond_broadcast(&has_room);
}

static void close_gate(void) {
  pthread_mutex_lock(&lock);
  shut_out_callers();
}

void pd_blas_reopen(void) {
  let_in_callers();
  pthread_mutex_unlock(&lock);
}

// The handlers are registered twice, and only the outermost call acts.
static _Thread_local int fork_depth;

static void close_for_fork(void) {
  if (fork_depth++ == 0) close_gate();
}

static void reopen_in_parent(void) {
  if (--fork_depth == 0) pd_blas_reopen();
}

static void reopen_in_child(void) {
  fork_depth = 0;
  closers = 0;
  pthread_mutex_init(&lock, NULL);
  pthread_cond_init(&has_room, NULL);
  pthread_cond_init(&is_empty, NULL);
}

// Again on first use: to run before OpenBLAS's own handler, ours must be registered after it, and
// a static OpenBLAS starts later than this file.
PD_AT_LOAD static void hook_fork(void) {
  pthread_atfork(close_for_fork, reopen_in_parent, reopen_in_child);
}

void pd_blas_close(void) {
  pthread_once(&fork_hook, hook_fork);
  close_gate();
}

static bool can_map(size_t bytes) {
  void *probe =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return probe != MAP_FAILED && munmap(probe, bytes) == 0;
}

static bool can_map_buffers(size_t count) {
  return count <= SIZE_MAX / buffer_bytes && can_map(count * buffer_bytes);
}

bool pd_blas_can_share_work(void) {
  enum { JOB_TABLE_BYTES = 4 << 20 };
  return openblas_get_num_threads() == 1 || can_map(JOB_TABLE_BYTES);
}

int pd_blas_affordable_workers(int wanted) {
  // Workers map their buffers some time after they start, so leave as much again for the program.
  while (wanted > 0 && !can_map_buffers(2 * ((size_t)wanted + 1))) wanted /= 2;
  if (wanted > 0) buffers = 0;  // they take those that are mapped
  return wanted;
}

// Each of OpenBLAS's threads takes a buffer as it starts, and nothing tells when all have. Room
// that is left after a pause shows that none is still trying.
static void let_workers_start(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return;
  struct timespec pause = {.tv_nsec = openblas_get_num_threads() > 1 ? 200000000 : 0};
  while (nanosleep(&pause, &pause) != 0 && errno == EINTR) continue;
}

// OpenBLAS maps a buffer only when a call finds all others in use, and by then the room may be
// gone. So this makes it map one now, by taking them all while no caller has any.
static void add_buffer(void) {
  void *taken[MAX_CALLERS];
  shut_out_callers();
  if (buffers == 0) let_workers_start();
  if (buffers < MAX_CALLERS && can_map_buffers(1)) {
    size_t count = ++buffers;
    if (!blas_memory_alloc || !blas_memory_free) count = 0;
    for (size_t i = 0; i < count; i++) taken[i] = blas_memory_alloc(0);
    for (size_t i = 0; i < count; i++) blas_memory_free(taken[i]);
  }
  let_in_callers();
}

bool pd_blas_enter(void) {
  pthread_once(&fork_hook, hook_fork);
  pthread_mutex_lock(&lock);
  for (;; pthread_cond_wait(&has_room, &lock)) {
    bool is_full = closers == 0 && callers == buffers;
    if (is_full && buffers < MAX_CALLERS && can_map_buffers(1)) add_buffer();
    if (closers == 0 && (callers < buffers || buffers == 0)) break;
  }
  bool admitted = buffers > 0;
  callers += admitted;
  pthread_mutex_unlock(&lock);
  return admitted;
}

void pd_blas_leave(void) {
  pthread_mutex_lock(&lock);
  callers--;
  if (callers == 0 && closers > 0) pthread_cond_broadcast(&is_empty);
  pthread_cond_signal(&has_room);
  pthread_mutex_unlock(&lock);
}
