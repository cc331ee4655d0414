// Bytes in order, from memory or a file. Gzip is recognised by content and inflated as it is read.
#ifndef PD_NET_FORMATS_SOURCE_H
#define PD_NET_FORMATS_SOURCE_H

#include <stdbool.h>
#include <stdint.h>
#include <zlib.h>

#include "net/formats/whole_file.h"

enum { PD_SOURCE_HEAD = 1024 };

// Beyond the bytes that its reader expects, gzip may give so many, and so many more for each of its
// own. A small file thus cannot keep a reader busy with bytes that it passes over.
enum { PD_MAX_UNUSED_BYTES = 64 << 20, PD_MAX_UNUSED_RATIO = 100 };

// It points into itself, so it may not be moved once it is open.
typedef struct pd_source {
  uint64_t position;
  uint64_t end;  // nothing is read past it; at first, the most that the input could hold
  size_t head_size;
  unsigned char head[PD_SOURCE_HEAD];

  struct pd_source *outer;  // if this is a member of that
  int fd;                   // -1 for memory, and for a member
  pd_bytes pending;         // input that is at hand and not yet used
  bool gzipped, inflated_all;
  uint64_t inflated, allowed;
  z_stream inflater;
  unsigned char buffer[16384];
} pd_source;

// A source that fails to open needs no closing.
paddle_error pd_source_open_bytes(pd_source *source, pd_bytes bytes);
paddle_error pd_source_open_path(pd_source *source, const char *path);
// Takes over `fd`. If that is negative, fails as errno says.
paddle_error pd_source_open_fd(pd_source *source, int fd);
// The rest of `outer`, which is itself no member. They share one allowance of inflated bytes.
paddle_error pd_source_open_member(pd_source *source, pd_source *outer);
void pd_source_close(pd_source *source);

// The first bytes, whatever has been read since.
static inline pd_bytes pd_source_head(const pd_source *source) {
  return (pd_bytes){source->head, source->head_size};
}

// No more than this many bytes are left.
static inline uint64_t pd_source_room(const pd_source *source) {
  return source->end - source->position;
}

// Comes before reading bytes that are kept, and whose number another limit bounds.
static inline void pd_source_expect(pd_source *source, uint64_t size) {
  (source->outer ? source->outer : source)->allowed += size;
}

// Gives fewer than `size` bytes only at the end.
paddle_error pd_source_read_up_to(pd_source *source, void *to, size_t size, size_t *got);

// These fail with "is cut short, within its `part`" if the bytes are not all there.
paddle_error pd_source_read(pd_source *source, void *to, size_t size, const char *part);
paddle_error pd_source_skip(pd_source *source, uint64_t size, const char *part);

// Ignores what is left, but for gzip's checksum, which comes last.
paddle_error pd_source_finish(pd_source *source);

bool pd_is_gzip(pd_bytes start);

// Puts the path before the message of a failure.
paddle_error pd_about_file(const char *path, paddle_error error);

#endif
