// Between tensors and matrices, vectors and slots.
#include <string.h>

#include "tests/tensors/checks.h"

#define INTS(...) LIST_OF(int, __VA_ARGS__)

static paddle_arguments slot_of_rows(uint64_t rows) {
  paddle_arguments args = paddle_arguments_create_none();
  paddle_matrix mat = counting_matrix(rows, 1);
  CHECK_OK(paddle_arguments_resize(args, 1));
  CHECK_OK(paddle_arguments_set_value(args, 0, mat));
  DESTROY(mat);
  return args;
}

static void set_starts(paddle_arguments args, uint32_t level, const int *starts, size_t size) {
  if (!starts) return;
  paddle_ivector vec = paddle_ivector_create((int *)starts, size, true, test_use_gpu());
  CHECK_OK(paddle_arguments_set_sequence_start_pos(args, 0, level, vec));
  DESTROY(vec);
}

static bool has_starts(paddle_arguments args, uint32_t level, const int *starts, size_t size) {
  paddle_ivector vec = paddle_ivector_create_none();
  int *got = NULL;
  uint64_t got_size = 0;
  bool same = !paddle_arguments_get_sequence_start_pos(args, 0, level, vec) &&
              !paddle_ivector_get_size(vec, &got_size) && got_size == size &&
              !paddle_ivector_get(vec, &got) && memcmp(got, starts, size * sizeof *got) == 0;
  DESTROY(vec);
  return same;
}

static void only_values_are_shared(void) {
  paddle_matrix mat = counting_matrix(2, 3), columns = paddle_matrix_create_none();
  paddle_ivector ids = paddle_ivector_create((int[]){7, 8}, 2, true, test_use_gpu());
  paddle_vector vec = paddle_vector_create(3, test_use_gpu());
  paddle_tensor t = paddle_tensor_make_from_matrix(mat), u = paddle_tensor_make_from_vector(vec);
  CHECK(address_of(t) == (char *)buffer_of(mat) && place_of(t) == place_under_test());
  CHECK_DIMS(u, 3);
  CHECK_OK(paddle_matrix_view_columns(columns, mat, 1, 2));
  CHECK_OK(paddle_tensor_remake_from_matrix(u, columns));
  CHECK_OK(paddle_tensor_set_value(u, (paddle_real[]){0, 0, -1, -1}));
  CHECK_MATRIX(mat, 2, 3, 1, 0, 0, 4, -1, -1);
  CHECK_OK(paddle_matrix_resize(mat, 100, 3));
  CHECK_OK(paddle_tensor_remake_from_ivector(u, ids));
  DESTROY(mat, columns, ids, vec);
  CHECK_DIMS(t, 2, 3);
  CHECK_HOLDS(t, 1, 0, 0, 4, -1, -1);
  CHECK_HOLDS(u, 7, 8);
  CHECK(dtype_of(u) == kPD_DTYPE_INT32);
  DESTROY_TENSORS(t, u);
}

static void arrays_with_no_dense_values_are_refused(void) {
  paddle_matrix sparse = sparse_example(kPD_MATRIX_CSR, false);
  paddle_ivector null = paddle_ivector_create(NULL, 3, false, false);
  paddle_arguments args = paddle_arguments_create_none();
  CHECK_OK(paddle_arguments_resize(args, 1));
  CHECK_NOT_CREATED(paddle_tensor_make_from_matrix(sparse), "sparse");
  CHECK_NOT_CREATED(paddle_tensor_make_from_ivector(null), "is NULL");
  CHECK_NOT_CREATED(paddle_tensor_make_from_arguments(args, 0), "neither a matrix nor ids");
  CHECK_NOT_CREATED(paddle_tensor_make_from_arguments(args, 1), "no slot 1");
  CHECK_OK(paddle_arguments_destroy(args));
  args = slot_of_rows(2);
  CHECK_OK(paddle_arguments_set_sequence_start_pos(args, 0, 0, null));
  CHECK_NOT_CREATED(paddle_tensor_make_from_arguments(args, 0), "3 values is NULL");
  CHECK_OK(paddle_arguments_destroy(args));
  DESTROY(sparse, null);
}

