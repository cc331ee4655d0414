// Gives a LeNet that the original library trained a new question: does the picture show a top?
// Usage: fine_tune [DATA_FOLDER]
#include <paddle/capi.h>

#include "check.h"
#include "trainer/classifier.h"
#include "trainer/options.h"

enum { T_SHIRT = 0, PULLOVER = 2, SHIRT = 6, STEPS = 60 };

static void relabel(dataset *data) {
  for (size_t i = 0; i < data->count; i++) {
    uint8_t label = data->labels[i];
    data->labels[i] = label == T_SHIRT || label == PULLOVER || label == SHIRT;
  }
}

static paddle_gradient_machine replace_head(const char *path) {
  paddle_gradient_machine old = NULL, machine = NULL;
  check(paddle_gradient_machine_create_from_file(&old, path, /*useGPU=*/false));
  paddle_builder net = NULL;
  check(paddle_builder_create_from_machine(&net, old));
  const char *features = "__conv_pool_1___pool";  // `paddle-model info` lists the layers
  check(paddle_builder_cut(net, features));
  check(paddle_builder_freeze(net, NULL));
  check(paddle_builder_add_ids_input(net, "is_top", 2));
  check(paddle_builder_add_fc(net, "answer", features, 2,
                              &(paddle_fc_options){.activation = "softmax"}));
  check(paddle_builder_add_cost(net, "cost", kPD_COST_CLASSIFICATION, "answer", "is_top", NULL));
  check(paddle_gradient_machine_create_from_builder(&machine, net, /*forTraining=*/true,
                                                    /*useGPU=*/false));
  check(paddle_builder_destroy(net));
  check(paddle_gradient_machine_destroy(old));
  return machine;
}

int main(int argc, char **argv) {
  const char *folder = argc > 1 ? argv[1] : DEFAULT_DATA_FOLDER;
  dataset data = {0}, test = {0};
  if (!dataset_load(&data, folder, "train") || !dataset_load(&test, folder, "t10k")) {
    dataset_free(&data);
    return EXIT_FAILURE;
  }
  relabel(&data);
  relabel(&test);

  paddle_gradient_machine machine = replace_head(MODEL_DIR "/fashion_lenet.merged");
  paddle_updater updater = create_adam(machine, /*rate=*/0.005);
  batches feed = batches_create(&data, /*use_gpu=*/false);
  paddle_arguments in = batch_arguments(&feed), out = created(paddle_arguments_create_none());
  for (int step = 0; step < STEPS; step++) {
    if (!batches_next(&feed)) continue;
    check(paddle_gradient_machine_forward_backward(machine, in, out, NULL, NULL));
    check(paddle_updater_step(updater, batch_rows(&feed)));
  }
  printf("the new head has accuracy %.2f%%\n", 100 * measure_accuracy(machine, &test));

  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  batches_destroy(&feed);
  check(paddle_updater_destroy(updater));
  check(paddle_gradient_machine_destroy(machine));
  dataset_free(&data);
  dataset_free(&test);
  return EXIT_SUCCESS;
}
