// What a forward gives, how long it lasts, and the habits of old programs around it.
#include <math.h>

#include "tests/machine/fixture.h"

static void unusual_batches_have_results(void) {
  const layer_case not_a_number = {"gm_forward_nan", SMALL_CONFIG, .in = {{1, 2, REALS(NAN, 1)}},
                                   .out = {{1, 3, REALS(NAN, NAN, NAN)}}};
  CHECK_CASE(&not_a_number);
#define SEVEN(x) x, x, x, x, x, x, x
  const slot ones = {3, 7, REALS(SEVEN(1), SEVEN(1), SEVEN(1)), .starts = INTS(0, 0, 3)};
  const struct {
    const char *model;
    layer_case batch;
  } cases[] = {
      {"embedding_ids",
       {"gm_forward_id_minus1", .in = {{.ids = INTS(-1)}}, .out = {{1, 7, REALS(SEVEN(0))}}}},
      {"lstmemory",
       {"gm_forward_empty_seq_lstm", .in = {{3, 20, .starts = INTS(0, 0, 3)}},
        .out = {{3, 5, .starts = INTS(0, 0, 3)}}}},

      {"seqpool_average",
       {"gm_forward_empty_seq_average", .in = {ones}, .out = {{2, 7, REALS(SEVEN(0), SEVEN(1))}}}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    recording c = recorded(pool_printf("layers/%s", cases[i].model));
    rig r = recorded_rig(&c);
    CHECK_BATCH(r.machine, &cases[i].batch);
    close_rig(&r);
  }
}

static void an_empty_result_has_no_row(void) {
  rig r = small_rig();
  CHECK_OK(put_slots(r.in, &(slot){0, 2}, 1, false));
  CHECK_OK(run(&r));
  paddle_matrix result = value_of(r.out, 0);
  paddle_real *row = NULL;
  CHECK_SHAPE(result, 0, 3);
  CHECK_CODE(paddle_matrix_get_row(result, 0, &row), kPD_OUT_OF_RANGE, "");
  DESTROY(result);
  close_rig(&r);
}

static void the_next_forward_overwrites_the_outputs(void) {
  name_row("gm_forward_resizes_out");
  rig r = small_rig();
  CHECK_OK(paddle_arguments_resize(r.out, 4));
  CHECK_OK(run(&r));
  CHECK(slot_count(r.out) == 1);

  name_row("gm_output_no_starts");
  paddle_ivector starts = paddle_ivector_create_none();
  CHECK_CODE(paddle_arguments_get_sequence_start_pos(r.out, 0, 0, starts), kPD_NULLPTR, "");

  name_row("the input is filled after attaching, and the result stays in place");
  paddle_matrix kept = value_of(r.out, 0), input = value_of(r.in, 0);
  paddle_real *row = buffer_of(kept);
  buffer_of(input)[1] = 0;
  CHECK_OK(paddle_arguments_resize(r.in, 1));
  CHECK_OK(run(&r));
  CHECK(slot_count(r.out) == 1 && buffer_of(kept) == row);
  CHECK_MATRIX(kept, 1, 3, 2, 4, 6);

  name_row("gm_output_overwritten");
  CHECK_OK(put_slots(r.in, &(slot){2, 2, REALS(0, 0, 1, 10)}, 1, false));
  CHECK_OK(run(&r));
  CHECK_MATRIX(kept, 2, 3, 1, 2, 3, SMALL_RESULT);
  CHECK(buffer_of(kept)[5] == 66);

  name_row("gm_output_outlives_machine");
  close_rig(&r);
  CHECK_MATRIX(kept, 2, 3, 1, 2, 3, SMALL_RESULT);
  DESTROY(kept, input, starts);
}

static void a_row_outlives_its_handles(void) {
  rig r = small_rig();
  paddle_matrix reused = value_of(r.in, 0);
  CHECK_OK(run(&r));
  CHECK_OK(paddle_arguments_get_value(r.out, 0, reused));
  const paddle_real *row = buffer_of(reused);
  DESTROY(reused);
  CHECK_OK(paddle_arguments_destroy(r.in));
  CHECK_OK(paddle_arguments_destroy(r.out));
  CHECK_OK(paddle_gradient_machine_release_layer_output(r.machine));
  CHECK(row && row[0] == 42 && row[2] == 66);
  CHECK_OK(paddle_gradient_machine_destroy(r.machine));
}

// A product must not write into what it still reads.
static void an_output_can_be_the_next_input(void) {
  name_row("gm_forward_in_is_out");
  const layer_case fibonacci = {
      "Fibonacci", DATA("x", 2) LAYER("y", "fc", 2, WEIGHTED("x", "w")) PARAMETER("w", 4),
      .weights = {{"w", REALS(0, 1, 1, 1)}},
      .in = {{2, 2, REALS(0, 1, 2, 1), .starts = INTS(0, 2)}}};
  rig r = case_rig(&fibonacci);
  for (int step = 0; step < 10; step++) {
    CHECK_OK(paddle_gradient_machine_forward(r.machine, r.in, r.in, false));
  }
  slot got = slot_of(r.in, 0), want = {2, 2, REALS(55, 89, 123, 199), .starts = INTS(0, 2)};
  CHECK(!slot_mismatch(&got, &want, (tolerance){0, 0}));

  name_row("through a view of the output");
  paddle_matrix whole = value_of(r.in, 0), view = paddle_matrix_create_none();
  paddle_arguments next = paddle_arguments_create_none();
  CHECK_OK(paddle_matrix_view_rows(view, whole, 0, 2));
  CHECK_OK(paddle_arguments_resize(next, 1));
  CHECK_OK(paddle_arguments_set_value(next, 0, view));
  CHECK_OK(paddle_gradient_machine_forward(r.machine, next, next, false));
  CHECK_OK(paddle_arguments_get_value(next, 0, whole));
  CHECK_MATRIX(whole, 2, 2, 89, 144, 199, 322);
  CHECK_OK(paddle_arguments_destroy(next));
  DESTROY(whole, view);
  close_rig(&r);
}

static void a_caller_may_resize_an_output(void) {
  rig r = small_rig();
  CHECK_OK(run(&r));
  paddle_matrix result = value_of(r.out, 0);
  CHECK_OK(paddle_matrix_resize(result, 500, 500));
  CHECK_OK(paddle_gradient_machine_get_layer_output(r.machine, "y", r.out));
  CHECK_BATCH(r.machine, &small_case);
  paddle_real own = 5;
  CHECK_OK(paddle_matrix_set_data(result, &own, 1, 1));
  CHECK_BATCH(r.machine, &small_case);
  CHECK(own == 5);
  DESTROY(result);
  close_rig(&r);
}

static void check_appended(const rig *r, const char *layer, const slot *want) {
  size_t before = slot_count(r->out);
  CHECK_OK(paddle_gradient_machine_get_layer_output(r->machine, layer, r->out));
  CHECK(slot_count(r->out) == before + 1);
  slot got = slot_of(r->out, before);
  CHECK(want ? !slot_mismatch(&got, want, (tolerance){0, 0}) : !is_set(&got));
}

static void layer_outputs_are_appended(void) {
  rig r = small_rig();
  name_row("gm_layer_before_forward");
  check_appended(&r, "hidden", NULL);

  name_row("gm_layer_appends");
  CHECK_OK(run(&r));
  check_appended(&r, "hidden", small_case.out);
  check_appended(&r, "x", small_case.in);

  name_row("gm_layer_unknown");
  CHECK_CODE(paddle_gradient_machine_get_layer_output(r.machine, "nope", r.out), kPD_OUT_OF_RANGE,
             "nope");
  CHECK(slot_count(r.out) == 3);

  name_row("gm_release");
  CHECK_OK(paddle_gradient_machine_release_layer_output(r.machine));
  check_appended(&r, "hidden", NULL);
  check_appended(&r, "y", small_case.out);
  slot fetched_before = slot_of(r.out, 1);
  CHECK(!slot_mismatch(&fetched_before, small_case.out, (tolerance){0, 0}));
  CHECK_BATCH(r.machine, &small_case);
  close_rig(&r);
}

static void dropout_follows_the_mode(void) {
  enum { WIDTH = 1000 };
  layer_case c = {"gm_dropout_test",
                  DATA("x", 1000) LAYER("y", "addto", 1000, INPUT("x") "drop_rate: 0.3"),
                  .in = {{1, WIDTH, seeded_in(WIDTH, 0, 1, 1)}},
                  .out = {{1, WIDTH, seeded_in(WIDTH, 0, 0.7, 0.7)}}};
  CHECK_CASE(&c);

  c.name = "gm_dropout_train";
  c.train = true;
  const slot *got = run_case(&c);
  size_t zeros = 0, ones = 0;
  for (size_t i = 0; got && i < got->value.count; i++) {
    zeros += got->value.data[i] == 0;
    ones += got->value.data[i] == 1;
  }
  EXPECT(zeros + ones == WIDTH && zeros > 240 && zeros < 360, "%zu zeros, %zu ones", zeros, ones);
}

TEST_SUITE(outputs, TEST(unusual_batches_have_results), TEST(an_empty_result_has_no_row),
           TEST(the_next_forward_overwrites_the_outputs), TEST(a_row_outlives_its_handles),
           TEST(an_output_can_be_the_next_input), TEST(a_caller_may_resize_an_output),
           TEST(layer_outputs_are_appended), TEST(dropout_follows_the_mode))
