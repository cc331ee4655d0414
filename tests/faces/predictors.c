// PD_Predictor: handles, shapes, ids and clones.
#include <pthread.h>
#include <string.h>

#include "tests/faces/usual.h"
#include "tests/support/text_config.h"

static PD_Predictor *open_case(recording *r, const char *name) {
  if (read_recording(r, golden_path(name))) return NULL;
  return predictor_from(config_for(pool_printf("%s/model.merged", name), NULL));
}

// For a model with no parameters.
static PD_Predictor *open_text(const char *text) {
  byte_span model = config_bytes(text);
  PD_Config *config = PD_ConfigCreate();
  PD_ConfigSetModelBuffer(config, (const char *)model.data, model.size, NULL, 0);
  if (test_use_gpu()) PD_ConfigEnableUseGpu(config, 100, 0);
  return predictor_from(config);
}

static const char doubler[] =
    "layers { name: 'x' type: 'data' size: 6 }"
    "layers { name: 'y' type: 'slope_intercept' size: 6 slope: 2 intercept: 0"
    "         inputs { input_layer_name: 'x' } }";

static void check_info(PD_IOInfos *infos, int64_t width, PD_DataType dtype, PD_Tensor *handle) {
  const PD_IOInfo *info = infos->io_info[0];
  CHECK(infos->size == 1 && info->name->size == strlen(info->name->data) + 1);
  CHECK_TEXT(PD_TensorGetName(handle), info->name->data);
  CHECK(info->shape->size == 2 && info->shape->data[0] == -1 && info->shape->data[1] == width);
  CHECK(info->dtype == dtype && PD_TensorGetDataType(handle) == dtype);
  PD_IOInfosDestroy(infos);
}

static void handles_follow_runs_and_outlive_the_predictor(void) {
  recording r;
  PD_Predictor *predictor = open_case(&r, "models/sentiment_stacked_lstm");
  CU_ASSERT_PTR_NOT_NULL_FATAL(predictor);
  PD_Tensor *input = input_at(predictor, 0), *output = output_at(predictor, 0);
  float value = 0;
  CHECK(PD_PredictorGetInputNum(predictor) == 1);
  check_info(PD_PredictorGetInputInfos(predictor), 1, PD_DATA_INT64, input);
  check_info(PD_PredictorGetOutputInfos(predictor), 2, PD_DATA_FLOAT32, output);
  CHECK_REFUSED(PD_TensorCopyToCpuFloat(output, &value), "no values yet");
  for (size_t i = 0; i < 2; i++) {
    feed(predictor, &r.batches[i]);
    CHECK(PD_PredictorRun(predictor));
    PD_PredictorClearIntermediateTensor(predictor);
    CHECK_QUIET(PD_PredictorTryShrinkMemory(predictor));
    check_output(output, &r.batches[i].out[0], r.allowed);
  }
  CHECK_REFUSED(PD_TensorReshape(output, 0, NULL), "is an output");
  PD_PredictorDestroy(predictor);
  check_output(output, &r.batches[1].out[0], r.allowed);
  CHECK_TEXT(pd_shape_text(input), "36 1");
  PD_TensorDestroy(input);
  PD_TensorDestroy(output);
}

static void bad_ids_are_refused_and_the_next_run_is_right(void) {
  static const struct {
    int64_t id;
    const char *cause;
  } cases[] = {{(INT64_C(1) << 32) + 1, "4294967297"}, {INT64_MIN, "32 bits"}, {999999, "999999"}};
  recording r;
  PD_Predictor *predictor = open_case(&r, "models/sentiment_stacked_lstm");
  CU_ASSERT_PTR_NOT_NULL_FATAL(predictor);
  PD_Tensor *input = input_at(predictor, 0);
  CHECK_FAILS(PD_PredictorRun(predictor), FALSE, "no values yet");
  RESHAPE(input, 2);
  PD_TensorCopyFromCpuInt32(input, (int32_t[]){1, 2});
  CHECK_FAILS(PD_PredictorRun(predictor), FALSE, "start positions");
  PD_TensorSetLod(input, LOD(LEVEL(0, 2)));
  CHECK(PD_PredictorRun(predictor));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    PD_TensorCopyFromCpuInt64(input, (int64_t[]){1, cases[i].id});
    CHECK_FAILS(PD_PredictorRun(predictor), FALSE, cases[i].cause);
  }
  PD_TensorCopyFromCpuFloat(input, (float[]){1, 2});
  CHECK_FAILS(PD_PredictorRun(predictor), FALSE, "ids");
  PD_TensorCopyFromCpuUint8(input, (uint8_t[]){1, 2});
  CHECK_FAILS(PD_PredictorRun(predictor), FALSE, "uint8");
  check_batch(predictor, &r.batches[0], r.allowed);
  PD_TensorDestroy(input);
  PD_PredictorDestroy(predictor);
}

