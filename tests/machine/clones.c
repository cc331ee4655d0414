// Machines that share weights, and threads that use them.
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/handles/fresh_process.h"
#include "tests/handles/workload.h"
#include "tests/machine/fixture.h"

static paddle_error share(paddle_gradient_machine *shared, paddle_gradient_machine origin,
                          const char *config) {
  byte_span bytes = config_bytes(config);
  return paddle_gradient_machine_create_shared_param(origin, bytes.data, (int)bytes.size, shared);
}

static void sharers_see_later_loads_and_outlive_the_origin(void) {
  name_row("gm_shared_lifetime");
  const layer_case renamed = {"another network on the same weights",
                              DATA("x", 2) LAYER("z", "fc", 3, WEIGHTED("x", "first"))
                                  PARAMETER("first", 6) PARAMETER("second", 3),
                              .in = {{1, 2, REALS(1, 10)}}, .out = {{1, 3, REALS(41, 52, 63)}}};
  paddle_gradient_machine origin = NULL, same = NULL, other = NULL, clone = NULL;
  CHECK_OK(create_from(&origin, config_bytes(SMALL_CONFIG)));
  CHECK_OK(share(&same, origin, SMALL_CONFIG));
  CHECK_OK(share(&other, origin, renamed.config));
  CHECK_OK(paddle_gradient_machine_clone(&clone, same));
  CHECK(run_batch(other, &renamed) != NULL);
  byte_span weights = joined_weights(&small_case);
  CHECK_OK(paddle_gradient_machine_load_parameter_from_buffer(origin, weights.data, weights.size));
  CHECK_OK(paddle_gradient_machine_destroy(origin));
  CHECK_BATCH(same, &small_case);
  CHECK_OK(paddle_gradient_machine_destroy(same));
  CHECK_BATCH(clone, &small_case);
  CHECK_OK(paddle_gradient_machine_destroy(clone));
  CHECK_BATCH(other, &renamed);
  CHECK_OK(paddle_gradient_machine_destroy(other));
}

static void shared_parameters_must_fit(void) {
  rig r = small_rig();
  paddle_gradient_machine shared = NULL;
  name_row("gm_shared_null_config");
  CHECK_CODE(paddle_gradient_machine_create_shared_param(r.machine, NULL, 0, &shared),
             kPD_PROTOBUF_ERROR, "");
  name_row("other parameters");
  CHECK_CODE(share(&shared, r.machine, DATA("x", 2) PARAMETER("w", 47) PARAMETER("b", 3)),
             kPD_PROTOBUF_ERROR, "47");
  CHECK_CODE(share(&shared, r.machine, SMALL_CONFIG PARAMETER("extra", 1)), kPD_PROTOBUF_ERROR, "");
  CHECK(!shared);
  close_rig(&r);
}

// Each of its layers adds a bias, so mixed weights would give a third result.
enum { WIDTH = 16, DEPTH = 12 };

static layer_case deep_case(size_t rows, double bias) {
  layer_case c = {"the deep model", DATA("0", 16), .in = {{rows, WIDTH}}};
  for (int i = 1; i <= DEPTH; i++) {
    c.config =
        pool_printf("%s" LAYER("%d", "fc", 16, WEIGHTED("%d", "w") BIAS("b") ACTIVATION("tanh")),
                    c.config, i, i - 1);
  }
  c.config = pool_printf("%s" PARAMETER("w", 256) PARAMETER("b", 16), c.config);
  c.weights[0] = (weight){"b", seeded_in(WIDTH, 1, bias, 2 * bias)};
  return c;
}

typedef struct {
  paddle_real values[WIDTH];
} result;

// What a thread may do without CUnit or the pool.
static bool compute(result *got, paddle_gradient_machine machine, paddle_arguments in) {
  paddle_arguments out = paddle_arguments_create_none();
  paddle_matrix value = paddle_matrix_create_none();
  bool done = !paddle_gradient_machine_forward(machine, in, out, false) &&
              !paddle_arguments_get_value(out, 0, value) &&
              !paddle_matrix_get_value(value, got->values);
  paddle_matrix_destroy(value);
  paddle_arguments_destroy(out);
  return done;
}

