#include "net/formats/sink.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "math/block.h"
#include "math/status.h"

struct pd_sink {
  int fd;
  bool gzip;
  z_stream deflater;
  size_t gathered;
  unsigned char buffer[16384];
};

paddle_error pd_cannot_write(void) { return PD_FAIL_ERRNO("cannot be written"); }

static paddle_error write_all(int fd, const void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(fd, (const char *)data + done, size - done);
    if (written < 0 && errno != EINTR) return pd_cannot_write();
    if (written > 0) done += (size_t)written;
  }
  return kPD_NO_ERROR;
}

static paddle_error drain(pd_sink *sink) {
  size_t size = sink->gathered;
  sink->gathered = 0;
  return write_all(sink->fd, sink->buffer, size);
}

static paddle_error compress_part(pd_sink *sink, const void *data, uInt size, int flush) {
  z_stream *z = &sink->deflater;
  z->next_in = (Bytef *)data;
  z->avail_in = size;
  for (;;) {
    z->next_out = sink->buffer + sink->gathered;
    z->avail_out = (uInt)(sizeof sink->buffer - sink->gathered);
    deflate(z, flush);  // it fails only on a stream that is not set up
    sink->gathered = sizeof sink->buffer - z->avail_out;
    if (z->avail_out > 0) return kPD_NO_ERROR;
    PD_TRY(drain(sink));
  }
}

paddle_error pd_sink_write(pd_sink *sink, const void *data, size_t size) {
  enum { MOST_AT_ONCE = 1 << 30 };
  if (sink->gzip) {
    for (size_t done = 0; done < size; done += MOST_AT_ONCE) {
      PD_TRY(compress_part(sink, (const char *)data + done, (uInt)pd_min(size - done, MOST_AT_ONCE),
                           Z_NO_FLUSH));
    }
    return kPD_NO_ERROR;
  }
  if (size > sizeof sink->buffer - sink->gathered) PD_TRY(drain(sink));
  if (size >= sizeof sink->buffer) return write_all(sink->fd, data, size);
  if (size > 0) memcpy(sink->buffer + sink->gathered, data, size);
  sink->gathered += size;
  return kPD_NO_ERROR;
}

// Weights have few repeats for a higher level to find.
static paddle_error fill_gzipped(pd_sink *sink, pd_file_filler *fill, const void *context) {
  enum { GZIP_WINDOW = 16 + MAX_WBITS, MEMORY_LEVEL = 8 };
  if (deflateInit2(&sink->deflater, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    return PD_FAIL(kPD_UNDEFINED_ERROR, "out of memory for gzip");
  }
  paddle_error error = fill(sink, context);
  if (!error) error = compress_part(sink, NULL, 0, Z_FINISH);
  deflateEnd(&sink->deflater);
  return error;
}

paddle_error pd_fill_and_close(int fd, bool gzip, pd_file_filler *fill, const void *context) {
  pd_sink sink = {.fd = fd, .gzip = gzip};
  paddle_error error = gzip ? fill_gzipped(&sink, fill, context) : fill(&sink, context);
  if (!error) error = drain(&sink);
  if (!error && fsync(fd) != 0) error = pd_cannot_write();
  return close(fd) == 0 || error ? error : pd_cannot_write();
}
