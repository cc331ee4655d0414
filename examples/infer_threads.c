// Serves one model from several threads. Each has a clone: its own activations, the same weights.
#include <paddle/capi.h>
#include <pthread.h>
#include <stdio.h>

#include "check.h"

enum { THREADS = 4, REQUESTS = 25, WORDS = 5 };

typedef struct {
  pthread_t thread;
  paddle_gradient_machine machine;
  double total;
} worker;

static void *serve(void *context) {
  worker *w = context;
  int words[WORDS] = {499, 474, 274, 474, 497}, sentence_starts[] = {0, WORDS};
  paddle_ivector ids = created(paddle_ivector_create(words, WORDS, /*copy=*/false, false));
  paddle_ivector starts = created(paddle_ivector_create(sentence_starts, 2, false, false));
  paddle_matrix result = created(paddle_matrix_create_none());
  paddle_arguments in = created(paddle_arguments_create_none());
  paddle_arguments out = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(in, 1));
  check(paddle_arguments_set_ids(in, 0, ids));
  check(paddle_arguments_set_sequence_start_pos(in, 0, 0, starts));

  // A server would write each request into `words` here.
  for (int i = 0; i < REQUESTS; i++) {
    paddle_real score = 0;
    check(paddle_gradient_machine_forward(w->machine, in, out, /*isTrain=*/false));
    check(paddle_arguments_get_value(out, 0, result));
    check(paddle_matrix_get_element(result, 0, 1, &score));
    w->total += score;
  }

  check(paddle_ivector_destroy(ids));
  check(paddle_ivector_destroy(starts));
  check(paddle_matrix_destroy(result));
  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  return NULL;
}

int main(void) {
  paddle_gradient_machine origin = NULL;
  check(paddle_gradient_machine_create_from_file(
      &origin, MODEL_DIR "/sentiment_stacked_lstm.merged", false));

  worker workers[THREADS] = {0};
  for (int i = 0; i < THREADS; i++) {
    check(paddle_gradient_machine_clone(&workers[i].machine, origin));
    if (pthread_create(&workers[i].thread, NULL, serve, &workers[i]) != 0) {
      fprintf(stderr, "error: cannot start a thread\n");
      exit(EXIT_FAILURE);
    }
  }
  check(paddle_gradient_machine_destroy(origin));  // the clones do not need it

  for (int i = 0; i < THREADS; i++) {
    pthread_join(workers[i].thread, NULL);
    printf("thread %d: %d requests, mean score %.3f\n", i, REQUESTS, workers[i].total / REQUESTS);
    check(paddle_gradient_machine_destroy(workers[i].machine));
  }
  return 0;
}
