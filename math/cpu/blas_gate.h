// Admission to OpenBLAS, which aborts past a fixed number of callers, spins for ever if it cannot
// map a work buffer, and stops its threads for a fork whether or not they are in use.
#ifndef PD_MATH_CPU_BLAS_GATE_H
#define PD_MATH_CPU_BLAS_GATE_H

#include <stdbool.h>

// Waits for a place. False if there is no memory for even one caller; then do not call OpenBLAS.
bool pd_blas_enter(void);
void pd_blas_leave(void);

// OpenBLAS ends the process if it has no memory to divide a product among its threads.
bool pd_blas_can_share_work(void);

// How many of `wanted` further OpenBLAS threads there is address space for. The gate is closed, and
// they are started before it reopens.
int pd_blas_affordable_workers(int wanted);

// Between these two, none of our calls is inside OpenBLAS.
void pd_blas_close(void);
void pd_blas_reopen(void);

#endif
