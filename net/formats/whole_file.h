// Writing a file whole or not at all.
#ifndef PD_NET_FORMATS_WHOLE_FILE_H
#define PD_NET_FORMATS_WHOLE_FILE_H

#include <paddle/error.h>
#include <stdbool.h>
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

// Where a file's bytes go, in order. Small writes are gathered.
typedef struct pd_sink pd_sink;
paddle_error pd_sink_write(pd_sink *sink, const void *data, size_t size);

// Writes all of a file. An error abandons it.
typedef paddle_error pd_file_filler(pd_sink *sink, const void *context);

// Fills a file beside `path`, flushes it to the disk and renames it into place. An existing file
// keeps its owner and permissions, and a symbolic link keeps pointing at it. Messages do not name
// the path.
paddle_error pd_stream_whole_file(const char *path, bool gzip, pd_file_filler *fill,
                                  const void *context);

// The same for bytes that are at hand.
paddle_error pd_write_whole_file(const char *path, const pd_bytes *pieces, size_t count);

#endif
