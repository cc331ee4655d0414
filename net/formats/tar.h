// The members of a tar archive, in one pass: ustar, GNU and pax.
#ifndef PD_NET_FORMATS_TAR_H
#define PD_NET_FORMATS_TAR_H

#include <limits.h>

#include "net/formats/source.h"

typedef enum {
  PD_TAR_FILE,
  PD_TAR_FOLDER,
  PD_TAR_OTHER,  // a link, a device, a file with holes
  PD_TAR_END,
  PD_TAR_UNMARKED_END  // the input ends between members
} pd_tar_kind;

typedef struct {
  pd_tar_kind kind;
  uint64_t size;
  uint64_t next;  // where the next header is
  char name[PATH_MAX];
} pd_tar_member;

bool pd_is_tar(pd_bytes start);

// Leaves the source at the next member's content, however much of this one's was read. *member is
// zeroed before the first call.
paddle_error pd_tar_next(pd_tar_member *member, pd_source *source);

// Writing, in GNU's format and with the metadata that Python's tarfile gives by default. A member's
// `size` bytes go between the first two calls.
paddle_error pd_tar_start_member(pd_sink *sink, const char *name, uint64_t size);
paddle_error pd_tar_end_member(pd_sink *sink, uint64_t size);
paddle_error pd_tar_end(pd_sink *sink);

#endif
