// Many callers at once, and both sides of a fork.
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/handles/fresh_process.h"
#include "tests/handles/workload.h"

// A cap of avx512 leaves the best kernels that the processor has.
static void with_each_kernel_set(void (*check)(void)) {
  static const char *const settings[] = {"PADDLE_CPU=avx512", "PADDLE_CPU=blas"};
  for (size_t i = 0; i < COUNT_OF(settings); i++) {
    if (in_fresh_process(settings[i], settings[i])) check();
  }
}

// qemu-user 7.2 aborts when the child of a threaded process starts a thread.
static void with_forks(void (*check)(void)) {
  if (getenv("PADDLE_TEST_NO_FORKED_THREADS")) {
    fputs("left out, ", stdout);
    return;
  }
  with_each_kernel_set(check);
}

typedef struct {
  const product *work;
  int number;
  bool right;
} caller;

static void call_at_once(void (*task)(void *), size_t count, const product *usual,
                         const product *now_and_then) {
  static caller callers[1000];
  for (size_t i = 0; i < count; i++) {
    callers[i] = (caller){i % 100 == 1 ? now_and_then : usual, (int)i, false};
  }
  run_at_once(count, task, callers, sizeof *callers);
  for (size_t i = 0; i < count; i++) EXPECT(callers[i].right, "%s: thread %zu", row_name(), i);
}

static void multiply(void *item) {
  caller *c = item;
  c->right = product_is_right(c->work, c->number + 1);
}

static void check_a_thousand_callers(void) {
  product small = make_product(72, test_use_gpu());
  product large = make_product(THREADED_SIDE, test_use_gpu());
  CHECK_OK(paddle_set_num_threads(2));
  call_at_once(multiply, 1000, &small, &large);
  free_product(&small);
  free_product(&large);
}

static void a_thousand_threads_multiply_at_once(void) {
  with_each_kernel_set(check_a_thousand_callers);
}

static void multiply_or_change_the_count(void *item) {
  caller *c = item;
  c->right = true;
  for (int round = 1; round <= 4; round++) {
    if (c->number == 0) c->right &= paddle_set_num_threads(1 + round % 3) == kPD_NO_ERROR;
    c->right &= c->number % 2 ? product_is_right(c->work, round) : threaded_fill_is_right(round);
  }
}

static void check_changing_the_count(void) {
  product large = make_product(THREADED_SIDE, false);
  call_at_once(multiply_or_change_the_count, 4, &large, &large);
  free_product(&large);
}

static void the_thread_count_may_change_during_calls(void) {
  with_each_kernel_set(check_changing_the_count);
}

static paddle_arguments shared_slots;

static void take_and_drop_references(void *item) {
  caller *c = item;
  paddle_matrix got = paddle_matrix_create_none(), view = paddle_matrix_create_none();
  c->right = true;
  for (int i = 0; c->right && i < 100000; i++) {
    c->right = !paddle_arguments_get_value(shared_slots, 0, got) &&
               !paddle_matrix_view_rows(view, got, 1, 1) &&
               !paddle_arguments_get_value(shared_slots, 1, got);
  }
  paddle_matrix_destroy(got);
  paddle_matrix_destroy(view);
}

static void threads_share_an_object_without_losing_count(void) {
  paddle_matrix m = counting_matrix(2, 2);
  shared_slots = paddle_arguments_create_none();
  CHECK_OK(paddle_arguments_resize(shared_slots, 2));
  CHECK_OK(paddle_arguments_set_value(shared_slots, 0, m));
  call_at_once(take_and_drop_references, 4, NULL, NULL);
  CHECK_OK(paddle_arguments_destroy(shared_slots));
  CHECK_MATRIX(m, 2, 2, 1, 2, 3, 4);
  DESTROY(m);
}

static bool large_work_is_right(const product *p, int number) {
  return product_is_right(p, number) && threaded_fill_is_right(number);
}

// ThreadSanitizer ends a child whose new thread gets the stack of one that only the parent has.
static void avoid_old_stacks(void) {
  pthread_attr_t larger;
  size_t size = 0;
  pthread_getattr_default_np(&larger);
  pthread_attr_getstacksize(&larger, &size);
  pthread_attr_setstacksize(&larger, 2 * size);
  pthread_setattr_default_np(&larger);
  pthread_attr_destroy(&larger);
}

