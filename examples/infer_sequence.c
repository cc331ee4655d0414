// Runs sentences of different lengths through a stacked LSTM as one batch. Its weights are random.
#include <paddle/capi.h>
#include <stdio.h>

#include "check.h"

enum { SENTENCES = 2, WORDS = 36 };

int main(void) {
  paddle_gradient_machine machine = NULL;
  paddle_slot_info input;
  check(paddle_gradient_machine_create_from_file(
      &machine, MODEL_DIR "/sentiment_stacked_lstm.merged", false));
  check(paddle_gradient_machine_get_input_info(machine, 0, &input));
  printf("the input \"%s\" takes ids below %d\n", input.name, (int)input.width);

  // There is no padding: the words follow each other, and the starts say where sentences begin.
  int words[WORDS] = {499, 474, 274, 474, 497, 450, 311, 172, 114, 282, 64,  32,
                      322, 78,  72,  193, 140, 209, 379, 181, 172, 430, 401, 321,
                      214, 117, 1,   259, 53,  191, 250, 299, 169, 492, 202, 0};
  int sentence_starts[SENTENCES + 1] = {0, 5, WORDS};
  paddle_ivector ids = created(paddle_ivector_create(words, WORDS, /*copy=*/false, false));
  paddle_ivector starts =
      created(paddle_ivector_create(sentence_starts, SENTENCES + 1, false, false));
  paddle_arguments in = created(paddle_arguments_create_none());
  paddle_arguments out = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(in, 1));
  check(paddle_arguments_set_ids(in, 0, ids));
  check(paddle_arguments_set_sequence_start_pos(in, 0, /*nestedLevel=*/0, starts));

  paddle_matrix result = created(paddle_matrix_create_none());
  check(paddle_gradient_machine_forward(machine, in, out, /*isTrain=*/false));
  check(paddle_arguments_get_value(out, 0, result));
  for (unsigned i = 0; i < SENTENCES; i++) {
    paddle_real *chances = NULL;
    check(paddle_matrix_get_row(result, i, &chances));
    printf("sentence %u, of %d words: %.3f %.3f\n", i, sentence_starts[i + 1] - sentence_starts[i],
           chances[0], chances[1]);
  }

  // A bad request is an error, and does not end the program.
  words[0] = (int)input.width;
  paddle_error error = paddle_gradient_machine_forward(machine, in, out, false);
  printf("an unknown word: %s\n", paddle_error_string(error));

  check(paddle_ivector_destroy(ids));
  check(paddle_ivector_destroy(starts));
  check(paddle_matrix_destroy(result));
  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  check(paddle_gradient_machine_destroy(machine));
  return 0;
}
