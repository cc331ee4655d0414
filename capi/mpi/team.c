// Forming a team, and giving its ranks the same weights.
#include "capi/mpi/team.h"

#include <stdlib.h>

enum { USUAL_BUCKET_BYTES = 4 << 20 };

static bool mpi_is_running(void) {
  int started = 0, ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  return started && !ended;
}

static paddle_error unwrap(pd_team **team, paddle_team handle) {
  *team = handle;
  if (!handle) return FACE_FAIL(kPD_NULLPTR, "team is NULL");
  if ((*team)->self != handle) return FACE_FAIL(kPD_NULLPTR, "team is no paddle_team");
  return kPD_NO_ERROR;
}

paddle_error pd_unwrap_team(pd_team **team, paddle_team handle) {
  FACE_TRY(unwrap(team, handle));
  return mpi_is_running() ? kPD_NO_ERROR
                          : FACE_FAIL(kPD_NOT_SUPPORTED, "MPI_Finalize has been called");
}

paddle_error pd_mpi(int code) {
  if (code == MPI_SUCCESS) return kPD_NO_ERROR;
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  MPI_Error_string(code, text, &length);
  return FACE_FAIL(kPD_UNDEFINED_ERROR, "MPI failed: %s", text);
}

paddle_error pd_team_host(pd_team *team, paddle_real **values, size_t count) {
  FACE_TRY(paddle_vector_resize(team->host, count));
  return paddle_vector_get_buffer(team->host, values);
}

static paddle_error open_parameter(pd_team *team, size_t index) {
  pd_team_parameter *p = &team->parameters[index];
  FACE_TRY(paddle_gradient_machine_get_parameter_info(team->machine, index, &p->info));
  p->count = (size_t)(p->info.height * p->info.width);
  if (p->info.is_static) return kPD_NO_ERROR;
  p->gradient = paddle_matrix_create_none();
  if (!p->gradient) return kPD_UNDEFINED_ERROR;
  FACE_TRY(paddle_gradient_machine_get_parameter_gradient(team->machine, index, p->gradient));
  if (!p->info.is_table) return kPD_NO_ERROR;
  team->report_size++;
  // An empty list says that the rows which are written will be announced.
  return paddle_gradient_machine_add_gradient_rows(team->machine, index, team->rows);
}

// A table's rows are picked on the device that its gradient is on.
static paddle_error make_pickers(pd_team *team) {
  bool on_gpu = false;
  for (size_t i = 0; i < team->parameter_count; i++) {
    paddle_matrix gradient = team->parameters[i].gradient;
    if (gradient) FACE_TRY(paddle_matrix_get_device(gradient, &on_gpu));
  }
  team->ids = paddle_ivector_create_zeros(0, on_gpu);
  team->picked = paddle_matrix_create(0, 0, on_gpu);
  return team->ids && team->picked ? kPD_NO_ERROR : kPD_UNDEFINED_ERROR;
}

static paddle_error equip(pd_team *team, uint64_t bucket_bytes) {
  uint64_t count = 0;
  FACE_TRY(paddle_gradient_machine_clear_gradients(team->machine));
  FACE_TRY(paddle_gradient_machine_get_parameter_count(team->machine, &count));
  team->parameters = calloc(count + 1, sizeof *team->parameters);
  team->rows = paddle_ivector_create_zeros(0, false);
  team->host = paddle_vector_create(0, false);
  if (!team->parameters || !team->rows || !team->host)
    return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  team->parameter_count = (size_t)count;
  team->report_size = PD_REPORT_TABLES;
  for (size_t i = 0; i < count; i++) FACE_TRY(open_parameter(team, i));
  FACE_TRY(paddle_gradient_machine_clear_gradients(team->machine));

  size_t ranks = (size_t)team->ranks;
  team->reports = calloc(ranks * team->report_size, sizeof *team->reports);
  team->counts = calloc(ranks, sizeof *team->counts);
  team->offsets = calloc(ranks, sizeof *team->offsets);
  if (!team->reports || !team->counts || !team->offsets)
    return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  FACE_TRY(make_pickers(team));
  return pd_plan_buckets(team, bucket_bytes);
}

// Of all that decides the sizes and the order of the messages.
static uint64_t fingerprint(const pd_team *team, uint64_t bucket_bytes) {
  const uint64_t multiplier = UINT64_C(0x9e3779b97f4a7c15);
  uint64_t print = bucket_bytes * multiplier + sizeof(paddle_real);
  for (size_t i = 0; i < team->parameter_count; i++) {
    const paddle_parameter_info *info = &team->parameters[i].info;
    print = (print * multiplier + info->height) * multiplier + info->width;
    print = print * 4 + info->is_static + 2 * (uint64_t)info->is_table;
  }
  return print;
}

