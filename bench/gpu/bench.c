// Times the GPU back end beside bare cuBLAS and a device-to-device copy, and whole models beside
// the CPU, through the public API. Usage: bench [--tiny]   where --tiny only shows that it runs
#include "bench/bench.h"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "bench/gpu/models.h"

static void check_cuda(int status) {
  if (status != 0) fail("a CUDA or cuBLAS call gave %d", status);
}

static paddle_matrix noise(size_t rows, size_t cols) {
  static uint64_t seed;
  paddle_matrix matrix = created(paddle_matrix_create(rows, cols, true));
  check(paddle_matrix_random_uniform(matrix, (paddle_real)0.01, 1, ++seed));
  return matrix;
}

static paddle_real *buffer_of(paddle_matrix matrix) {
  paddle_real *buffer = NULL;
  check(paddle_matrix_get_buffer(matrix, &buffer));
  return buffer;
}

typedef struct {
  int64_t side;
  paddle_matrix a, b, ours, theirs;
  paddle_real *a_buffer, *b_buffer, *their_buffer;
  cublasHandle_t handle;
} product;

static void multiply(void *context, size_t repeats) {
  const product *p = context;
  while (repeats-- > 0) check(paddle_matrix_mul(p->ours, p->a, false, p->b, false, 1, 0));
  check(paddle_gpu_synchronize());
}

static void multiply_bare(void *context, size_t repeats) {
  const product *p = context;
  const paddle_real one = 1, zero = 0;
  int64_t n = p->side;
  while (repeats-- > 0) {
    check_cuda((int)BY_PRECISION(cublasSgemm_64, cublasDgemm_64)(
        p->handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, p->b_buffer, n, p->a_buffer, n, &zero,
        p->their_buffer, n));
  }
  check_cuda((int)cudaStreamSynchronize(NULL));
}

static double race_product(size_t side, cublasHandle_t handle) {
  product p = {.side = (int64_t)side, .handle = handle};
  paddle_matrix *matrices[] = {&p.a, &p.b, &p.ours, &p.theirs};
  for (size_t i = 0; i < COUNT_OF(matrices); i++) *matrices[i] = noise(side, side);
  p.a_buffer = buffer_of(p.a);
  p.b_buffer = buffer_of(p.b);
  p.their_buffer = buffer_of(p.theirs);
  contender c[] = {{.run = multiply, .context = &p}, {.run = multiply_bare, .context = &p}};
  race(c, COUNT_OF(c));

  paddle_real gap = 0;
  check(paddle_matrix_add(p.ours, p.ours, 1, p.theirs, -1));
  check(paddle_matrix_get_abs_max(p.ours, &gap));
  if (!((double)gap <= 1e-5 * (double)side)) fail("the products differ by %g", (double)gap);
  double tera_operations = 2e-12 * pow((double)side, 3), ratio = c[1].seconds / c[0].seconds;
  printf("  %-20zu %10.2f %10.2f %8.3f\n", side, tera_operations / c[0].seconds,
         tera_operations / c[1].seconds, ratio);
  for (size_t i = 0; i < COUNT_OF(matrices); i++) check(paddle_matrix_destroy(*matrices[i]));
  return ratio;
}

static void race_products(size_t smallest) {
  cublasHandle_t handle = NULL;
  check_cuda((int)cublasCreate(&handle));
  printf("\n%-22s %10s %10s %8s\n", "Cubes, in TFLOP/s", "ours", "cuBLAS", "ratio");
  double worst = INFINITY;
  for (size_t side = smallest; side <= 8 * smallest; side *= 2) {
    worst = fmin(worst, race_product(side, handle));
  }
  report_target("the worst product against cuBLAS", worst, ">=", 0.98);
  check_cuda((int)cublasDestroy(handle));
}

typedef struct {
  paddle_matrix out, a, b, c, row, column, transposed;
} operands;

static const paddle_update_rule_settings adam = {.rate = 1e-6, .beta1 = 0.9, .beta2 = 0.999};
static paddle_real total;

