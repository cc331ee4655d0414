#include "tests/support/pool.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct piece {
  struct piece *next;
  max_align_t data[];
} piece;

static piece *pieces;

void *pool_alloc(size_t count, size_t size) {
  size_t bytes = 0;
  bool fits = !__builtin_mul_overflow(count, size, &bytes) &&
              !__builtin_add_overflow(bytes, sizeof(piece), &bytes);
  piece *made = fits ? calloc(1, bytes) : NULL;
  if (!made) {
    fprintf(stderr, "no memory for %zu items of %zu bytes\n", count, size);
    exit(EXIT_FAILURE);
  }
  made->next = pieces;
  pieces = made;
  return made->data;
}

void *pool_grow(void *items, size_t count, size_t size) {
  if (count == 0) return pool_alloc(1, size);
  bool full = (count & (count - 1)) == 0;
  return full ? memcpy(pool_alloc(2 * count, size), items, count * size) : items;
}

char *pool_printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = pool_alloc(size, 1);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

byte_span pool_read(const char *path) {
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
  if (!file) return (byte_span){0};
  byte_span bytes = {pool_alloc((size_t)status.st_size + 1, 1), (size_t)status.st_size};
  if (fread(bytes.data, 1, bytes.size, file) != bytes.size) bytes = (byte_span){0};
  fclose(file);
  return bytes;
}

const void *pool_mark(void) { return pieces; }

void pool_release(const void *mark) {
  while (pieces != mark) {
    piece *next = pieces->next;
    free(pieces);
    pieces = next;
  }
}
