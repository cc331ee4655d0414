// Chooses the kernel set. This file is compiled without any instruction-set flags.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "build_config.h"
#include "math/cpu/blas.h"
#include "math/cpu/cpu.h"
#include "math/cpu/reference/reference.h"

static const char *const level_names[] = {"reference", "blas", "avx2", "avx512"};

static pd_backend chosen_kernels, chosen_backend;
static pthread_once_t chosen = PTHREAD_ONCE_INIT;

pd_cpu_level pd_cpu_best_level(void) {
#ifdef PD_HAVE_SIMD
  // These builtins also ask whether the operating system saves the wide registers.
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return __builtin_cpu_supports("avx512f") ? PD_CPU_AVX512 : PD_CPU_AVX2;
  }
#endif
  return PD_CPU_BLAS;
}

static size_t l2_bytes = 256 << 10;  // the least among processors with AVX2

static void measure_cache(void) {
#ifdef _SC_LEVEL2_CACHE_SIZE
  long reported = sysconf(_SC_LEVEL2_CACHE_SIZE);
  if (reported > 0) l2_bytes = (size_t)reported;
#endif
}

size_t pd_cpu_l2_bytes(void) { return l2_bytes; }

void pd_cpu_build_kernels(pd_backend *kernels, pd_cpu_level level) {
  static pthread_once_t measured = PTHREAD_ONCE_INIT;
  pthread_once(&measured, measure_cache);
  *kernels = pd_backend_reference;
  kernels->name = level_names[level];
  if (level >= PD_CPU_BLAS) {
    static const pd_conv_ops mostly_products = {.suits = pd_is_depthwise};
    kernels->gemm = pd_blas_gemm;
    kernels->conv = &mostly_products;
  }
#ifdef PD_HAVE_SIMD
  if (level >= PD_CPU_AVX2) pd_avx2_install(kernels);
  if (level >= PD_CPU_AVX512) pd_avx512_install(kernels);
#endif
}

static pd_cpu_level capped_level(void) {
  pd_cpu_level best = pd_cpu_best_level();
  const char *cap = getenv("PADDLE_CPU");
  for (pd_cpu_level level = PD_CPU_REFERENCE; cap && level < best; level++) {
    if (strcmp(cap, level_names[level]) == 0) return level;
  }
  return best;
}

static void choose(void) {
  pd_cpu_level level = capped_level();
  pd_cpu_build_kernels(&chosen_kernels, level);
  chosen_backend = chosen_kernels;
  if (level > PD_CPU_REFERENCE) pd_threaded_install(&chosen_backend);
}

const pd_backend *pd_cpu_backend(void) {
  pthread_once(&chosen, choose);
  return &chosen_backend;
}

const pd_backend *pd_cpu_kernels(void) {
  pthread_once(&chosen, choose);
  return &chosen_kernels;
}
