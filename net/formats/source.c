#include "net/formats/source.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "math/block.h"
#include "math/status.h"

// The most that deflate can expand by.
enum { GZIP_MAX_RATIO = 1032 };
enum { GZIP_WINDOW_BITS = 15 + 16, GZIP_HEADER_SIZE = 10, SKIP_CHUNK = 4096 };

// A long path is cut, to leave room in the message for the function's name.
paddle_error pd_about_file(const char *path, paddle_error error) {
  if (error) pd_message_prefix("%.4096s", path);
  return error;
}

// A merged model's length can spell gzip's magic number. Its config then starts with a byte that
// gzip never has in that place.
bool pd_is_gzip(pd_bytes start) {
  const unsigned char *bytes = start.data;
  return start.size >= 3 && memcmp(bytes, "\x1f\x8b\x08", 3) == 0 &&
         (start.size <= 8 || bytes[8] != 0x0a);
}

// NOLINTBEGIN(misc-no-recursion): a member reads its archive, which is no member
static paddle_error read_input(pd_source *source, unsigned char *to, size_t size, size_t *got) {
  if (source->outer) return pd_source_read_up_to(source->outer, to, size, got);
  for (*got = 0; source->fd >= 0 && *got < size;) {
    ssize_t count = read(source->fd, to + *got, size - *got);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return PD_FAIL_ERRNO("cannot be read");
    if (count > 0) *got += (size_t)count;
  }
  return kPD_NO_ERROR;
}

// Afterwards fewer than `size` bytes are pending only if the input has no more.
static paddle_error have_pending(pd_source *source, size_t size) {
  size_t kept = source->pending.size, got = 0;
  if (kept >= size || (source->fd < 0 && !source->outer)) return kPD_NO_ERROR;
  if (kept > 0) memmove(source->buffer, source->pending.data, kept);
  paddle_error error =
      read_input(source, source->buffer + kept, sizeof source->buffer - kept, &got);
  source->pending = (pd_bytes){source->buffer, kept + got};
  return error;
}

static paddle_error read_plain(pd_source *source, unsigned char *to, size_t size, size_t *got) {
  size_t copied = pd_min(size, source->pending.size);
  if (copied > 0) memcpy(to, source->pending.data, copied);
  source->pending = pd_bytes_from(source->pending, copied);
  PD_TRY(read_input(source, to + copied, size - copied, got));
  *got += copied;
  return kPD_NO_ERROR;
}

static paddle_error zlib_failure(int code) {
  if (code == Z_MEM_ERROR) return PD_FAIL(kPD_UNDEFINED_ERROR, "out of memory for gzip's state");
  return PD_FAIL(kPD_PROTOBUF_ERROR, "its gzip data is damaged or cut short");
}

// Gzip files may be joined. Anything else after one is padding.
static paddle_error start_next_member(pd_source *source) {
  PD_TRY(have_pending(source, GZIP_HEADER_SIZE));
  source->inflated_all = !pd_is_gzip(source->pending);
  inflateReset(&source->inflater);
  return kPD_NO_ERROR;
}

static paddle_error count_inflated(pd_source *source, uint64_t taken, uint64_t given) {
  pd_source *file = source->outer ? source->outer : source;
  // Only the file's own bytes earn any, or gzip within gzip would multiply the ratios.
  if (file == source || !file->gzipped) file->allowed += taken * PD_MAX_UNUSED_RATIO;
  file->inflated += given;
  if (file->inflated <= file->allowed) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE,
                 "what it unpacks to and is not needed is past the limit of %d bytes and %d times "
                 "its gzipped size: unpack it first",
                 PD_MAX_UNUSED_BYTES, PD_MAX_UNUSED_RATIO);
}

static paddle_error read_inflated(pd_source *source, unsigned char *to, size_t size, size_t *got) {
  z_stream *inflater = &source->inflater;
  for (*got = 0; *got < size && !source->inflated_all;) {
    PD_TRY(have_pending(source, 1));
    uInt offered = (uInt)pd_min(source->pending.size, UINT_MAX);
    uInt wanted = (uInt)pd_min(size - *got, UINT_MAX);
    inflater->next_in = (Bytef *)source->pending.data;
    inflater->avail_in = offered;
    inflater->next_out = to + *got;
    inflater->avail_out = wanted;
    int code = inflate(inflater, Z_NO_FLUSH);
    if (code != Z_OK && code != Z_STREAM_END) return zlib_failure(code);
    source->pending = pd_bytes_from(source->pending, offered - inflater->avail_in);
    *got += wanted - inflater->avail_out;
    PD_TRY(count_inflated(source, offered - inflater->avail_in, wanted - inflater->avail_out));
    if (code == Z_STREAM_END) PD_TRY(start_next_member(source));
  }
  return kPD_NO_ERROR;
}