static void start_positions_become_lod_and_come_back(void) {
  const struct {
    const int *outer;
    size_t outer_size;
    const int *inner;
    size_t inner_size;
    const uint64_t *lod;  // its first level
    size_t lod_size;
    const char *cause;
  } cases[] = {{INTS(0, 5, 9), INTS(0, 2, 5, 9), OFFSETS(0, 2, 3), NULL},
               {INTS(0, 5, 5, 9), NULL, 0, OFFSETS(0, 5, 5, 9), NULL},
               {INTS(0, 5, 5, 9), INTS(0, 0, 5, 5, 9, 9), OFFSETS(0, 2, 3, 5), NULL},
               {INTS(0, 0, 9), INTS(0, 0, 9), OFFSETS(0, 1, 2), NULL},
               {INTS(0, 0, 0, 9), INTS(0, 0, 9), OFFSETS(0, 1, 1, 2), NULL},
               {INTS(0, 0, 9), INTS(0, 0, 0, 9), OFFSETS(0, 1, 3), NULL},
               {INTS(0, 9, 9, 9), INTS(0, 9), OFFSETS(0, 1, 1, 1), NULL},
               {INTS(0, 9, 9), INTS(0, 9, 9, 9), OFFSETS(0, 1, 3), NULL},
               {INTS(0, 4, 9), INTS(0, 2, 5, 9), NULL, 0, "sequence 1 starts at row 4"},
               {INTS(0, 9), INTS(0, 8), NULL, 0, "sub-sequence start positions[1] is 8"},
               {INTS(0, -1, 9), NULL, 0, NULL, 0, "[1] is -1, and they must rise from 0 to 9"},
               {INTS(0, 5, 4, 9), NULL, 0, NULL, 0, "[2] is 4"},
               {INTS(1, 9), NULL, 0, NULL, 0, "[0] is 1"},
               {(int[]){0}, 0, NULL, 0, NULL, 0, "lack even the first 0"},
               {NULL, 0, INTS(0, 9), NULL, 0, "none at level 0"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("case %zu", i);
    paddle_arguments args = slot_of_rows(9);
    paddle_tensor t = counting_tensor(DIMS(2), kPD_DTYPE_INT8);
    CHECK_OK(set_levels(t, OFFSETS(0, 1, 2), NULL, 0));
    set_starts(args, 0, cases[i].outer, cases[i].outer_size);
    set_starts(args, 1, cases[i].inner, cases[i].inner_size);
    if (cases[i].cause) {
      CHECK_CODE(paddle_tensor_remake_from_arguments(t, args, 0), kPD_OUT_OF_RANGE, cases[i].cause);
      CHECK_LOD(t, 0, 0, 1, 2);
    } else {
      CHECK_OK(paddle_tensor_remake_from_arguments(t, args, 0));
      CHECK(has_lod(t, 0, cases[i].lod, cases[i].lod_size));
      set_starts(args, 0, INTS(0));
      set_starts(args, 1, INTS(0));
      CHECK_OK(paddle_arguments_view_tensor(args, 0, t));
      CHECK(has_starts(args, 0, cases[i].outer, cases[i].outer_size));
      CHECK(cases[i].inner ? has_starts(args, 1, cases[i].inner, cases[i].inner_size)
                           : !has_starts(args, 1, INTS(0)));
    }
    CHECK_OK(paddle_arguments_destroy(args));
    DESTROY_TENSORS(t);
  }
}

static void thousands_of_sequences_convert(void) {
  enum { ROWS = 3000 };
  static int every[ROWS + 1], even[ROWS / 2 + 1];
  static uint64_t want[ROWS / 2 + 1];
  for (int i = 0; i <= ROWS; i++) every[i] = i;
  for (int i = 0; i <= ROWS; i += 2) want[i / 2] = (uint64_t)(even[i / 2] = i);
  paddle_arguments args = slot_of_rows(ROWS);
  set_starts(args, 0, even, COUNT_OF(even));
  set_starts(args, 1, every, COUNT_OF(every));
  paddle_tensor t = paddle_tensor_make_from_arguments(args, 0);
  CHECK(has_lod(t, 0, want, COUNT_OF(want)));
  CHECK_OK(paddle_arguments_destroy(args));
  DESTROY_TENSORS(t);
}

static void a_move_and_a_make_keep_everything(void) {
  const paddle_dtype types[] = {kPD_DTYPE_REAL, kPD_DTYPE_INT32};
  paddle_arguments args = slot_of_rows(5);
  paddle_matrix plain = counting_matrix(2, 1);
  for (size_t i = 0; i < COUNT_OF(types); i++) {
    paddle_tensor t = counting_tensor(DIMS(2, 1), types[i]);
    const char *address = address_of(t);
    CHECK_OK(set_levels(t, OFFSETS(0, 2), NULL, 0));
    CHECK_OK(paddle_tensor_set_layout(t, kPD_LAYOUT_NHWC));
    CHECK_OK(paddle_arguments_move_tensor(args, 0, t));
    CHECK(place_of(t) == kPD_PLACE_UNDEFINED && levels_of(t) == 1 && has_dims(t, DIMS(2, 1)));
    CHECK_CODE(paddle_arguments_move_tensor(args, 0, t), kPD_NULLPTR, "no storage");
    paddle_tensor back = paddle_tensor_make_from_arguments(args, 0);
    CHECK(address_of(back) == address && dtype_of(back) == types[i]);
    CHECK(layout_of(back) == kPD_LAYOUT_NHWC);
    CHECK_HOLDS(back, 1, 2);
    CHECK_LOD(back, 0, 0, 2);
    CHECK_OK(paddle_tensor_remake_from_matrix(back, plain));
    CHECK(levels_of(back) == 0 && layout_of(back) == kPD_LAYOUT_NCHW);
    DESTROY_TENSORS(t, back);
  }
  paddle_tensor wide = counting_tensor(DIMS(2), kPD_DTYPE_INT64);
  CHECK_CODE(paddle_arguments_move_tensor(args, 0, wide), kPD_NOT_SUPPORTED, "int32 for ids");
  DESTROY_TENSORS(wide);
  CHECK_OK(paddle_arguments_destroy(args));
  DESTROY(plain);
}

static void math_reaches_views_and_moved_slices(void) {
  paddle_tensor t = counting_tensor(DIMS(2, 3, 2), kPD_DTYPE_REAL);
  paddle_tensor part = paddle_tensor_create_none();
  paddle_matrix mat = paddle_matrix_create_none();
  paddle_vector vec = paddle_vector_create_none();
  CHECK_OK(paddle_tensor_slice(part, t, 1, 1, 2));
  CHECK_OK(paddle_matrix_move_tensor(mat, part));
  CHECK_OK(paddle_matrix_add(mat, mat, -1, mat, 0));
  CHECK_MATRIX(mat, 2, 4, -3, -4, -5, -6, -9, -10, -11, -12);
  CHECK_HOLDS(t, 1, 2, -3, -4, -5, -6, 7, 8, -9, -10, -11, -12);

  const char *address = address_of(t);
  paddle_real *moved = NULL;
  CHECK_OK(paddle_vector_move_tensor(vec, t));
  CHECK_OK(paddle_vector_resize(vec, 3));
  CHECK(!paddle_vector_get_buffer(vec, &moved) && (char *)moved == address);
  DESTROY(mat, vec);
  DESTROY_TENSORS(t, part);
}

static void what_needs_a_copy_is_refused_with_the_reason(void) {
  static paddle_real values[8];
  const struct {
    size_t offset;
    paddle_dtype dtype;
    int64_t strides[2];
    const char *cause;
  } cases[] = {{0, kPD_DTYPE_FLOAT16, {2, 1}, "the tensor is float16"},
               {1, kPD_DTYPE_REAL, {2, 1}, "not aligned"},
               {0, kPD_DTYPE_REAL, {1, 2}, "strides {1, 2}"},
               {0, kPD_DTYPE_REAL, {0, 1}, "strides {0, 1}"},
               {2 * sizeof *values, kPD_DTYPE_REAL, {-2, 1}, "strides {-2, 1}"}};
  paddle_matrix mat = counting_matrix(1, 1);
  paddle_vector vec = paddle_vector_create_none();
  paddle_arguments args = slot_of_rows(1);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char *data = (char *)values + cases[i].offset;
    paddle_tensor t = paddle_tensor_from_blob(data, DIMS(2, 2), cases[i].dtype,
                                              &(paddle_blob_options){.strides = cases[i].strides});
    CHECK_CODE(paddle_matrix_move_tensor(mat, t), kPD_NOT_SUPPORTED, cases[i].cause);
    CHECK_CODE(paddle_vector_view_tensor(vec, t), kPD_NOT_SUPPORTED, cases[i].cause);
    CHECK_CODE(paddle_arguments_move_tensor(args, 0, t), kPD_NOT_SUPPORTED, cases[i].cause);
    CHECK(address_of(t) == data);
    DESTROY_TENSORS(t);
  }
  CHECK_MATRIX(mat, 1, 1, 1);
  CHECK_OK(paddle_arguments_destroy(args));
  DESTROY(mat, vec);
}

