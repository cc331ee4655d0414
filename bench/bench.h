// What the benchmark's sections share. Speed never fails a run; a wrong answer does.
#ifndef PD_BENCH_BENCH_H
#define PD_BENCH_BENCH_H

#include <cblas.h>
#include <paddle/capi.h>
#include <stddef.h>

#include "examples/check.h"
#include "math/compiler.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define BY_PRECISION(single, twice) _Generic((paddle_real)0, float : (single), double : (twice))

typedef struct {
  void (*run)(void *context, size_t repeats);
  void *context;
  int threads;     // 0 means 1
  double seconds;  // the result: one repeat, in the best round
} contender;

void use_threads_of(const contender *c);

// Times all of them in interleaved rounds, so that each meets the same noise.
void race(contender *contenders, size_t count);

// The yardstick for handles, as a contender's `run`.
void malloc_and_free(void *unused, size_t repeats);

// Prints a figure beside its target.
void report_target(const char *what, double figure, const char *relation, double target);

PD_PRINTF(1, 2) _Noreturn void fail(const char *format, ...);

paddle_matrix random_matrix(size_t rows, size_t cols, paddle_real bound);
paddle_real *values_of(paddle_matrix matrix);

// One core's rate of fused multiply-adds with the kernel set in use, in GFLOP/s. 0 if unknown.
double measure_peak(const char *kernels);

void bench_products(double peak);
void bench_layers(double peak);
void bench_threads(double peak);
void bench_functions(double peak);
void bench_handles(double peak);
void bench_tensors(double peak);
void bench_trainer(double peak);
void bench_training(double peak);
void bench_models(double peak);
void bench_scaling(double peak);
void bench_updater(double peak);

#endif