static void any_rank_is_flattened_to_rows(void) {
  static struct {
    size_t rank;
    int32_t dims[5];
    const char *output;  // NULL if refused
  } cases[] = {{1, {6}, "1 6"},          {2, {2, 6}, "2 6"},       {3, {2, 2, 3}, "2 6"},
               {4, {2, 1, 3, 2}, "2 6"}, {4, {2, 6, 1, 1}, "2 6"}, {5, {1, 1, 1, 2, 3}, "1 6"},
               {2, {4, 3}, NULL},        {2, {2, 3}, NULL},        {1, {12}, NULL}};
  PD_Predictor *predictor = open_text(doubler);
  PD_Tensor *input = input_at(predictor, 0), *output = output_at(predictor, 0);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("shape %zu", i);
    float in[12] = {[5] = (float)i + 1}, out[12] = {0};
    PD_TensorReshape(input, cases[i].rank, cases[i].dims);
    PD_TensorCopyFromCpuFloat(input, in);
    if (!cases[i].output) {
      CHECK_FAILS(PD_PredictorRun(predictor), FALSE, "6");
      continue;
    }
    CHECK_QUIET(PD_PredictorRun(predictor));
    CHECK_TEXT(pd_shape_text(output), cases[i].output);
    PD_TensorCopyToCpuFloat(output, out);
    CHECK(out[5] == 2 * in[5]);
  }
  CHECK_FAILS(PD_PredictorGetInputHandle(predictor, "y"), NULL, "none is named \"y\"");
  CHECK_FAILS(PD_PredictorGetOutputHandle(predictor, NULL), NULL, "name is NULL");
  CHECK_FAILS(PD_PredictorRun(NULL), FALSE, "predictor is NULL");
  PD_TensorDestroy(input);
  PD_TensorDestroy(output);
  PD_PredictorDestroy(predictor);
}

static void a_blob_feeds_runs_and_a_lod_may_come_first(void) {
  float in[12] = {0}, out[12] = {0};
  PD_Predictor *predictor = open_text(doubler);
  PD_Tensor *input = input_at(predictor, 0), *output = output_at(predictor, 0);
  paddle_tensor blob = paddle_tensor_from_blob(in, (int64_t[]){2, 6}, 2, kPD_DTYPE_FLOAT32, NULL);
  CHECK_CODE(paddle_tensor_to_pd(blob, output), kPD_NOT_SUPPORTED, "is an output");
  CHECK_OK(paddle_tensor_to_pd(blob, input));
  CHECK_OK(paddle_tensor_destroy(blob));
  in[11] = 4;
  CHECK(PD_PredictorRun(predictor));
  PD_TensorCopyToCpuFloat(output, out);
  CHECK(out[11] == 8);

  CHECK_QUIET(PD_TensorSetLod(input, LOD(LEVEL(0, 1))));
  CHECK_FAILS(PD_PredictorRun(predictor), FALSE, "LoD");
  RESHAPE(input, 1, 6);
  CHECK(PD_PredictorRun(predictor));
  CHECK_TEXT(pd_lod_text(output), "0 1");
  PD_TensorDestroy(input);
  PD_TensorDestroy(output);
  PD_PredictorDestroy(predictor);
}

static void *run_often(void *predictor) {
  for (int i = 0; i < 5; i++) {
    if (!PD_PredictorRun(predictor)) return NULL;
  }
  return predictor;
}

static void clones_run_at_once_after_their_origin_is_gone(void) {
  enum { CLONES = 4 };
  recording r;
  PD_Predictor *origin = open_case(&r, "models/sentiment_stacked_lstm"), *clones[CLONES];
  pthread_t threads[CLONES];
  CU_ASSERT_PTR_NOT_NULL_FATAL(origin);
  for (size_t i = 0; i < CLONES; i++) {
    clones[i] = PD_PredictorClone(origin);
    feed(clones[i], &r.batches[i % 2]);
  }
  PD_PredictorDestroy(origin);
  for (size_t i = 0; i < CLONES; i++) {
    CU_ASSERT_FATAL(pthread_create(&threads[i], NULL, run_often, clones[i]) == 0);
  }
  for (size_t i = 0; i < CLONES; i++) {
    void *result = NULL;
    CHECK(pthread_join(threads[i], &result) == 0 && result);
    PD_Tensor *output = output_at(clones[i], 0);
    check_output(output, &r.batches[i % 2].out[0], r.allowed);
    PD_TensorDestroy(output);
    PD_PredictorDestroy(clones[i]);
  }
}

static void several_ids_to_a_row_keep_their_rows(void) {
  PD_Predictor *predictor = open_text(
      "layers { name: 'x' type: 'data' size: 3 }"
      "layers { name: 'y' type: 'maxid' size: 1 beam_size: 2 inputs { input_layer_name: 'x' } }");
  PD_Tensor *input = input_at(predictor, 0), *output = output_at(predictor, 0);
  int64_t ids[4] = {0};
  PD_TensorReshape(input, 2, (int32_t[]){2, 3});
  PD_TensorCopyFromCpuFloat(input, (float[]){1, 3, 2, 6, 4, 5});
  CHECK(PD_PredictorRun(predictor));
  PD_OneDimArrayInt32 *shape = PD_TensorGetShape(output);
  CHECK(shape && shape->size == 2 && shape->data[0] == 2 && shape->data[1] == 2);
  CHECK_QUIET(PD_TensorCopyToCpuInt64(output, ids));
  CHECK(ids[0] == 1 && ids[1] == 2 && ids[2] == 0 && ids[3] == 2);
  PD_OneDimArrayInt32Destroy(shape);
  PD_TensorDestroy(input);
  PD_TensorDestroy(output);
  PD_PredictorDestroy(predictor);
}

TEST_SUITE(predictors, TEST(several_ids_to_a_row_keep_their_rows),
           TEST(handles_follow_runs_and_outlive_the_predictor),
           TEST(bad_ids_are_refused_and_the_next_run_is_right), TEST(any_rank_is_flattened_to_rows),
           TEST(a_blob_feeds_runs_and_a_lod_may_come_first),
           TEST(clones_run_at_once_after_their_origin_is_gone))
