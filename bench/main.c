// Times the library beside its peers, through the public API. Usage: bench [SECTION]...
#include <stdio.h>
#include <string.h>

#include "bench/bench.h"

static const struct {
  const char *name;
  void (*run)(double peak);
} sections[] = {
    {"products", bench_products}, {"layers", bench_layers},    {"functions", bench_functions},
    {"threads", bench_threads},   {"handles", bench_handles},  {"tensors", bench_tensors},
    {"trainer", bench_trainer},   {"models", bench_models},    {"scaling", bench_scaling},
    {"updater", bench_updater},   {"training", bench_training}};

paddle_matrix random_matrix(size_t rows, size_t cols, paddle_real bound) {
  static uint64_t seed;
  paddle_matrix matrix = created(paddle_matrix_create(rows, cols, false));
  check(paddle_matrix_random_uniform(matrix, -bound, bound, ++seed));
  return matrix;
}

paddle_real *values_of(paddle_matrix matrix) {
  paddle_real *values = NULL;
  check(paddle_matrix_get_row(matrix, 0, &values));
  return values;
}

static size_t section_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    if (strcmp(name, sections[i].name) == 0) return i;
  }
  for (size_t i = 0; i < COUNT_OF(sections); i++) fprintf(stderr, "%s ", sections[i].name);
  fail("are the sections, and %s is none", name);
}

int main(int argc, char **argv) {
  bool wanted[COUNT_OF(sections)] = {false};
  for (int i = 1; i < argc; i++) wanted[section_named(argv[i])] = true;
  setvbuf(stdout, NULL, _IOLBF, 0);

  const char *version = NULL, *kernels = NULL, *blas = NULL;
  int threads = 0;
  check(paddle_get_runtime_info(&version, &kernels, &blas, &threads));
  printf("paddle-capi %s, %s kernels, %d CPUs\n%s\n", version, kernels, threads, blas);
  double peak = measure_peak(kernels);
  if (peak > 0) printf("FMA peak of one core: %.1f GFLOP/s\n", peak);
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    if (argc == 1 || wanted[i]) sections[i].run(peak);
  }
  return 0;
}
