// Our side of the training benchmark, in a process of its own so that its memory can be measured.
// Usage: training_worker example|mlp|lenet|lstm FOLDER
//
// It leaves its first weights and its data in FOLDER, for training_peer.py, and prints "ready". For
// each line that it then reads, it does one round and prints the seconds and the mean cost.
#include <string.h>

#include "examples/check.h"
#include "examples/trainer/checkpoint.h"
#include "examples/trainer/classifier.h"
#include "examples/trainer/options.h"

#define RATE 0.001

enum { WORDS = 30000, SENTENCES = 64, LENGTH = 100 };

static const paddle_fc_options relu = {.activation = "relu"}, softmax = {.activation = "softmax"};

static uint64_t add_mlp(paddle_builder net) {
  check(paddle_builder_add_vector_input(net, "input", IMAGE_PIXELS));
  check(paddle_builder_add_fc(net, "first", "input", 128, &relu));
  check(paddle_builder_add_fc(net, "features", "first", 64, &relu));
  return CLASSES;
}

static uint64_t add_lenet(paddle_builder net) {
  const paddle_convolution_options rectified = {.activation = "relu"};
  check(paddle_builder_add_image_input(net, "input", 1, IMAGE_SIDE, IMAGE_SIDE));
  check(paddle_builder_add_convolution(net, "first", "input", 20, 5, &rectified));
  check(paddle_builder_add_pooling(net, "pooled", "first", 2, NULL));
  check(paddle_builder_add_convolution(net, "second", "pooled", 50, 5, &rectified));
  check(paddle_builder_add_pooling(net, "features", "second", 2, NULL));
  return CLASSES;
}

static uint64_t add_lstm(paddle_builder net) {
  check(paddle_builder_add_ids_input(net, "input", WORDS));
  check(paddle_builder_add_embedding(net, "meanings", "input", 128));
  check(paddle_builder_add_lstm(net, "lstm", "meanings", 512, NULL));
  check(paddle_builder_add_sequence_pooling(net, "features", "lstm", kPD_SEQUENCE_LAST));
  return 2;
}

static paddle_gradient_machine build(uint64_t (*add_body)(paddle_builder)) {
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  uint64_t classes = add_body(net);
  check(paddle_builder_add_ids_input(net, "label", classes));
  check(paddle_builder_add_fc(net, "head", "features", classes, &softmax));
  check(paddle_builder_add_cost(net, "cost", kPD_COST_CLASSIFICATION, "head", "label", NULL));
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_builder(&machine, net, true, false));
  check(paddle_builder_destroy(net));
  return machine;
}

static void leave(const char *folder, const char *name, const void *bytes, size_t size) {
  char *path = NULL;
  FILE *file = asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : fopen(path, "wb");
  if (!file || fwrite(bytes, size, 1, file) != 1 || fclose(file) != 0) {
    perror(name);
    exit(EXIT_FAILURE);
  }
  free(path);
}

static paddle_arguments make_sentences(const char *folder) {
  static int words[SENTENCES * LENGTH], starts[SENTENCES + 1], labels[SENTENCES];
  for (int i = 0; i < SENTENCES * LENGTH; i++) words[i] = i * 7919 % WORDS;
  for (int i = 0; i < SENTENCES; i++) {
    starts[i + 1] = (i + 1) * LENGTH;
    labels[i] = i % 2;
  }
  leave(folder, "words", words, sizeof words);
  leave(folder, "labels", labels, sizeof labels);
  paddle_arguments in = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(in, 2));
  check(paddle_arguments_set_ids(
      in, 0, paddle_ivector_create(words, sizeof words / sizeof *words, false, false)));
  check(paddle_arguments_set_sequence_start_pos(
      in, 0, 0, paddle_ivector_create(starts, SENTENCES + 1, false, false)));
  check(paddle_arguments_set_ids(in, 1, paddle_ivector_create(labels, SENTENCES, false, false)));
  return in;
}

// All epochs have the same shuffled order.
static void load_images(dataset *data, batches *feed, const char *folder) {
  const char *source = getenv("PADDLE_TEST_DATA");
  if (!dataset_load(data, source ? source : DEFAULT_DATA_FOLDER, "train")) exit(EXIT_FAILURE);
  uint64_t random = 1;
  *feed = batches_create(data, false);
  batches_shuffle(feed, &random);
  leave(folder, "pixels", data->pixels, data->count * IMAGE_PIXELS);
  leave(folder, "labels", data->labels, data->count);
  leave(folder, "order", feed->order, data->count * sizeof *feed->order);
}

typedef struct {
  paddle_gradient_machine machine;
  paddle_updater updater;
  paddle_arguments in, out;
  mlp example;
  dataset data;
  batches feed;
} trainee;

static double step(const trainee *t, uint64_t samples) {
  double cost = 0;
  check(paddle_gradient_machine_forward_backward(t->machine, t->in, t->out, NULL, NULL));
  check(paddle_updater_step(t->updater, samples));
  check(paddle_gradient_machine_get_cost(t->machine, &cost));
  return cost;
}

// Each of these is a round, and gives its mean cost.
typedef double round_function(trainee *t);

static double sentences(trainee *t) { return step(t, SENTENCES) / SENTENCES; }

static double epoch(trainee *t) {
  double cost = 0;
  while (batches_next(&t->feed)) cost += step(t, batch_rows(&t->feed));
  return cost / (double)t->data.count;
}

static double example_epoch(trainee *t) {
  while (batches_next(&t->feed)) mlp_train_batch(&t->example, t->feed.images, t->feed.labels, RATE);
  return mlp_take_cost(&t->example) / (double)t->data.count;
}

// The code of examples/train_mlp, which uses math calls and no machine.
static round_function *prepare_example(trainee *t, const char *folder) {
  t->example = mlp_create(1, false);
  if (!checkpoint_save(&t->example, folder)) exit(EXIT_FAILURE);
  load_images(&t->data, &t->feed, folder);
  return example_epoch;
}

static round_function *prepare_machine(trainee *t, const char *model, const char *folder) {
  bool lstm = strcmp(model, "lstm") == 0;
  t->machine = build(lstm ? add_lstm : strcmp(model, "mlp") == 0 ? add_mlp : add_lenet);
  check(paddle_gradient_machine_save_directory(t->machine, folder));
  t->updater = create_adam(t->machine, RATE);
  if (!lstm) load_images(&t->data, &t->feed, folder);
  t->in = lstm ? make_sentences(folder) : batch_arguments(&t->feed);
  t->out = created(paddle_arguments_create_none());
  return lstm ? sentences : epoch;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  static trainee t;
  check(paddle_set_num_threads(1));
  round_function *run = strcmp(argv[1], "example") == 0 ? prepare_example(&t, argv[2])
                                                        : prepare_machine(&t, argv[1], argv[2]);
  setvbuf(stdout, NULL, _IOLBF, 0);
  puts("ready");
  for (char line[16]; fgets(line, sizeof line, stdin);) {
    double start = seconds_now(), cost = run(&t);
    printf("%.6f %.6f\n", seconds_now() - start, cost);
  }
  return EXIT_SUCCESS;
}
