// The models of make bench-peers on the GPU, beside one thread of the CPU.
#ifndef PD_BENCH_GPU_MODELS_H
#define PD_BENCH_GPU_MODELS_H

#include <stdbool.h>

// It fails if the two disagree. `tiny` keeps to what the stand-in can run in a moment.
void race_models(bool tiny);

#endif
