#include "tests/handles/failing_malloc.h"

#include <errno.h>
#include <paddle/config.h>
#include <stdatomic.h>

// A sanitizer's allocator if there is one, since free() is its too; otherwise the C library's.
#define WEAK(symbol) __asm__(symbol) __attribute__((weak, visibility("default")))
void *sanitizer_malloc(size_t size) WEAK("__interceptor_malloc");
void *sanitizer_calloc(size_t count, size_t size) WEAK("__interceptor_calloc");
void *sanitizer_realloc(void *block, size_t size) WEAK("__interceptor_realloc");
void *sanitizer_memalign(size_t alignment, size_t size) WEAK("__interceptor_memalign");
void sanitizer_free(void *block) WEAK("__interceptor_free");
size_t sanitizer_bytes(void) WEAK("__sanitizer_get_current_allocated_bytes");
void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");
size_t libc_block_size(void *block) __asm__("malloc_usable_size");

// These run before a sanitizer has set itself up.
#if __has_attribute(disable_sanitizer_instrumentation)
#define UNTRACED __attribute__((disable_sanitizer_instrumentation))  // else Clang still notes calls
#else
#define UNTRACED
#endif
#define UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined"))) UNTRACED

// LeakSanitizer excuses the dynamic loader's blocks only if the loader is the direct caller.
#if __has_attribute(musttail)
#define TAIL_CALL __attribute__((musttail))
#else
#define TAIL_CALL
#endif

static _Thread_local int calls_until_failure;
static _Thread_local bool has_failed;
static _Thread_local size_t size_limit;
static atomic_size_t allocations, libc_bytes;

void fail_allocation_after(int successes) {
  calls_until_failure = successes + 1;
  has_failed = false;
}

bool stop_failing_allocations(void) {
  calls_until_failure = 0;
  return has_failed;
}

void limit_allocations(size_t bytes) { size_limit = bytes; }
size_t allocations_made(void) { return allocations; }
size_t bytes_allocated(void) { return sanitizer_bytes ? sanitizer_bytes() : libc_bytes; }

UNCHECKED static bool fails_now(size_t count, size_t size) {
  allocations++;
  bool too_large = size_limit > 0 && size > 0 && count > size_limit / size;
  if (!too_large && (calls_until_failure == 0 || --calls_until_failure > 0)) return false;
  has_failed = true;
  errno = ENOMEM;
  return true;
}

UNCHECKED static void *counted(void *block) {
  libc_bytes += libc_block_size(block);
  return block;
}

PD_API void *failing_malloc(size_t size) __asm__("malloc");
PD_API void *failing_calloc(size_t count, size_t size) __asm__("calloc");
PD_API void *failing_realloc(void *block, size_t size) __asm__("realloc");
PD_API void *failing_aligned_alloc(size_t alignment, size_t size) __asm__("aligned_alloc");
PD_API int failing_memalign(void **block, size_t alignment, size_t size) __asm__("posix_memalign");
PD_API void counting_free(void *block) __asm__("free");

UNCHECKED void *failing_malloc(size_t size) {
  if (fails_now(1, size)) return NULL;
  if (!sanitizer_malloc) return counted(libc_malloc(size));
  TAIL_CALL return sanitizer_malloc(size);
}

UNCHECKED void *failing_calloc(size_t count, size_t size) {
  if (fails_now(count, size)) return NULL;
  if (!sanitizer_calloc) return counted(libc_calloc(count, size));
  TAIL_CALL return sanitizer_calloc(count, size);
}

UNCHECKED void *failing_realloc(void *block, size_t size) {
  if (fails_now(1, size)) return NULL;
  if (sanitizer_realloc) return sanitizer_realloc(block, size);
  size_t old_size = libc_block_size(block);
  void *moved = counted(libc_realloc(block, size));
  if (moved || size == 0) libc_bytes -= old_size;
  return moved;
}

UNCHECKED void *failing_aligned_alloc(size_t alignment, size_t size) {
  if (fails_now(1, size)) return NULL;
  return sanitizer_memalign ? sanitizer_memalign(alignment, size)
                            : counted(libc_memalign(alignment, size));
}

UNCHECKED int failing_memalign(void **block, size_t alignment, size_t size) {
  *block = failing_aligned_alloc(alignment, size);
  return *block ? 0 : ENOMEM;
}

UNCHECKED void counting_free(void *block) {
  if (!sanitizer_free) libc_bytes -= libc_block_size(block);
  (sanitizer_free ? sanitizer_free : libc_free)(block);
}
