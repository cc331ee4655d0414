/*
 * Data-parallel training over MPI, in libpaddle_capi_mpi. Each rank has a training machine of the
 * same model and an updater with the same settings, and feeds it a part of every batch.
 *
 * TEAM RULES
 * A collective call is made by all ranks, in the same order. If it is refused on one rank it fails
 *   on all, and the others' message names that rank. Only after kPD_UNDEFINED_ERROR, which comes
 *   from MPI or a lack of memory, may the ranks be out of step: the program must then end the job.
 * After MPI_Finalize any call but destroy gives kPD_NOT_SUPPORTED.
 * Threads: one call at a time, from a thread that may call MPI. Each counts as one on the machine.
 */
#ifndef PADDLE_CAPI_DATA_PARALLEL_H
#define PADDLE_CAPI_DATA_PARALLEL_H

#include <mpi.h>

#include "capi.h"

#ifdef __cplusplus
extern "C" {
#endif

/** One rank's part in the training of a model. */
typedef void *paddle_team;

/** One batch, over all ranks. */
typedef struct {
  uint64_t samples;
  double cost;
  uint64_t bytes; /* that this rank gave to MPI's collective calls */
} paddle_team_totals;

/**
 * Collective. Joins the machines of all ranks of `comm`, gives them the weights of rank 0, and
 * clears their gradients. Gradients are sent once `bucketBytes` of them are ready; 0 means 4 MiB.
 * Ownership: the caller destroys the team. It borrows `machine`, and copies `comm`.
 * Errors: kPD_NULLPTR. kPD_NOT_SUPPORTED while MPI is not running, for a machine made for
 *   inference, and for ranks whose parameters or `bucketBytes` differ. Otherwise the team rules.
 * Threads: the team rules.
 */
PD_API paddle_error paddle_team_create(paddle_team *team, paddle_gradient_machine machine,
                                       MPI_Comm comm, uint64_t bucketBytes);

/**
 * Collective, and before MPI_Finalize. NULL is accepted.
 * Ownership: the machine stays the caller's. Errors and threads: the team rules.
 */
PD_API paddle_error paddle_team_destroy(paddle_team team);

/**
 * Collective. Gives all ranks the weights of rank 0, the statistics of batch norm included.
 * Ownership: unchanged. Errors: kPD_NULLPTR, and the team rules. Threads: the team rules.
 */
PD_API paddle_error paddle_team_broadcast_weights(paddle_team team);

/**
 * Collective. paddle_gradient_machine_forward_backward on this rank's `samples` samples, after
 * which every rank holds the sum of all ranks' gradients. Those from before the call count too, so
 * an updater's step comes between two of these calls. With 0 samples the arguments are not read.
 * Ownership: as for paddle_gradient_machine_forward.
 * Errors: those of paddle_gradient_machine_forward_backward on any rank, and the team rules. All
 *   ranks' gradients are then cleared.
 * Threads: the team rules.
 */
PD_API paddle_error paddle_team_forward_backward(paddle_team team, paddle_arguments inArgs,
                                                 paddle_arguments outArgs, uint64_t samples,
                                                 paddle_team_totals *totals);

#ifdef __cplusplus
}
#endif

#endif