static void lod_that_a_slot_cannot_hold_is_refused(void) {
  paddle_tensor t = counting_tensor(DIMS(2, 2), kPD_DTYPE_INT32);
  paddle_arguments args = slot_of_rows(1);
  const uint64_t one[] = {0, 1}, rows[] = {0, 2};
  CHECK_OK(set_levels(t, rows, 2, NULL, 0));
  CHECK_CODE(paddle_arguments_view_tensor(args, 0, t), kPD_NOT_SUPPORTED, "there are 4 ids");
  CHECK_OK(paddle_tensor_resize(t, DIMS(2)));
  CHECK_OK(paddle_tensor_set_lod(t, (const uint64_t *[]){one, one, rows}, OFFSETS(2, 2, 2)));
  CHECK_CODE(paddle_arguments_view_tensor(args, 0, t), kPD_NOT_SUPPORTED, "3 levels");
  CHECK_OK(set_levels(t, OFFSETS(0, 2, 3), OFFSETS(0, 1, 1, 2)));
  CHECK_CODE(paddle_arguments_view_tensor(args, 0, t), kPD_NOT_SUPPORTED, "empty sub-sequence");
  CHECK_OK(set_levels(t, OFFSETS(0, 0, 2), OFFSETS(0, 0, 2)));
  CHECK_CODE(paddle_arguments_view_tensor(args, 0, t), kPD_NOT_SUPPORTED, "in place of 0");
  CHECK_OK(paddle_arguments_destroy(args));
  DESTROY_TENSORS(t);
}

