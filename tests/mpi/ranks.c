// What each rank runs under mpirun.sh.
// Usage: ranks compare | ranks train CHECKPOINT [STEP at which rank 1 is killed]
#include <math.h>
#include <paddle/data_parallel.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "examples/check.h"
#include "tests/support/environment.h"
#include "tests/support/slot.h"

enum { WORDS = 5000, WORD_SIZE = 8, FEATURES = 6, CLASSES = 3, BATCH = 7, STEPS = 6 };

static int rank, ranks;

static void require(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "rank %d: FAILED: %s (%s)\n", rank, what, paddle_last_error());
  exit(EXIT_FAILURE);
}

static paddle_gradient_machine make_machine(uint64_t hidden, uint64_t seed, bool for_training) {
  paddle_builder b = NULL;
  check(paddle_builder_create(&b));
  check(paddle_builder_add_ids_input(b, "word", WORDS));
  check(paddle_builder_add_vector_input(b, "features", FEATURES));
  check(paddle_builder_add_ids_input(b, "label", CLASSES));
  check(paddle_builder_add_embedding(b, "meaning", "word", WORD_SIZE));
  check(paddle_builder_add_fc(b, "scaled", "features", 4, NULL));
  check(paddle_builder_add_concat(b, "both", (const char *[]){"meaning", "scaled"}, 2));
  check(paddle_builder_add_fc(b, "hidden", "both", hidden,
                              &(paddle_fc_options){.activation = "tanh"}));
  check(paddle_builder_add_fc(b, "class", "hidden", CLASSES,
                              &(paddle_fc_options){.activation = "softmax"}));
  check(paddle_builder_add_cost(b, "cost", kPD_COST_CLASSIFICATION, "class", "label", NULL));
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_builder(&machine, b, for_training, test_use_gpu()));
  check(paddle_builder_destroy(b));
  if (!for_training) return machine;
  check(paddle_gradient_machine_set_seed(machine, seed));
  check(paddle_gradient_machine_randomize_param(machine));
  return machine;
}

static paddle_updater make_updater(paddle_gradient_machine machine) {
  paddle_updater_settings settings;
  paddle_updater updater = NULL;
  check(paddle_updater_settings_init(&settings, kPD_METHOD_ADAGRAD));
  settings.rate = 0.05;
  settings.epsilon = 0.1;
  check(paddle_updater_create(&updater, machine, &settings));
  return updater;
}

// Samples [first, end) of a step's batch. The ranks have some words in common.
static void fill(paddle_arguments args, uint64_t step, size_t first, size_t end, bool spoiled) {
  int words[BATCH], labels[BATCH];
  double features[BATCH * FEATURES];
  for (size_t i = 0; i < BATCH; i++) {
    words[i] = i % 3 == 0 ? 17 : (int)test_random(&step, 0, WORDS);
    labels[i] = (int)test_random(&step, 0, CLASSES);
  }
  for (size_t i = 0; i < (size_t)BATCH * FEATURES; i++)
    features[i] = spoiled ? (double)NAN : test_random(&step, -1, 1);
  size_t count = end - first;
  const slot slots[] = {
      {.ids = {words + first, count}},
      {.rows = count, .cols = FEATURES, .value = {features + first * FEATURES, count * FEATURES}},
      {.ids = {labels + first, count}}};
  check(put_slots(args, slots, 3, false));
}

// In step 2, rank 0 has no samples.
static paddle_error team_batch(paddle_team team, uint64_t step, bool spoiled,
                               paddle_team_totals *totals) {
  size_t split = step == 2 ? 0 : 4, first = rank == 0 ? 0 : split, end = rank == 0 ? split : BATCH;
  paddle_arguments args = created(paddle_arguments_create_none());
  if (end > first) fill(args, step, first, end, spoiled);
  paddle_error error = paddle_team_forward_backward(team, args, args, end - first, totals);
  check(paddle_arguments_destroy(args));
  return error;
}

static reals weights_of(paddle_gradient_machine machine, uint64_t index) {
  paddle_matrix value = created(paddle_matrix_create_none());
  paddle_arguments holder = created(paddle_arguments_create_none());
  slot got;
  check(paddle_gradient_machine_get_parameter_value(machine, index, value));
  check(paddle_arguments_resize(holder, 1));
  check(paddle_arguments_set_value(holder, 0, value));
  check(get_slot(&got, holder, 0));
  check(paddle_arguments_destroy(holder));
  check(paddle_matrix_destroy(value));
  return got.value;
}