// Passes on `own`, the outcome on this rank, or else what is wrong with another.
static paddle_error agree(pd_team *team, paddle_error own, uint64_t bucket_bytes) {
  uint64_t first = own ? 0 : fingerprint(team, bucket_bytes), print = first;
  FACE_TRY(pd_mpi(MPI_Bcast(&first, 1, MPI_UINT64_T, 0, team->comm)));
  enum { FINE, DIFFERS, REFUSED };
  struct {
    int verdict, rank;
  } worst = {own ? REFUSED : print != first ? DIFFERS : FINE, team->rank};
  FACE_TRY(pd_mpi(MPI_Allreduce(MPI_IN_PLACE, &worst, 1, MPI_2INT, MPI_MAXLOC, team->comm)));
  if (own || worst.verdict == FINE) return own;
  return FACE_FAIL(
      kPD_NOT_SUPPORTED, "rank %d %s", worst.rank,
      worst.verdict == REFUSED ? "could not join" : "has other parameters or buckets than rank 0");
}

static paddle_error broadcast_parameter(pd_team *team, size_t index, paddle_vector value) {
  paddle_real *host = NULL;
  size_t count = team->parameters[index].count;
  if (count == 0) return kPD_NO_ERROR;
  FACE_TRY(paddle_gradient_machine_get_parameter_value(team->machine, index, value));
  FACE_TRY(pd_team_host(team, &host, count));
  FACE_TRY(paddle_vector_get_value(value, host));
  FACE_TRY(pd_mpi(MPI_Bcast(host, (int)count, PD_MPI_REAL, 0, team->comm)));
  return paddle_vector_set_value(value, host);
}

static paddle_error broadcast(pd_team *team) {
  paddle_vector value = paddle_vector_create_none();
  if (!value) return kPD_UNDEFINED_ERROR;
  paddle_error error = kPD_NO_ERROR;
  for (size_t i = 0; !error && i < team->parameter_count; i++)
    error = broadcast_parameter(team, i, value);
  paddle_vector_destroy(value);
  return error;
}

paddle_error paddle_team_broadcast_weights(paddle_team handle) {
  pd_team *team = NULL;
  FACE_TRY(FACE_REPORT(pd_unwrap_team(&team, handle)));
  return FACE_REPORT(broadcast(team));
}

static paddle_error check_place(paddle_team *team) {
  FACE_REQUIRE(team);
  return kPD_NO_ERROR;
}

static paddle_error join(pd_team *made, paddle_team *team, MPI_Comm comm, uint64_t bucket_bytes) {
  if (!mpi_is_running())
    return FACE_FAIL(kPD_NOT_SUPPORTED, "MPI is not running: call MPI_Init first");
  if (comm == MPI_COMM_NULL) return FACE_FAIL(kPD_NULLPTR, "comm is MPI_COMM_NULL");
  FACE_TRY(pd_mpi(MPI_Comm_dup(comm, &made->comm)));
  FACE_TRY(pd_mpi(MPI_Comm_set_errhandler(made->comm, MPI_ERRORS_RETURN)));
  FACE_TRY(pd_mpi(MPI_Comm_rank(made->comm, &made->rank)));
  FACE_TRY(pd_mpi(MPI_Comm_size(made->comm, &made->ranks)));
  paddle_error own = check_place(team);
  FACE_TRY(agree(made, own ? own : equip(made, bucket_bytes), bucket_bytes));
  FACE_TRY(broadcast(made));
  *team = made;
  return kPD_NO_ERROR;
}

paddle_error paddle_team_create(paddle_team *team, paddle_gradient_machine machine, MPI_Comm comm,
                                uint64_t bucketBytes) {
  pd_team *made = malloc(sizeof *made);
  if (!made) return FACE_REPORT(FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR));
  *made = (pd_team){.self = made, .machine = machine, .comm = MPI_COMM_NULL};
  paddle_error error = join(made, team, comm, bucketBytes > 0 ? bucketBytes : USUAL_BUCKET_BYTES);
  if (error) paddle_team_destroy(made);
  return FACE_REPORT(error);
}

paddle_error paddle_team_destroy(paddle_team handle) {
  pd_team *team = NULL;
  if (!handle) return kPD_NO_ERROR;
  FACE_TRY(FACE_REPORT(unwrap(&team, handle)));
  bool has_comm = team->comm != MPI_COMM_NULL && mpi_is_running();
  paddle_error error = has_comm ? pd_mpi(MPI_Comm_free(&team->comm)) : kPD_NO_ERROR;
  for (size_t i = 0; i < team->parameter_count; i++) face_drop_array(team->parameters[i].gradient);
  void *arrays[] = {team->staging, team->rows, team->ids, team->picked, team->host};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) face_drop_array(arrays[i]);
  free(team->parameters);
  free(team->buckets);
  free(team->requests);
  free(team->reports);
  free(team->counts);
  free(team->offsets);
  *(const void *volatile *)&team->self = NULL;  // a plain store before free would be dropped
  free(team);
  return FACE_REPORT(error);
}
