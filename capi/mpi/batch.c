// One batch, over all ranks.
#include "capi/mpi/team.h"

static paddle_error work_alone(pd_team *team, paddle_arguments in, paddle_arguments out,
                               uint64_t samples, double *report) {
  report[PD_REPORT_SAMPLES] = (double)samples;
  report[PD_REPORT_COST] = 0;
  if (samples > 0) {
    FACE_TRY(
        paddle_gradient_machine_forward_backward(team->machine, in, out, pd_stage_gradient, team));
    FACE_TRY(paddle_gradient_machine_get_cost(team->machine, &report[PD_REPORT_COST]));
  }
  double *counts = &report[PD_REPORT_TABLES];
  for (size_t i = 0; i < team->parameter_count; i++) {
    if (samples == 0) FACE_TRY(pd_stage_gradient(i, team));
    if (pd_is_table(&team->parameters[i])) FACE_TRY(pd_count_table_rows(counts++, team, i));
  }
  return kPD_NO_ERROR;
}

// In the order of the ranks, so that all get the same bits.
static paddle_error add_reports(paddle_team_totals *totals, const pd_team *team) {
  for (int rank = 0; rank < team->ranks; rank++) {
    const double *report = &team->reports[(size_t)rank * team->report_size];
    paddle_error error = (paddle_error)(int)report[PD_REPORT_ERROR];
    if (error)
      return FACE_FAIL(error, "the batch failed on rank %d: %s", rank, paddle_error_string(error));
    totals->samples += (uint64_t)report[PD_REPORT_SAMPLES];
    totals->cost += report[PD_REPORT_COST];
  }
  return kPD_NO_ERROR;
}

// `own` is the outcome on this rank.
static paddle_error work_together(pd_team *team, paddle_error own, paddle_team_totals *totals) {
  paddle_team_totals sums = {0};
  FACE_TRY(pd_finish_buckets(team));
  team->bytes += team->report_size * sizeof *team->reports;
  FACE_TRY(pd_mpi(MPI_Allgather(MPI_IN_PLACE, 0, MPI_DOUBLE, team->reports, (int)team->report_size,
                                MPI_DOUBLE, team->comm)));
  FACE_TRY(own);
  FACE_TRY(add_reports(&sums, team));
  FACE_TRY(pd_unpack_buckets(team));
  for (size_t i = 0, column = PD_REPORT_TABLES; i < team->parameter_count; i++) {
    if (pd_is_table(&team->parameters[i])) FACE_TRY(pd_sum_table(team, i, column++));
  }
  sums.bytes = team->bytes;
  *totals = sums;
  return kPD_NO_ERROR;
}

paddle_error paddle_team_forward_backward(paddle_team handle, paddle_arguments inArgs,
                                          paddle_arguments outArgs, uint64_t samples,
                                          paddle_team_totals *totals) {
  pd_team *team = NULL;
  FACE_TRY(FACE_REPORT(pd_unwrap_team(&team, handle)));
  double *report = &team->reports[(size_t)team->rank * team->report_size];
  team->bytes = 0;
  pd_open_buckets(team);
  paddle_error error = totals ? work_alone(team, inArgs, outArgs, samples, report)
                              : FACE_FAIL(kPD_NULLPTR, "totals is NULL");
  report[PD_REPORT_ERROR] = error;
  error = work_together(team, error, totals);
  if (error) paddle_gradient_machine_clear_gradients(team->machine);
  return FACE_REPORT(error);
}