static void require_same_weights(paddle_gradient_machine shared, paddle_gradient_machine alone) {
  uint64_t count = 0;
  check(paddle_gradient_machine_get_parameter_count(shared, &count));
  for (uint64_t i = 0; i < count; i++) {
    reals got = weights_of(shared, i), want = weights_of(alone, i);
    double *first =
        memcpy(pool_alloc(got.count, sizeof *first), got.data, got.count * sizeof *first);
    MPI_Bcast(first, (int)got.count, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    for (size_t j = 0; j < got.count; j++) {
      require(got.data[j] == first[j], "the ranks' weights are equal");
      require(fabs(got.data[j] - want.data[j]) < 1e-6, "the weights are those of one process");
    }
  }
}

static void compare_with_one_process(uint64_t bucket_bytes) {
  paddle_gradient_machine shared = make_machine(5, (uint64_t)rank, true),
                          alone = make_machine(5, 0, true);
  paddle_team team = NULL;
  check(paddle_team_create(&team, shared, MPI_COMM_WORLD, bucket_bytes));
  paddle_updater updaters[] = {make_updater(shared), make_updater(alone)};
  paddle_arguments args = created(paddle_arguments_create_none());
  for (uint64_t step = 0; step < STEPS; step++) {
    paddle_team_totals totals;
    double cost = 0;
    if (step % 3 == 0) {
      require(team_batch(team, step, rank == 1, &totals) == kPD_OUT_OF_RANGE, "a NaN is refused");
      require(strstr(paddle_last_error(), rank == 1 ? "its cost is" : "on rank 1"),
              "the cause is named");
    }
    check(team_batch(team, step, false, &totals));
    fill(args, step, 0, BATCH, false);
    check(paddle_gradient_machine_forward_backward(alone, args, args, NULL, NULL));
    check(paddle_gradient_machine_get_cost(alone, &cost));
    require(totals.samples == BATCH && fabs(totals.cost / cost - 1) < 1e-6, "the totals");
    require(totals.bytes > 100 * sizeof(paddle_real) && totals.bytes < 200 * sizeof(paddle_real),
            "only the touched rows of the table are sent");
    for (size_t i = 0; i < 2; i++) check(paddle_updater_step(updaters[i], BATCH));
    require_same_weights(shared, alone);
  }
  if (rank == 1) check(paddle_gradient_machine_randomize_param(shared));
  check(paddle_team_broadcast_weights(team));
  require_same_weights(shared, alone);
  for (size_t i = 0; i < 2; i++) check(paddle_updater_destroy(updaters[i]));
  check(paddle_arguments_destroy(args));
  check(paddle_team_destroy(team));
  check(paddle_gradient_machine_destroy(shared));
  check(paddle_gradient_machine_destroy(alone));
}

static void require_refusal(paddle_gradient_machine machine, const char *words) {
  paddle_team team = NULL;
  require(paddle_team_create(&team, machine, MPI_COMM_WORLD, 0) == kPD_NOT_SUPPORTED && !team &&
              strstr(paddle_last_error(), words),
          words);
  require(paddle_team_destroy(machine) == kPD_NULLPTR &&
              paddle_team_broadcast_weights(machine) == kPD_NULLPTR,
          "a machine is no team");
  check(paddle_gradient_machine_destroy(machine));
}

static void train(const char *checkpoint, long fatal_step) {
  paddle_gradient_machine machine = make_machine(5, 0, true);
  paddle_updater updater = make_updater(machine);
  paddle_updater_progress progress;
  paddle_team team = NULL;
  if (access(checkpoint, F_OK) == 0) check(paddle_updater_load_checkpoint(updater, checkpoint));
  check(paddle_team_create(&team, machine, MPI_COMM_WORLD, 0));
  check(paddle_updater_get_progress(updater, &progress));
  if (rank == 0) printf("starting at step %d\n", (int)progress.batches);
  for (uint64_t step = progress.batches; step < STEPS; step++) {
    paddle_team_totals totals;
    if (rank == 1 && (long)step == fatal_step) raise(SIGKILL);
    check(team_batch(team, step, false, &totals));
    check(paddle_updater_step(updater, totals.samples));
    if (rank == 0 && step % 2 == 1) check(paddle_updater_save_checkpoint(updater, checkpoint));
  }
  check(paddle_team_destroy(team));
  check(paddle_updater_destroy(updater));
  check(paddle_gradient_machine_destroy(machine));
}

int main(int argc, char **argv) {
  require_refusal(make_machine(5, 0, true), "MPI_Init");
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  require(ranks == 2 && argc > 1, "two ranks and a task");
  if (argc > 2) {
    train(argv[2], argc > 3 ? strtol(argv[3], NULL, 10) : -1);
  } else {
    compare_with_one_process(0);
    compare_with_one_process(1);
    require_refusal(make_machine(5 + (uint64_t)rank, 0, true), "rank 1 has other parameters");
    require_refusal(make_machine(5, 0, rank == 0),
                    rank == 0 ? "rank 1 could not join" : "for inference");
  }
  paddle_gradient_machine machine = make_machine(5, 0, true);
  paddle_team team = NULL;
  paddle_team_totals totals;
  check(paddle_team_create(&team, machine, MPI_COMM_WORLD, 0));
  MPI_Finalize();
  require(team_batch(team, 0, false, &totals) == kPD_NOT_SUPPORTED &&
              paddle_team_broadcast_weights(team) == kPD_NOT_SUPPORTED,
          "calls after MPI_Finalize are refused");
  check(paddle_team_destroy(team));
  check(paddle_gradient_machine_destroy(machine));
  return EXIT_SUCCESS;
}
