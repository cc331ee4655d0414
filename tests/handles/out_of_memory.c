// Fails allocation 1, 2, 3... of each call until one run is clean. All on the CPU, since a GPU
// driver's allocations would be failed too.
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "tests/handles/failing_malloc.h"
#include "tests/handles/files.h"
#include "tests/handles/workload.h"

static paddle_real values[] = {1, 2, 3, 4, 5, 6};
static paddle_matrix owned, borrowed, columns, sparse, none;
static paddle_arguments args;

static void set_up(void) {
  owned = paddle_matrix_create_from(values, 2, 3, true, false);
  borrowed = paddle_matrix_create_from(values, 2, 3, false, false);
  columns = paddle_matrix_create_none();
  none = paddle_matrix_create_none();
  sparse = paddle_matrix_create_sparse(3, 100, 0, false, false);
  args = paddle_arguments_create_none();
  CHECK_OK(paddle_matrix_view_columns(columns, owned, 1, 2));
  CHECK_OK(paddle_matrix_sparse_copy_from(sparse, (int[]){0, 1, 1, 1}, 4, (int[]){2}, 1,
                                          (float[]){9}, 1));
  CHECK_OK(paddle_arguments_resize(args, 1));
  CHECK_OK(paddle_arguments_set_value(args, 0, owned));
}

static void check_unchanged(void) {
  uint64_t slots = 0;
  CHECK_MATRIX(owned, 2, 3, 1, 2, 3, 4, 5, 6);
  CHECK_MATRIX(borrowed, 2, 3, 1, 2, 3, 4, 5, 6);
  CHECK(buffer_of(borrowed) == values);
  CHECK_MATRIX(sparse, 3, 100, 0, 0, 9);
  CHECK_CODE(paddle_matrix_get_shape(none, NULL, NULL), kPD_NULLPTR, "none");
  CHECK(paddle_arguments_get_size(args, &slots) == kPD_NO_ERROR && slots == 1);
  CHECK(entries_in_folder(".") == 3);
}

static void tear_down(void) {
  DESTROY(owned, borrowed, columns, sparse, none);
  CHECK_OK(paddle_arguments_destroy(args));
}

static paddle_error created(void *array) {
  return array ? paddle_matrix_destroy(array) : kPD_UNDEFINED_ERROR;
}

static paddle_error create_none(void) { return created(paddle_ivector_create_none()); }
static paddle_error create_small(void) { return created(paddle_vector_create(4, false)); }
static paddle_error create_large(void) { return created(paddle_matrix_create(99, 99, false)); }
static paddle_error create_copy(void) {
  return created(paddle_matrix_create_from(values, 2, 3, true, false));
}
static paddle_error create_alias(void) {
  return created(paddle_vector_create_from(values, 6, false, false));
}
static paddle_error create_sparse(void) {
  return created(paddle_matrix_create_sparse(3, 4, 5, true, false));
}
static paddle_error create_arguments(void) {
  paddle_arguments made = paddle_arguments_create_none();
  return made ? paddle_arguments_destroy(made) : kPD_UNDEFINED_ERROR;
}
static paddle_error grow(void) { return paddle_matrix_resize(owned, 50, 50); }
static paddle_error detach(void) { return paddle_matrix_resize(borrowed, 1, 2); }
static paddle_error set_data(void) { return paddle_matrix_set_data(owned, values + 1, 1, 2); }
static paddle_error view_anew(void) { return paddle_matrix_view_rows(none, owned, 0, 1); }
static paddle_error view_while_shared(void) { return paddle_matrix_view_rows(owned, owned, 0, 1); }
static paddle_error add_slots(void) { return paddle_arguments_resize(args, 100); }
static paddle_error grow_sparse(void) { return paddle_matrix_sparse_resize(sparse, 90, 90, 90); }
static paddle_error fill_sparse(void) {
  return paddle_matrix_sparse_copy_from(sparse, (int[]){0, 0, 0, 99}, 4, (int[99]){0}, 99,
                                        (float[99]){0}, 99);
}
static paddle_error load_anew(void) { return paddle_matrix_load(none, "gzipped"); }
static paddle_error load_transposed(void) { return paddle_matrix_load(owned, "transposed"); }
static paddle_error load_sparse(void) { return paddle_matrix_load(sparse, "sparse"); }
static paddle_error save_columns(void) { return paddle_matrix_save(columns, "columns"); }

// Whether an allocation was failed.
static bool try_with_failure(paddle_error (*call)(void), int successes) {
  set_up();
  spoil_message();
  fail_allocation_after(successes);
  paddle_error error = call();
  bool failed = stop_failing_allocations();
  check_code(error, failed ? kPD_UNDEFINED_ERROR : kPD_NO_ERROR, "memory", "the call", __FILE__,
             __LINE__);
  if (failed) check_unchanged();
  tear_down();
  return failed;
}

