// Once its first batch is done, the trainer allocates nothing.
#include <string.h>

#include "examples/trainer/mlp.h"
#include "tests/handles/failing_malloc.h"
#include "tests/support/harness.h"

enum { MOST_IMAGES = 3 * BATCH_ROWS };

static size_t allocations_after_first_batch(const dataset *data) {
  mlp net = mlp_create(1, false);
  batches feed = batches_create(data, false);
  uint64_t random = 1;
  batches_next(&feed);
  mlp_train_batch(&net, feed.images, feed.labels, 0.001);

  size_t before = allocations_made();
  for (int epoch = 0; epoch < 2; epoch++) {
    while (batches_next(&feed)) mlp_train_batch(&net, feed.images, feed.labels, 0.001);
    mlp_take_cost(&net);
    mlp_evaluate(&net, &feed);
    batches_shuffle(&feed, &random);
  }
  size_t count = allocations_made() - before;

  batches_destroy(&feed);
  mlp_destroy(&net);
  return count;
}

static void the_librarys_allocations_are_counted(void) {
  size_t before = allocations_made();
  paddle_matrix mat = paddle_matrix_create(100, 100, false);
  EXPECT(allocations_made() > before, "creating a matrix went unseen");
  EXPECT_OK(paddle_matrix_destroy(mat));
}

static void later_batches_allocate_nothing(void) {
  static const struct {
    const char *name;
    size_t images;
  } cases[] = {{"a last batch of 96, as in Fashion-MNIST", 2 * BATCH_ROWS + 96},
               {"a last batch of 1", BATCH_ROWS + 1},
               {"full batches", MOST_IMAGES}};
  static uint8_t pixels[MOST_IMAGES * IMAGE_PIXELS], labels[MOST_IMAGES];
  uint64_t random = 1;
  for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)test_random(&random, 0, 256);
  for (size_t i = 0; i < sizeof labels; i++) labels[i] = (uint8_t)(i % CLASSES);

  // OpenBLAS itself allocates in each product that it spreads over threads.
  const char *kernels = NULL;
  EXPECT_OK(paddle_get_runtime_info(NULL, &kernels, NULL, NULL));
  int most_threads = strcmp(kernels, "blas") == 0 ? 1 : 2;
  for (int threads = 1; threads <= most_threads; threads++) {
    EXPECT_OK(paddle_set_num_threads(threads));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
      size_t count = allocations_after_first_batch(&(dataset){cases[i].images, pixels, labels});
      EXPECT(count == 0, "%s, %d threads: %zu allocations", cases[i].name, threads, count);
    }
  }
}

TEST_SUITE(allocation, TEST(the_librarys_allocations_are_counted),
           TEST(later_batches_allocate_nothing))
