// Working memory that is handed out as a stack and kept, so that a repeated batch allocates
// nothing.
#ifndef PD_NET_WORKSPACE_H
#define PD_NET_WORKSPACE_H

#include "math/storage.h"
#include "net/list.h"

// All zero is an empty one. Lowering `used` gives the latest pieces back.
typedef struct {
  PD_LIST(pd_storage *) pieces;
  size_t used;
} pd_workspace;

// `memory` is the address of a pointer. One workspace serves one back end.
paddle_error pd_workspace_take(pd_workspace *workspace, const pd_backend *backend, void *memory,
                               size_t bytes);
void pd_workspace_clear(pd_workspace *workspace);

#endif
