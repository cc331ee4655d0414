// The CPU back end: a set of kernels chosen at run time, with large work spread over threads.
#ifndef PD_MATH_CPU_CPU_H
#define PD_MATH_CPU_CPU_H

#include "math/backend.h"

typedef enum { PD_CPU_REFERENCE, PD_CPU_BLAS, PD_CPU_AVX2, PD_CPU_AVX512 } pd_cpu_level;

const pd_backend *pd_cpu_backend(void);

// The kernels under pd_cpu_backend(). Only products, convolutions, poolings and their gradients use
// threads.
const pd_backend *pd_cpu_kernels(void);

// The highest level that both this build and this processor offer.
pd_cpu_level pd_cpu_best_level(void);

// The size of one core's second-level cache. Known once any kernels have been built.
size_t pd_cpu_l2_bytes(void);

// Each level starts from the one below and overrides what it does better.
void pd_cpu_build_kernels(pd_backend *kernels, pd_cpu_level level);

void pd_avx2_install(pd_backend *kernels);
void pd_avx512_install(pd_backend *kernels);

// Replaces entries with ones that split large work and give the parts to pd_cpu_kernels().
void pd_threaded_install(pd_backend *backend);

extern const pd_memory_ops pd_host_memory;
paddle_error pd_host_cast(const pd_cast_args *args);

#endif
