#include "math/cpu/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "math/block.h"
#include "math/compiler.h"
#include "math/cpu/crew.h"

// Callers that have filled the cores are taken to need them this much longer: they are in a loop.
enum { CROWD_NS = 1000 * 1000 };
enum { TALLIES = 64 };

static atomic_size_t thread_count;  // 0 until first asked for
static atomic_size_t core_count;    // 0 while the thread count has not been set

// Held by whoever uses or replaces the crew.
static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool crew_was_tried;

// Callers are counted by CPU, so that those of short batches write to no common cache line.
static struct { _Alignas(128) atomic_int callers; } tallies[TALLIES];
static _Atomic uint64_t tallies_in_use;

// Hints, which racing callers may overwrite.
static struct {
  _Alignas(128) _Atomic int64_t crowded_at, asked_at;
  atomic_size_t pieces;
} recent;

static size_t usable_cpus(void) {
  cpu_set_t allowed;
  long count = pd_get_process_cpus(&allowed) ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  return count < 1 ? 1 : pd_min((size_t)count, PD_MAX_THREADS);
}

size_t pd_thread_count(void) {
  size_t count = atomic_load_explicit(&thread_count, memory_order_relaxed);
  if (count > 0) return count;
  atomic_compare_exchange_strong(&thread_count, &count, usable_cpus());
  return atomic_load(&thread_count);
}

// A child has none of the workers or of the other callers. It makes its own crew on first need.
static void forget_threads(void) {
  pthread_mutex_init(&pool_lock, NULL);
  pd_crew_forget();
  crew_was_tried = false;
  for (size_t i = 0; i < TALLIES; i++) tallies[i].callers = 0;
}

PD_AT_LOAD static void hook_fork(void) { pthread_atfork(NULL, NULL, forget_threads); }

static void drop_crew(void) {
  pd_crew_stop();
  crew_was_tried = false;
}

void pd_set_thread_count(size_t count) {
  size_t cpus = usable_cpus();
  if (count == 0) count = cpus;
  pthread_mutex_lock(&pool_lock);
  core_count = cpus;
  if (atomic_exchange(&thread_count, count) != count) drop_crew();
  pthread_mutex_unlock(&pool_lock);
}

// So that dlclose leaves no thread behind.
__attribute__((destructor)) static void stop_workers(void) {
  if (pthread_mutex_trylock(&pool_lock) != 0) return;
  drop_crew();
  pthread_mutex_unlock(&pool_lock);
}

size_t pd_caller_arrive(void) {
  size_t ticket = (size_t)sched_getcpu() % TALLIES;
  if (!(tallies_in_use >> ticket & 1)) tallies_in_use |= UINT64_C(1) << ticket;
  atomic_fetch_add_explicit(&tallies[ticket].callers, 1, memory_order_relaxed);
  return ticket;
}

void pd_caller_depart(size_t ticket) {
  atomic_fetch_sub_explicit(&tallies[ticket].callers, 1, memory_order_relaxed);
}

static size_t other_callers(void) {
  int callers = 0;
  for (uint64_t rest = tallies_in_use; rest; rest &= rest - 1) {
    callers += tallies[__builtin_ctzll(rest)].callers;
  }
  return callers > 1 ? (size_t)callers - 1 : 0;
}

// How many threads a call could have to itself now, its caller among them.
static size_t threads_at_hand(void) {
  size_t threads = pd_thread_count();
  if (threads == 1 || pd_crew_is_busy()) return 1;
  size_t cores = pd_max(core_count, threads), others = other_callers();
  if (others + 1 < cores) return pd_min(threads, cores - others);
  int64_t now = pd_clock_ns();
  if (now - recent.crowded_at > CROWD_NS / 2) recent.crowded_at = now;
  return 1;
}

// Small calls that follow each other closely repay waking the crew as one large call does.
static bool repays_waking(size_t pieces) {
  int64_t now = pd_clock_ns();
  if (now - recent.crowded_at < CROWD_NS) return false;
  if (now - atomic_exchange(&recent.asked_at, now) < PD_LINGER_NS) pieces += recent.pieces;
  bool repays = pieces / PD_AWAKE_GAIN >= 2;
  recent.pieces = repays ? 0 : pieces;
  return repays;
}

size_t pd_parts_among(size_t pieces) {
  size_t parts = pd_min(pieces, threads_at_hand());
  // The first call starts the crew whatever the clock says, so that a repeat allocates nothing.
  if (parts == 1 || pd_crew_is_awake() || !crew_was_tried) return parts;
  return repays_waking(pieces) ? pd_min(parts, pd_max(pieces / PD_AWAKE_GAIN, 2)) : 1;
}

static bool run_on_crew(size_t threads, size_t count, pd_task *task, void *context) {
  threads = pd_min(threads, threads_at_hand());
  if (threads == 1) return false;
  if (pthread_mutex_trylock(&pool_lock) != 0) return false;
  if (!crew_was_tried) {
    pd_crew_start(pd_thread_count() - 1);
    crew_was_tried = true;
  }
  pd_crew_run(threads, count, task, context);
  pthread_mutex_unlock(&pool_lock);
  return true;
}

void pd_share_tasks(size_t threads, size_t count, pd_task *task, void *context) {
  if (threads > 1 && count > 1 && run_on_crew(threads, count, task, context)) return;
  for (size_t i = 0; i < count; i++) task(context, i);
}
