#include "batch.h"

#include "../check.h"

enum { CACHE_LINE_BYTES = 64 };

batches batches_create(const dataset *data, bool use_gpu) {
  batches feed = {.data = data, .order = calloc(data->count + 1, sizeof *feed.order)};
  if (!feed.order) {
    perror("error");
    exit(EXIT_FAILURE);
  }
  for (size_t i = 0; i < data->count; i++) feed.order[i] = i;

  feed.images = feed.host_images = created(paddle_matrix_create(BATCH_ROWS, IMAGE_PIXELS, false));
  feed.labels = feed.host_labels = created(paddle_ivector_create_zeros(BATCH_ROWS, false));
  if (use_gpu) {
    feed.images = created(paddle_matrix_create(BATCH_ROWS, IMAGE_PIXELS, true));
    feed.labels = created(paddle_ivector_create_zeros(BATCH_ROWS, true));
  }
  return feed;
}

static bool is_staged(const batches *feed) { return feed->images != feed->host_images; }

void batches_destroy(batches *feed) {
  if (is_staged(feed)) {
    check(paddle_matrix_destroy(feed->images));
    check(paddle_ivector_destroy(feed->labels));
  }
  check(paddle_matrix_destroy(feed->host_images));
  check(paddle_ivector_destroy(feed->host_labels));
  free(feed->order);
}

void batches_shuffle(batches *feed, uint64_t *random) {
  for (size_t left = feed->data->count; left > 1; left--) {
    // A linear congruential generator, of which the high bits are the good ones.
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    size_t chosen = (size_t)((*random >> 32) * left >> 32);
    size_t image = feed->order[chosen];
    feed->order[chosen] = feed->order[left - 1];
    feed->order[left - 1] = image;
  }
}

// The fixed length and `restrict` let GCC vectorise this at -O2.
static void convert_image(paddle_real *restrict row, const uint8_t *restrict pixels) {
  for (size_t i = 0; i < IMAGE_PIXELS; i++)
    row[i] = (paddle_real)pixels[i] * (paddle_real)(1.0 / 255);
}

static void gather(const batches *feed, size_t rows) {
  paddle_real *images = NULL;
  int *labels = NULL;
  check(paddle_matrix_get_buffer(feed->host_images, &images));
  check(paddle_ivector_get(feed->host_labels, &labels));
  const uint8_t *pixels = feed->data->pixels;
  const size_t *chosen = feed->order + feed->served;
  // The processor cannot guess where a shuffled image lies, and finding its page takes longest.
  for (size_t i = 0; i < rows; i++) {
    __builtin_prefetch(pixels + chosen[i] * IMAGE_PIXELS);
    labels[i] = feed->data->labels[chosen[i]];
  }
  for (size_t i = 0; i < rows; i++) {
    for (size_t at = 0; i + 2 < rows && at < IMAGE_PIXELS; at += CACHE_LINE_BYTES) {
      __builtin_prefetch(pixels + chosen[i + 2] * IMAGE_PIXELS + at);
    }
    convert_image(images + i * IMAGE_PIXELS, pixels + chosen[i] * IMAGE_PIXELS);
  }
}

// Within its first size, a resize keeps the buffer.
static void set_rows(paddle_matrix images, paddle_ivector labels, size_t rows) {
  check(paddle_matrix_resize(images, rows, IMAGE_PIXELS));
  check(paddle_ivector_resize(labels, rows));
}

bool batches_next(batches *feed) {
  size_t left = feed->data->count - feed->served;
  if (left == 0) {
    feed->served = 0;
    return false;
  }
  size_t rows = left < BATCH_ROWS ? left : BATCH_ROWS;
  set_rows(feed->host_images, feed->host_labels, rows);
  gather(feed, rows);
  if (is_staged(feed)) {
    set_rows(feed->images, feed->labels, rows);
    check(paddle_matrix_copy(feed->images, feed->host_images));
    check(paddle_ivector_copy(feed->labels, feed->host_labels));
  }
  feed->served += rows;
  return true;
}
