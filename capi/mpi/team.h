// The object behind data-parallel training, which is a library over the exported functions.
#ifndef PD_CAPI_MPI_TEAM_H
#define PD_CAPI_MPI_TEAM_H

#include <paddle/data_parallel.h>

#include "capi/face.h"

#define PD_MPI_REAL (sizeof(paddle_real) == sizeof(float) ? MPI_FLOAT : MPI_DOUBLE)

typedef struct {
  paddle_parameter_info info;
  size_t count;
  paddle_matrix gradient;  // NULL for a static one
  paddle_real *staged;     // its place in a bucket; NULL for a table or a static one
  size_t bucket;
} pd_team_parameter;

// Gradients that are summed in one call.
typedef struct {
  paddle_real *values;
  size_t count, members, missing;
} pd_bucket;

// What each rank tells all others of its batch. The row counts of its tables follow.
enum { PD_REPORT_ERROR, PD_REPORT_SAMPLES, PD_REPORT_COST, PD_REPORT_TABLES };
enum { PD_ALL_ROWS = -1 };

typedef struct {
  const void *self;  // tells a team from other handles
  paddle_gradient_machine machine;
  MPI_Comm comm;
  int rank, ranks;
  size_t parameter_count;
  pd_team_parameter *parameters;
  uint64_t bytes;  // of the batch in hand

  size_t bucket_count, buckets_sent;
  pd_bucket *buckets;
  MPI_Request *requests;
  paddle_vector staging;

  size_t report_size;
  double *reports;           // of all ranks
  int *counts, *offsets;     // by rank
  paddle_ivector rows, ids;  // of a table: on the host, and beside its gradient
  paddle_matrix picked;      // those rows
  paddle_vector host;
} pd_team;

// team.c

// For a call that needs MPI.
paddle_error pd_unwrap_team(pd_team **team, paddle_team handle);
// Turns the result of an MPI call into ours.
paddle_error pd_mpi(int code);
// Gives team->host room for `count` values.
paddle_error pd_team_host(pd_team *team, paddle_real **values, size_t count);

// buckets.c

paddle_error pd_plan_buckets(pd_team *team, uint64_t bucket_bytes);
void pd_open_buckets(pd_team *team);
// A paddle_gradient_callback, with the team as its context.
paddle_error pd_stage_gradient(uint64_t parameter, void *context);
// Sends what is still unsent, and waits for all sums.
paddle_error pd_finish_buckets(pd_team *team);
paddle_error pd_unpack_buckets(pd_team *team);

// tables.c

static inline bool pd_is_table(const pd_team_parameter *p) {
  return p->gradient && p->info.is_table;
}

// Its number of rows in use here, or PD_ALL_ROWS.
paddle_error pd_count_table_rows(double *count, pd_team *team, size_t parameter);
// `column` is the place of that number in the reports.
paddle_error pd_sum_table(pd_team *team, size_t parameter, size_t column);

#endif
