// Resizing, slicing and LoD.
#include "tests/tensors/checks.h"

static void growth_gives_one_handle_a_new_buffer(void) {
  int deletions = 0;
  paddle_tensor owner = counting_tensor(DIMS(5), kPD_DTYPE_INT16);
  paddle_tensor blob = blob_over(
      owner, 0, DIMS(4), (paddle_blob_options){.deleter = count_deletion, .context = &deletions});
  paddle_tensor other = paddle_tensor_create_none();
  CHECK_OK(paddle_tensor_resize(blob, NULL, 0));
  CHECK_OK(paddle_tensor_share(other, blob));
  CHECK_OK(paddle_tensor_resize(other, DIMS(2, 2)));
  CHECK(address_of(other) == address_of(owner) && has_dims(blob, NULL, 0));
  CHECK_OK(paddle_tensor_resize(other, DIMS(5)));
  CHECK_HOLDS(other, 1, 2, 3, 4, 0);
  CHECK(address_of(blob) == address_of(owner) && deletions == 0);
  CHECK_OK(paddle_tensor_resize(blob, DIMS(5)));
  CHECK_HOLDS(blob, 1, 0, 0, 0, 0);
  CHECK(deletions == 1 && place_of(blob) == place_under_test());
  DESTROY_TENSORS(owner, blob, other);
}

static void any_rank_up_to_the_limit_serves(void) {
  int64_t dims[PADDLE_TENSOR_MAX_RANK] = {2};
  paddle_tensor t = counting_tensor(DIMS(2), kPD_DTYPE_UINT8), view = paddle_tensor_create_none();
  for (size_t rank = 2; rank <= COUNT_OF(dims); rank++) {
    name_row("rank %zu", rank);
    dims[rank - 1] = 1;
    CHECK_OK(paddle_tensor_reshape(t, dims, rank));
    CHECK_OK(paddle_tensor_slice(view, t, 0, 1, 1));
    CHECK(has_dims(t, dims, rank));
    CHECK_HOLDS(view, 2);
  }
  const int64_t *own = NULL;
  CHECK_OK(paddle_tensor_get_shape(t, &own, NULL));
  CHECK_CODE(paddle_tensor_reshape(t, own + 1, 2), kPD_OUT_OF_RANGE, "{1, 1} are 1 values");
  CHECK_OK(paddle_tensor_resize(t, own + 1, 2));
  CHECK_DIMS(t, 1, 1);
  DESTROY_TENSORS(t, view);
}

static void slices_share_and_stay_within_bounds(void) {
  paddle_tensor t = counting_tensor(DIMS(2, 3, 2), kPD_DTYPE_INT32);
  paddle_tensor view = paddle_tensor_create_none(), packed = paddle_tensor_create_none();
  CHECK_CODE(paddle_tensor_slice(view, t, 3, 0, 1), kPD_OUT_OF_RANGE, "no axis 3");
  CHECK_CODE(paddle_tensor_slice(view, t, 1, 2, 2), kPD_OUT_OF_RANGE, "do not fit in 3");
  CHECK_CODE(paddle_tensor_slice(view, t, 1, UINT64_MAX, 2), kPD_OUT_OF_RANGE, "do not fit");
  CHECK_OK(paddle_tensor_slice(view, t, 1, 3, 0));
  CHECK_DIMS(view, 2, 0, 2);
  CHECK_OK(paddle_tensor_slice(view, t, 1, 1, 1));
  CHECK_CODE(paddle_tensor_reshape(view, DIMS(4)), kPD_NOT_SUPPORTED, "strides {6, 2, 1}");
  CHECK_CODE(paddle_tensor_resize(view, DIMS(1)), kPD_NOT_SUPPORTED, "not contiguous");
  CHECK_OK(paddle_tensor_make_contiguous(packed, view));
  CHECK_OK(paddle_tensor_set_value(view, (int[]){0, 0, -1, -2}));
  CHECK_HOLDS(packed, 3, 4, 9, 10);

  CHECK_OK(paddle_tensor_slice(view, view, 0, 0, 1));
  CHECK_OK(paddle_tensor_make_contiguous(packed, view));
  CHECK(address_of(packed) == address_of(t) + 2 * sizeof(int));
  CHECK_OK(paddle_tensor_resize(view, DIMS(3)));
  CHECK_OK(paddle_tensor_set_value(view, (int[]){7, 7, 7}));
  CHECK_HOLDS(t, 1, 2, 0, 0, 5, 6, 7, 8, -1, -2, 11, 12);
  DESTROY_TENSORS(t, view, packed);
}

static void allocate_reuses_what_it_can(void) {
  const struct {
    const char *name;
    size_t offset;
    int64_t count;
    paddle_dtype dtype;
    bool read_only, kept;
  } cases[] = {{"fits exactly", 0, 2, kPD_DTYPE_INT64, false, true},
               {"too large", 0, 3, kPD_DTYPE_INT64, false, false},
               {"misaligned", 4, 1, kPD_DTYPE_INT64, false, false},
               {"aligned to its parts", 4, 1, kPD_DTYPE_COMPLEX64, false, true},
               {"read-only", 0, 1, kPD_DTYPE_UINT8, true, false}};
  paddle_tensor owner = counting_tensor(DIMS(32), kPD_DTYPE_UINT8);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].name);
    paddle_tensor t = blob_over(owner, cases[i].offset, DIMS(16),
                                (paddle_blob_options){.read_only = cases[i].read_only});
    CHECK_OK(paddle_tensor_allocate(t, &cases[i].count, 1, cases[i].dtype, kPD_PLACE_UNDEFINED));
    CHECK((address_of(t) == address_of(owner) + cases[i].offset) == cases[i].kept);
    CHECK(dtype_of(t) == cases[i].dtype && place_of(t) == place_under_test() && !is_read_only(t));
    DESTROY_TENSORS(t);
  }
  DESTROY_TENSORS(owner);
}

