// Host memory.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "math/cpu/cpu.h"
#include "math/status.h"
#include "math/storage.h"

// Up to this size malloc has a per-thread cache, which calloc does not use.
enum { SMALL_BYTES = 1024 };
enum { HUGE_PAGE_BYTES = 2 << 20 };

static char *aligned_up(char *address, size_t alignment) {
  return address + (-(uintptr_t)address & (alignment - 1));
}

// Walking down a large matrix's columns touches a page per row, and huge pages spare the TLB.
static void ask_for_huge_pages(char *data, size_t bytes) {
#ifdef MADV_HUGEPAGE
  char *start = aligned_up(data, HUGE_PAGE_BYTES);
  size_t whole_pages = (bytes - (size_t)(start - data)) / HUGE_PAGE_BYTES;
  madvise(start, whole_pages * HUGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
}

// One block holds the record and the values: aligning by hand is far cheaper than aligned_alloc.
static paddle_error allocate(pd_storage **storage, size_t bytes) {
  size_t total = sizeof(pd_storage) + PD_ALIGNMENT + bytes;
  pd_storage *made = bytes <= SMALL_BYTES ? malloc(total) : calloc(1, total);
  if (!made) return pd_out_of_memory(bytes);
  char *data = aligned_up((char *)(made + 1), PD_ALIGNMENT);
  if (bytes <= SMALL_BYTES) memset(data, 0, bytes);
  if (bytes / HUGE_PAGE_BYTES >= 2) ask_for_huge_pages(data, bytes);
  *made = (pd_storage){.references = 1, .data = data, .capacity = bytes};
  *storage = made;
  return kPD_NO_ERROR;
}

static paddle_error copy(const pd_copy_args *args) {
  for (size_t i = 0; i < args->rows; i++) {
    memmove((char *)args->to + i * args->to_pitch, (const char *)args->from + i * args->from_pitch,
            args->row_bytes);
  }
  return kPD_NO_ERROR;
}

const pd_memory_ops pd_host_memory = {.allocate = allocate, .copy = copy, .cast = pd_host_cast};