static void a_failed_allocation_changes_nothing(void) {
#define ROW(call) \
  { #call, call }
  static const struct {
    const char *name;
    paddle_error (*call)(void);
  } cases[] = {
      ROW(create_none),     ROW(create_small),  ROW(create_large),     ROW(create_copy),
      ROW(create_alias),    ROW(create_sparse), ROW(create_arguments), ROW(grow),
      ROW(detach),          ROW(set_data),      ROW(view_anew),        ROW(view_while_shared),
      ROW(add_slots),       ROW(grow_sparse),   ROW(fill_sparse),      ROW(load_anew),
      ROW(load_transposed), ROW(load_sparse),   ROW(save_columns)};
  enter_scratch_folder();
  file_bytes *gzipped = parameter_record(0, 4, 9000, 9000);
  gzip_in_place(gzipped, Z_BEST_SPEED);
  write_file("gzipped", gzipped);
  write_file("transposed", parameter_record(1, 4, 6, 6));
  write_file("sparse", sparse_record(kPD_MATRIX_CSR));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    int successes = 0;
    do {
      name_row("%s, allocation %d", cases[i].name, successes + 1);
    } while (try_with_failure(cases[i].call, successes) && ++successes < 100);
    CHECK(successes > 0 && successes < 100);
  }
  leave_scratch_folder();
}

static void what_a_loop_repeats_allocates_nothing(void) {
  set_up();
  fail_allocation_after(0);
  paddle_error errors[] = {paddle_arguments_resize(args, 0),
                           paddle_arguments_resize(args, 1),
                           paddle_matrix_resize(owned, 8, 4),
                           paddle_matrix_reshape(owned, 4, 8),
                           paddle_arguments_set_value(args, 0, owned),
                           paddle_arguments_get_value(args, 0, none),
                           paddle_matrix_view_rows(columns, owned, 1, 2),
                           paddle_matrix_sparse_resize(sparse, 3, 100, 1)};
  CHECK(!stop_failing_allocations());
  for (size_t i = 0; i < COUNT_OF(errors); i++) EXPECT(!errors[i], "call %zu", i + 1);
  tear_down();
}

enum { CHANNELS = 32, SIDE = 64, IMAGE = CHANNELS * SIDE * SIDE, TAPS = 9 * CHANNELS };

typedef struct {
  paddle_matrix out, images, filters;
  int successes;
  bool convolves, failed;
  paddle_error error;
} first_call;

static void make_first_call(void *item) {
  first_call *c = item;
  const paddle_conv2d_settings settings = {.channels = CHANNELS,
                                           .height = SIDE,
                                           .width = SIDE,
                                           .filters = CHANNELS,
                                           .groups = 1,
                                           .y = {3, 1, 1, 1},
                                           .x = {3, 1, 1, 1}};
  fail_allocation_after(c->successes);
  c->error = c->convolves ? paddle_matrix_conv2d(c->out, c->images, c->filters, NULL, &settings,
                                                 kPD_ACT_LINEAR)
                          : paddle_matrix_mul(c->out, c->filters, true, c->filters, false, 1, 0);
  c->failed = stop_failing_allocations();
}

// All operands hold ones.
static void check_first_call(first_call *c, int threads) {
  paddle_real least = 0, most = 0;
  CHECK_OK(paddle_set_num_threads(1));
  CHECK_OK(paddle_matrix_fill(c->out, 0));
  CHECK_OK(paddle_set_num_threads(threads));
  run_at_once(1, make_first_call, c, sizeof *c);
  CHECK_OK(paddle_matrix_get_min(c->out, &least));
  CHECK_OK(paddle_matrix_get_max(c->out, &most));
  if (c->error) {
    CHECK(c->failed && c->error == kPD_UNDEFINED_ERROR && most == 0);
  } else {
    CHECK(lround(least) == (c->convolves ? 4 * CHANNELS : CHANNELS) &&
          lround(most) == (c->convolves ? TAPS : CHANNELS));
  }
}

// A new thread has no scratch memory yet, and a new thread count has no workers. OpenBLAS gets one
// thread, since it ends the process if it cannot allocate for a product that it spreads over more.
static void a_first_large_call_is_right_or_refused(void) {
  const char *kernels = "";
  CHECK_OK(paddle_get_runtime_info(NULL, &kernels, NULL, NULL));
  first_call c = {.images = paddle_matrix_create(1, IMAGE, false),
                  .filters = paddle_matrix_create(CHANNELS, TAPS, false)};
  CHECK_OK(paddle_matrix_fill(c.images, 1));
  CHECK_OK(paddle_matrix_fill(c.filters, 1));
  for (int round = 0; round < (strncmp(kernels, "avx", 3) == 0 ? 4 : 2); round++) {
    c.convolves = round % 2;
    c.out = c.convolves ? paddle_matrix_create(1, IMAGE, false)
                        : paddle_matrix_create(TAPS, TAPS, false);
    for (c.successes = 0, c.failed = true; c.failed; c.successes++) {
      name_row("round %d, allocation %d", round, c.successes + 1);
      check_first_call(&c, round < 2 ? 1 : 3);
    }
    DESTROY(c.out);
  }
  CHECK_OK(paddle_set_num_threads(0));
  DESTROY(c.images, c.filters);
}

TEST_SUITE(out_of_memory, TEST(a_failed_allocation_changes_nothing),
           TEST(what_a_loop_repeats_allocates_nothing),
           TEST(a_first_large_call_is_right_or_refused))
