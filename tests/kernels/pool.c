// How the pool deals tasks, through internal calls.
#include "math/cpu/pool.h"

#include <fenv.h>
#include <stdatomic.h>
#include <unistd.h>

#include "math/cpu/crew.h"
#include "tests/support/harness.h"

enum { THREADS = 4, MOST_TASKS = 40 };

static void count_run(void *runs, size_t index) { ((int *)runs)[index]++; }

// Pauses about as long as workers stay awake let calls meet them at each stage of falling asleep.
static void each_task_runs_once(void) {
  uint64_t seed = 1;
  size_t wrong = 0;
  pd_set_thread_count(THREADS);
  for (int call = 0; call < 5000; call++) {
    int runs[MOST_TASKS] = {0};
    size_t count = (size_t)test_random(&seed, 0, MOST_TASKS);
    pd_share_tasks((size_t)test_random(&seed, 1, THREADS + 2), count, count_run, runs);
    for (size_t i = 0; i < MOST_TASKS; i++) wrong += runs[i] != (i < count);
    if (call % 16 == 0) usleep((useconds_t)test_random(&seed, 0, 2.0 * PD_LINGER_NS / 1000));
  }
  EXPECT(wrong == 0, "%zu tasks ran too often or not at all", wrong);
}

typedef struct {
  atomic_int present;
  int modes[THREADS];
  bool met[THREADS];
} meeting;

// No thread can take a second task before all have one, however little time the workers get.
static void meet(void *context, size_t index) {
  meeting *m = context;
  m->present++;
  for (int ms = 0; m->present < THREADS && ms < 60000; ms++) usleep(1000);
  m->met[index] = m->present == THREADS;
  m->modes[index] = fegetround();
}

static void every_worker_wakes_and_rounds_as_the_caller_does(void) {
  static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_DOWNWARD, FE_TONEAREST};
  pd_set_thread_count(THREADS);
  for (size_t i = 0; i < COUNT_OF(modes); i++) {
    while (i > 1 && pd_crew_is_awake()) usleep(1000);
    meeting m = {0};
    EXPECT(fesetround(modes[i]) == 0, "mode %zu cannot be set", i);
    pd_parallel_for(THREADS, meet, &m);
    for (size_t task = 0; task < THREADS; task++) {
      EXPECT(m.met[task] && m.modes[task] == modes[i], "call %zu, task %zu", i, task);
    }
  }
}

TEST_SUITE(pool, TEST(each_task_runs_once), TEST(every_worker_wakes_and_rounds_as_the_caller_does))
