// Tensors made from variables.
#include "tests/tensors/checks.h"

static void an_input_is_shared_on_its_place_and_copied_off_it(void) {
  paddle_variable var = paddle_variable_create_none();
  paddle_tensor t = counting_tensor(DIMS(2, 1), kPD_DTYPE_INT32);
  paddle_tensor_def def = {place_under_test(), kPD_LAYOUT_NHWC, kPD_DTYPE_FLOAT32};
  CHECK_NOT_CREATED(paddle_tensor_make_from_input(var, def), "neither a LoD tensor nor");
  CHECK_OK(set_levels(t, OFFSETS(0, 2), NULL, 0));
  CHECK_OK(paddle_variable_set_tensor(var, t));
  paddle_tensor in = paddle_tensor_make_from_input(var, def);
  CHECK(address_of(in) == address_of(t) && dtype_of(in) == kPD_DTYPE_INT32);

  def.place = kPD_PLACE_CPU;
  CHECK_OK(paddle_tensor_remake_from_input(in, var, def));
  CHECK(place_of(in) == kPD_PLACE_CPU && (address_of(in) != address_of(t)) == test_use_gpu());
  CHECK(layout_of(in) == kPD_LAYOUT_NCHW);
  CHECK_HOLDS(in, 1, 2);
  CHECK_LOD(in, 0, 0, 2);
  CHECK_OK(paddle_variable_get_tensor(var, in));
  CHECK(address_of(in) == address_of(t));
  CHECK_OK(paddle_variable_destroy(var));
  DESTROY_TENSORS(t, in);
}

static void an_output_gives_the_variable_a_buffer(void) {
  paddle_variable var = paddle_variable_create_none();
  paddle_tensor t = paddle_tensor_create(DIMS(100), kPD_DTYPE_INT8, kPD_PLACE_UNDEFINED);
  paddle_tensor_def def = {place_under_test(), kPD_LAYOUT_NCHW, kPD_DTYPE_FLOAT32};
  CHECK_OK(set_levels(t, OFFSETS(0, 100), NULL, 0));
  CHECK_OK(paddle_variable_set_tensor(var, t));
  CHECK_CODE(paddle_tensor_remake_from_input(t, var, def), kPD_NULLPTR, "no storage");
  paddle_tensor first = paddle_tensor_make_from_output(var, def);
  paddle_tensor out = paddle_tensor_create_none();
  const struct {
    paddle_dtype dtype;
    paddle_place place;
    bool kept;
  } steps[] = {{kPD_DTYPE_INT16, place_under_test(), true},
               {kPD_DTYPE_INT32, kPD_PLACE_CPU, !test_use_gpu()},
               {kPD_DTYPE_FLOAT64, place_under_test(), false}};
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    name_row("step %zu", i);
    def = (paddle_tensor_def){.place = steps[i].place, .dtype = steps[i].dtype};
    CHECK_OK(paddle_tensor_remake_from_output(out, var, def));
    CHECK_OK(paddle_variable_get_tensor(var, t));
    CHECK(address_of(out) == address_of(t) && place_of(out) == def.place);
    CHECK((address_of(out) == address_of(first)) == steps[i].kept);
    CHECK(dtype_of(t) == def.dtype && dtype_of(out) == def.dtype);
    CHECK_LOD(out, 0, 0, 100);
  }
  def.dtype = 0;
  CHECK_CODE(paddle_tensor_remake_from_output(out, var, def), kPD_OUT_OF_RANGE, "no paddle_dtype");
  CHECK_OK(paddle_variable_destroy(var));
  DESTROY_TENSORS(t, first, out);
}

static void selected_rows_keep_their_ids_in_the_variable(void) {
  paddle_variable var = paddle_variable_create_none();
  paddle_tensor t = counting_tensor(DIMS(2, 1), kPD_DTYPE_INT32);
  CHECK_OK(paddle_variable_set_selected_rows(var, DIMS(9, 4), t, 10));
  CHECK_CODE(paddle_variable_set_selected_rows(var, DIMS(1), t, 10), kPD_OUT_OF_RANGE, "1 row ids");
  CHECK_CODE(paddle_variable_set_selected_rows(var, DIMS(1, 5), t, 5), kPD_OUT_OF_RANGE, "is 5");
  CHECK_CODE(paddle_variable_set_selected_rows(var, DIMS(-1, 0), t, 5), kPD_OUT_OF_RANGE, "is -1");
  CHECK_CODE(paddle_variable_set_selected_rows(var, NULL, 2, t, 5), kPD_NULLPTR, "rows");
  paddle_tensor in = paddle_tensor_make_from_input(var, (paddle_tensor_def){0});
  CHECK(address_of(in) == address_of(t) && dtype_of(in) == kPD_DTYPE_INT32);
  CHECK_OK(paddle_tensor_remake_from_output(in, var, (paddle_tensor_def){.dtype = kPD_DTYPE_INT8}));

  const int64_t *rows = NULL;
  uint64_t count = 0;
  int64_t height = 0;
  paddle_variable_kind kind = kPD_VARIABLE_EMPTY;
  CHECK(!paddle_variable_get_kind(var, &kind) && kind == kPD_VARIABLE_SELECTED_ROWS);
  CHECK(!paddle_variable_get_selected_rows(var, &rows, &count, &height) && count == 2 &&
        rows[0] == 9 && rows[1] == 4 && height == 10);
  CHECK_OK(paddle_variable_set_tensor(var, t));
  CHECK_CODE(paddle_variable_get_selected_rows(var, NULL, NULL, NULL), kPD_NOT_SUPPORTED, "no sel");
  CHECK_OK(paddle_variable_destroy(var));
  DESTROY_TENSORS(t, in);
}

TEST_SUITE(variables, TEST(an_input_is_shared_on_its_place_and_copied_off_it),
           TEST(an_output_gives_the_variable_a_buffer),
           TEST(selected_rows_keep_their_ids_in_the_variable))
