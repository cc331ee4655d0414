// Memory that passes between the library and the caller's own CUDA code.
#include <stdlib.h>
#include <string.h>

#include "tests/cuda/device/checks.h"

enum { COUNT = 6, BYTES = COUNT * sizeof(paddle_real) };
static const paddle_real counting[COUNT] = {1, 2, 3, 4, 5, 6};

typedef enum { PAGEABLE, PINNED, DEVICE, MANAGED, MEMORY_KINDS } memory_kind;
static const char *const kind_names[] = {"pageable", "pinned", "device", "managed"};

static void copy_now(void *to, const void *from, size_t bytes, cudaStream_t stream) {
  CHECK_CUDA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
  CHECK_CUDA(cudaStreamSynchronize(stream));
}

static paddle_real *make_counting(memory_kind kind) {
  name_row("%s memory", kind_names[kind]);
  void *array = kind == PAGEABLE ? malloc(BYTES) : NULL;
  if (kind == PINNED) CHECK_CUDA(cudaHostAlloc(&array, BYTES, cudaHostAllocDefault));
  if (kind == DEVICE) CHECK_CUDA(cudaMalloc(&array, BYTES));
  if (kind == MANAGED) CHECK_CUDA(cudaMallocManaged(&array, BYTES, cudaMemAttachGlobal));
  if (!array) abort();
  copy_now(array, counting, BYTES, cudaStreamLegacy);
  return array;
}

static void free_array(memory_kind kind, paddle_real *array) {
  if (kind == PAGEABLE) {
    free(array);
  } else {
    CHECK_CUDA(kind == PINNED ? cudaFreeHost(array) : cudaFree(array));
  }
}

static paddle_real last_of(const paddle_real *array, cudaStream_t stream) {
  paddle_real last = 0;
  copy_now(&last, array + COUNT - 1, sizeof last, stream);
  return last;
}

static void copies_take_any_memory_and_do_not_keep_it(void) {
  for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
    paddle_real *array = make_counting(kind);
    paddle_matrix m = paddle_matrix_create_from(array, 2, 3, true, true);
    if (kind == DEVICE) {
      CHECK_CUDA(cudaMemsetAsync(array, 0, BYTES, cudaStreamLegacy));
    } else {
      memset(array, 0, BYTES);
    }
    CHECK_VALUES(m, 2, 3, counting);
    CHECK_OK(paddle_matrix_scale(m, m, 2, 0));
    CHECK_OK(paddle_matrix_get_value(m, array));
    CHECK((kind == DEVICE ? last_of(array, cudaStreamLegacy) : array[COUNT - 1]) == 12);
    DESTROY(m);
    free_array(kind, array);
  }
}

static void an_alias_is_the_callers_device_memory(void) {
  for (memory_kind kind = DEVICE; kind <= MANAGED; kind++) {
    paddle_real *array = make_counting(kind);
    paddle_matrix m = paddle_matrix_create_from(array, 2, 3, false, true);
    CHECK(buffer_of(m) == array);
    CHECK_OK(paddle_matrix_scale(m, m, 10, 0));
    CHECK(last_of(array, cudaStreamLegacy) == 60);
    CHECK_OK(paddle_matrix_resize(m, 1, 7));
    CHECK_MATRIX(m, 1, 7, 10, 20, 30, 40, 50, 60, 0);
    CHECK_OK(paddle_matrix_set_data(m, array + 1, 1, 2));
    CHECK_MATRIX(m, 1, 2, 20, 30);
    DESTROY(m);
    free_array(kind, array);
  }
}

static void an_alias_refuses_what_a_kernel_could_not_use(void) {
  paddle_matrix m = counting_matrix(2, 3);
  for (memory_kind kind = PAGEABLE; kind <= PINNED; kind++) {
    paddle_real *array = make_counting(kind);
    CHECK_NOT_CREATED(paddle_matrix_create_from(array, 2, 3, false, true), "is host memory");
    CHECK_NOT_CREATED(paddle_vector_create_from(array, 6, false, true), "is host memory");
    CHECK_NOT_CREATED(paddle_ivector_create((void *)array, 6, false, true), "is host memory");
    CHECK_CODE(paddle_matrix_set_data(m, array, 2, 3), kPD_NOT_SUPPORTED, "is host memory");
    free_array(kind, array);
  }
  paddle_real *array = make_counting(DEVICE);
  CHECK_CODE(paddle_matrix_set_data(m, (void *)((char *)array + 2), 1, 2), kPD_NOT_SUPPORTED,
             "is not aligned");
  CHECK_CODE(paddle_matrix_set_data(m, array, 1, POWER_OF_2(42)), kPD_OUT_OF_RANGE, "holds fewer");
  CHECK_VALUES(m, 2, 3, counting);
  DESTROY(m);
  free_array(DEVICE, array);
}

