// Wrapping memory in each kind of handle, beside malloc and free; and remake beside make.
#include <dlpack/dlpack.h>
#include <openvino/c/ov_tensor.h>
#include <pd/pd_paddle.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "bench/bench.h"

typedef struct {
  paddle_real *values;
  int64_t dims[2];
  paddle_tensor tensor, spare;
  paddle_matrix matrix;
} blob;

static void wrap_in_tensor(void *context, size_t repeats) {
  blob *b = context;
  for (size_t i = 0; i < repeats; i++) {
    paddle_tensor tensor = paddle_tensor_from_blob(b->values, b->dims, 2, kPD_DTYPE_REAL, NULL);
    check(paddle_tensor_destroy(created(tensor)));
  }
}

static void wrap_in_matrix(void *context, size_t repeats) {
  blob *b = context;
  uint64_t rows = (uint64_t)b->dims[0], cols = (uint64_t)b->dims[1];
  for (size_t i = 0; i < repeats; i++) {
    paddle_matrix matrix = paddle_matrix_create_from(b->values, rows, cols, false, false);
    check(paddle_matrix_destroy(created(matrix)));
  }
}

// A PD_Tensor takes outside memory only as a paddle_tensor.
static void wrap_in_pd(void *context, size_t repeats) {
  blob *b = context;
  for (size_t i = 0; i < repeats; i++) {
    PD_Tensor *pd = PD_TensorCreate("x", PD_PLACE_CPU);
    check(paddle_tensor_to_pd(b->tensor, pd));
    PD_TensorDestroy(pd);
  }
}

static void wrap_in_ov(void *context, size_t repeats) {
  blob *b = context;
  for (size_t i = 0; i < repeats; i++) {
    ov_tensor_t *ov = NULL;
    ov_tensor_create_from_host_ptr(BY_PRECISION(F32, F64), (ov_shape_t){2, b->dims}, b->values,
                                   &ov);
    ov_tensor_free(created(ov));
  }
}

static void import_dlpack(void *context, size_t repeats) {
  blob *b = context;
  DLDataType real = {kDLFloat, 8 * sizeof(paddle_real), 1};
  DLManagedTensor managed = {.dl_tensor = {b->values, {kDLCPU, 0}, 2, real, b->dims, NULL, 0}};
  for (size_t i = 0; i < repeats; i++) {
    check(paddle_tensor_destroy(created(paddle_tensor_from_dlpack(&managed))));
  }
}

static void export_dlpack(void *context, size_t repeats) {
  blob *b = context;
  for (size_t i = 0; i < repeats; i++) {
    DLManagedTensor *managed = NULL;
    check(paddle_tensor_to_dlpack(b->tensor, &managed));
    managed->deleter(managed);
  }
}

static void make_and_destroy(void *context, size_t repeats) {
  blob *b = context;
  for (size_t i = 0; i < repeats; i++) {
    check(paddle_tensor_destroy(created(paddle_tensor_make_from_matrix(b->matrix))));
  }
}

static void remake(void *context, size_t repeats) {
  blob *b = context;
  for (size_t i = 0; i < repeats; i++) check(paddle_tensor_remake_from_matrix(b->spare, b->matrix));
}

static void compare_wraps(blob *b) {
  static const struct {
    const char *name;
    void (*run)(void *context, size_t repeats);
  } faces[] = {{"paddle_tensor", wrap_in_tensor}, {"paddle_matrix", wrap_in_matrix},
               {"PD_Tensor", wrap_in_pd},         {"ov_tensor_t", wrap_in_ov},
               {"DLPack import", import_dlpack},  {"DLPack export", export_dlpack}};
  char what[80];
  for (size_t i = 0; i < COUNT_OF(faces); i++) {
    contender pair[] = {{.run = faces[i].run, .context = b}, {.run = malloc_and_free}};
    race(pair, 2);
    snprintf(what, sizeof what, "%-13s %5.1f ns, over malloc and free's %.1f", faces[i].name,
             pair[0].seconds * 1e9, pair[1].seconds * 1e9);
    report_target(what, pair[0].seconds / pair[1].seconds, "<=", 5);
  }
}

static void compare_remake(blob *b) {
  contender pair[] = {{.run = make_and_destroy, .context = b}, {.run = remake, .context = b}};
  char what[80];
  race(pair, 2);
  snprintf(what, sizeof what, "make and destroy %.1f ns, over remake's %.1f", pair[0].seconds * 1e9,
           pair[1].seconds * 1e9);
  report_target(what, pair[0].seconds / pair[1].seconds, ">=", 2);
}

// The pages are inaccessible, so a wrap that touched a value would end the run.
static void bench_size(int64_t side) {
  size_t bytes = (size_t)(side * side) * sizeof(paddle_real);
  blob b = {.values = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
            .dims = {side, side}};
  if (b.values == MAP_FAILED) fail("no address space for %zu bytes", bytes);
  b.tensor = created(paddle_tensor_from_blob(b.values, b.dims, 2, kPD_DTYPE_REAL, NULL));
  b.spare = created(paddle_tensor_create_none());
  b.matrix = created(paddle_matrix_create_none());
  check(paddle_matrix_view_tensor(b.matrix, b.tensor));
  printf("\nWrap and destroy %d x %d values\n", (int)side, (int)side);
  compare_wraps(&b);
  compare_remake(&b);
  check(paddle_matrix_destroy(b.matrix));
  check(paddle_tensor_destroy(b.spare));
  check(paddle_tensor_destroy(b.tensor));
  munmap(b.values, bytes);
}

void bench_tensors(double peak) {
  (void)peak;
  bench_size(4);
  bench_size(32768);
}
