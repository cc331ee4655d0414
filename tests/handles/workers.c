// The library's threads take nothing from whichever thread happened to start them.
#include <dirent.h>
#include <fenv.h>
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/handles/fresh_process.h"
#include "tests/handles/workload.h"

static void work_while_pinned(void *succeeded) {
  cpu_set_t usual, one;
  sched_getaffinity(0, sizeof usual, &usual);
  CPU_ZERO(&one);
  CPU_SET((size_t)sched_getcpu(), &one);
  *(bool *)succeeded = sched_setaffinity(0, sizeof one, &one) == 0 && threaded_fill_is_right(1);
  sched_setaffinity(0, sizeof usual, &usual);  // it may still be listed after it has been joined
}

static int cpus_of(pid_t thread) {
  cpu_set_t allowed;
  return sched_getaffinity(thread, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 0;
}

static void a_pinned_first_caller_does_not_confine_the_pool(void) {
  if (test_use_gpu() || !in_fresh_process("pinned", NULL)) return;
  bool succeeded = false;
  run_at_once(1, work_while_pinned, &succeeded, sizeof succeeded);
  int threads = 0;
  CHECK_OK(paddle_get_runtime_info(NULL, NULL, NULL, &threads));
  CHECK(succeeded && threads == cpus_of(0));

  DIR *tasks = opendir("/proc/self/task");
  CHECK(tasks != NULL);
  for (const struct dirent *task; tasks && (task = readdir(tasks));) {
    int cpus = cpus_of((pid_t)strtol(task->d_name, NULL, 10));
    EXPECT(cpus == 0 || cpus == cpus_of(0), "thread %s may use %d CPUs", task->d_name, cpus);
  }
  if (tasks) closedir(tasks);
}

static void workers_round_as_their_caller_does(void) {
  if (!in_fresh_process("rounding", NULL)) return;
  static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_UPWARD, FE_TONEAREST};
  paddle_matrix m = paddle_matrix_create(2048, 2048, false);
  CHECK_OK(paddle_set_num_threads(4));
  for (size_t i = 0; i < COUNT_OF(modes); i++) {
    name_row("mode %zu", i);
    paddle_real least = 0, most = 1;
    CHECK(fesetround(modes[i]) == 0);
    CHECK_OK(paddle_matrix_fill(m, 3));
    CHECK_OK(paddle_matrix_reciprocal(m, m, 1));
    CHECK_OK(paddle_matrix_get_min(m, &least));
    CHECK_OK(paddle_matrix_get_max(m, &most));
    CHECK(least == most);
  }
  DESTROY(m);
}

// An OpenBLAS thread that cannot map its buffer tries for ever, and the process never ends.
static void many_threads_in_little_address_space_do_not_hang(void) {
  if (test_use_gpu() || !in_fresh_process("address space", "PADDLE_CPU=blas")) return;
  product p = make_product(THREADED_SIDE, false);
  CHECK(product_is_right(&p, 1));
  struct rlimit limit;
  CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
  limit.rlim_cur = address_space_in_use() + ((rlim_t)1 << 30);
  CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
  CHECK_OK(paddle_set_num_threads(32));
  CHECK(product_is_right(&p, 2));
  free_product(&p);
}

// One that lacks its buffer would keep the process from ending. With one CPU there is none.
static void wait_for_blas_worker(void) {
  while (thread_census() > 1 && address_space_in_use() < (size_t)128 << 20) sched_yield();
}

// Under a cap of 1 GB, with two OpenBLAS threads. A hang in OpenBLAS spins, and so is ended.
static bool in_capped_process(const char *name) {
  enum { CPU_SECONDS = 10 };
  if (test_use_gpu() || !in_fresh_process(name, "OPENBLAS_NUM_THREADS=2")) return false;
  CHECK(setenv("PADDLE_CPU", "blas", true) == 0);
  CHECK(setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS}) == 0);
  if (!cap_address_space()) return false;
  wait_for_blas_worker();
  return true;
}

static void leave_room(size_t bytes) {
  size_t taken = ADDRESS_SPACE_CAP - address_space_in_use() - bytes;
  CHECK(mmap(NULL, taken, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
}

typedef struct {
  const product *p;
  paddle_matrix out;
  paddle_error error;
} multiplication;

static void multiply(void *item) {
  multiplication *m = item;
  m->error = paddle_matrix_mul(m->out, m->p->a, false, m->p->b, false, 1, 0);
}

static void products_return_in_any_room(void) {
  enum { KIB = 1 << 10, MIB = 1 << 20, MOST_CALLERS = 4 };
  // The first product is made while there is room. A side of 1 takes no buffer of OpenBLAS's.
  static const struct {
    const char *name;
    size_t first_side, room, callers;
  } cases[] = {
      {"no room for a buffer", 0, (size_t)64 * MIB, 1},
      {"room gone after a product that took no buffer", 1, (size_t)64 * MIB, 1},
      {"room for one buffer, and four callers", 0, (size_t)200 * MIB, MOST_CALLERS},
      {"room for one more, and four callers", THREADED_SIDE, (size_t)200 * MIB, MOST_CALLERS},
      {"a buffer, and no room to share out the work", 2, (size_t)200 * KIB, 1}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    if (!in_capped_process(cases[i].name)) continue;
    // Each thread would otherwise take 64 MiB for a heap of its own.
    CHECK(mallopt(M_ARENA_MAX, 1) == 1);
    product p = make_product(THREADED_SIDE, false),
            first = make_product(cases[i].first_side + !cases[i].first_side, false);
    multiplication calls[MOST_CALLERS];
    for (size_t j = 0; j < cases[i].callers; j++) {
      calls[j] = (multiplication){&p, paddle_matrix_create(p.side, p.side, false), kPD_NO_ERROR};
    }
    if (cases[i].first_side > 0) CHECK(product_is_right(&first, 1));
    leave_room(cases[i].room);
    for (void *volatile block = &p; block && cases[i].room < MIB;) block = malloc((size_t)64 * KIB);
    if (cases[i].callers == 1) multiply(calls);
    if (cases[i].callers > 1) run_at_once(cases[i].callers, multiply, calls, sizeof *calls);
    for (size_t j = 0; j < cases[i].callers; j++) {
      CHECK_OK(calls[j].error);
      CHECK(buffer_of(calls[j].out)[p.side + 2] == (paddle_real)p.answer[1][2]);
    }
  }
}

TEST_SUITE(workers, TEST(products_return_in_any_room),
           TEST(a_pinned_first_caller_does_not_confine_the_pool),
           TEST(workers_round_as_their_caller_does),
           TEST(many_threads_in_little_address_space_do_not_hang))
