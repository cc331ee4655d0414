// The machine, its devices, and failures.
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/cuda/standin/internal.h"

// So few multiprocessors that modest sizes go round the kernels' grid-stride loops.
standin_setup standin_machine = {.driver_version = CUDART_VERSION,
                                 .device_count = 2,
                                 .multiprocessors = 2,
                                 .has_pools = true,
                                 .has_kernels = true,
                                 .memory_bytes = (size_t)40 << 30};
standin_counters standin_counts;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local cudaError_t last_error;
static _Thread_local int current_device;
static bool forked;

static void note_fork(void) { forked = standin_counts.calls > 0; }

__attribute__((constructor)) static void read_environment(void) {
  const char *visible = getenv("CUDA_VISIBLE_DEVICES"), *size = getenv("STANDIN_MULTIPROCESSORS");
  if (visible && !*visible) standin_machine.driver_error = cudaErrorNoDevice;
  if (size) standin_machine.multiprocessors = (int)strtol(size, NULL, 10);
  pthread_atfork(NULL, NULL, note_fork);
}

void standin_misuse(const char *format, ...) {
  va_list values;
  va_start(values, format);
  fputs("CUDA stand-in: ", stderr);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  va_end(values);
  abort();
}

cudaError_t standin_refuse(cudaError_t status) { return last_error = status; }

cudaError_t standin_enter(const char *function) {
  if (forked) standin_misuse("%s was called in a child forked after CUDA was used", function);
  pthread_mutex_lock(&lock);
  if (++standin_counts.calls == standin_machine.failing_call) {
    standin_counts.failed_call = function;
    return standin_refuse(cudaErrorUnknown);
  }
  return standin_machine.driver_error ? standin_refuse(standin_machine.driver_error) : cudaSuccess;
}

void standin_leave(const cudaError_t *entered) {
  (void)entered;
  pthread_mutex_unlock(&lock);
}

int standin_current_device(void) { return current_device; }

void *standin_new_object(size_t size) {
  void *object = calloc(1, size);
  if (!object) standin_misuse("the host is out of memory");
  standin_counts.live_objects++;
  return object;
}

void standin_delete_object(void *object) {
  standin_counts.live_objects--;
  free(object);
}

cudaError_t cudaGetLastError(void) {
  cudaError_t status = last_error;
  last_error = cudaSuccess;
  return status;
}

const char *cudaGetErrorString(cudaError_t error) {
  if (error == cudaErrorIllegalAddress) return "an illegal memory access was encountered";
  return error == cudaErrorMemoryAllocation ? "out of memory" : "the stand-in refused";
}

cudaError_t cudaDriverGetVersion(int *driverVersion) {
  *driverVersion = standin_machine.driver_version;
  return cudaSuccess;
}

int cuPointerGetAttributes(unsigned count, const int *names, void **values, const void *pointer) {
  enum { NOT_INITIALIZED = 3, MEMORY_TYPE = 2, IS_MANAGED = 8, DEVICE_ORDINAL = 9 };
  struct cudaPointerAttributes found;
  if (forked || standin_counts.calls == 0 || cudaPointerGetAttributes(&found, pointer)) {
    return NOT_INITIALIZED;
  }
  bool managed = found.type == cudaMemoryTypeManaged;
  for (unsigned i = 0; i < count; i++) {
    int *value = values[i];
    switch (names[i]) {
      case MEMORY_TYPE: *value = (int)(managed ? cudaMemoryTypeDevice : found.type); break;
      case IS_MANAGED: *value = managed; break;
      case DEVICE_ORDINAL: *value = found.device; break;
      default: standin_misuse("it does not know pointer attribute %d", names[i]);
    }
  }
  return 0;
}

cudaError_t cudaGetDeviceCount(int *count) {
  STANDIN_CALL();
  *count = standin_machine.device_count;
  return cudaSuccess;
}

static bool exists(int device) { return device >= 0 && device < standin_machine.device_count; }

cudaError_t cudaSetDevice(int device) {
  STANDIN_CALL();
  if (!exists(device)) return standin_refuse(cudaErrorInvalidDevice);
  if (standin_machine.context_error) return standin_refuse(standin_machine.context_error);
  current_device = device;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
  STANDIN_CALL();
  *device = current_device;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
  STANDIN_CALL();
  if (!exists(device)) return standin_refuse(cudaErrorInvalidDevice);
  *prop = (struct cudaDeviceProp){.name = "CUDA stand-in",
                                  .totalGlobalMem = standin_machine.memory_bytes,
                                  .major = 9,
                                  .multiProcessorCount = standin_machine.multiprocessors,
                                  .memoryPoolsSupported = standin_machine.has_pools};
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
  STANDIN_CALL();
  if (!func) return standin_refuse(cudaErrorInvalidDeviceFunction);
  if (!standin_machine.has_kernels) return standin_refuse(cudaErrorNoKernelImageForDevice);
  *attr = (struct cudaFuncAttributes){.maxThreadsPerBlock = 1024};
  return cudaSuccess;
}