// The child works with the pool as it finds it, and then with a new one.
static pid_t fork_a_worker(const product *p) {
  pid_t child = fork();
  if (child != 0) return child;
  start_watchdog();
  if (getenv("TSAN_OPTIONS")) avoid_old_stacks();
  bool right = large_work_is_right(p, 5) && paddle_set_num_threads(3) == kPD_NO_ERROR &&
               threaded_fill_is_right(6);
  _exit(right ? 0 : 1);
}

static void check_fork_after_work(void) {
  product large = make_product(THREADED_SIDE, false);
  CHECK_OK(paddle_set_num_threads(2));
  CHECK(large_work_is_right(&large, 1));
  pid_t child = fork_a_worker(&large);
  CHECK(large_work_is_right(&large, 2));
  CHECK(exits_with_success(child));
  free_product(&large);
}

static void both_sides_of_a_fork_keep_working(void) { with_forks(check_fork_after_work); }

enum { BUSY_THREADS = 2 };
static atomic_int threads_under_way;
static atomic_bool forks_are_done;

// The loop allocates nothing, since a sanitizer's allocator may not survive a fork in mid-call.
static bool stay_busy(const product *p) {
  paddle_matrix out = paddle_matrix_create(p->side, p->side, false);
  paddle_matrix wide = paddle_matrix_create(1024, 2048, false);
  bool right = true;
  for (int round = 1; !forks_are_done; round++) {
    paddle_real corner = 0;
    right &= !paddle_matrix_fill(wide, 1) &&
             !paddle_matrix_mul(out, p->a, false, p->b, false, (paddle_real)(round % 9), 0) &&
             !paddle_matrix_get_element(out, 0, 0, &corner) &&
             corner == (paddle_real)(round % 9 * p->answer[0][0]);
    if (round == 1) threads_under_way++;
  }
  paddle_matrix_destroy(out);
  paddle_matrix_destroy(wide);
  return right;
}

static void fork_or_stay_busy(void *item) {
  caller *c = item;
  if (c->number < BUSY_THREADS) {
    c->right = stay_busy(c->work);
    return;
  }
  while (threads_under_way < BUSY_THREADS) sched_yield();
  c->right = true;
  for (int i = 0; i < 3; i++) c->right &= exits_with_success(fork_a_worker(c->work));
  forks_are_done = true;
}

static void check_fork_during_work(void) {
  product large = make_product(THREADED_SIDE, false);
  CHECK_OK(paddle_set_num_threads(2));
  CHECK(large_work_is_right(&large, 1));
  call_at_once(fork_or_stay_busy, BUSY_THREADS + 1, &large, &large);
  free_product(&large);
}

static void a_fork_may_come_while_other_threads_work(void) { with_forks(check_fork_during_work); }

static atomic_bool fork_has_begun;

// Some C libraries hold up a first use until the fork is over, so the wait is limited.
static void let_the_others_start(void) {
  fork_has_begun = true;
  for (int ms = 0; threads_under_way < BUSY_THREADS && ms < 2000; ms++) usleep(1000);
}

static void fork_or_start_meanwhile(void *item) {
  caller *c = item;
  if (c->number < BUSY_THREADS) {
    while (!fork_has_begun) sched_yield();
    c->right = stay_busy(c->work);
    return;
  }
  c->right = exits_with_success(fork_a_worker(c->work));
  forks_are_done = true;
}

// A fork that has begun does not run the handlers that are registered meanwhile.
static void check_first_use_during_fork(void) {
  product large = make_product(THREADED_SIDE, false);
  CHECK(pthread_atfork(let_the_others_start, NULL, NULL) == 0);
  call_at_once(fork_or_start_meanwhile, BUSY_THREADS + 1, &large, &large);
  free_product(&large);
}

static void the_first_large_call_may_come_during_a_fork(void) {
  with_forks(check_first_use_during_fork);
}

TEST_SUITE(threads, TEST(a_thousand_threads_multiply_at_once),
           TEST(the_thread_count_may_change_during_calls),
           TEST(threads_share_an_object_without_losing_count),
           TEST(both_sides_of_a_fork_keep_working), TEST(a_fork_may_come_while_other_threads_work),
           TEST(the_first_large_call_may_come_during_a_fork))
