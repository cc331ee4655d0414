// Replacing a set of files in a folder, all of them or none.
#ifndef PD_NET_FORMATS_WHOLE_FOLDER_H
#define PD_NET_FORMATS_WHOLE_FOLDER_H

#include "net/formats/whole_file.h"
#include "net/names.h"

// Writes all of the file whose name has that index.
typedef paddle_error pd_folder_filler(pd_sink *sink, const void *context, size_t index);

// Fills a folder beside `path` with files of these plain `names`, flushes it to the disk and swaps
// it into place. What else an existing folder holds stays, and so do its permissions and a symbolic
// link to it. Messages do not name the path.
paddle_error pd_write_whole_folder(const char *path, const pd_names *names, pd_folder_filler *fill,
                                   const void *context);

#endif
