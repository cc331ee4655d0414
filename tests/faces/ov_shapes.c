// The ov face's shapes, partial shapes and messages.
#include <pthread.h>
#include <string.h>

#include "tests/faces/checks.h"

static void a_shape_is_a_copy_that_may_be_freed_twice(void) {
  int64_t dims[] = {2, 0, 3};
  ov_shape_t shape = {0};
  CU_ASSERT_FATAL(ov_shape_create(3, dims, &shape) == OK);
  CHECK(shape.rank == 3 && shape.dims != dims && memcmp(shape.dims, dims, sizeof dims) == 0);
  for (int i = 0; i < 2; i++) CHECK(ov_shape_free(&shape) == OK && shape.rank == 0 && !shape.dims);
  CU_ASSERT_FATAL(ov_shape_create(100, NULL, &shape) == OK);
  CHECK(shape.rank == 100 && shape.dims[99] == 0);
  ov_shape_free(&shape);
}

static void bad_shapes_leave_the_output_alone(void) {
  int64_t dims[] = {2, -3};
  ov_shape_t shape = {7, dims};
  CHECK_FAILS(ov_shape_create(0, dims, &shape), INVALID_C_PARAM, "rank is 0");
  CHECK_FAILS(ov_shape_create(2, dims, &shape), INVALID_C_PARAM, "dimension 1 is -3");
  CHECK_FAILS(ov_shape_create(INT64_MAX, NULL, &shape), GENERAL_ERROR, "memory");
  CHECK_FAILS(ov_shape_create(1, dims, NULL), INVALID_C_PARAM, "shape is NULL");
  CHECK_FAILS(ov_shape_free(NULL), INVALID_C_PARAM, "shape is NULL");
  CHECK(shape.rank == 7 && shape.dims == dims);
}

static void check_partial_text(ov_partial_shape_t shape, const char *want) {
  const char *text = ov_partial_shape_to_string(shape);
  CHECK_TEXT(text, want);
  ov_free(text);
}

static void each_kind_of_dimension_is_told_apart(void) {
  static const struct {
    ov_dimension_t dim;
    const char *text;
    bool dynamic;
  } cases[] = {
      {{4, 4}, "{1,4}", false},
      {{0, 0}, "{1,0}", true},
      {{-1, -1}, "{1,?}", true},
      {{2, 5}, "{1,2..5}", true},
      {{-1, 5}, "{1,..5}", true},
      {{3, INT64_MAX}, "{1,3..}", true},
      {{INT64_MAX - 2, INT64_MAX - 1}, "{1,9223372036854775805..9223372036854775806}", true}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].text);
    bool dynamic = cases[i].dynamic;
    ov_partial_shape_t partial = {0};
    ov_shape_t shape = {0};
    CHECK(ov_dimension_is_dynamic(cases[i].dim) == dynamic);
    CHECK(ov_rank_is_dynamic(cases[i].dim) == dynamic);
    CHECK(ov_partial_shape_create(2, (ov_dimension_t[]){{1, 1}, cases[i].dim}, &partial) == OK);
    CHECK(ov_partial_shape_is_dynamic(partial) == dynamic);
    check_partial_text(partial, cases[i].text);
    CHECK(ov_partial_shape_to_shape(partial, &shape) == (dynamic ? PARAMETER_MISMATCH : OK));
    CHECK(dynamic ? !shape.dims : shape.rank == 2 && shape.dims[1] == cases[i].dim.max);
    ov_shape_free(&shape);
    ov_partial_shape_free(&partial);
    ov_partial_shape_free(&partial);
  }
}

static void every_way_makes_a_partial_shape(void) {
  ov_partial_shape_t made[4] = {0};
  static const char *const texts[] = {"?", "{2..3}", "{5,6}", "{?,7}"};
  CHECK(ov_partial_shape_create_dynamic((ov_rank_t){-1, -1}, NULL, &made[0]) == OK);
  CHECK(ov_partial_shape_create_dynamic((ov_rank_t){1, 1}, &(ov_dimension_t){2, 3}, &made[1]) ==
        OK);
  CHECK(ov_partial_shape_create_static(2, (int64_t[]){5, 6}, &made[2]) == OK);
  CHECK(ov_shape_to_partial_shape(OV_SHAPE(-1, 7), &made[3]) == OK);
  for (size_t i = 0; i < COUNT_OF(made); i++) {
    check_partial_text(made[i], texts[i]);
    ov_partial_shape_free(&made[i]);
  }
  ov_partial_shape_free(NULL);
}

static void bad_partial_shapes_leave_the_output_alone(void) {
  ov_dimension_t backward = {5, 2}, one = {1, 1};
  ov_partial_shape_t out = {{9, 9}, NULL};
  CHECK_FAILS(ov_partial_shape_create(0, &one, &out), INVALID_C_PARAM, "rank is 0");
  CHECK_FAILS(ov_partial_shape_create(1, &backward, &out), INVALID_C_PARAM, "{5, 2}");
  CHECK_FAILS(ov_partial_shape_create_dynamic(backward, &one, &out), INVALID_C_PARAM, "{5, 2}");
  CHECK_FAILS(ov_partial_shape_create_dynamic(one, NULL, &out), INVALID_C_PARAM, "dims is NULL");
  CHECK_FAILS(ov_partial_shape_create_static(1, &(int64_t){0}, &out), INVALID_C_PARAM, "is 0");
  CHECK_FAILS(ov_shape_to_partial_shape(OV_SHAPE(-2), &out), INVALID_C_PARAM, "is -2");
  CHECK(out.rank.min == 9 && !out.dims && ov_partial_shape_is_dynamic(out));
  check_partial_text(out, "?");
}

static void *fail_elsewhere(void *unused) {
  ov_tensor_t *tensor = NULL;
  ov_tensor_create(F32, OV_SHAPE(-41), &tensor);
  return unused;
}

static void all_threads_share_the_last_message(void) {
  pthread_t thread;
  CU_ASSERT_FATAL(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0);
  pthread_join(thread, NULL);
  CHECK(ov_shape_free(NULL) == INVALID_C_PARAM);  // which does not replace it
  const char *first = ov_get_last_err_msg(), *second = ov_get_last_err_msg();
  CHECK_TEXT(first, "ov_tensor_create: dimension 0 is negative: -41");
  CHECK(first != second);
  ov_free(first);
  ov_free(second);
  ov_free(NULL);
  CHECK_TEXT(ov_get_error_info(OK), "success");
  CHECK_TEXT(ov_get_error_info(INVALID_C_PARAM), "invalid c input parameters");
  CHECK_TEXT(ov_get_error_info((ov_status_e)5), "unknown exception");
}

static void a_message_may_quote_the_one_before(void) {
  paddle_set_last_error("%d%%", 5);
  paddle_set_last_error("outer: %s.", paddle_last_error());
  CHECK_TEXT(paddle_last_error(), "outer: 5%.");
  paddle_set_last_error("%9000s", "");
  CHECK(strlen(paddle_last_error()) == 4607);
}

TEST_SUITE(ov_shapes, TEST(a_shape_is_a_copy_that_may_be_freed_twice),
           TEST(bad_shapes_leave_the_output_alone), TEST(each_kind_of_dimension_is_told_apart),
           TEST(every_way_makes_a_partial_shape), TEST(bad_partial_shapes_leave_the_output_alone),
           TEST(all_threads_share_the_last_message), TEST(a_message_may_quote_the_one_before))
