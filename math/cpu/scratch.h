// Working memory for kernels, one block per thread.
#ifndef PD_MATH_CPU_SCRATCH_H
#define PD_MATH_CPU_SCRATCH_H

enum { PD_SCRATCH_BYTES = 4 << 20 };

// Made on first use and freed when the thread ends. Aligned to a page. NULL without memory.
// Only the pages that a kernel touches take up memory.
void *pd_scratch(void);

#endif
