// The paths around a file or folder that is being replaced. Failures leave errno set.
#ifndef PD_NET_FORMATS_PATHS_H
#define PD_NET_FORMATS_PATHS_H

#include <limits.h>
#include <stdbool.h>

// Unlike realpath, this also follows a link to something that does not exist yet. For a `folder`,
// slashes at the end of the path and of a link are dropped.
bool pd_follow_links(char target[PATH_MAX], const char *path, bool folder);

// A hidden name beside `target` that this process has not used before.
bool pd_name_temporary(char temporary[PATH_MAX], const char *target);

// Flushes the folder around `target`, so that a rename outlasts a power cut. The rename cannot be
// taken back by then, so a failure is ignored.
void pd_sync_parent(const char *target);

#endif
