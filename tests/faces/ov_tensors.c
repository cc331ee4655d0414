// ov_tensor_t: sizes, resizing, strings and refusals.
#include <string.h>

#include "tests/faces/checks.h"

static void *data_of(const ov_tensor_t *tensor) {
  void *data = NULL;
  CHECK(ov_tensor_data(tensor, &data) == OK && data);
  return data;
}

static bool has_shape(const ov_tensor_t *tensor, ov_shape_t want) {
  ov_shape_t got = {-1, NULL};
  bool same = ov_tensor_get_shape(tensor, &got) == OK && got.rank == want.rank;
  for (int64_t i = 0; same && i < want.rank; i++) same = got.dims[i] == want.dims[i];
  ov_shape_free(&got);
  return same;
}

static void each_type_has_its_number_and_size(void) {
  // In the order of their numbers, from 1, with the bytes of 3 x 3 elements.
  static const struct {
    ov_element_type_e type;
    size_t bytes;
  } cases[] = {{BOOLEAN, 9}, {BF16, 18},  {F16, 18},     {F32, 36},   {F64, 72},
               {I4, 5},      {I8, 9},     {I16, 18},     {I32, 36},   {I64, 72},
               {U1, 2},      {U2, 3},     {U3, 6},       {U4, 5},     {U6, 9},
               {U8, 9},      {U16, 18},   {U32, 36},     {U64, 72},   {NF4, 5},
               {F8E4M3, 9},  {F8E5M3, 9}, {STRING, 288}, {F4E2M1, 5}, {F8E8M0, 9}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("type %zu", i + 1);
    ov_tensor_t *tensor = NULL;
    ov_element_type_e type = DYNAMIC;
    size_t count = 0, bytes = 0;
    CHECK(ov_tensor_create(cases[i].type, OV_SHAPE(3, 3), &tensor) == OK);
    CHECK(ov_tensor_get_element_type(tensor, &type) == OK && (size_t)type == i + 1);
    CHECK(ov_tensor_get_size(tensor, &count) == OK && count == 9);
    CHECK(ov_tensor_get_byte_size(tensor, &bytes) == OK && bytes == cases[i].bytes);
    ov_tensor_free(tensor);
  }
}

static void scalars_empty_shapes_and_high_ranks_work(void) {
  int64_t ones[64];
  for (size_t i = 0; i < COUNT_OF(ones); i++) ones[i] = 1;
  const struct {
    ov_shape_t given, reported;
    size_t count;
  } cases[] = {{{0, NULL}, {0, NULL}, 1},
               {{-3, NULL}, {0, NULL}, 1},
               {OV_SHAPE(4, 0), OV_SHAPE(4, 0), 0},
               {{64, ones}, {64, ones}, 1}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("shape %zu", i);
    ov_tensor_t *tensor = NULL;
    size_t count = 9;
    CHECK(ov_tensor_create(F32, cases[i].given, &tensor) == OK && data_of(tensor));
    CHECK(ov_tensor_get_size(tensor, &count) == OK && count == cases[i].count);
    CHECK(has_shape(tensor, cases[i].reported));
    ov_tensor_free(tensor);
  }
}

