// Data-parallel training that goes on from its checkpoint: mpirun -n 2 train_mpi --save FILE
#include <inttypes.h>
#include <paddle/data_parallel.h>
#include <unistd.h>

#include "check.h"
#include "trainer/checkpoint.h"
#include "trainer/classifier.h"
#include "trainer/options.h"

static const program about = {
    .name = "mpirun -n RANKS train_mpi",
    .network = "a 784-128-64-10 network",
    .epochs = 10,
    .files_help =
        "  --load PATH     start from a pass directory or an archive\n"
        "  --save FILE     a checkpoint to write after each epoch, and to go on from\n"};

static paddle_gradient_machine build(bool use_gpu) {
  const paddle_fc_options relu = {.activation = "relu"}, softmax = {.activation = "softmax"};
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  check(paddle_builder_add_vector_input(net, "pixels", IMAGE_PIXELS));
  check(paddle_builder_add_ids_input(net, "label", CLASSES));
  check(paddle_builder_add_fc(net, "first", "pixels", 128, &relu));
  check(paddle_builder_add_fc(net, "second", "first", 64, &relu));
  check(paddle_builder_add_fc(net, "chances", "second", CLASSES, &softmax));
  check(paddle_builder_add_cost(net, "cost", kPD_COST_CLASSIFICATION, "chances", "label", NULL));
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_builder(&machine, net, /*forTraining=*/true, use_gpu));
  check(paddle_builder_destroy(net));
  return machine;
}

// All ranks make the same calls, so one whose share has run out goes on with no samples.
static void run_epoch(paddle_team team, paddle_updater updater, batches *feed, size_t all_images,
                      paddle_team_totals *epoch) {
  paddle_arguments in = batch_arguments(feed), out = created(paddle_arguments_create_none());
  for (bool more = batches_next(feed); epoch->samples < all_images;
       more = more && batches_next(feed)) {
    paddle_team_totals batch;
    check(paddle_team_forward_backward(team, in, out, more ? batch_rows(feed) : 0, &batch));
    check(paddle_updater_step(updater, batch.samples));
    epoch->samples += batch.samples;
    epoch->cost += batch.cost;
    epoch->bytes = batch.bytes;
  }
  check(paddle_updater_finish_pass(updater));
  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
}

static void train(const options *chosen, const dataset *data, const dataset *test, size_t rank,
                  size_t ranks) {
  paddle_gradient_machine machine = build(chosen->use_gpu);
  paddle_updater updater = create_adam(machine, /*rate=*/0.001);
  check(paddle_gradient_machine_set_seed(machine, chosen->seed));
  check(chosen->load ? paddle_gradient_machine_load_parameter_from_disk(machine, chosen->load)
                     : paddle_gradient_machine_randomize_param(machine));
  // Every rank reads the checkpoint, since each has an updater of its own.
  if (chosen->save && access(chosen->save, F_OK) == 0) {
    check(paddle_updater_load_checkpoint(updater, chosen->save));
  }
  paddle_updater_progress done;
  paddle_team team = NULL;
  check(paddle_updater_get_progress(updater, &done));
  check(paddle_team_create(&team, machine, MPI_COMM_WORLD, /*bucketBytes=*/0));

  size_t first = data->count * rank / ranks, end = data->count * (rank + 1) / ranks;
  dataset share = {end - first, data->pixels + first * IMAGE_PIXELS, data->labels + first};
  batches feed = batches_create(&share, chosen->use_gpu);
  uint64_t random = chosen->seed + rank;
  for (uint64_t epoch = 1; epoch <= chosen->epochs; epoch++) {
    batches_shuffle(&feed, &random);
    if (epoch <= done.pass) continue;
    paddle_team_totals totals = {0};
    double start = seconds_now();
    run_epoch(team, updater, &feed, data->count, &totals);
    double seconds = seconds_now() - start;
    if (rank > 0) continue;
    if (chosen->save) check(paddle_updater_save_checkpoint(updater, chosen->save));
    printf("epoch %" PRIu64 " loss %.4f accuracy %.2f%% time %.3fs, %" PRIu64 " bytes a step\n",
           epoch, totals.cost / (double)totals.samples, 100 * measure_accuracy(machine, test),
           seconds, totals.bytes);
  }
  batches_destroy(&feed);
  check(paddle_team_destroy(team));
  check(paddle_updater_destroy(updater));
  check(paddle_gradient_machine_destroy(machine));
}

// A rank that ends without MPI_Finalize, as after a failed check, makes mpirun end the others.
int main(int argc, char **argv) {
  options chosen = options_parse(argc, argv, &about);
  int rank = 0, ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (rank == 0 && chosen.save && !checkpoint_can_save_file(chosen.save)) return EXIT_FAILURE;
  options_start_library(&chosen);
  dataset data = {0}, test = {0};
  bool loaded =
      dataset_load(&data, chosen.data, "train") && dataset_load(&test, chosen.data, "t10k");
  if (loaded) train(&chosen, &data, &test, (size_t)rank, (size_t)ranks);
  dataset_free(&data);
  dataset_free(&test);
  if (!loaded) return EXIT_FAILURE;
  MPI_Finalize();
  return EXIT_SUCCESS;
}
