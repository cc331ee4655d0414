// Worker threads, and how one call's tasks are shared with them. pool.h decides when.
#ifndef PD_MATH_CPU_CREW_H
#define PD_MATH_CPU_CREW_H

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#include "math/cpu/pool.h"

// How long a worker stays awake for another call. Waking one takes tens of microseconds.
enum { PD_LINGER_NS = 200 * 1000 };

static inline int64_t pd_clock_ns(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

// The main thread's mask: the first caller may be a thread that the program has pinned.
bool pd_get_process_cpus(cpu_set_t *allowed);

// These two may be asked from any thread, and the answer may be stale.
bool pd_crew_is_awake(void);
bool pd_crew_is_busy(void);

// The rest are for one thread at a time. The system may allow fewer workers than wanted, or none.
void pd_crew_start(size_t workers);
void pd_crew_stop(void);

// For the child of a fork, which has none of the workers.
void pd_crew_forget(void);

// Runs every task, on the caller and at most `threads` - 1 workers.
void pd_crew_run(size_t threads, size_t count, pd_task *task, void *context);

#endif
