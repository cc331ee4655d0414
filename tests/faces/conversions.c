// Between paddle_tensor and the two faces: types, metadata and refusals. chains.c covers lifetimes.
#include "tests/faces/checks.h"

static void *buffer_in(paddle_tensor tensor) {
  void *buffer = NULL;
  CHECK_OK(paddle_tensor_get_buffer(tensor, &buffer));
  return buffer;
}

// Destroys `back`, which came from `original` through a face.
static void check_round_trip(paddle_tensor back, paddle_tensor original, paddle_dtype want) {
  paddle_dtype dtype = 0;
  const int64_t *dims = NULL;
  uint64_t rank = 0;
  CHECK(paddle_tensor_get_dtype(back, &dtype) == kPD_NO_ERROR && dtype == want);
  CHECK(paddle_tensor_get_shape(back, &dims, &rank) == kPD_NO_ERROR && rank == 2 && dims[1] == 3);
  CHECK(buffer_in(back) == buffer_in(original));
  CHECK_OK(paddle_tensor_destroy(back));
}

static void each_type_crosses_and_comes_back(void) {
  static const struct {
    paddle_dtype dtype;
    ov_element_type_e ov;
    PD_DataType pd;
  } cases[] = {{kPD_DTYPE_BOOL, BOOLEAN, PD_DATA_UNK},  {kPD_DTYPE_INT8, I8, PD_DATA_INT8},
               {kPD_DTYPE_UINT8, U8, PD_DATA_UINT8},    {kPD_DTYPE_INT16, I16, PD_DATA_UNK},
               {kPD_DTYPE_UINT16, U16, PD_DATA_UNK},    {kPD_DTYPE_INT32, I32, PD_DATA_INT32},
               {kPD_DTYPE_UINT32, U32, PD_DATA_UNK},    {kPD_DTYPE_INT64, I64, PD_DATA_INT64},
               {kPD_DTYPE_UINT64, U64, PD_DATA_UNK},    {kPD_DTYPE_FLOAT16, F16, PD_DATA_UNK},
               {kPD_DTYPE_BFLOAT16, BF16, PD_DATA_UNK}, {kPD_DTYPE_FLOAT32, F32, PD_DATA_FLOAT32},
               {kPD_DTYPE_FLOAT64, F64, PD_DATA_UNK}};
  PD_Tensor *pd = PD_TensorCreate("x", PD_PLACE_CPU);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", paddle_dtype_name(cases[i].dtype));
    paddle_tensor tensor =
        paddle_tensor_create((int64_t[]){2, 3}, 2, cases[i].dtype, kPD_PLACE_CPU);
    ov_tensor_t *ov = NULL;
    ov_element_type_e type = DYNAMIC;
    CHECK_OK(paddle_tensor_to_ov(tensor, &ov));
    CHECK(ov_tensor_get_element_type(ov, &type) == OK && type == cases[i].ov);
    check_round_trip(paddle_tensor_from_ov(ov), tensor, cases[i].dtype);
    CHECK_OK(paddle_tensor_to_pd(tensor, pd));
    CHECK(PD_TensorGetDataType(pd) == cases[i].pd);
    check_round_trip(paddle_tensor_from_pd(pd), tensor, cases[i].dtype);
    ov_tensor_free(ov);
    CHECK_OK(paddle_tensor_destroy(tensor));
  }
  PD_TensorDestroy(pd);
}

static void the_place_and_the_lod_cross_to_pd_and_back(void) {
  PD_Tensor *source = PD_TensorCreate("x", test_pd_place());
  PD_Tensor *target = PD_TensorCreate("y", PD_PLACE_CPU);
  PD_PlaceType place = PD_PLACE_UNK;
  int32_t size = 0;
  RESHAPE(source, 3, 2);
  PD_TensorSetLod(source, LOD(LEVEL(0, 2), LEVEL(0, 1, 3)));
  float *data = PD_TensorMutableDataFloat(source, test_pd_place());
  paddle_tensor tensor = paddle_tensor_from_pd(source);
  PD_TensorDestroy(source);
  CHECK_OK(paddle_tensor_to_pd(tensor, target));
  CHECK(PD_TensorDataFloat(target, &place, &size) == data && place == test_pd_place());
  CHECK_TEXT(pd_shape_text(target), "3 2");
  CHECK_TEXT(pd_lod_text(target), "0 2 | 0 1 3");

  ov_tensor_t *ov = NULL;
  if (test_use_gpu()) CHECK_CODE(paddle_tensor_to_ov(tensor, &ov), kPD_NOT_SUPPORTED, "GPU");
  CHECK_OK(paddle_tensor_set_lod(tensor, NULL, NULL, 0));
  CHECK_OK(paddle_tensor_to_pd(tensor, target));
  CHECK_TEXT(pd_lod_text(target), "");
  CHECK_OK(paddle_tensor_destroy(tensor));
  PD_TensorDestroy(target);
}

