#include "tests/kernels/subject.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "build_config.h"
#include "math/cpu/blas.h"
#include "math/cpu/cpu.h"
#include "tests/kernels/emulated_kernels.h"
#include "tests/support/harness.h"

static void choose_level(subject *s, pd_cpu_level level) {
  if (level > pd_cpu_best_level()) test_skip_program("this build or processor lacks the level");
  pd_cpu_build_kernels(&s->table, level);
}

static void choose_emulated_avx512(subject *s) {
  choose_level(s, PD_CPU_AVX2);
  s->inherited = s->table;
#ifdef HAVE_SIMDE_X86_AVX512_H
  install_emulated_avx512(&s->table);
#else
  test_skip_program("SIMDe is not installed (Debian: libsimde-dev)");
#endif
}

// Most shapes then go in several pieces, and most strides are too long to pass on.
static paddle_error gemm_in_pieces(const pd_gemm_args *args) {
  return pd_blas_gemm_within(args, 11);
}

static void choose(subject *s, const char *name) {
  *s = (subject){.shapes = SMALL_SHAPES | MEDIUM_SHAPES, .threads = 1};
  if (strcmp(name, "blas") == 0) {
    choose_level(s, PD_CPU_BLAS);
  } else if (strcmp(name, "avx2") == 0) {
    choose_level(s, PD_CPU_AVX2);
  } else if (strcmp(name, "avx512") == 0) {
    choose_level(s, PD_CPU_AVX512);
  } else if (strcmp(name, "avx512-emulated") == 0) {
    choose_emulated_avx512(s);
  } else if (strcmp(name, "blas-pieces") == 0) {
    choose_level(s, PD_CPU_BLAS);
    s->inherited = s->table;
    s->table.gemm = gemm_in_pieces;
    s->shapes = SMALL_SHAPES;
  } else if (strcmp(name, "threaded") == 0) {
    s->table = *pd_cpu_backend();
    s->inherited = *pd_cpu_kernels();
    // These use threads of their own accord.
    s->inherited.gemm = NULL;
    s->inherited.convolve = NULL;
    s->inherited.convolve_transposed = NULL;
    s->inherited.filter_gradient = NULL;
    s->inherited.pool = NULL;
    s->inherited.pool_gradient = NULL;
    s->shapes = MEDIUM_SHAPES | LARGE_SHAPES;
    s->threads = 3;
    s->gemm_on_blas = s->table.gemm == pd_blas_gemm;
  } else if (strcmp(name, "gpu") == 0) {
    if (!test_use_gpu()) test_skip_program("PADDLE_TEST_DEVICE is not gpu");
    const pd_backend *gpu = NULL;
    if (pd_backend_select(&gpu, true) != kPD_NO_ERROR) test_skip_program(paddle_last_error());
    s->table = *gpu;
    if (!getenv("PADDLE_TEST_NO_LARGE_GPU_SHAPES")) s->shapes |= LARGE_SHAPES;
  } else {
    fprintf(stderr, "PADDLE_TEST_TABLE is %s, which names no table\n", name);
    exit(EXIT_FAILURE);
  }
}

const subject *test_subject(void) {
  static subject chosen;
  if (chosen.threads == 0) {
    const char *name = getenv("PADDLE_TEST_TABLE");
    choose(&chosen, name ? name : test_use_gpu() ? "gpu" : "threaded");
    EXPECT_OK(paddle_set_num_threads(chosen.threads));
  }
  return &chosen;
}

void clear_spare_places(const pd_images *images) {
  if (images->layout != PD_BLOCKED || test_subject()->table.device) return;
  for (size_t n = 0; n < images->count; n++) {
    for (size_t c = images->channels; c % PD_CHANNEL_BLOCK != 0; c++) {
      for (size_t i = 0; i < pd_area(images->size); i++)
        pd_plane(images, n, c)[i * PD_CHANNEL_BLOCK] = 0;
    }
  }
}
