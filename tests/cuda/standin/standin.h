// A stand-in for the CUDA runtime and cuBLAS, for tests alone. This is how a test steers it.
//
// It keeps to what the manuals promise and no more. Work waits in a queue until the host waits for
// it, new memory is full of NaN, and device memory faults if the host touches it. What CUDA leaves
// undefined ends the program with a message.
#ifndef PD_TESTS_CUDA_STANDIN_STANDIN_H
#define PD_TESTS_CUDA_STANDIN_STANDIN_H

#pragma GCC visibility push(default)

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  int driver_version;
  cudaError_t driver_error;  // what every call that needs the driver then gives
  int device_count;
  int multiprocessors;  // STANDIN_MULTIPROCESSORS sets it too
  bool has_pools, has_kernels;
  size_t memory_bytes;
  cudaError_t context_error;  // what cudaSetDevice gives, after the devices have been counted
  size_t failing_call;        // the one that brings standin_counts.calls to this number fails
} standin_setup;

typedef struct {
  size_t calls, waits;
  size_t launches, products, device_copies;
  size_t uploads, uploaded_bytes, downloads, downloaded_bytes;
  size_t reports;  // launches that write into host memory
  size_t allocations, pool_allocations;

  // These are not counts of events, but the present state.
  size_t queued;
  size_t live_objects, live_bytes;
  uint64_t release_threshold;  // of the pool that was set last
  const char *failed_call;
} standin_counters;

// The driver's one function that the library uses.
int cuPointerGetAttributes(unsigned count, const int *names, void **values, const void *pointer);

// For use while no other thread is in a call.
extern standin_setup standin_machine;
extern standin_counters standin_counts;

#pragma GCC visibility pop

#endif
