// The whole loop: builds LeNet, trains it, saves it, and serves the file through the legacy calls.
#include <inttypes.h>
#include <paddle/capi.h>

#include "check.h"
#include "trainer/checkpoint.h"
#include "trainer/classifier.h"
#include "trainer/options.h"

// The rate falls evenly toward 0, which keeps the last batches from swaying the result.
#define FIRST_RATE 0.004

static const program lenet = {.name = "train_lenet",
                              .network = "LeNet",
                              .epochs = 2,
                              .files_help =
                                  "  --load PATH     start from a pass directory or an archive\n"
                                  "  --save FILE     where the merged model goes (lenet.merged)\n"};

static paddle_gradient_machine build_lenet(bool use_gpu) {
  const paddle_convolution_options relu = {.activation = "relu"};
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  check(paddle_builder_add_image_input(net, "pixels", 1, IMAGE_SIDE, IMAGE_SIDE));
  check(paddle_builder_add_ids_input(net, "label", CLASSES));
  check(
      paddle_builder_add_convolution(net, "conv1", "pixels", /*filters=*/20, /*window=*/5, &relu));
  check(paddle_builder_add_pooling(net, "pool1", "conv1", /*window=*/2, NULL));
  check(paddle_builder_add_convolution(net, "conv2", "pool1", 50, 5, &relu));
  check(paddle_builder_add_pooling(net, "pool2", "conv2", 2, NULL));
  check(paddle_builder_add_fc(net, "chances", "pool2", CLASSES,
                              &(paddle_fc_options){.activation = "softmax"}));
  check(paddle_builder_add_cost(net, "cost", kPD_COST_CLASSIFICATION, "chances", "label", NULL));

  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_builder(&machine, net, /*forTraining=*/true, use_gpu));
  check(paddle_builder_destroy(net));
  return machine;
}

static paddle_updater create_falling_adam(paddle_gradient_machine machine, uint64_t samples) {
  paddle_updater_settings settings;
  paddle_updater updater = NULL;
  check(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  settings.rate = FIRST_RATE;
  settings.schedule = kPD_SCHEDULE_LINEAR;
  settings.schedule_a = FIRST_RATE / (double)samples;
  check(paddle_updater_create(&updater, machine, &settings));
  return updater;
}

static void train(paddle_gradient_machine machine, const dataset *data, const dataset *test,
                  const options *chosen) {
  paddle_updater updater = create_falling_adam(machine, chosen->epochs * data->count);
  batches feed = batches_create(data, chosen->use_gpu);
  paddle_arguments in = batch_arguments(&feed), out = created(paddle_arguments_create_none());
  uint64_t random = chosen->seed;
  for (uint64_t epoch = 1; epoch <= chosen->epochs; epoch++) {
    double start = seconds_now(), total = 0, cost = 0;
    batches_shuffle(&feed, &random);
    while (batches_next(&feed)) {
      check(paddle_gradient_machine_forward_backward(machine, in, out, NULL, NULL));
      check(paddle_updater_step(updater, batch_rows(&feed)));
      check(paddle_gradient_machine_get_cost(machine, &cost));
      total += cost;
    }
    check(paddle_updater_finish_pass(updater));
    double seconds = seconds_now() - start;
    printf("epoch %" PRIu64 " loss %.4f accuracy %.2f%% time %.3fs\n", epoch,
           total / (double)data->count, 100 * measure_accuracy(machine, test), seconds);
  }
  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  batches_destroy(&feed);
  check(paddle_updater_destroy(updater));
}

// Old programs read the file themselves.
static paddle_gradient_machine load_the_old_way(const char *path) {
  FILE *file = fopen(path, "rb");
  long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void *bytes = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
  if (!bytes || fread(bytes, (size_t)size, 1, file) != 1) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  fclose(file);
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_for_inference_with_parameters(&machine, bytes,
                                                                     (uint64_t)size));
  free(bytes);
  return machine;
}

// The likeliest class of each image, by the machine's layer "chances".
static void predict(int *classes, paddle_gradient_machine machine, paddle_arguments in,
                    uint64_t rows) {
  paddle_arguments out = created(paddle_arguments_create_none());
  paddle_matrix result = created(paddle_matrix_create_none());
  check(paddle_gradient_machine_forward(machine, in, out, /*isTrain=*/false));
  check(paddle_gradient_machine_get_layer_output(machine, "chances", out));
  check(paddle_arguments_get_value(out, 1, result));
  for (uint64_t i = 0; i < rows; i++) {
    paddle_real *chances = NULL;
    check(paddle_matrix_get_row(result, i, &chances));
    classes[i] = 0;
    for (int j = 1; j < CLASSES; j++)
      classes[i] = chances[j] > chances[classes[i]] ? j : classes[i];
  }
  check(paddle_matrix_destroy(result));
  check(paddle_arguments_destroy(out));
}

static size_t count_equal_predictions(paddle_gradient_machine trained,
                                      paddle_gradient_machine served, const dataset *test) {
  batches feed = batches_create(test, /*use_gpu=*/false);
  paddle_arguments labelled = batch_arguments(&feed), images = batch_arguments(&feed);
  check(paddle_arguments_resize(images, 1));  // the saved model has no cost, and so takes no labels
  size_t equal = 0;
  while (batches_next(&feed)) {
    int before[BATCH_ROWS], after[BATCH_ROWS];
    uint64_t rows = batch_rows(&feed);
    predict(before, trained, labelled, rows);
    predict(after, served, images, rows);
    for (size_t i = 0; i < rows; i++) equal += before[i] == after[i];
  }
  check(paddle_arguments_destroy(labelled));
  check(paddle_arguments_destroy(images));
  batches_destroy(&feed);
  return equal;
}

int main(int argc, char **argv) {
  options chosen = options_parse(argc, argv, &lenet);
  const char *path = chosen.save ? chosen.save : "lenet.merged";
  if (!checkpoint_can_save_file(path)) return EXIT_FAILURE;
  options_start_library(&chosen);
  dataset data = {0}, test = {0};
  if (!dataset_load(&data, chosen.data, "train") || !dataset_load(&test, chosen.data, "t10k")) {
    dataset_free(&data);
    return EXIT_FAILURE;
  }

  paddle_gradient_machine machine = build_lenet(chosen.use_gpu);
  check(paddle_gradient_machine_set_seed(machine, chosen.seed));
  check(chosen.load ? paddle_gradient_machine_load_parameter_from_disk(machine, chosen.load)
                    : paddle_gradient_machine_randomize_param(machine));
  if (chosen.epochs > 0) train(machine, &data, &test, &chosen);
  check(paddle_gradient_machine_save_merged(machine, path, NULL, 0));

  paddle_gradient_machine served = load_the_old_way(path);
  size_t equal = count_equal_predictions(machine, served, &test), count = test.count;
  printf("saved %s; loaded again, it gives %zu of %zu equal predictions\n", path, equal, count);

  check(paddle_gradient_machine_destroy(served));
  check(paddle_gradient_machine_destroy(machine));
  dataset_free(&data);
  dataset_free(&test);
  return equal == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
