// Scores two visits with a wide-and-deep click model, from sparse features. Its weights are random.
#include <paddle/capi.h>
#include <stdio.h>

#include "check.h"

enum { VISITS = 2, DEEP_WIDTH = 400, WIDE_WIDTH = 3000 };

// Row i has the entries from offsets[i] to offsets[i + 1]. With no values, each is 1.
static void set_sparse(paddle_arguments args, uint64_t slot, uint64_t width, int *offsets,
                       int *columns, float *values) {
  uint64_t entries = (uint64_t)offsets[VISITS];
  paddle_matrix matrix =
      created(paddle_matrix_create_sparse(VISITS, width, entries, /*isBinary=*/!values, false));
  check(paddle_matrix_sparse_copy_from(matrix, offsets, VISITS + 1, columns, entries, values,
                                       values ? entries : 0));
  check(paddle_arguments_set_value(args, slot, matrix));
  check(paddle_matrix_destroy(matrix));  // the slot keeps it alive
}

int main(void) {
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_file(&machine, MODEL_DIR "/ctr_small.merged", false));

  paddle_arguments in = created(paddle_arguments_create_none());
  paddle_arguments out = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(in, 2));
  set_sparse(in, 0, DEEP_WIDTH, (int[]){0, 4, 5}, (int[]){96, 116, 166, 215, 245}, NULL);
  set_sparse(in, 1, WIDE_WIDTH, (int[]){0, 1, 7}, (int[]){1080, 86, 101, 186, 1043, 1270, 1726},
             (float[]){0.8536f, 1.6130f, -0.9054f, -1.2203f, -1.6255f, 1.8962f, -0.4815f});

  paddle_matrix result = created(paddle_matrix_create_none());
  paddle_real chances[VISITS];
  check(paddle_gradient_machine_forward(machine, in, out, /*isTrain=*/false));
  check(paddle_arguments_get_value(out, 0, result));
  check(paddle_matrix_get_value(result, chances));
  for (int i = 0; i < VISITS; i++) printf("visit %d: a click has chance %.4f\n", i, chances[i]);

  check(paddle_matrix_destroy(result));
  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  check(paddle_gradient_machine_destroy(machine));
  return 0;
}
