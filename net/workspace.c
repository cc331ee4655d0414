#include "net/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "math/status.h"

paddle_error pd_workspace_take(pd_workspace *workspace, const pd_backend *backend, void *memory,
                               size_t bytes) {
  if (workspace->used == workspace->pieces.count) {
    PD_TRY(PD_LIST_RESERVE(workspace->pieces, 1));
    workspace->pieces.items[workspace->pieces.count++] = NULL;
  }
  pd_storage **piece = &workspace->pieces.items[workspace->used];
  if (!*piece || (*piece)->capacity < bytes) {
    pd_storage_release(*piece);
    *piece = NULL;
    PD_TRY(pd_storage_create(piece, backend, bytes));
  }
  memcpy(memory, &(*piece)->data, sizeof(void *));
  workspace->used++;
  return kPD_NO_ERROR;
}

void pd_workspace_clear(pd_workspace *workspace) {
  for (size_t i = 0; i < workspace->pieces.count; i++) {
    pd_storage_release(workspace->pieces.items[i]);
  }
  free(workspace->pieces.items);
  *workspace = (pd_workspace){0};
}
