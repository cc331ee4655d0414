// Allocations. Device memory has two addresses: the one that programs get, which is never
// accessible, and the one where its bytes are, which only queued work learns.
#include <search.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "math/block.h"
#include "tests/cuda/standin/internal.h"

enum { ALIGNMENT = 256, NAN_BYTE = 0xff };

// From the bytes to the address that programs get, where nothing can be mapped. The two agree in
// their low half, so a field whose stray padding makes it look like a pointer keeps its value.
#define DEVICE_DISTANCE ((size_t)1 << 52)

struct CUmemPoolHandle_st {
  int device;
};

// Its mapping holds the bytes between two guard pages.
typedef struct {
  char *address;
  size_t bytes;
  char *content;
  char *mapping;
  size_t mapping_bytes;
  enum cudaMemoryType type;
  int device;
} allocation;

static void *allocations;  // a tree, in which any address within one or at its end finds it

static int compare(const void *left, const void *right) {
  const allocation *a = left, *b = right;
  if ((uintptr_t)a->address + a->bytes < (uintptr_t)b->address) return -1;
  return (uintptr_t)b->address + b->bytes < (uintptr_t)a->address;
}

static allocation *find(const void *pointer) {
  allocation **found = tfind(&(allocation){.address = (char *)pointer}, &allocations, compare);
  return found ? *found : NULL;
}

static size_t page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static cudaError_t allocate(void **pointer, size_t bytes, enum cudaMemoryType type, int device) {
  if (bytes == 0) return standin_refuse(cudaErrorInvalidValue);
  size_t room = standin_machine.memory_bytes -
                pd_min(standin_counts.live_bytes, standin_machine.memory_bytes);
  if (bytes > room) return standin_refuse(cudaErrorMemoryAllocation);
  size_t pages = pd_round_up(bytes, page_size()), mapped = pages + 2 * page_size();
  char *mapping = mmap(NULL, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED ||
      mprotect(mapping + page_size(), pages, PROT_READ | PROT_WRITE) != 0) {
    standin_misuse("the host cannot map %zu bytes", bytes);
  }
  char *content = mapping + page_size() + (pages - pd_round_up(bytes, ALIGNMENT));
  memset(content, NAN_BYTE, pd_min(bytes, STANDIN_TOUCHED_BYTES));
  allocation *made = standin_new_object(sizeof *made);
  *pointer = type == cudaMemoryTypeDevice ? content + DEVICE_DISTANCE : content;
  *made = (allocation){*pointer, bytes, content, mapping, mapped, type, device};
  if (!tsearch(made, &allocations, compare)) standin_misuse("the host is out of memory");
  standin_counts.allocations++;
  standin_counts.live_bytes += bytes;
  return cudaSuccess;
}

void standin_set_bytes(char *content, int value, size_t bytes) {
  size_t head = -(uintptr_t)content % page_size(), middle = 0;
  if (value == 0 && bytes > STANDIN_TOUCHED_BYTES) {
    middle = (bytes - head) / page_size() * page_size();
    if (madvise(content + head, middle, MADV_DONTNEED) != 0) middle = 0;
  }
  head = pd_min(head, bytes);
  memset(content, value, head);
  memset(content + head + middle, value, bytes - head - middle);
}

static void unmap(void *work) {
  const allocation *gone = work;
  munmap(gone->mapping, gone->mapping_bytes);
}

// The address is void at once, and the bytes stay for the work that is queued.
static cudaError_t release(void *pointer, bool pinned, cudaStream_t stream) {
  if (!pointer) return cudaSuccess;
  allocation *a = find(pointer);
  if (!a || a->address != pointer || (a->type == cudaMemoryTypeHost) != pinned) {
    standin_misuse("%p was freed twice, by the wrong call, or never allocated", pointer);
  }
  tdelete(a, &allocations, compare);
  standin_counts.live_bytes -= a->bytes;
  standin_enqueue(stream, unmap, a, sizeof *a);
  standin_delete_object(a);
  return cudaSuccess;
}

enum cudaMemoryType standin_memory_type(const void *pointer) {
  const allocation *a = find(pointer);
  return a && (const char *)pointer < a->address + a->bytes ? a->type : cudaMemoryTypeUnregistered;
}

