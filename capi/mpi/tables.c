// Summing the gradient of a table by the rows that any rank has touched.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "capi/mpi/team.h"

// Into team->rows.
static paddle_error list_rows(pd_team *team, size_t parameter, int **rows, uint64_t *count,
                              bool *whole) {
  FACE_TRY(paddle_gradient_machine_get_gradient_rows(team->machine, parameter, team->rows, whole));
  FACE_TRY(paddle_ivector_get_size(team->rows, count));
  return paddle_ivector_get(team->rows, rows);
}

paddle_error pd_count_table_rows(double *count, pd_team *team, size_t parameter) {
  int *rows = NULL;
  uint64_t listed = 0;
  bool whole = false;
  FACE_TRY(list_rows(team, parameter, &rows, &listed, &whole));
  *count = whole ? PD_ALL_ROWS : (double)listed;
  return kPD_NO_ERROR;
}

// In place, by way of the host.
static paddle_error sum_matrix(pd_team *team, paddle_matrix matrix, size_t count) {
  paddle_real *host = NULL;
  FACE_TRY(pd_team_host(team, &host, count));
  FACE_TRY(paddle_matrix_get_value(matrix, host));
  team->bytes += count * sizeof *host;
  FACE_TRY(pd_mpi(MPI_Allreduce(MPI_IN_PLACE, host, (int)count, PD_MPI_REAL, MPI_SUM, team->comm)));
  return paddle_matrix_set_value(matrix, host);
}

// Adds all other ranks' rows to this one's list.
static paddle_error share_rows(pd_team *team, size_t parameter, size_t total) {
  int *rows = NULL;
  uint64_t own = 0;
  bool whole = false;
  FACE_TRY(list_rows(team, parameter, &rows, &own, &whole));
  FACE_TRY(paddle_ivector_resize(team->rows, total));
  FACE_TRY(paddle_ivector_get(team->rows, &rows));
  memmove(rows + team->offsets[team->rank], rows, own * sizeof *rows);
  team->bytes += own * sizeof *rows;
  FACE_TRY(pd_mpi(MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_INT, rows, team->counts, team->offsets,
                                 MPI_INT, team->comm)));
  return paddle_gradient_machine_add_gradient_rows(team->machine, parameter, team->rows);
}

static int compare_rows(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static paddle_error sum_listed_rows(pd_team *team, size_t parameter) {
  const pd_team_parameter *p = &team->parameters[parameter];
  int *rows = NULL;
  uint64_t count = 0;
  bool whole = false;
  FACE_TRY(list_rows(team, parameter, &rows, &count, &whole));
  qsort(rows, count, sizeof *rows, compare_rows);
  FACE_TRY(paddle_ivector_resize(team->ids, count));
  FACE_TRY(paddle_ivector_copy(team->ids, team->rows));
  FACE_TRY(paddle_matrix_resize(team->picked, count, p->info.width));
  FACE_TRY(paddle_matrix_select_rows(team->picked, p->gradient, team->ids, 0));
  // Taking the rows away leaves exact zeros, so all ranks end with the same bits.
  FACE_TRY(paddle_matrix_add_to_rows(p->gradient, team->picked, team->ids, -1));
  FACE_TRY(sum_matrix(team, team->picked, count * p->info.width));
  return paddle_matrix_add_to_rows(p->gradient, team->picked, team->ids, 1);
}

paddle_error pd_sum_table(pd_team *team, size_t parameter, size_t column) {
  const pd_team_parameter *p = &team->parameters[parameter];
  size_t total = 0;
  for (size_t rank = 0; rank < (size_t)team->ranks; rank++) {
    double count = team->reports[rank * team->report_size + column];
    if (count == PD_ALL_ROWS || (double)total + count > INT_MAX) {
      FACE_TRY(paddle_gradient_machine_add_gradient_rows(team->machine, parameter, NULL));
      return sum_matrix(team, p->gradient, p->count);
    }
    team->offsets[rank] = (int)total;
    team->counts[rank] = (int)count;
    total += (size_t)count;
  }
  if (total == 0) return kPD_NO_ERROR;
  FACE_TRY(share_rows(team, parameter, total));
  return sum_listed_rows(team, parameter);
}