static bool equal(const result *a, const result *b) {
  size_t i = 0;
  while (i < WIDTH && a->values[i] == b->values[i]) i++;
  return i == WIDTH;
}

typedef struct {
  rig origin;
  result expected[2];
  pthread_barrier_t all_ready;
  atomic_size_t matches[2], faults;
  atomic_bool stop;
} service;

static void serve_one(service *s, paddle_gradient_machine clone) {
  result got;
  bool done = compute(&got, clone, s->origin.in);
  if (done && equal(&got, &s->expected[0])) {
    s->matches[0]++;
  } else if (done && equal(&got, &s->expected[1])) {
    s->matches[1]++;
  } else {
    s->faults++;
  }
}

static void *serve_until_stopped(void *context) {
  service *s = context;
  paddle_gradient_machine clone = NULL;
  s->faults += paddle_gradient_machine_clone(&clone, s->origin.machine) != kPD_NO_ERROR;
  pthread_barrier_wait(&s->all_ready);
  do serve_one(s, clone);
  while (!s->stop);
  s->faults += paddle_gradient_machine_destroy(clone) != kPD_NO_ERROR;
  return NULL;
}

static pthread_t *start_threads(size_t count, void *(*work)(void *), void *context) {
  start_watchdog();
  pthread_t *threads = pool_alloc(count, sizeof *threads);
  for (size_t i = 0; i < count; i++) {
    if (pthread_create(&threads[i], NULL, work, context) != 0) abort();
  }
  return threads;
}

static void join_threads(const pthread_t *threads, size_t count) {
  for (size_t i = 0; i < count; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  alarm(0);  // or the watchdog would end a later test that is merely slow
}

static void hundreds_of_clones_run_at_once(void) {
  enum { CLONES = 256 };
  layer_case c = deep_case(1, 0.1);
  service s = {case_rig(&c), .stop = true};
  CHECK(compute(&s.expected[0], s.origin.machine, s.origin.in));
  pthread_barrier_init(&s.all_ready, NULL, CLONES + 1);
  pthread_t *threads = start_threads(CLONES, serve_until_stopped, &s);
  pthread_barrier_wait(&s.all_ready);
  CHECK_OK(paddle_gradient_machine_destroy(s.origin.machine));
  join_threads(threads, CLONES);
  CHECK(s.matches[0] == CLONES && s.faults == 0);
  pthread_barrier_destroy(&s.all_ready);
  s.origin.machine = NULL;
  close_rig(&s.origin);
}

static void a_reload_is_all_or_nothing(void) {
  enum { CLONES = 3, ENOUGH = 100 };
  layer_case cases[] = {deep_case(1, 0.1), deep_case(1, -0.1)};
  byte_span weights[] = {joined_weights(&cases[0]), joined_weights(&cases[1])};
  service s = {case_rig(&cases[0])};
  for (size_t i = 0; i < 2; i++) {
    CHECK_OK(paddle_gradient_machine_load_parameter_from_buffer(s.origin.machine, weights[i].data,
                                                                weights[i].size));
    CHECK(compute(&s.expected[i], s.origin.machine, s.origin.in));
  }
  CHECK(!equal(&s.expected[0], &s.expected[1]));
  pthread_barrier_init(&s.all_ready, NULL, CLONES + 1);
  pthread_t *threads = start_threads(CLONES, serve_until_stopped, &s);
  pthread_barrier_wait(&s.all_ready);
  for (size_t i = 0; !s.faults && (i < ENOUGH || s.matches[0] < ENOUGH || s.matches[1] < ENOUGH);
       i++) {
    s.faults += paddle_gradient_machine_load_parameter_from_buffer(
                    s.origin.machine, weights[i % 2].data, weights[i % 2].size) != kPD_NO_ERROR;
  }
  s.stop = true;
  join_threads(threads, CLONES);
  CHECK(s.faults == 0);
  pthread_barrier_destroy(&s.all_ready);
  close_rig(&s.origin);
}

// Of the output, and of a convolution that is fused away and so is computed only when asked for.
static bool sum_on_new_clone(paddle_real sums[2], const rig *origin) {
  rig r = {NULL, origin->in, paddle_arguments_create_none()};
  paddle_matrix value = paddle_matrix_create_none();
  bool done = !paddle_gradient_machine_clone(&r.machine, origin->machine) && !run(&r) &&
              !paddle_arguments_resize(r.out, 1) &&
              !paddle_gradient_machine_get_layer_output(r.machine, "__conv_1__", r.out);
  for (size_t i = 0; done && i < 2; i++) {
    done = !paddle_arguments_get_value(r.out, i, value) && !paddle_matrix_get_sum(value, &sums[i]);
  }
  paddle_matrix_destroy(value);
  paddle_arguments_destroy(r.out);
  return !paddle_gradient_machine_destroy(r.machine) && done;
}

static void *come_and_go_until_stopped(void *context) {
  service *s = context;
  while (!s->stop) {
    result got = {0};
    bool right = sum_on_new_clone(got.values, &s->origin) && equal(&got, &s->expected[0]);
    s->matches[0] += right;
    s->faults += !right;
  }
  return NULL;
}

static void clones_come_and_go_during_loads_and_saves(void) {
  enum { THREADS = 2, ENOUGH = 6 };
  if (test_use_gpu()) return;  // the stand-in is too slow for this model
  recording c = recorded("models/resnet_small");
  service s = {recorded_rig(&c)};
  CHECK_OK(paddle_set_num_threads(2 * THREADS));
  CHECK(sum_on_new_clone(s.expected[0].values, &s.origin));
  enter_scratch_folder();
  pthread_t *threads = start_threads(THREADS, come_and_go_until_stopped, &s);
  for (size_t i = 0; !s.faults && (i < ENOUGH || s.matches[0] < ENOUGH); i++) {
    CHECK_OK(paddle_gradient_machine_save_archive(s.origin.machine, "saved", false));
    CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(s.origin.machine, "saved"));
  }
  s.stop = true;
  join_threads(threads, THREADS);
  CHECK(s.faults == 0);
  leave_scratch_folder();
  CHECK_OK(paddle_set_num_threads(0));
  close_rig(&s.origin);
}