static void bad_shapes_are_refused_by_every_call(void) {
  int64_t huge = INT64_C(1) << 40, zeros[65] = {0};
  const struct {
    ov_shape_t shape;
    ov_status_e want;
    const char *cause;
  } cases[] = {{OV_SHAPE(2, -1), GENERAL_ERROR, "dimension 1 is negative: -1"},
               {OV_SHAPE(0, -1), GENERAL_ERROR, "negative"},
               {OV_SHAPE(-2, -2), GENERAL_ERROR, "negative"},
               {OV_SHAPE(huge, huge), GENERAL_ERROR, "too many"},
               {OV_SHAPE(0, huge, huge), GENERAL_ERROR, "too many"},
               {OV_SHAPE(INT64_C(1) << 62), GENERAL_ERROR, "too many"},
               {{65, zeros}, GENERAL_ERROR, "rank 65 is past the limit of 64"},
               {{2, NULL}, INVALID_C_PARAM, "dims is NULL"}};
  const char *text = "text";
  ov_tensor_t *tensor = NULL, *out = NULL;
  CHECK(ov_tensor_create(F32, OV_SHAPE(2, 3), &tensor) == OK);
  void *data = data_of(tensor);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("shape %zu", i);
    ov_shape_t shape = cases[i].shape;
    ov_status_e want = cases[i].want;
    CHECK_FAILS(ov_tensor_create(F32, shape, &out), want, cases[i].cause);
    CHECK_FAILS(ov_tensor_create_from_host_ptr(F32, shape, data, &out), want, cases[i].cause);
    CHECK_FAILS(ov_tensor_create_from_string_array(&text, 1, shape, &out), want, cases[i].cause);
    CHECK_FAILS(ov_tensor_set_shape(tensor, shape), want, cases[i].cause);
  }
  CHECK_FAILS(ov_tensor_set_shape(tensor, OV_SHAPE(INT64_C(1) << 50)), GENERAL_ERROR, "memory");
  CHECK(!out && has_shape(tensor, OV_SHAPE(2, 3)) && data_of(tensor) == data);
  ov_tensor_free(tensor);
}

static void bad_types_and_null_pointers_are_refused(void) {
  ov_shape_t one = OV_SHAPE(1);
  ov_tensor_t *out = NULL;
  size_t size = 7;
  void *data = NULL;
  ov_element_type_e type = F32;
  CHECK_FAILS(ov_tensor_create(UNDEFINED, one, &out), GENERAL_ERROR, "DYNAMIC");
  CHECK_FAILS(ov_tensor_create((ov_element_type_e)26, one, &out), INVALID_C_PARAM, "26");
  CHECK_FAILS(ov_tensor_create(F32, one, NULL), INVALID_C_PARAM, "NULL");
  CHECK_FAILS(ov_tensor_create_from_host_ptr(F32, one, NULL, &out), INVALID_C_PARAM, "host_ptr");
  CHECK_FAILS(ov_tensor_create_from_host_ptr(STRING, one, &size, &out), INVALID_C_PARAM, "strings");
  CHECK_FAILS(ov_tensor_create_from_string_array(NULL, 0, one, &out), INVALID_C_PARAM, "NULL");
  CHECK_FAILS(ov_tensor_set_shape(NULL, one), INVALID_C_PARAM, "NULL");
  CHECK_FAILS(ov_tensor_get_shape(NULL, &one), INVALID_C_PARAM, "NULL");
  CHECK_FAILS(ov_tensor_get_element_type(NULL, &type), INVALID_C_PARAM, "NULL");
  CHECK_FAILS(ov_tensor_get_size(NULL, &size), INVALID_C_PARAM, "NULL");
  CHECK_FAILS(ov_tensor_get_byte_size(NULL, &size), INVALID_C_PARAM, "NULL");
  CHECK_FAILS(ov_tensor_data(NULL, &data), INVALID_C_PARAM, "NULL");
  CHECK(!out && size == 7 && one.rank == 1);
  ov_tensor_free(NULL);
}

static void an_owned_tensor_moves_only_past_its_largest_size(void) {
  ov_tensor_t *tensor = NULL;
  CHECK(ov_tensor_create(I32, OV_SHAPE(2, 3), &tensor) == OK);
  int32_t *data = data_of(tensor);
  data[5] = 42;
  ov_shape_t within[] = {OV_SHAPE(2), OV_SHAPE(0, 9), {0, NULL}, OV_SHAPE(3, 1, 2)};
  for (size_t i = 0; i < COUNT_OF(within); i++) {
    CHECK(ov_tensor_set_shape(tensor, within[i]) == OK && has_shape(tensor, within[i]));
    CHECK(data_of(tensor) == data && data[5] == 42);
  }
  CHECK(ov_tensor_set_shape(tensor, OV_SHAPE(7)) == OK);
  int32_t *grown = data_of(tensor);
  CHECK(grown != data && grown[5] == 0 && grown[6] == 0);
  ov_tensor_free(tensor);
}

