// Writing a file whole or not at all.
#ifndef PD_NET_FORMATS_WHOLE_FILE_H
#define PD_NET_FORMATS_WHOLE_FILE_H

#include <paddle/error.h>
#include <stddef.h>

typedef struct {
  const void *data;
  size_t size;
} pd_bytes;

// What follows the first `skipped` of them.
static inline pd_bytes pd_bytes_from(pd_bytes bytes, size_t skipped) {
  if (skipped == 0) return bytes;
  return (pd_bytes){(const char *)bytes.data + skipped, bytes.size - skipped};
}

// Writes the pieces beside `path`, flushes them to the disk and renames the result into place. An
// existing file keeps its permissions, and a symbolic link keeps pointing at it.
paddle_error pd_write_whole_file(const char *path, const pd_bytes *pieces, size_t count);

#endif
