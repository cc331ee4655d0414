// Classifies Fashion-MNIST's test images with a LeNet that the original PaddlePaddle trained.
// Usage: infer_dense [DATA_FOLDER]
#include <paddle/capi.h>
#include <stdio.h>

#include "check.h"
#include "trainer/idx.h"

enum { BATCH = 64, SHOWN = 5 };

static const char *const names[CLASSES] = {"t-shirt", "trousers",  "pullover", "dress",
                                           "coat",    "sandal",    "shirt",    "sneaker",
                                           "bag",     "ankle boot"};

static void fill(paddle_matrix images, const uint8_t *pixels, size_t rows) {
  paddle_real *values = NULL;
  check(paddle_matrix_resize(images, rows, IMAGE_PIXELS));
  check(paddle_matrix_get_buffer(images, &values));
  for (size_t i = 0; i < rows * IMAGE_PIXELS; i++) values[i] = (paddle_real)pixels[i] / 255;
}

static size_t count_correct(paddle_matrix result, const dataset *data, size_t first, size_t rows) {
  size_t correct = 0;
  for (size_t i = 0; i < rows; i++) {
    paddle_real *chances = NULL;
    check(paddle_matrix_get_row(result, i, &chances));
    size_t best = 0, label = data->labels[first + i];
    for (size_t c = 1; c < CLASSES; c++) best = chances[c] > chances[best] ? c : best;
    correct += best == label;
    if (first + i >= SHOWN) continue;
    printf("image %zu: %s (%.2f), labelled %s\n", first + i, names[best], chances[best],
           names[label]);
  }
  return correct;
}

int main(int argc, char **argv) {
  dataset data;
  if (!dataset_load(&data, argc > 1 ? argv[1] : "/usr/share/datasets/fashion-mnist", "t10k")) {
    return EXIT_FAILURE;
  }
  paddle_gradient_machine machine = NULL;
  check(
      paddle_gradient_machine_create_from_file(&machine, MODEL_DIR "/fashion_lenet.merged", false));

  // The slot shares the matrix, so it is attached once and filled for each batch.
  paddle_matrix images = created(paddle_matrix_create(BATCH, IMAGE_PIXELS, false));
  paddle_matrix result = created(paddle_matrix_create_none());
  paddle_arguments in = created(paddle_arguments_create_none());
  paddle_arguments out = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(in, 1));
  check(paddle_arguments_set_value(in, 0, images));

  size_t correct = 0;
  for (size_t first = 0; first < data.count; first += BATCH) {
    size_t rows = data.count - first < BATCH ? data.count - first : BATCH;
    fill(images, data.pixels + first * IMAGE_PIXELS, rows);
    check(paddle_gradient_machine_forward(machine, in, out, /*isTrain=*/false));
    check(paddle_arguments_get_value(out, 0, result));
    correct += count_correct(result, &data, first, rows);
  }
  printf("%zu of %zu correct\n", correct, data.count);

  check(paddle_matrix_destroy(images));
  check(paddle_matrix_destroy(result));
  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  check(paddle_gradient_machine_destroy(machine));
  dataset_free(&data);
  return 0;
}
