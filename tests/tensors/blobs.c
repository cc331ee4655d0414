// Creating and wrapping: what is refused, and when deleters run.
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "tests/handles/fresh_process.h"
#include "tests/tensors/checks.h"

static void every_type_starts_as_aligned_zeros(void) {
  static const uint64_t sizes[] = {0, 1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8, 8, 16, 0};
  for (paddle_dtype dtype = 0; dtype < COUNT_OF(sizes); dtype++) {
    name_row("type %d", (int)dtype);
    CHECK(paddle_dtype_size(dtype) == sizes[dtype] && !*paddle_dtype_name(dtype) == !sizes[dtype]);
    if (sizes[dtype] == 0) {
      CHECK_NOT_CREATED(paddle_tensor_create(DIMS(2), dtype, kPD_PLACE_CPU), "no paddle_dtype");
      continue;
    }
    paddle_tensor t = paddle_tensor_create(DIMS(2, 3), dtype, place_under_test());
    char bytes[97];
    memset(bytes, 1, sizeof bytes);
    CHECK_OK(paddle_tensor_get_value(t, bytes));
    CHECK((char *)memchr(bytes, 1, sizeof bytes) == bytes + 6 * sizes[dtype]);
    CHECK(dtype_of(t) == dtype && place_of(t) == place_under_test());
    CHECK((uintptr_t)address_of(t) % 64 == 0 && layout_of(t) == kPD_LAYOUT_NCHW);
    DESTROY_TENSORS(t);
  }
}

static void bad_dims_are_refused_everywhere(void) {
  static const int64_t many[PADDLE_TENSOR_MAX_RANK + 1];
  const int64_t big = INT64_C(1) << 32;
  const struct {
    const int64_t *dims;
    uint64_t rank;
    const char *cause;
  } cases[] = {{DIMS(2, -1), "dim 1 is negative: -1"},
               {DIMS(0, INT64_MIN), "negative"},
               {DIMS(-2, -3), "dim 0 is negative"},
               {DIMS(big, big), "too many"},
               {DIMS(big << 29), "too many"},
               {DIMS(0, big, big), "too many"},
               {many, COUNT_OF(many), "rank 65 is past the limit of 64"},
               {many, UINT64_MAX, "past the limit"},
               {NULL, 1, "dims is NULL"}};
  const paddle_dtype type = kPD_DTYPE_FLOAT32;
  paddle_tensor t = counting_tensor(DIMS(2), type);
  int deletions = 0;
  paddle_blob_options options = {.deleter = count_deletion, .context = &deletions};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const int64_t *dims = cases[i].dims;
    const char *cause = cases[i].cause;
    uint64_t rank = cases[i].rank;
    paddle_error code = dims ? kPD_OUT_OF_RANGE : kPD_NULLPTR;
    name_row("case %zu", i);
    CHECK_NOT_CREATED(paddle_tensor_create(dims, rank, type, place_under_test()), cause);
    CHECK_NOT_CREATED(paddle_tensor_from_blob(&i, dims, rank, type, &options), cause);
    CHECK_CODE(paddle_tensor_resize(t, dims, rank), code, cause);
    CHECK_CODE(paddle_tensor_reshape(t, dims, rank), code, cause);
    CHECK_CODE(paddle_tensor_allocate(t, dims, rank, type, kPD_PLACE_CPU), code, cause);
    CHECK_HOLDS(t, 1, 2);
  }
  CHECK(deletions == 0);
  DESTROY_TENSORS(t);
}

static void bad_options_never_run_the_deleter(void) {
  const struct {
    paddle_blob_options options;
    const char *cause;
  } cases[] = {{{.layout = 5}, "5 is no paddle_layout"},
               {{.place = 3}, "3 is no paddle_place"},
               {{.reserved = {0, 1}}, "reserved[1]"},
               {{.place = kPD_PLACE_GPU}, "is host memory"},
               {{.strides = (int64_t[]){INT64_MAX, 1}}, "outside the address space"},
               {{.strides = (int64_t[]){INT64_MIN, 1}}, "outside the address space"},
               {{.strides = (int64_t[]){-(INT64_C(1) << 58), 1}}, "outside the address space"}};
  int values[4], deletions = 0;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    paddle_blob_options options = cases[i].options;
    options.deleter = count_deletion;
    options.context = &deletions;
    CHECK_NOT_CREATED(paddle_tensor_from_blob(values, DIMS(2, 2), kPD_DTYPE_INT32, &options),
                      cases[i].cause);
  }
  CHECK_NOT_CREATED(paddle_tensor_from_blob(NULL, DIMS(0), kPD_DTYPE_INT32, NULL), "data is NULL");
  CHECK(deletions == 0);
}

static void a_blob_keeps_its_pointer_place_layout_and_strides(void) {
  paddle_tensor owner = counting_tensor(DIMS(6), kPD_DTYPE_INT64);
  paddle_tensor plain = blob_over(owner, 0, DIMS(1, 2, 2), (paddle_blob_options){0});
  paddle_tensor turned = blob_over(
      owner, 16, DIMS(3, 2),
      (paddle_blob_options){
          .strides = (int64_t[]){-1, 3}, .layout = kPD_LAYOUT_NHWC, .place = place_under_test()});
  const int64_t *strides = NULL;
  CHECK(address_of(plain) == address_of(owner) && place_of(plain) == place_under_test());
  CHECK(!paddle_tensor_get_strides(plain, &strides) && strides[0] == 4 && strides[1] == 2);
  CHECK(!paddle_tensor_get_strides(turned, &strides) && strides[0] == -1 && strides[1] == 3);
  CHECK(layout_of(turned) == kPD_LAYOUT_NHWC && is_contiguous(plain) && !is_contiguous(turned));
  CHECK_HOLDS(turned, 3, 6, 2, 5, 1, 4);
  DESTROY_TENSORS(plain, turned, owner);
}

