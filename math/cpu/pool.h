// When work is shared with the worker threads, and with how many.
#ifndef PD_MATH_CPU_POOL_H
#define PD_MATH_CPU_POOL_H

#include <stddef.h>

enum { PD_MAX_THREADS = 1024 };

// A worker that is awake repays a part this many times smaller than one that sleeps.
enum { PD_AWAKE_GAIN = 16 };

size_t pd_thread_count(void);

// 0 restores the default. Waits for work that is in the pool.
void pd_set_thread_count(size_t count);

// Between these two the calling thread counts as using a core, which workers leave to it. The first
// gives what the second takes.
size_t pd_caller_arrive(void);
void pd_caller_depart(size_t ticket);

// pd_parts_for, given the number of smallest parts.
size_t pd_parts_among(size_t pieces);

// How many parts are worth making of `work` at this moment, where `grain` is the least that repays
// waking a thread (about 80 microseconds). 1 means none. The answer varies from call to call.
static inline size_t pd_parts_for(size_t work, size_t grain) {
  size_t piece = (grain + PD_AWAKE_GAIN - 1) / PD_AWAKE_GAIN;
  return work < 2 * piece ? 1 : pd_parts_among(work / piece);
}

typedef void pd_task(void *context, size_t index);

// Runs task(context, 0) to task(context, count - 1) on at most `threads` threads. Each starts on a
// run of neighbouring tasks, the same one at every such call, and then helps the others. Any task
// may run on the calling thread, so none may wait for another. On a worker pd_scratch cannot fail.
void pd_share_tasks(size_t threads, size_t count, pd_task *task, void *context);

static inline void pd_parallel_for(size_t count, pd_task *task, void *context) {
  pd_share_tasks(count, count, task, context);
}

#endif
