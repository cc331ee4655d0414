// Asks the NVIDIA driver about a pointer, if anything in the process has loaded that driver.
#ifndef PD_MATH_GPU_DRIVER_H
#define PD_MATH_GPU_DRIVER_H

// The number of the GPU whose own memory holds `pointer`, or -1: for host, pinned and managed
// memory, and if the driver is absent or will not say. It loads nothing and opens no device.
int pd_gpu_holding(const void *pointer);

#endif