static void the_deleter_follows_the_last_holder_in_any_order(void) {
  paddle_tensor owner = counting_tensor(DIMS(4), kPD_DTYPE_REAL);
  for (int last = 0; last < 4; last++) {
    int deletions = 0;
    paddle_blob_options options = {.deleter = count_deletion, .context = &deletions};
    paddle_tensor blob = blob_over(owner, 0, DIMS(2, 2), options);
    paddle_tensor slice = paddle_tensor_create_none();
    paddle_matrix mat = paddle_matrix_create_none();
    paddle_variable var = paddle_variable_create_none();
    CHECK_OK(paddle_tensor_slice(slice, blob, 0, 1, 1));
    CHECK_OK(paddle_matrix_view_tensor(mat, blob));
    CHECK_OK(paddle_variable_set_tensor(var, blob));
    for (int i = 1; i <= 4; i++) {
      int which = (last + i) % 4;
      CHECK(deletions == 0);
      if (which < 2) DESTROY_TENSORS(which == 0 ? blob : slice);
      if (which == 2) DESTROY(mat);
      if (which == 3) CHECK_OK(paddle_variable_destroy(var));
    }
    CHECK(deletions == 1);
  }
  DESTROY_TENSORS(owner);
}

static int wrapped[2];

static void destroy_another(void *data, void *tensor) {
  CHECK(data == &wrapped[1]);
  DESTROY_TENSORS(tensor);
}

static void each_wrapping_of_a_pointer_has_its_own_deleter(void) {
  int deletions = 0;
  paddle_blob_options options = {.deleter = count_deletion, .context = &deletions};
  paddle_tensor first = paddle_tensor_from_blob(&wrapped[1], DIMS(1), kPD_DTYPE_INT32, &options);
  options = (paddle_blob_options){
      .strides = (int64_t[]){-1}, .deleter = destroy_another, .context = first};
  DESTROY_TENSORS(paddle_tensor_from_blob(&wrapped[1], DIMS(2), kPD_DTYPE_INT32, &options));
  CHECK(deletions == 1);
}

static void handles_of_other_kinds_are_refused(void) {
  paddle_tensor none = paddle_tensor_create_none();
  paddle_matrix mat = paddle_matrix_create_none();
  paddle_variable var = paddle_variable_create_none();
  CHECK_CODE(paddle_tensor_get_shape(none, NULL, NULL), kPD_NULLPTR, "none handle");
  CHECK_CODE(paddle_tensor_destroy(NULL), kPD_NULLPTR, "is NULL");
  CHECK_CODE(paddle_tensor_destroy(mat), kPD_NULLPTR, "is a paddle_matrix");
  CHECK_CODE(paddle_tensor_destroy(var), kPD_NULLPTR, "is a paddle_variable");
  CHECK_CODE(paddle_matrix_destroy(none), kPD_NULLPTR, "is a paddle_tensor");
  CHECK_CODE(paddle_variable_destroy(none), kPD_NULLPTR, "is a paddle_tensor");
  CHECK_OK(paddle_variable_destroy(var));
  DESTROY(mat);
  DESTROY_TENSORS(none);
}

static bool can_wrap(void) {
  return !paddle_tensor_destroy(paddle_tensor_from_blob(wrapped, DIMS(2), kPD_DTYPE_INT32, NULL));
}

static void a_host_pointer_loads_no_gpu_code(void) {
  if (!in_fresh_process("host", NULL)) return;
  // The bundle preloads its stand-in under this name.
  void *preloaded = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  dlerror();
  CHECK(can_wrap() && !dlerror());
  CHECK(dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD) == preloaded);
}

static void *wrap_until(void *stop) {
  while (!atomic_load((atomic_bool *)stop)) can_wrap();
  return NULL;
}

// Once a library has been loaded, each wrapping takes the loader's lock.
static void a_child_can_wrap_whatever_other_threads_were_doing(void) {
  if (!in_fresh_process("fork", NULL)) return;
  atomic_bool stop = false;
  pthread_t thread;
  CHECK(dlopen("libanl.so.1", RTLD_LAZY) && can_wrap());
  CU_ASSERT_FATAL(pthread_create(&thread, NULL, wrap_until, &stop) == 0);
  for (int i = 0; i < 20; i++) {
    pid_t child = fork();
    if (child == 0) {
      start_watchdog();
      // It fails after asking for the place, and before a sanitizer's allocator, which can hang.
      paddle_blob_options options = {.place = kPD_PLACE_GPU};
      _exit(paddle_tensor_from_blob(wrapped, DIMS(2), kPD_DTYPE_INT32, &options) != NULL);
    }
    if (!CHECK(exits_with_success(child))) break;
  }
  atomic_store(&stop, true);
  pthread_join(thread, NULL);
}

TEST_SUITE(blobs, TEST(every_type_starts_as_aligned_zeros), TEST(bad_dims_are_refused_everywhere),
           TEST(bad_options_never_run_the_deleter),
           TEST(a_blob_keeps_its_pointer_place_layout_and_strides),
           TEST(the_deleter_follows_the_last_holder_in_any_order),
           TEST(each_wrapping_of_a_pointer_has_its_own_deleter),
           TEST(handles_of_other_kinds_are_refused), TEST(a_host_pointer_loads_no_gpu_code),
           TEST(a_child_can_wrap_whatever_other_threads_were_doing))
