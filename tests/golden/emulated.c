// Puts the emulated AVX-512 kernels under the whole library, before the runner starts.
#include "math/cpu/cpu.h"
#include "tests/kernels/emulated_kernels.h"
#include "tests/support/environment.h"

__attribute__((constructor)) static void use_emulated_kernels(void) {
  if (pd_cpu_best_level() < PD_CPU_AVX2) test_skip_program("the emulation needs AVX2");
  pd_backend *kernels = (pd_backend *)pd_cpu_kernels(), *backend = (pd_backend *)pd_cpu_backend();
  pd_cpu_build_kernels(kernels, PD_CPU_AVX2);
  install_emulated_avx512(kernels);
  kernels->name = "avx512, emulated";
  *backend = *kernels;
  pd_threaded_install(backend);
}
