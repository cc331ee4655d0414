// Two ways from word ids to one embedding per sentence, and a step that trains only the rows used.
#include <paddle/capi.h>
#include <stdio.h>

#include "check.h"

enum { VOCABULARY = 5, WIDTH = 2, SENTENCES = 2, WORDS = 5 };

static void print(const char *title, paddle_matrix mat) {
  uint64_t height = 0;
  check(paddle_matrix_get_shape(mat, &height, NULL));
  printf("%s:", title);
  for (uint64_t i = 0; i < height; i++) {
    paddle_real *row = NULL;
    check(paddle_matrix_get_row(mat, i, &row));
    printf(" (%g, %g)", row[0], row[1]);
  }
  printf("\n");
}

int main(void) {
  paddle_real weights[VOCABULARY * WIDTH] = {1, 10, 2, 20, 3, 30, 4, 40, 5, 50};
  int words[WORDS] = {0, 3, /* the second sentence: */ 1, 3, 4};
  int sentence_starts[SENTENCES + 1] = {0, 2, WORDS};
  paddle_matrix table = created(paddle_matrix_create_from(weights, VOCABULARY, WIDTH, true, false));
  paddle_matrix sums = created(paddle_matrix_create(SENTENCES, WIDTH, false));

  // As a bag of words: a sparse row per sentence, with a 1 in the column of each word.
  paddle_matrix bags =
      created(paddle_matrix_create_sparse(SENTENCES, VOCABULARY, WORDS, /*isBinary=*/true, false));
  check(
      paddle_matrix_sparse_copy_from(bags, sentence_starts, SENTENCES + 1, words, WORDS, NULL, 0));
  check(paddle_matrix_mul(sums, bags, false, table, false, 1, 0));
  print("sparse product", sums);

  // As sequences: look up a row per word, then pool each sentence's rows.
  paddle_ivector ids = created(paddle_ivector_create(words, WORDS, false, false));
  paddle_ivector starts =
      created(paddle_ivector_create(sentence_starts, SENTENCES + 1, false, false));
  paddle_matrix rows = created(paddle_matrix_create(WORDS, WIDTH, false));
  check(paddle_matrix_select_rows(rows, table, ids, 0));
  check(paddle_matrix_sequence_pool(sums, rows, starts, kPD_SEQUENCE_SUM, 0));
  print("lookup and pooling", sums);

  // Backward from a gradient of 1 at each sum. Word 3 occurs twice, and word 2 never.
  paddle_matrix sums_grad = created(paddle_matrix_create(SENTENCES, WIDTH, false));
  paddle_matrix rows_grad = created(paddle_matrix_create(WORDS, WIDTH, false));
  check(paddle_matrix_fill(sums_grad, 1));
  check(paddle_matrix_sequence_pool_gradient(rows_grad, sums_grad, starts, kPD_SEQUENCE_SUM));
  check(paddle_matrix_add_to_rows(table, rows_grad, ids, -0.5f));
  print("table after a step", table);

  paddle_matrix matrices[] = {table, sums, bags, rows, sums_grad, rows_grad};
  for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) {
    check(paddle_matrix_destroy(matrices[i]));
  }
  check(paddle_ivector_destroy(ids));
  check(paddle_ivector_destroy(starts));
  return 0;
}