static bool is_device_memory(const void *pointer) {
  struct cudaPointerAttributes attributes;
  return CHECK_CUDA(cudaPointerGetAttributes(&attributes, pointer)) &&
         attributes.type == cudaMemoryTypeDevice;
}

static void buffers_are_device_memory(void) {
  paddle_matrix m = counting_matrix(2, 3), sparse = sparse_example(kPD_MATRIX_CSR, false);
  paddle_vector v = paddle_vector_create(3, true);
  paddle_ivector ints = paddle_ivector_create_zeros(3, true);
  paddle_real *reals[3] = {NULL};
  int *indices[3] = {NULL};
  CHECK_OK(paddle_matrix_get_row(m, 1, &reals[0]));
  CHECK_OK(paddle_vector_get_buffer(v, &reals[1]));
  CHECK_OK(paddle_ivector_get(ints, &indices[0]));
  CHECK_OK(paddle_matrix_sparse_get_buffers(sparse, &indices[1], &indices[2], &reals[2], NULL));
  for (size_t i = 0; i < 3; i++) CHECK(is_device_memory(reals[i]) && is_device_memory(indices[i]));
  DESTROY(m, sparse, v, ints);
}

// Such a stream does not wait for the default one.
static void a_non_blocking_stream_sees_writes_after_a_wait(void) {
  static const char *const waits[] = {"get_buffer", "get_row", "synchronize"};
  cudaStream_t stream = NULL;
  if (!CHECK_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking))) return;
  paddle_matrix m = paddle_matrix_create(1, COUNT, true);
  paddle_real *buffer = buffer_of(m);
  for (size_t i = 0; i < COUNT_OF(waits); i++) {
    name_row("%s", waits[i]);
    for (int step = 0; step < 100; step++) CHECK_OK(paddle_matrix_scale(m, m, 1, 1));
    CHECK_OK(i == 0   ? paddle_matrix_get_buffer(m, &buffer)
             : i == 1 ? paddle_matrix_get_row(m, 0, &buffer)
                      : paddle_gpu_synchronize());
    CHECK(last_of(buffer, stream) == (paddle_real)(100 * (i + 1)));
  }
  DESTROY(m);
  CHECK_CUDA(cudaStreamDestroy(stream));
}

static void the_library_sees_work_queued_on_the_default_stream(void) {
  paddle_matrix m = counting_matrix(2, 3);
  CHECK_CUDA(cudaMemsetAsync(buffer_of(m), 0, 2 * sizeof(paddle_real), cudaStreamLegacy));
  CHECK_OK(paddle_matrix_scale(m, m, 1, 1));
  CHECK_MATRIX(m, 2, 3, 1, 1, 4, 5, 6, 7);
  DESTROY(m);
}

// Each is several times the pinned memory that it passes through.
static void large_uploads_arrive_whole(void) {
  static const struct {
    const char *name;
    uint64_t height, width, stride;
  } cases[] = {{"one run", 1, 3400003, 3400003},
               {"short rows with gaps", 3403, 1001, 1003},
               {"long rows with gaps", 3, 1100001, 1100002}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].name);
    paddle_matrix source = noise(cases[i].height, cases[i].width, i, false);
    paddle_matrix whole = paddle_matrix_create(cases[i].height, cases[i].stride, true);
    paddle_matrix view = paddle_matrix_create_none();
    CHECK_OK(paddle_matrix_view_columns(view, whole, 0, cases[i].width));
    CHECK_OK(paddle_matrix_copy(view, source));
    CHECK(same_bits(view, source));
    DESTROY(source, whole, view);
  }
}

TEST_SUITE(pointers, TEST(copies_take_any_memory_and_do_not_keep_it),
           TEST(an_alias_is_the_callers_device_memory),
           TEST(an_alias_refuses_what_a_kernel_could_not_use), TEST(buffers_are_device_memory),
           TEST(a_non_blocking_stream_sees_writes_after_a_wait),
           TEST(the_library_sees_work_queued_on_the_default_stream),
           TEST(large_uploads_arrive_whole))