static void start_positions_choose_between_a_matrix_and_ids(void) {
  paddle_arguments args = slot_of_rows(2);
  paddle_ivector ids = paddle_ivector_create_zeros(3, test_use_gpu());
  paddle_tensor t = paddle_tensor_create_none();
  CHECK_OK(paddle_arguments_set_ids(args, 0, ids));
  for (int end = 2; end <= 3; end++) {
    paddle_dtype dtype = kPD_DTYPE_BOOL;
    set_starts(args, 0, INTS(0, 1, end));
    CHECK_OK(paddle_tensor_remake_from_arguments(t, args, 0));
    CHECK_OK(paddle_tensor_get_dtype(t, &dtype));
    CHECK(dtype == (end == 2 ? kPD_DTYPE_REAL : kPD_DTYPE_INT32));
    CHECK_LOD(t, 0, 0, 1, (uint64_t)end);
  }
  set_starts(args, 0, INTS(0, 4));
  CHECK_CODE(paddle_tensor_remake_from_arguments(t, args, 0), kPD_OUT_OF_RANGE, "0 to 2");
  CHECK_OK(paddle_arguments_destroy(args));
  DESTROY(ids);
  DESTROY_TENSORS(t);
}

static void vectors_cross_without_a_copy(void) {
  paddle_tensor t = counting_tensor(DIMS(3), kPD_DTYPE_INT32);
  paddle_ivector ids = paddle_ivector_create_none();
  paddle_vector vec = paddle_vector_create(2, test_use_gpu());
  int *ints = NULL;
  paddle_real *values = NULL;
  CHECK_OK(paddle_ivector_view_tensor(ids, t));
  CHECK_OK(paddle_ivector_get(ids, &ints));
  CHECK((char *)ints == address_of(t));
  CHECK_OK(paddle_tensor_remake_from_vector(t, vec));
  CHECK_OK(paddle_vector_get_buffer(vec, &values));
  CHECK((char *)values == address_of(t) && dtype_of(t) == kPD_DTYPE_REAL);
  CHECK_HOLDS(t, 0, 0);
  DESTROY(ids, vec);
  DESTROY_TENSORS(t);
}

TEST_SUITE(bridge, TEST(vectors_cross_without_a_copy),
           TEST(start_positions_choose_between_a_matrix_and_ids), TEST(only_values_are_shared),
           TEST(arrays_with_no_dense_values_are_refused),
           TEST(start_positions_become_lod_and_come_back), TEST(thousands_of_sequences_convert),
           TEST(a_move_and_a_make_keep_everything), TEST(math_reaches_views_and_moved_slices),
           TEST(what_needs_a_copy_is_refused_with_the_reason),
           TEST(lod_that_a_slot_cannot_hold_is_refused))
