// Finding layers, parameters and groups by name.
#ifndef PD_NET_NAMES_H
#define PD_NET_NAMES_H

#include <paddle/error.h>
#include <stddef.h>

typedef struct {
  const char *name;
  size_t index;
} pd_name;

// free(entries) ends it.
typedef struct {
  pd_name *entries;
  size_t count;
} pd_names;

// Indexes `count` structs by the string that each holds at `offset`. `things` is an array of
// pointers to them, and `what` names their kind in the message for a name that is used twice.
paddle_error pd_names_build(pd_names *names, const char *what, const void *things, size_t count,
                            size_t offset);

// SIZE_MAX if there is none.
size_t pd_names_find(const pd_names *names, const char *name);

#endif
