// Creating and destroying a small matrix, beside malloc and free.
#include <stdio.h>
#include <stdlib.h>

#include "bench/bench.h"

static void run_library(void *unused, size_t repeats) {
  (void)unused;
  for (size_t i = 0; i < repeats; i++) {
    check(paddle_matrix_destroy(created(paddle_matrix_create(4, 4, false))));
  }
}

void malloc_and_free(void *unused, size_t repeats) {
  (void)unused;
  for (size_t i = 0; i < repeats; i++) {
    void *volatile block = malloc(16 * sizeof(paddle_real));
    free(block);
  }
}

void bench_handles(double peak) {
  (void)peak;
  contender pair[] = {{.run = run_library}, {.run = malloc_and_free}};
  race(pair, 2);
  printf("\nCreate and destroy a 4x4 matrix\n  %.1f ns; malloc and free %.1f ns\n",
         pair[0].seconds * 1e9, pair[1].seconds * 1e9);
  report_target("ratio", pair[0].seconds / pair[1].seconds, "<=", 8);
}
