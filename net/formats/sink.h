// Filling an open file, gzipped or not.
#ifndef PD_NET_FORMATS_SINK_H
#define PD_NET_FORMATS_SINK_H

#include "net/formats/whole_file.h"

// Fills `fd`, flushes it to the disk and closes it, also after a failure.
paddle_error pd_fill_and_close(int fd, bool gzip, pd_file_filler *fill, const void *context);

// Fails as errno says.
paddle_error pd_cannot_write(void);

#endif
