// Summing dense gradients while the backward pass goes on.
//
// Buckets hold the parameters from the last to the first, which is about the order in which they
// are finished. They are always sent in their own order, so a rank whose pass has failed can still
// make the same calls as the others.
#include <limits.h>
#include <stdlib.h>

#include "capi/mpi/team.h"

static bool is_bucketed(const pd_team_parameter *p) { return p->gradient && !p->info.is_table; }

static size_t assign_buckets(pd_team *team, uint64_t bucket_bytes) {
  size_t total = 0;
  pd_bucket *open = NULL;
  for (size_t i = team->parameter_count; i-- > 0;) {
    pd_team_parameter *p = &team->parameters[i];
    if (!is_bucketed(p)) continue;
    if (!open || open->count * sizeof(paddle_real) >= bucket_bytes ||
        open->count + p->count > INT_MAX) {
      open = &team->buckets[team->bucket_count++];
    }
    p->bucket = team->bucket_count - 1;
    open->count += p->count;
    open->members++;
    total += p->count;
  }
  return total;
}

paddle_error pd_plan_buckets(pd_team *team, uint64_t bucket_bytes) {
  team->buckets = calloc(team->parameter_count + 1, sizeof *team->buckets);
  team->requests = calloc(team->parameter_count + 1, sizeof(MPI_Request));
  if (!team->buckets || !team->requests) return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  team->staging = paddle_vector_create(assign_buckets(team, bucket_bytes), false);
  if (!team->staging) return kPD_UNDEFINED_ERROR;
  paddle_real *next = NULL;
  FACE_TRY(paddle_vector_get_buffer(team->staging, &next));
  for (size_t i = team->parameter_count; i-- > 0;) {
    pd_team_parameter *p = &team->parameters[i];
    if (!is_bucketed(p)) continue;
    if (!team->buckets[p->bucket].values) team->buckets[p->bucket].values = next;
    p->staged = next;
    next += p->count;
  }
  return kPD_NO_ERROR;
}

void pd_open_buckets(pd_team *team) {
  team->buckets_sent = 0;
  for (size_t i = 0; i < team->bucket_count; i++)
    team->buckets[i].missing = team->buckets[i].members;
}

static paddle_error send_next(pd_team *team) {
  size_t index = team->buckets_sent++;
  pd_bucket *bucket = &team->buckets[index];
  team->bytes += bucket->count * sizeof(paddle_real);
  return pd_mpi(MPI_Iallreduce(MPI_IN_PLACE, bucket->values, (int)bucket->count, PD_MPI_REAL,
                               MPI_SUM, team->comm, &team->requests[index]));
}

paddle_error pd_stage_gradient(uint64_t parameter, void *context) {
  pd_team *team = context;
  const pd_team_parameter *p = &team->parameters[parameter];
  if (!is_bucketed(p)) return kPD_NO_ERROR;
  FACE_TRY(paddle_matrix_get_value(p->gradient, p->staged));
  team->buckets[p->bucket].missing--;
  while (team->buckets_sent < team->bucket_count &&
         team->buckets[team->buckets_sent].missing == 0) {
    FACE_TRY(send_next(team));
  }
  // MPI moves data only while it is being called.
  int done = 0;
  return pd_mpi(MPI_Testall((int)team->buckets_sent, team->requests, &done, MPI_STATUSES_IGNORE));
}

paddle_error pd_finish_buckets(pd_team *team) {
  while (team->buckets_sent < team->bucket_count) FACE_TRY(send_next(team));
  return pd_mpi(MPI_Waitall((int)team->bucket_count, team->requests, MPI_STATUSES_IGNORE));
}

paddle_error pd_unpack_buckets(pd_team *team) {
  for (size_t i = 0; i < team->parameter_count; i++) {
    const pd_team_parameter *p = &team->parameters[i];
    if (is_bucketed(p)) FACE_TRY(paddle_matrix_set_value(p->gradient, p->staged));
  }
  return kPD_NO_ERROR;
}