static void read_only_values_are_never_written(void) {
  float values[] = {1, 2}, out[2] = {0};
  paddle_tensor tensor = paddle_tensor_from_blob(values, &(int64_t){2}, 1, kPD_DTYPE_FLOAT32,
                                                 &(paddle_blob_options){.read_only = true});
  PD_Tensor *pd = PD_TensorCreate("x", PD_PLACE_CPU);
  PD_PlaceType place = PD_PLACE_UNK;
  int32_t size = 0;
  ov_tensor_t *ov = NULL;
  CHECK_CODE(paddle_tensor_to_ov(tensor, &ov), kPD_NOT_SUPPORTED, "read-only");
  CHECK_OK(paddle_tensor_to_pd(tensor, pd));
  CHECK_FAILS(PD_TensorDataFloat(pd, &place, &size), NULL, "read-only");
  CHECK_QUIET(PD_TensorCopyToCpuFloat(pd, out));
  CHECK_QUIET(PD_TensorCopyFromCpuFloat(pd, (float[]){8, 9}));
  CHECK(out[1] == 2 && values[1] == 2);
  PD_TensorDestroy(pd);
  CHECK_OK(paddle_tensor_destroy(tensor));
}

static void what_a_face_cannot_hold_is_refused(void) {
  float values[4];
  int64_t two = 2, wide[] = {0, INT64_C(1) << 31};
  paddle_blob_options gaps = {.strides = &two};
  const struct {
    paddle_tensor tensor;
    paddle_error to_ov, to_pd;
    const char *cause;
  } cases[] = {{paddle_tensor_create_none(), kPD_NULLPTR, kPD_NULLPTR, "none"},
               {paddle_tensor_create(&two, 1, kPD_DTYPE_INT8, kPD_PLACE_UNDEFINED), kPD_NULLPTR,
                kPD_NULLPTR, "no storage"},
               {paddle_tensor_from_blob(values, &two, 1, kPD_DTYPE_FLOAT32, &gaps),
                kPD_NOT_SUPPORTED, kPD_NOT_SUPPORTED, "not contiguous"},
               {paddle_tensor_create(wide, 2, kPD_DTYPE_INT8, kPD_PLACE_CPU), kPD_NO_ERROR,
                kPD_OUT_OF_RANGE, "2147483648"},
               {paddle_tensor_create(&two, 1, kPD_DTYPE_COMPLEX64, kPD_PLACE_CPU),
                kPD_NOT_SUPPORTED, kPD_NO_ERROR, "complex64"}};
  PD_Tensor *pd = PD_TensorCreate("x", PD_PLACE_CPU);
  RESHAPE(pd, 5);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].cause);
    ov_tensor_t *ov = NULL;
    CHECK_CODE(paddle_tensor_to_ov(cases[i].tensor, &ov), cases[i].to_ov, cases[i].cause);
    CHECK_CODE(paddle_tensor_to_pd(cases[i].tensor, pd), cases[i].to_pd, cases[i].cause);
    CHECK_TEXT(pd_shape_text(pd), cases[i].to_pd ? "5" : "2");
    ov_tensor_free(ov);
    CHECK_OK(paddle_tensor_destroy(cases[i].tensor));
  }
  PD_TensorDestroy(pd);

  ov_tensor_t *packed = NULL;
  CHECK(ov_tensor_create(U4, OV_SHAPE(2), &packed) == OK);
  CHECK_NOT_CREATED(paddle_tensor_from_ov(packed), "U4");
  CHECK_NOT_CREATED(paddle_tensor_from_ov(NULL), "NULL");
  CHECK_NOT_CREATED(paddle_tensor_from_pd(NULL), "NULL");
  ov_tensor_free(packed);
}

TEST_SUITE(conversions, TEST(each_type_crosses_and_comes_back),
           TEST(the_place_and_the_lod_cross_to_pd_and_back),
           TEST(read_only_values_are_never_written), TEST(what_a_face_cannot_hold_is_refused))