static void a_borrowed_tensor_never_grows(void) {
  char bytes[3] = {0};
  ov_tensor_t *tensor = NULL;
  CHECK(ov_tensor_create_from_host_ptr(U4, OV_SHAPE(3), bytes + 1, &tensor) == OK);
  CHECK(ov_tensor_set_shape(tensor, OV_SHAPE(1)) == OK);
  CHECK(ov_tensor_set_shape(tensor, OV_SHAPE(1, 3)) == OK);
  CHECK_FAILS(ov_tensor_set_shape(tensor, OV_SHAPE(4)), GENERAL_ERROR, "3 elements");
  CHECK(data_of(tensor) == bytes + 1 && has_shape(tensor, OV_SHAPE(1, 3)));
  ov_tensor_free(tensor);
}

// Through the getter, and as a program that knows libstdc++'s strings would read them.
static void check_strings(const ov_tensor_t *tensor, size_t count, const char *const *want) {
  const struct {
    char *text;
    size_t length, unused[2];
  } *records = data_of(tensor);
  const char *text = NULL;
  for (size_t i = 0; i < count; i++) {
    CHECK(ov_tensor_get_string(tensor, i, &text) == OK);
    CHECK_TEXT(text, want[i]);
    CHECK(records[i].text == text && records[i].length == strlen(want[i]));
  }
  CHECK_FAILS(ov_tensor_get_string(tensor, count, &text), OUT_OF_BOUNDS, "string");
}

static void strings_are_copied_whole_or_not_at_all(void) {
  char changing[] = "longer than a record's own room";
  const char *texts[] = {"a", changing, NULL};
  ov_tensor_t *tensor = NULL;
  ov_shape_t three = OV_SHAPE(3), one = OV_SHAPE(1);
  CHECK_FAILS(ov_tensor_create_from_string_array(texts, 3, three, &tensor), INVALID_C_PARAM,
              "string 2 is NULL");
  CHECK_FAILS(ov_tensor_create_from_string_array(texts, 2, one, &tensor), INVALID_C_PARAM,
              "2 strings for 1");
  CHECK(!tensor && ov_tensor_create_from_string_array(texts, 2, three, &tensor) == OK);
  changing[0] = 'L';
  CHECK_FAILS(ov_tensor_set_string_data(tensor, texts, 2), INVALID_C_PARAM, "2 strings for 3");
  CHECK_FAILS(ov_tensor_set_string_data(tensor, texts, 3), INVALID_C_PARAM, "string 2 is NULL");
  check_strings(tensor, LIST(const char *, "a", "longer than a record's own room", ""));

  for (size_t i = 0; i < 3; i++) ov_tensor_get_string(tensor, 2 - i, &texts[i]);
  CHECK(ov_tensor_set_string_data(tensor, texts, 3) == OK);
  CHECK(ov_tensor_set_shape(tensor, one) == OK && ov_tensor_set_shape(tensor, three) == OK);
  check_strings(tensor, LIST(const char *, "", "longer than a record's own room", "a"));
  CHECK(ov_tensor_set_shape(tensor, one) == OK && ov_tensor_set_shape(tensor, OV_SHAPE(4)) == OK);
  check_strings(tensor, LIST(const char *, "", "", "", ""));
  ov_tensor_free(tensor);

  CHECK(ov_tensor_create(F32, one, &tensor) == OK);
  CHECK_FAILS(ov_tensor_set_string_data(tensor, texts, 1), INVALID_C_PARAM, "F32, not STRING");
  CHECK_FAILS(ov_tensor_get_string(tensor, 0, texts), INVALID_C_PARAM, "F32, not STRING");
  ov_tensor_free(tensor);
}

TEST_SUITE(ov_tensors, TEST(each_type_has_its_number_and_size),
           TEST(scalars_empty_shapes_and_high_ranks_work),
           TEST(bad_shapes_are_refused_by_every_call),
           TEST(bad_types_and_null_pointers_are_refused),
           TEST(an_owned_tensor_moves_only_past_its_largest_size),
           TEST(a_borrowed_tensor_never_grows), TEST(strings_are_copied_whole_or_not_at_all))
