// The caller offers each worker a run of tasks, and takes over what nobody has begun. So it waits
// only for tasks that are running, and never for a worker to wake or to get a core.
#include "math/cpu/crew.h"

#include <fenv.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "math/block.h"
#include "math/cpu/scratch.h"

// Processors fetch cache lines in pairs.
enum { LINE_BYTES = 128 };
// A worker that is awake lets any other thread have its core this often, between calls.
enum { YIELD_NS = 50 * 1000 };
// A worker lingers up to this many times while the rest of a call is still running.
enum { MOST_LINGERS = 8 };

typedef enum { IDLE, ASLEEP, OFFERED, WORKING, AWAITED, DISMISSED } seat_state;

typedef struct {
  pd_task *task;
  void *context;
  size_t threads;
} call;

// Seat 0 is the caller's. A seat's own thread takes tasks from the front, and others from the back.
// An offer fits one cache line, since each line that changes hands takes up to 0.2 microseconds.
typedef struct {
  _Alignas(LINE_BYTES) _Atomic seat_state state;
  call call;
  size_t front;
  atomic_size_t back;
  atomic_ptrdiff_t left;
  sem_t wake;
  pthread_t thread;
} seat;

static seat *seats;
static size_t seat_count;
static sem_t answer;  // from a worker that has started, or has finished while AWAITED
static atomic_size_t awake;

static struct {
  _Alignas(LINE_BYTES) fenv_t mode;
  _Alignas(LINE_BYTES) atomic_bool is_running;
} present;

bool pd_get_process_cpus(cpu_set_t *allowed) {
  return sched_getaffinity(getpid(), sizeof *allowed, allowed) == 0;
}

bool pd_crew_is_awake(void) { return atomic_load_explicit(&awake, memory_order_relaxed) > 0; }

bool pd_crew_is_busy(void) {
  return atomic_load_explicit(&present.is_running, memory_order_relaxed);
}

static bool change_state(seat *s, seat_state from, seat_state to) {
  return atomic_compare_exchange_strong(&s->state, &from, to);
}

static void tell(seat *s, seat_state order) {
  if (atomic_exchange(&s->state, order) != ASLEEP) return;
  awake++;
  sem_post(&s->wake);
}

// Neither a signal nor a cancellation may end the wait, since workers use the caller's stack.
static void wait_for(sem_t *semaphore) {
  int previous = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &previous);
  while (sem_wait(semaphore) != 0) continue;
  pthread_setcancelstate(previous, NULL);
}

// Spins for about a microsecond at most.
static bool soon_leaves(const seat *s, seat_state state) {
  for (int i = 0; i < 32; i++) {
    if (s->state != state) return true;
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#endif
  }
  return false;
}

static bool claim_task(seat *s) { return s->left > 0 && s->left-- > 0; }

static void run_tasks(size_t own) {
  call c = seats[own].call;
  while (claim_task(&seats[own])) c.task(c.context, seats[own].front++);
  for (size_t i = 1; i < c.threads; i++) {
    seat *other = &seats[(own + i) % c.threads];
    while (claim_task(other)) c.task(c.context, --other->back);
  }
}

// On a crowded machine the yields leave a worker little time, so it is seldom stopped in a task.
static bool linger(const seat *s, int64_t *last_yield) {
  int64_t start = pd_clock_ns();
  for (int64_t now = start; now - start < PD_LINGER_NS; now = pd_clock_ns()) {
    if (now - *last_yield > YIELD_NS) {
      sched_yield();
      *last_yield = now;
    }
    if (soon_leaves(s, IDLE)) return true;
  }
  return false;
}

static void wait_for_order(seat *s, int64_t *last_yield) {
  for (int i = 0; i < MOST_LINGERS && (i == 0 || pd_crew_is_busy()); i++) {
    if (linger(s, last_yield)) return;
  }
  if (!change_state(s, IDLE, ASLEEP)) return;
  awake--;
  wait_for(&s->wake);
}

