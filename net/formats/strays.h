// What else a folder holds when a new one takes its place: a user's notes, logs and subfolders.
#ifndef PD_NET_FORMATS_STRAYS_H
#define PD_NET_FORMATS_STRAYS_H

#include <dirent.h>

#include "net/names.h"

// The spare folder lies beside the target: it is the new one before the swap, and then the old.
typedef struct {
  const pd_names *own_files;
  const char *spare_path;
} pd_swap;

// Linked into both folders, a user's file is in place at every moment. What cannot be linked, such
// as a subfolder, is moved after the swap, and until then a symbolic link leads to it.
paddle_error pd_link_strays(const pd_swap *swap, DIR *old, int made);

// The spare stays if something in it has nowhere to go. `target` is -1 if there is none.
void pd_remove_spare(const pd_swap *swap, DIR *spare, int target);

#endif