static char *content_at(const allocation *a, const void *pointer) {
  if (a->type == cudaMemoryTypeDevice && a->device != standin_current_device()) {
    standin_misuse("%p is on device %d, and device %d is current", pointer, a->device,
                   standin_current_device());
  }
  return a->content + ((const char *)pointer - a->address);
}

void *standin_reach(const void *pointer, size_t bytes) {
  const allocation *a = find(pointer);
  if (!a) return (void *)pointer;
  if (bytes > a->bytes - (size_t)((const char *)pointer - a->address)) {
    standin_misuse("%zu bytes at %p run past the end of their allocation", bytes, pointer);
  }
  return content_at(a, pointer);
}

static bool is_host_address(const char *address) {
  const uintptr_t above_any_count = (uintptr_t)1 << 45;
  if ((uintptr_t)address > DEVICE_DISTANCE) address -= DEVICE_DISTANCE;  // freed, and still mapped
  void *page = (void *)(address - (uintptr_t)address % page_size());
  return (uintptr_t)address > above_any_count && msync(page, 1, MS_ASYNC) == 0;
}

void *standin_reach_from_kernel(void *word, bool may_be_padding) {
  const allocation *a = find(word);
  if (a) return content_at(a, word);
  if (!may_be_padding && is_host_address(word)) {
    standin_misuse("a kernel was given %p, which is host memory or has been freed", word);
  }
  return word;
}

cudaError_t cudaMalloc(void **devPtr, size_t size) {
  STANDIN_CALL();
  return allocate(devPtr, size, cudaMemoryTypeDevice, standin_current_device());
}

cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned int flags) {
  STANDIN_CALL();
  if (flags != cudaMemAttachGlobal) return standin_refuse(cudaErrorInvalidValue);
  return allocate(devPtr, size, cudaMemoryTypeManaged, standin_current_device());
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned int flags) {
  STANDIN_CALL();
  if (flags & ~(unsigned)cudaHostAllocMapped) return standin_refuse(cudaErrorInvalidValue);
  return allocate(pHost, size, cudaMemoryTypeHost, standin_current_device());
}

cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned int flags) {
  STANDIN_CALL();
  if (flags != 0 || standin_memory_type(pHost) != cudaMemoryTypeHost) {
    return standin_refuse(cudaErrorInvalidValue);
  }
  *pDevice = pHost;
  return cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
  STANDIN_CALL();
  if (standin_is_non_blocking(stream)) standin_misuse("it allocates on the default stream only");
  standin_counts.pool_allocations++;
  return allocate(ptr, size, cudaMemoryTypeDevice, memPool->device);
}

cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream) {
  STANDIN_CALL();
  return release(devPtr, false, hStream);
}

static cudaError_t release_now(void *pointer, bool pinned) {
  cudaError_t status = release(pointer, pinned, cudaStreamLegacy);
  standin_wait();
  return status;
}

cudaError_t cudaFree(void *devPtr) {
  STANDIN_CALL();
  return release_now(devPtr, false);
}

cudaError_t cudaFreeHost(void *ptr) {
  STANDIN_CALL();
  return release_now(ptr, true);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
  STANDIN_CALL();
  enum cudaMemoryType type = standin_memory_type(ptr);
  *attributes = (struct cudaPointerAttributes){
      .type = type, .device = type == cudaMemoryTypeUnregistered ? -2 : find(ptr)->device};
  return cudaSuccess;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps) {
  STANDIN_CALL();
  if (poolProps->allocType != cudaMemAllocationTypePinned ||
      poolProps->location.type != cudaMemLocationTypeDevice) {
    return standin_refuse(cudaErrorInvalidValue);
  }
  *memPool = standin_new_object(sizeof **memPool);
  (*memPool)->device = poolProps->location.id;
  return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
  STANDIN_CALL();
  if (!memPool || attr != cudaMemPoolAttrReleaseThreshold) {
    return standin_refuse(cudaErrorInvalidValue);
  }
  standin_counts.release_threshold = *(const uint64_t *)value;
  return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t memPool) {
  STANDIN_CALL();
  standin_delete_object(memPool);
  return cudaSuccess;
}
