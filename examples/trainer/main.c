// Trains a classifier on Fashion-MNIST in the old style: on handles and math calls alone.
#include <inttypes.h>
#include <paddle/capi.h>
#include <unistd.h>

#include "../check.h"
#include "checkpoint.h"
#include "classifier.h"
#include "mlp.h"
#include "options.h"

// The rate falls evenly toward 0, which keeps the last batches from swaying the result.
#define FIRST_RATE 0.002

static const program about = {
    .name = "train_mlp",
    .network = "a 784-128-64-10 network",
    .epochs = 10,
    .files_help =
        "  --load DIR      start from the parameter files in DIR\n"
        "  --save DIR      write the parameter files to DIR at the end\n"};

// Rewrites one line of a terminal, and clears it after the last batch.
static void show_progress(uint64_t epoch, const batches *feed) {
  size_t count = feed->data->count;
  if (feed->served == count) {
    fputs("\r\033[K", stderr);
  } else if (feed->served / BATCH_ROWS % 32 == 1) {
    fprintf(stderr, "\repoch %" PRIu64 " %3zu%%", epoch, 100 * feed->served / count);
  }
}

static void train(mlp *net, const dataset *data, batches *test, const options *chosen) {
  batches feed = batches_create(data, chosen->use_gpu);
  uint64_t random = chosen->seed;
  bool on_terminal = isatty(STDERR_FILENO);
  for (uint64_t epoch = 1; epoch <= chosen->epochs; epoch++) {
    double start = seconds_now();
    double rate = FIRST_RATE * (double)(chosen->epochs - epoch + 1) / (double)chosen->epochs;
    batches_shuffle(&feed, &random);
    while (batches_next(&feed)) {
      mlp_train_batch(net, feed.images, feed.labels, rate);
      if (on_terminal) show_progress(epoch, &feed);
    }
    double loss = mlp_take_cost(net) / (double)data->count;
    double seconds = seconds_now() - start;
    printf("epoch %" PRIu64 " loss %.4f accuracy %.2f%% time %.3fs\n", epoch, loss,
           100 * mlp_evaluate(net, test), seconds);
  }
  batches_destroy(&feed);
}

static void describe_runtime(bool use_gpu) {
  const char *version = NULL, *kernels = NULL;
  int threads = 0;
  check(paddle_get_runtime_info(&version, &kernels, NULL, &threads));
  if (use_gpu) {
    printf("paddle-capi %s on the GPU\n", version);
  } else {
    printf("paddle-capi %s on the CPU (kernels: %s, threads: %d)\n", version, kernels, threads);
  }
}

int main(int argc, char **argv) {
  options chosen = options_parse(argc, argv, &about);
  options_start_library(&chosen);

  // Whatever can be wrong with a file or a folder shows before any training.
  mlp net = mlp_create(chosen.seed, chosen.use_gpu);
  dataset train_data = {0}, test_data = {0};
  bool ok = (!chosen.load || checkpoint_load(&net, chosen.load)) &&
            (chosen.epochs == 0 || dataset_load(&train_data, chosen.data, "train")) &&
            dataset_load(&test_data, chosen.data, "t10k") &&
            (!chosen.save || checkpoint_prepare(chosen.save));
  if (ok) {
    describe_runtime(chosen.use_gpu);
    batches test = batches_create(&test_data, chosen.use_gpu);
    if (chosen.load || chosen.epochs == 0) {
      printf("initial accuracy %.2f%%\n", 100 * mlp_evaluate(&net, &test));
    }
    if (chosen.epochs > 0) train(&net, &train_data, &test, &chosen);
    batches_destroy(&test);
    ok = !chosen.save || checkpoint_save(&net, chosen.save);
  }
  dataset_free(&train_data);
  dataset_free(&test_data);
  mlp_destroy(&net);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