static paddle_error read_fresh(pd_source *source, unsigned char *to, size_t size, size_t *got) {
  return (source->gzipped ? read_inflated : read_plain)(source, to, size, got);
}

paddle_error pd_source_read_up_to(pd_source *source, void *to, size_t size, size_t *got) {
  if (size > pd_source_room(source)) size = (size_t)pd_source_room(source);
  size_t from_head = 0;
  if (source->position < source->head_size) {
    from_head = pd_min(size, source->head_size - (size_t)source->position);
    memcpy(to, source->head + source->position, from_head);
  }
  PD_TRY(read_fresh(source, (unsigned char *)to + from_head, size - from_head, got));
  *got += from_head;
  source->position += *got;
  return kPD_NO_ERROR;
}
// NOLINTEND(misc-no-recursion)

static paddle_error read_head(pd_source *source) {
  PD_TRY(have_pending(source, GZIP_HEADER_SIZE));
  if (pd_is_gzip(source->pending)) {
    int code = inflateInit2(&source->inflater, GZIP_WINDOW_BITS);
    if (code != Z_OK) return zlib_failure(code);
    source->gzipped = true;
    if (__builtin_mul_overflow(source->end, GZIP_MAX_RATIO, &source->end)) source->end = UINT64_MAX;
  }
  return read_fresh(source, source->head, sizeof source->head, &source->head_size);
}

static paddle_error start(pd_source *source, pd_source *outer, int fd, pd_bytes pending,
                          uint64_t size) {
  memset(source, 0, offsetof(pd_source, buffer));
  source->outer = outer;
  source->fd = fd;
  source->pending = pending;
  source->end = size;
  source->allowed = PD_MAX_UNUSED_BYTES;
  paddle_error error = read_head(source);
  if (error) pd_source_close(source);
  return error;
}

paddle_error pd_source_open_bytes(pd_source *source, pd_bytes bytes) {
  return start(source, NULL, -1, bytes, bytes.size);
}

paddle_error pd_source_open_member(pd_source *source, pd_source *outer) {
  return start(source, outer, -1, (pd_bytes){0}, pd_source_room(outer));
}

paddle_error pd_source_open_fd(pd_source *source, int fd) {
  if (fd < 0) return PD_FAIL_ERRNO("cannot be opened");
  struct stat status;
  bool has_size = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
  return start(source, NULL, fd, (pd_bytes){0}, has_size ? (uint64_t)status.st_size : UINT64_MAX);
}

paddle_error pd_source_open_path(pd_source *source, const char *path) {
  // Opening a named pipe waits for its writer.
  int fd = (int)TEMP_FAILURE_RETRY(open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY));
  return pd_source_open_fd(source, fd);
}

void pd_source_close(pd_source *source) {
  if (source->gzipped) inflateEnd(&source->inflater);
  if (source->fd >= 0) close(source->fd);
}

paddle_error pd_source_read(pd_source *source, void *to, size_t size, const char *part) {
  size_t got = 0;
  PD_TRY(pd_source_read_up_to(source, to, size, &got));
  if (got == size) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR, "is cut short, within its %s", part);
}

paddle_error pd_source_skip(pd_source *source, uint64_t size, const char *part) {
  char ignored[SKIP_CHUNK];
  while (size > 0) {
    size_t step = size < sizeof ignored ? (size_t)size : sizeof ignored;
    PD_TRY(pd_source_read(source, ignored, step, part));
    size -= step;
  }
  return kPD_NO_ERROR;
}

paddle_error pd_source_finish(pd_source *source) {
  unsigned char ignored[SKIP_CHUNK];
  size_t got = 0;
  while (source->gzipped && !source->inflated_all) {
    PD_TRY(read_inflated(source, ignored, sizeof ignored, &got));
  }
  return kPD_NO_ERROR;
}