// X(name, how many whole matrices it reads and writes, call)
#define EACH_OPERATION(X)                                                              \
  X(fill, 1, paddle_matrix_fill(o->out, 1))                                            \
  X(scale, 2, paddle_matrix_scale(o->out, o->a, 2, 1))                                 \
  X(add, 3, paddle_matrix_add(o->out, o->a, 1, o->b, 2))                               \
  X(dot_div, 3, paddle_matrix_dot_div(o->out, o->a, 0, o->b, 0))                       \
  X(add_row_vector, 2, paddle_matrix_add_row_vector(o->out, o->a, o->row, 1))          \
  X(exp, 2, paddle_matrix_exp(o->out, o->a))                                           \
  X(sigmoid, 2, paddle_matrix_activate(o->out, o->a, kPD_ACT_SIGMOID))                 \
  X(tanh, 2, paddle_matrix_activate(o->out, o->a, kPD_ACT_TANH))                       \
  X(relu_derivative, 3, paddle_matrix_activate_derivative(o->out, o->a, kPD_ACT_RELU)) \
  X(softmax, 2, paddle_matrix_activate(o->out, o->a, kPD_ACT_SOFTMAX))                 \
  X(transpose, 2, paddle_matrix_transpose(o->transposed, o->a))                        \
  X(get_sum, 1, paddle_matrix_get_sum(o->a, &total))                                   \
  X(get_max, 1, paddle_matrix_get_max(o->a, &total))                                   \
  X(sum_rows, 1, paddle_matrix_sum_rows(o->column, o->a, 1, 0))                        \
  X(sum_columns, 1, paddle_matrix_sum_columns(o->row, o->a, 1, 0))                     \
  X(row_dot, 2, paddle_matrix_row_dot(o->column, o->a, o->b, 1, 0))                    \
  X(row_max, 1, paddle_matrix_row_max(o->column, NULL, o->a, 1))                       \
  X(adam_update, 7, paddle_matrix_adam_update(o->out, o->b, o->c, o->a, &adam, 1))

#define DEFINE(name, passes, call)                           \
  static void repeat_##name(void *context, size_t repeats) { \
    const operands *o = context;                             \
    while (repeats-- > 0) check(call);                       \
    check(paddle_gpu_synchronize());                         \
  }
EACH_OPERATION(DEFINE)

static const struct {
  const char *name;
  double passes;
  void (*run)(void *context, size_t repeats);
} operations[] = {
#define ROW(name, passes, call) {#name, passes, repeat_##name},
    EACH_OPERATION(ROW)};

typedef struct {
  void *to, *from;
  size_t bytes;
} copy;

static void copy_bare(void *context, size_t repeats) {
  const copy *c = context;
  while (repeats-- > 0) {
    check_cuda((int)cudaMemcpyAsync(c->to, c->from, c->bytes, cudaMemcpyDefault, NULL));
  }
  check_cuda((int)cudaStreamSynchronize(NULL));
}

static void race_operations(size_t rows, size_t cols) {
  operands o = {noise(rows, cols), noise(rows, cols), noise(rows, cols), noise(rows, cols),
                noise(1, cols),    noise(rows, 1),    noise(cols, rows)};
  copy bare = {buffer_of(o.out), buffer_of(o.a), rows * cols * sizeof(paddle_real)};
  printf("\n%zux%zu values, in GB/s read and written\n", rows, cols);
  printf("%-22s %10s %10s %8s\n", "", "ours", "a copy", "ratio");
  double gigabytes = 1e-9 * (double)bare.bytes, worst = INFINITY;
  for (size_t i = 0; i < COUNT_OF(operations); i++) {
    contender c[] = {{.run = operations[i].run, .context = &o},
                     {.run = copy_bare, .context = &bare}};
    race(c, COUNT_OF(c));
    double ours = operations[i].passes * gigabytes / c[0].seconds;
    double copying = 2 * gigabytes / c[1].seconds;
    printf("  %-20s %10.1f %10.1f %8.3f\n", operations[i].name, ours, copying, ours / copying);
    worst = fmin(worst, ours / copying);
  }
  report_target("the worst operation against a copy", worst, ">=", 0.85);
  paddle_matrix all[] = {o.out, o.a, o.b, o.c, o.row, o.column, o.transposed};
  for (size_t i = 0; i < COUNT_OF(all); i++) check(paddle_matrix_destroy(all[i]));
}

int main(int argc, char **argv) {
  bool tiny = argc == 2 && strcmp(argv[1], "--tiny") == 0;
  if (argc > 1 && !tiny) fail("Usage: %s [--tiny]", argv[0]);
  setvbuf(stdout, NULL, _IOLBF, 0);
  const char *description = NULL;
  check(paddle_gpu_get_info(&description));
  printf("%s\n", description);
  race_products(tiny ? 8 : 1024);
  race_operations(tiny ? 64 : 16384, tiny ? 64 : 4096);
  race_models(tiny);
  return 0;
}
