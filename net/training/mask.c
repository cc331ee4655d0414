// The weights that stay 0: those that a hook prunes, and those that a sparse parameter lacks.
#include <stdlib.h>
#include <string.h>

#include "math/transfer.h"
#include "net/training/track.h"

paddle_error pd_check_hooks(const Pd__ParameterConfig *config) {
  for (size_t i = 0; i < config->n_update_hooks; i++) {
    const Pd__ParameterUpdaterHookConfig *hook = config->update_hooks[i];
    if (strcmp(hook->type, "pruning") != 0) {
      return PD_FAIL(kPD_NOT_SUPPORTED, "has the hook \"%.200s\", and only \"pruning\" is offered",
                     hook->type);
    }
    PD_TRY(pd_check_setting("sparsity_ratio", hook->sparsity_ratio, 0, 1));
  }
  return kPD_NO_ERROR;
}

static size_t kept_count(const Pd__ParameterConfig *config) {
  double ratio = 0;
  for (size_t i = 0; i < config->n_update_hooks; i++) {
    ratio = fmax(ratio, config->update_hooks[i]->sparsity_ratio);
  }
  // 10 * (1 - 0.9) falls just short of 1.
  return (size_t)((double)config->size * (1 - ratio) + 1e-6);
}

static int largest_first(const void *a, const void *b) {
  paddle_real x = *(const paddle_real *)a, y = *(const paddle_real *)b;
  return (int)pd_ranks_above(y, x) - (int)pd_ranks_above(x, y);
}

// Of equal magnitudes, the first are kept.
static void mark_largest(paddle_real *mask, const paddle_real *values, size_t count, size_t kept) {
  for (size_t i = 0; i < count; i++) mask[i] = fabs(values[i]);
  qsort(mask, count, sizeof *mask, largest_first);
  paddle_real least = mask[kept - 1];
  size_t equal = 0;
  while (equal < kept && !pd_ranks_above(mask[kept - 1 - equal], least)) equal++;
  for (size_t i = 0; i < count; i++) {
    bool fills_up = equal > 0 && fabs(values[i]) == least;
    equal -= fills_up;
    mask[i] = fills_up || pd_ranks_above(fabs(values[i]), least) ? 1 : 0;
  }
}

// `values` and `mask`, which is zeros, are room on the host.
static paddle_error prune(pd_track *track, paddle_real *values, paddle_real *mask) {
  const Pd__ParameterConfig *config = track->config;
  size_t count = track->planes[PD_PLANE_VALUE]->cols, kept = pd_min(kept_count(config), count);
  bool has_hook = config->n_update_hooks > 0;
  PD_TRY(pd_array_read(track->planes[PD_PLANE_VALUE], values));
  if (has_hook && kept > 0) mark_largest(mask, values, count, kept);
  for (size_t i = 0; i < count; i++) {
    if (config->is_sparse) mask[i] = values[i] != 0 && (!has_hook || mask[i] != 0) ? 1 : 0;
    if (mask[i] == 0) values[i] = 0;
  }
  PD_TRY(pd_array_write(track->planes[PD_PLANE_MASK], mask));
  return pd_array_write(track->planes[PD_PLANE_VALUE], values);
}

paddle_error pd_track_prune(pd_track *track) {
  if (!track->planes[PD_PLANE_MASK]) return kPD_NO_ERROR;
  size_t count = track->planes[PD_PLANE_VALUE]->cols;
  paddle_real *room = NULL;
  PD_TRY(PD_NEW_ARRAY(room, 2 * count));
  paddle_error error = prune(track, room, room + count);
  free(room);
  return error;
}