static void *contend_until_refused(void *context) {
  service *s = context;
  paddle_arguments out = paddle_arguments_create_none();
  while (!s->stop) {
    paddle_error error =
        paddle_gradient_machine_forward(s->origin.machine, s->origin.in, out, false);
    if (!error) continue;
    s->faults += error != kPD_NOT_SUPPORTED || !strstr(paddle_last_error(), "clone");
    s->stop = true;
  }
  paddle_arguments_destroy(out);
  return NULL;
}

static void overlapping_forwards_get_an_error(void) {
  layer_case c = deep_case(64, 0.1);
  service s = {case_rig(&c)};
  const slot *alone = run_batch(s.origin.machine, &c);
  join_threads(start_threads(2, contend_until_refused, &s), 2);
  CHECK(s.faults == 0);
  if (alone) c.out[0] = *alone;
  CHECK_BATCH(s.origin.machine, &c);
  close_rig(&s.origin);
}

// Workers leave a core to each call on a machine, so no call may stay counted once it is over.
static void finished_calls_leave_their_cores_to_the_workers(void) {
  if (test_use_gpu() || !in_fresh_process("many calls", "PADDLE_CPU=blas")) return;
  CHECK_OK(paddle_set_num_threads(2));
  size_t threads = thread_census();
  paddle_gradient_machine origin = NULL, clone = NULL;
  CHECK_OK(create_from(&origin, config_bytes(SMALL_CONFIG)));
  for (int i = 0; i < CPU_SETSIZE; i++) {
    CHECK_OK(paddle_gradient_machine_clone(&clone, origin));
    CHECK_OK(paddle_gradient_machine_release_layer_output(clone));
    CHECK_OK(paddle_gradient_machine_destroy(clone));
  }
  CHECK_OK(paddle_gradient_machine_destroy(origin));
  CHECK(threaded_fill_is_right(1) && thread_census() == threads + 1);
}

TEST_SUITE(clones, TEST(sharers_see_later_loads_and_outlive_the_origin),
           TEST(shared_parameters_must_fit), TEST(hundreds_of_clones_run_at_once),
           TEST(a_reload_is_all_or_nothing), TEST(clones_come_and_go_during_loads_and_saves),
           TEST(overlapping_forwards_get_an_error),
           TEST(finished_calls_leave_their_cores_to_the_workers))
