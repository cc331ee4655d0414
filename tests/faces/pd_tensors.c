// PD_Tensor with no predictor, on the device under test.
#include <string.h>

#include "tests/faces/checks.h"

static PD_Tensor *six_floats(void) {
  PD_Tensor *tensor = PD_TensorCreate("x", test_pd_place());
  RESHAPE(tensor, 2, 3);
  CHECK_QUIET(PD_TensorCopyFromCpuFloat(tensor, (float[]){1, 2, 3, 4, 5, 6}));
  return tensor;
}

#define CHECK_TYPE(Name, type, code)                                           \
  do {                                                                         \
    name_row(#Name);                                                           \
    type in[] = {1, 100, 3}, out[] = {0, 0, 0, 9};                             \
    CHECK_QUIET(PD_TensorCopyFromCpu##Name(tensor, in));                       \
    CHECK_QUIET(PD_TensorCopyToCpu##Name(tensor, out));                        \
    CHECK(out[0] == 1 && out[1] == 100 && out[2] == 3 && out[3] == 9);         \
    CHECK(PD_TensorGetDataType(tensor) == (code));                             \
    void *data = PD_TensorData##Name(tensor, &place, &size);                   \
    CHECK(data &&data == PD_TensorMutableData##Name(tensor, test_pd_place())); \
    CHECK(place == test_pd_place() && size == 3);                              \
  } while (0)

static void each_type_goes_in_and_out(void) {
  char name[] = "words";
  PD_Tensor *tensor = PD_TensorCreate(name, test_pd_place());
  PD_PlaceType place = PD_PLACE_UNK;
  int32_t size = 0;
  name[0] = 'c';
  CHECK_TEXT(PD_TensorGetName(tensor), "words");
  RESHAPE(tensor, 3, 1);
  CHECK_TYPE(Int8, int8_t, PD_DATA_INT8);
  CHECK_TYPE(Float, float, PD_DATA_FLOAT32);
  CHECK_TYPE(Int64, int64_t, PD_DATA_INT64);
  CHECK_TYPE(Uint8, uint8_t, PD_DATA_UINT8);
  CHECK_TYPE(Int32, int32_t, PD_DATA_INT32);
  PD_TensorDestroy(tensor);
}

static void a_shape_past_the_buffer_cannot_be_read(void) {
  PD_Tensor *tensor = six_floats();
  PD_PlaceType place = PD_PLACE_UNK;
  int32_t size = -1;
  float out[7] = {0};
  RESHAPE(tensor, 7);
  CHECK_REFUSED(PD_TensorCopyToCpuFloat(tensor, out), "7 values, and its buffer holds 6");
  CHECK_FAILS(PD_TensorDataFloat(tensor, &place, &size), NULL, "holds 6");
  CHECK_FAILS(paddle_tensor_from_pd(tensor), NULL, "holds 6");
  CHECK(out[0] == 0 && size == -1 && place == PD_PLACE_UNK);

  RESHAPE(tensor, 2);
  CHECK_QUIET(PD_TensorCopyToCpuFloat(tensor, out));
  CHECK(out[1] == 2 && out[2] == 0);
  PD_TensorDestroy(tensor);
}

static void the_buffer_stays_while_it_fits(void) {
  PD_Tensor *tensor = six_floats();
  float out[1000] = {0}, *data = PD_TensorMutableDataFloat(tensor, test_pd_place());
  RESHAPE(tensor, 1);
  CHECK(data && PD_TensorMutableDataFloat(tensor, test_pd_place()) == data);
  RESHAPE(tensor, 6);
  CHECK_QUIET(PD_TensorCopyToCpuFloat(tensor, out));
  CHECK(out[5] == 6);
  RESHAPE(tensor, 10, 100);
  CHECK(PD_TensorMutableDataFloat(tensor, test_pd_place()) != data);
  CHECK_QUIET(PD_TensorCopyToCpuFloat(tensor, out));
  CHECK(out[5] == 0);
  PD_TensorDestroy(tensor);
}

static void a_copy_in_goes_to_the_tensors_own_place(void) {
  PD_Tensor *tensor = six_floats();
  PD_PlaceType place = PD_PLACE_UNK;
  int32_t size = 0;
  float out[6] = {0}, *host = PD_TensorMutableDataFloat(tensor, PD_PLACE_CPU);
  CU_ASSERT_PTR_NOT_NULL_FATAL(host);
  host[4] = 50;
  CHECK(PD_TensorDataFloat(tensor, &place, &size) == host && place == PD_PLACE_CPU);
  CHECK_QUIET(PD_TensorCopyFromCpuFloat(tensor, host));
  CHECK(PD_TensorDataFloat(tensor, &place, &size) && place == test_pd_place());
  CHECK_QUIET(PD_TensorCopyToCpuFloat(tensor, out));
  CHECK(out[4] == 50);
  PD_TensorDestroy(tensor);
}

static void new_empty_and_scalar_tensors(void) {
  PD_Tensor *tensor = PD_TensorCreate("", test_pd_place());
  float value = 3, out = 0;
  CHECK_TEXT(pd_shape_text(tensor), "");
  CHECK(PD_TensorGetDataType(tensor) == PD_DATA_UNK);
  CHECK_REFUSED(PD_TensorCopyFromCpuFloat(tensor, &value), "PD_TensorReshape first");
  CHECK_FAILS(PD_TensorMutableDataFloat(tensor, PD_PLACE_CPU), NULL, "PD_TensorReshape first");
  RESHAPE(tensor, 0, 4);
  CHECK_REFUSED(PD_TensorCopyToCpuFloat(tensor, &out), "no values yet");
  CHECK_FAILS(PD_TensorMutableDataFloat(tensor, PD_PLACE_CPU), NULL, "has no values");
  CHECK_QUIET(PD_TensorCopyFromCpuFloat(tensor, NULL));
  CHECK_QUIET(PD_TensorCopyToCpuFloat(tensor, NULL));
  CHECK_QUIET(PD_TensorReshape(tensor, 0, NULL));
  CHECK_QUIET(PD_TensorCopyFromCpuFloat(tensor, &value));
  CHECK_QUIET(PD_TensorCopyToCpuFloat(tensor, &out));
  CHECK(out == 3);
  PD_TensorDestroy(tensor);
}

static void refusals_change_nothing(void) {
  PD_Tensor *tensor = six_floats();
  int32_t dims[65] = {INT32_MAX, INT32_MAX, INT32_MAX}, negative[] = {2, -3}, size = 0;
  PD_PlaceType place = PD_PLACE_UNK;
  float out[6] = {0};
  CHECK_REFUSED(PD_TensorReshape(tensor, 2, negative), "dimension 1 is negative: -3");
  CHECK_REFUSED(PD_TensorReshape(tensor, 3, dims), "too many");
  CHECK_REFUSED(PD_TensorReshape(tensor, 65, dims), "rank 65");
  CHECK_REFUSED(PD_TensorReshape(tensor, 1, NULL), "shape is NULL");
  CHECK_REFUSED(PD_TensorCopyFromCpuInt32(tensor, NULL), "data is NULL");
  CHECK_REFUSED(PD_TensorCopyToCpuFloat(tensor, NULL), "data is NULL");
  CHECK_REFUSED(PD_TensorCopyToCpuInt32(tensor, dims), "float32, not int32");
  CHECK_FAILS(PD_TensorDataInt8(tensor, &place, &size), NULL, "float32, not int8");
  CHECK_FAILS(PD_TensorDataFloat(tensor, NULL, &size), NULL, "place is NULL");
  CHECK_FAILS(PD_TensorDataFloat(tensor, &place, NULL), NULL, "size is NULL");
  CHECK_FAILS(PD_TensorMutableDataInt64(tensor, PD_PLACE_XPU), NULL, "place 2");
  CHECK_TEXT(pd_shape_text(tensor), "2 3");

  RESHAPE(tensor, 1 << 30, 1 << 20);
  CHECK_FAILS(PD_TensorMutableDataInt8(tensor, test_pd_place()), NULL, "memory");
  RESHAPE(tensor, 6);
  CHECK_QUIET(PD_TensorCopyToCpuFloat(tensor, out));
  CHECK(out[5] == 6 && dims[0] == INT32_MAX);
  PD_TensorDestroy(tensor);
}

static void null_is_no_tensor(void) {
  int32_t one = 1;
  CHECK_FAILS(PD_TensorCreate(NULL, PD_PLACE_CPU), NULL, "name is NULL");
  CHECK_FAILS(PD_TensorCreate("x", PD_PLACE_UNK), NULL, "place -1");
  CHECK_REFUSED(PD_TensorReshape(NULL, 1, &one), "tensor is NULL");
  CHECK_REFUSED(PD_TensorSetLod(NULL, NULL), "tensor is NULL");
  CHECK_REFUSED(PD_TensorCopyFromCpuInt32(NULL, &one), "tensor is NULL");
  CHECK_REFUSED(PD_TensorCopyToCpuInt32(NULL, &one), "tensor is NULL");
  CHECK_FAILS(PD_TensorMutableDataUint8(NULL, PD_PLACE_CPU), NULL, "tensor is NULL");
  CHECK_FAILS(PD_TensorDataUint8(NULL, &one, &one), NULL, "tensor is NULL");
  CHECK_FAILS(PD_TensorGetShape(NULL), NULL, "tensor is NULL");
  CHECK_FAILS(PD_TensorGetLod(NULL), NULL, "tensor is NULL");
  CHECK_FAILS(PD_TensorGetName(NULL), NULL, "tensor is NULL");
  CHECK_FAILS(PD_TensorGetDataType(NULL), PD_DATA_UNK, "tensor is NULL");
  CHECK_QUIET((PD_TensorDestroy(NULL), PD_OneDimArrayInt32Destroy(NULL),
               PD_OneDimArrayInt64Destroy(NULL), PD_OneDimArraySizeDestroy(NULL),
               PD_OneDimArrayCstrDestroy(NULL), PD_TwoDimArraySizeDestroy(NULL),
               PD_CstrDestroy(NULL), PD_IOInfoDestroy(NULL), PD_IOInfosDestroy(NULL)));
}

static void a_lod_is_copied_and_may_come_before_the_shape(void) {
  PD_Tensor *tensor = PD_TensorCreate("x", test_pd_place());
  PD_TwoDimArraySize *lod = LOD(LEVEL(0, 2, 3), LEVEL(0, 2, 5, 9));
  CHECK_QUIET(PD_TensorSetLod(tensor, lod));
  lod->data[1]->data[1] = 4;
  RESHAPE(tensor, 8, 1);
  CHECK(PD_TensorMutableDataInt64(tensor, test_pd_place()) != NULL);
  CHECK_FAILS(paddle_tensor_from_pd(tensor), NULL, "9");
  CHECK_TEXT(pd_lod_text(tensor), "0 2 3 | 0 2 5 9");
  CHECK_QUIET(PD_TensorSetLod(tensor, NULL));
  CHECK_TEXT(pd_lod_text(tensor), "");
  PD_TensorDestroy(tensor);
}

static void a_malformed_lod_is_refused(void) {
  PD_TwoDimArraySize cases[] = {*LOD(LEVEL(1, 2)),
                                *LOD(LEVEL(0, 3, 2)),
                                *LOD(LEVEL(0, 3)),
                                *LOD(LEVEL(0, SIZE_MAX)),
                                *LOD(LEVEL(0, 3), LEVEL(0, 1, 2)),
                                *LOD(NULL),
                                *LOD(&(PD_OneDimArraySize){0, NULL}),
                                {1, NULL}};
  PD_Tensor *tensor = six_floats();
  CHECK_QUIET(PD_TensorSetLod(tensor, LOD(LEVEL(0, 1, 1, 2))));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("LoD %zu", i);
    CHECK_REFUSED(PD_TensorSetLod(tensor, &cases[i]), "LoD");
    CHECK_TEXT(pd_lod_text(tensor), "0 1 1 2");
  }
  PD_TensorDestroy(tensor);
}

TEST_SUITE(pd_tensors, TEST(each_type_goes_in_and_out),
           TEST(a_shape_past_the_buffer_cannot_be_read), TEST(the_buffer_stays_while_it_fits),
           TEST(a_copy_in_goes_to_the_tensors_own_place), TEST(new_empty_and_scalar_tensors),
           TEST(refusals_change_nothing), TEST(null_is_no_tensor),
           TEST(a_lod_is_copied_and_may_come_before_the_shape), TEST(a_malformed_lod_is_refused))
