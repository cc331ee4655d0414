#include "net/formats/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "math/status.h"
#include "net/formats/paths.h"
#include "net/formats/sink.h"

static int create_beside(char temporary[PATH_MAX], const char *target) {
  while (pd_name_temporary(temporary, target)) {
    int fd = pd_create_like(AT_FDCWD, temporary, target);
    if (fd >= 0 || errno != EEXIST) return fd;
  }
  return -1;
}

paddle_error pd_stream_whole_file(const char *path, bool gzip, pd_file_filler *fill,
                                  const void *context) {
  char target[PATH_MAX], temporary[PATH_MAX];
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (exists) {
    // Renaming would put a plain file in the place of a device or a pipe.
    if (!S_ISREG(old.st_mode)) {
      return PD_FAIL(kPD_UNDEFINED_ERROR, "is %s, not a regular file",
                     S_ISDIR(old.st_mode) ? "a directory" : "a device, pipe or socket");
    }
    if (access(path, W_OK) != 0) return pd_cannot_write();
  }
  if (!pd_follow_links(target, path, false)) return pd_cannot_write();

  int fd = create_beside(temporary, target);
  if (fd < 0 && exists) return PD_FAIL_ERRNO("cannot be replaced without a new file beside it");
  if (fd < 0) return pd_cannot_write();
  paddle_error error = pd_fill_and_close(fd, gzip, fill, context);
  if (!error && rename(temporary, target) != 0) error = pd_cannot_write();
  if (error) {
    unlink(temporary);
    return error;
  }
  pd_sync_parent(target);
  return kPD_NO_ERROR;
}

typedef struct {
  const pd_bytes *pieces;
  size_t count;
} piece_list;

static paddle_error write_pieces(pd_sink *sink, const void *context) {
  const piece_list *list = context;
  for (size_t i = 0; i < list->count; i++) {
    PD_TRY(pd_sink_write(sink, list->pieces[i].data, list->pieces[i].size));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_write_whole_file(const char *path, const pd_bytes *pieces, size_t count) {
  return pd_stream_whole_file(path, false, write_pieces, &(piece_list){pieces, count});
}