static void metadata_alone_has_no_values(void) {
  paddle_tensor t = paddle_tensor_create(DIMS(2), kPD_DTYPE_INT32, kPD_PLACE_UNDEFINED);
  int values[3];
  void *buffer = NULL;
  CHECK_OK(paddle_tensor_resize(t, DIMS(3)));
  CHECK(place_of(t) == kPD_PLACE_UNDEFINED);
  CHECK_CODE(paddle_tensor_get_buffer(t, &buffer), kPD_NULLPTR, "no storage");
  CHECK_CODE(paddle_tensor_get_value(t, values), kPD_NULLPTR, "no storage");
  CHECK_CODE(paddle_tensor_slice(t, t, 0, 1, 1), kPD_NULLPTR, "no storage");
  CHECK_CODE(paddle_tensor_cast(t, t, kPD_DTYPE_INT8), kPD_NULLPTR, "no storage");
  CHECK_DIMS(t, 3);
  DESTROY_TENSORS(t);
}

static void malformed_lod_changes_nothing(void) {
  const struct {
    const uint64_t *outer;
    size_t outer_size;
    const uint64_t *inner;
    size_t inner_size;
    const char *cause;
  } cases[] = {{OFFSETS(1, 9), NULL, 0, "level 0: it starts at 1"},
               {OFFSETS(0, 5, 4, 9), NULL, 0, "falls from 5 to 4"},
               {OFFSETS(0, 8), NULL, 0, "ends at 8, and there are 9 rows"},
               {OFFSETS(0, 5, 9), OFFSETS(0, 2, 5, 9), "there are 3 sequences"},
               {OFFSETS(0, 1), OFFSETS(0, 10), "level 1: it ends at 10"},
               {(uint64_t[]){0}, 0, NULL, 0, "cannot have 0 offsets"},
               {(uint64_t[]){0}, SIZE_MAX, NULL, 0, "cannot have"}};
  paddle_tensor t = counting_tensor(DIMS(9, 2), kPD_DTYPE_INT8);
  CHECK_OK(set_levels(t, OFFSETS(0, 2, 3), OFFSETS(0, 2, 5, 9)));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    CHECK_CODE(
        set_levels(t, cases[i].outer, cases[i].outer_size, cases[i].inner, cases[i].inner_size),
        kPD_OUT_OF_RANGE, cases[i].cause);
  }
  CHECK_CODE(set_levels(t, NULL, 2, NULL, 0), kPD_NULLPTR, "level 0 is NULL");
  CHECK_CODE(paddle_tensor_get_lod(t, 2, NULL, NULL), kPD_OUT_OF_RANGE, "no LoD level 2");
  CHECK_LOD(t, 0, 0, 2, 3);
  CHECK_LOD(t, 1, 0, 2, 5, 9);
  DESTROY_TENSORS(t);
}

static void lod_lasts_as_long_as_the_first_dim(void) {
  paddle_tensor t = counting_tensor(DIMS(4, 2), kPD_DTYPE_INT8), view = paddle_tensor_create_none();
  CHECK_OK(set_levels(t, OFFSETS(0, 1, 1, 4), NULL, 0));
  CHECK_OK(paddle_tensor_set_layout(t, kPD_LAYOUT_ANY));
  CHECK_OK(paddle_tensor_resize(t, DIMS(4, 300)));
  CHECK_OK(paddle_tensor_slice(view, t, 1, 0, 1));
  CHECK_OK(paddle_tensor_cast(view, view, kPD_DTYPE_FLOAT16));
  CHECK_OK(paddle_tensor_copy_to(view, view, kPD_PLACE_CPU));
  CHECK_LOD(view, 0, 0, 1, 1, 4);
  CHECK_OK(paddle_tensor_set_lod(view, NULL, NULL, 0));
  CHECK(levels_of(view) == 0 && levels_of(t) == 1 && layout_of(view) == kPD_LAYOUT_ANY);
  CHECK_OK(paddle_tensor_slice(view, t, 0, 0, 3));
  CHECK_OK(paddle_tensor_reshape(t, DIMS(300, 4)));
  CHECK(levels_of(view) == 0 && levels_of(t) == 0);
  DESTROY_TENSORS(t, view);
}

TEST_SUITE(shapes, TEST(growth_gives_one_handle_a_new_buffer),
           TEST(any_rank_up_to_the_limit_serves), TEST(slices_share_and_stay_within_bounds),
           TEST(allocate_reuses_what_it_can), TEST(metadata_alone_has_no_values),
           TEST(malformed_lod_changes_nothing), TEST(lod_lasts_as_long_as_the_first_dim))
