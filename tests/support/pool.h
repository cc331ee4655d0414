// Memory for test data, which nobody frees piece by piece. Main thread only.
#ifndef PD_TESTS_SUPPORT_POOL_H
#define PD_TESTS_SUPPORT_POOL_H

#include <stddef.h>

#include "math/compiler.h"

typedef struct {
  unsigned char *data;
  size_t size;
} byte_span;

// Zeros, never NULL. It ends the program if there is no memory.
void *pool_alloc(size_t count, size_t size);

// Gives an array of `count` items room for another. Start with NULL and add one at a time.
void *pool_grow(void *items, size_t count, size_t size);

PD_PRINTF(1, 2) char *pool_printf(const char *format, ...);

// A whole regular file, followed by a NUL. `data` is NULL if it cannot be read.
byte_span pool_read(const char *path);

// Releasing a mark frees all that was allocated after it was taken.
const void *pool_mark(void);
void pool_release(const void *mark);

#endif
