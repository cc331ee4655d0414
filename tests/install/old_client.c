/*
 * A program with the habits of the legacy API's clients, valid as C99 and as C++98.
 * Its argument is the path of sentiment_stacked_lstm.merged.
 * BARE_INCLUDE: the header is "capi.h", with its own folder on the include path.
 * OWN_ERROR_STRING: the program dates from before the API had a paddle_error_string.
 */
#ifdef BARE_INCLUDE
#include "capi.h"
#else
#include <paddle/capi.h>
#endif

/* Before any other header, since clients rely on capi.h for these types. */
static const bool use_gpu = false;
static const uint64_t side = 96;

#if defined CHECK || defined PD_CHECK
#error "clients define these names themselves"
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef OWN_ERROR_STRING
static const char *paddle_error_string(paddle_error err) { return err ? "its own text" : ""; }
#define RANGE_TEXT "its own text"
#else
#define RANGE_TEXT "out of range error"
#endif

#ifdef __cplusplus
/* Only a real enum can have an operator of its own. */
static paddle_error operator|(paddle_error first, paddle_error second) {
  return first != kPD_NO_ERROR ? first : second;
}
#endif

static void require(bool condition, const char *text) {
  if (condition) return;
  fprintf(stderr, "not so: %s (%s)\n", text, paddle_last_error());
  exit(EXIT_FAILURE);
}

#define REQUIRE(condition) require((condition), #condition)
#define CHECK(call) require((call) == kPD_NO_ERROR, #call)

static void fill_after_attaching(paddle_arguments args) {
  void *mat = paddle_matrix_create(side, side, use_gpu);
  paddle_real *values = NULL;
  CHECK(paddle_arguments_resize(args, 1));
  CHECK(paddle_arguments_set_value(args, 0, mat));
  CHECK(paddle_matrix_get_row(mat, 0, &values));
  for (uint64_t i = 0; i < side * side; i++) values[i] = 2;
  CHECK(paddle_ivector_destroy(mat));
}

static paddle_gradient_machine load_model(const char *path) {
  enum { MOST_BYTES = 1 << 20 };
  paddle_gradient_machine machine = NULL;
  FILE *file = fopen(path, "rb");
  void *bytes = malloc(MOST_BYTES);
  REQUIRE(file && bytes);
  uint64_t size = fread(bytes, 1, MOST_BYTES, file);
  fclose(file);
  CHECK(paddle_gradient_machine_create_for_inference_with_parameters(&machine, bytes, size));
  free(bytes);
  return machine;
}

/* The sentence and its score are from the recording of sentiment_stacked_lstm. */
static void run_model(const char *path) {
  int words[] = {499, 474, 274, 474, 497}, positions[] = {0, 5};
  paddle_gradient_machine machine = load_model(path);
  paddle_arguments in = paddle_arguments_create_none(), out = paddle_arguments_create_none();
  paddle_ivector ids = paddle_ivector_create(words, 5, false, use_gpu);
  paddle_ivector starts = paddle_ivector_create(positions, 2, false, use_gpu);
  CHECK(paddle_arguments_resize(in, 1));
  CHECK(paddle_arguments_set_ids(in, 0, ids));
  CHECK(paddle_arguments_set_sequence_start_pos(in, 0, 0, starts));
  CHECK(paddle_ivector_destroy(ids) | paddle_ivector_destroy(starts));
  CHECK(paddle_gradient_machine_forward(machine, in, out, false));

  paddle_matrix result = paddle_matrix_create_none();
  paddle_real *scores = NULL;
  CHECK(paddle_arguments_get_value(out, 0, result));
  CHECK(paddle_matrix_get_row(result, 0, &scores));
  CHECK(paddle_matrix_destroy(result) | paddle_arguments_destroy(in));
  CHECK(paddle_arguments_destroy(out));
  REQUIRE(scores[1] > 0.8287 && scores[1] < 0.8289);
  CHECK(paddle_gradient_machine_destroy(machine));
}

int main(int argc, char **argv) {
  char flag[] = "--use_gpu=False";
  char *flags[] = {flag};
  CHECK(paddle_init(1, flags));
  CHECK(paddle_init(argc, argv));
  REQUIRE(argc == 2);
  run_model(argv[1]);

  paddle_arguments args = paddle_arguments_create_none();
  paddle_matrix input = paddle_matrix_create_none();
  fill_after_attaching(args);
  CHECK(paddle_arguments_get_value(args, 0, input));
  REQUIRE(strcmp(paddle_error_string(paddle_arguments_get_value(args, 1, input)), RANGE_TEXT) == 0);

  /* These two make a static link need OpenBLAS and zlib. */
  paddle_matrix product = paddle_matrix_create(side, side, use_gpu);
  paddle_real *last_row = NULL;
  CHECK(paddle_matrix_mul(product, input, false, input, false, 1, 0));
  REQUIRE(paddle_matrix_load(product, "") == kPD_UNDEFINED_ERROR);
  CHECK(paddle_matrix_get_row(product, side - 1, &last_row));
  REQUIRE(last_row[side - 1] == (paddle_real)(4 * side));

  CHECK(paddle_arguments_destroy(args));
  CHECK(paddle_matrix_destroy(input) | paddle_matrix_destroy(product));
  return 0;
}