static void *work(void *own_seat) {
  seat *s = own_seat;
  cpu_set_t allowed;
  if (pd_get_process_cpus(&allowed)) sched_setaffinity(0, sizeof allowed, &allowed);
  // One that has no scratch memory ends here, and its offers fall to the others.
  bool is_equipped = pd_scratch() != NULL;
  awake += is_equipped;
  sem_post(&answer);
  for (int64_t last_yield = pd_clock_ns(); is_equipped && s->state != DISMISSED;) {
    wait_for_order(s, &last_yield);
    if (!change_state(s, OFFERED, WORKING)) continue;
    // Workers round and flush as the caller does, or a result would depend on who computed it.
    fesetenv(&present.mode);
    run_tasks((size_t)(s - seats));
    if (atomic_exchange(&s->state, IDLE) == AWAITED) sem_post(&answer);
  }
  return NULL;
}

static bool start_worker(seat *s) {
  *s = (seat){.state = IDLE};
  sem_init(&s->wake, 0, 0);
  return pthread_create(&s->thread, NULL, work, s) == 0;
}

void pd_crew_start(size_t workers) {
  seats = aligned_alloc(LINE_BYTES, (workers + 1) * sizeof *seats);
  if (!seats) return;
  sem_init(&answer, 0, 0);
  // Workers inherit this mask, which keeps the program's signals off them.
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  for (seat_count = 1; seat_count <= workers && start_worker(&seats[seat_count]);) seat_count++;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  for (size_t i = 1; i < seat_count; i++) wait_for(&answer);
}

void pd_crew_stop(void) {
  for (size_t i = 1; i < seat_count; i++) tell(&seats[i], DISMISSED);
  for (size_t i = 1; i < seat_count; i++) pthread_join(seats[i].thread, NULL);
  free(seats);
  pd_crew_forget();
}

void pd_crew_forget(void) {
  seats = NULL;
  seat_count = 0;
  awake = 0;
  present.is_running = false;
}

// The same count gives the same runs, so a task tends to find its data in its own core's cache.
static void deal_tasks(call c, size_t count) {
  for (size_t i = 0, front = 0; i < c.threads; i++) {
    size_t length = count / c.threads + (i < count % c.threads);
    seats[i].call = c;
    seats[i].front = front;
    front += length;
    atomic_store_explicit(&seats[i].back, front, memory_order_relaxed);
    atomic_store_explicit(&seats[i].left, (ptrdiff_t)length, memory_order_relaxed);
  }
}

// A worker that is long in coming back may have lost its core, and can then have the caller's.
static void recall(seat *s) {
  if (s->state == OFFERED && change_state(s, OFFERED, IDLE)) return;
  if (soon_leaves(s, WORKING)) return;
  for (int64_t start = pd_clock_ns(); pd_clock_ns() - start < PD_LINGER_NS;) {
    if (soon_leaves(s, WORKING)) return;
  }
  if (change_state(s, WORKING, AWAITED)) wait_for(&answer);
}

// It seldom changes, and is left in the workers' caches while it does not.
static void publish_mode(void) {
  fenv_t mode;
  memset(&mode, 0, sizeof mode);
  fegetenv(&mode);
  if (memcmp((char *)&mode, (char *)&present.mode, sizeof mode) != 0) present.mode = mode;
}

void pd_crew_run(size_t threads, size_t count, pd_task *task, void *context) {
  threads = pd_min(pd_min(threads, count), seat_count);
  if (threads <= 1) {
    for (size_t i = 0; i < count; i++) task(context, i);
    return;
  }
  pd_scratch();  // even if the workers leave it no task, so that no later call has to allocate
  publish_mode();
  atomic_store_explicit(&present.is_running, true, memory_order_relaxed);
  deal_tasks((call){task, context, threads}, count);
  for (size_t i = 1; i < threads; i++) tell(&seats[i], OFFERED);
  run_tasks(0);
  for (size_t i = 1; i < threads; i++) recall(&seats[i]);
  atomic_store_explicit(&present.is_running, false, memory_order_relaxed);
}
