// Fails allocation 1, 2, 3... of each call until one run is clean. The sanitizers see any leak.
#include <paddle/optimizer/optimizer.h>
#include <stdlib.h>
#include <string.h>

#include "tests/faces/checks.h"
#include "tests/handles/failing_malloc.h"
#include "tests/support/text_config.h"

static ov_tensor_t *numbers, *words;
static PD_Tensor *pd;
static paddle_tensor tensor;
static byte_span model;
static const char *texts[] = {"one", "two"};

static void set_up(void) {
  CHECK(ov_tensor_create(F32, OV_SHAPE(2), &numbers) == OK);
  CHECK(ov_tensor_create_from_string_array(texts, 1, OV_SHAPE(2), &words) == OK);
  pd = PD_TensorCreate("x", PD_PLACE_CPU);
  RESHAPE(pd, 1);
  PD_TensorCopyFromCpuInt32(pd, &(int32_t){7});
  PD_TensorSetLod(pd, LOD(LEVEL(0, 1), LEVEL(0, 1)));
  tensor = paddle_tensor_from_pd(pd);
}

static void check_unchanged(void) {
  const char *text = NULL;
  size_t count = 0;
  int32_t value = 0;
  CHECK(ov_tensor_get_size(numbers, &count) == OK && count == 2);
  CHECK(ov_tensor_get_string(words, 0, &text) == OK && strcmp(text, "one") == 0);
  CHECK_QUIET(PD_TensorCopyToCpuInt32(pd, &value));
  CHECK(value == 7);
  CHECK_TEXT(pd_lod_text(pd), "0 1 | 0 1");
}

static void tear_down(void) {
  ov_tensor_free(numbers);
  ov_tensor_free(words);
  PD_TensorDestroy(pd);
  CHECK_OK(paddle_tensor_destroy(tensor));
}

static void drop(paddle_tensor made) {
  if (made) paddle_tensor_destroy(made);
}

static void create_strings(void) {
  ov_tensor_t *made = NULL;
  ov_tensor_create_from_string_array(texts, 2, OV_SHAPE(2), &made);
  ov_tensor_free(made);
}

static void to_ov(void) {
  ov_tensor_t *made = NULL;
  paddle_tensor_to_ov(tensor, &made);
  ov_tensor_free(made);
}

static void describe_a_shape(void) {
  ov_shape_t shape = {0};
  ov_partial_shape_t partial = {0};
  if (!ov_tensor_get_shape(numbers, &shape) && !ov_shape_to_partial_shape(shape, &partial)) {
    ov_free(ov_partial_shape_to_string(partial));
  }
  ov_shape_free(&shape);
  ov_partial_shape_free(&partial);
}

static void set_strings(void) { ov_tensor_set_string_data(words, (const char *[]){"a", "b"}, 2); }
static void grow_strings(void) { ov_tensor_set_shape(words, OV_SHAPE(3)); }
static void grow_numbers(void) { ov_tensor_set_shape(numbers, OV_SHAPE(3)); }
static void from_ov(void) { drop(paddle_tensor_from_ov(numbers)); }
static void create_pd(void) { PD_TensorDestroy(PD_TensorCreate("y", PD_PLACE_CPU)); }
static void copy_in(void) { PD_TensorCopyFromCpuInt64(pd, &(int64_t){8}); }
static void get_shape(void) { PD_OneDimArrayInt32Destroy(PD_TensorGetShape(pd)); }
static void set_lod(void) { PD_TensorSetLod(pd, LOD(LEVEL(0, 0, 1))); }
static void get_lod(void) { PD_TwoDimArraySizeDestroy(PD_TensorGetLod(pd)); }
static void from_pd(void) { drop(paddle_tensor_from_pd(pd)); }
static void to_pd(void) { paddle_tensor_to_pd(tensor, pd); }

static bool run_once(PD_Predictor *predictor) {
  PD_Tensor *input = PD_PredictorGetInputHandle(predictor, "x");
  if (!input) return false;
  PD_TensorReshape(input, 1, &(int32_t){2});
  bool ran = PD_TensorMutableDataFloat(input, PD_PLACE_CPU) && PD_PredictorRun(predictor);
  PD_TensorDestroy(input);
  return ran;
}

static void use_predictor(void) {
  PD_Config *config = PD_ConfigCreate();
  if (config) PD_ConfigSetModelBuffer(config, (const char *)model.data, model.size, NULL, 0);
  PD_Predictor *predictor = *paddle_last_error() ? NULL : PD_PredictorCreate(config);
  if (predictor && run_once(predictor)) {
    PD_OneDimArrayCstrDestroy(PD_PredictorGetInputNames(predictor));
    PD_IOInfosDestroy(PD_PredictorGetOutputInfos(predictor));
    PD_PredictorDestroy(PD_PredictorClone(predictor));
  }
  PD_PredictorDestroy(predictor);
  PD_ConfigDestroy(config);
}

// Adagrad, resumed from its own state.
static void use_optimizer(void) {
  static const unsigned char config[] = {8, 3};
  const paddle_element_type type = PADDLE_ELEMENT_TYPE_FLOAT32;
  float weight = 1;
  const char *state = NULL;
  paddle_optimizer *o = paddle_create_optimizer(config, 2, type, &weight, 4, NULL, 0);
  if (!o) return;
  int size =
      paddle_update_parameter(o, type, &(float){1}, 4) ? 0 : paddle_optimizer_get_state(o, &state);
  paddle_optimizer *resumed =
      size > 0 ? paddle_create_optimizer(config, 2, type, &weight, 4, state, size) : NULL;
  if (resumed) paddle_release_optimizer(resumed);
  paddle_release_optimizer(o);
  if (size > 0) free((void *)state);
}

static bool try_with_failure(void (*call)(void), int successes) {
  set_up();
  clear_message();
  fail_allocation_after(successes);
  call();
  bool failed = stop_failing_allocations();
  CHECK(failed ? strstr(paddle_last_error(), "out of memory") != NULL : !*paddle_last_error());
  if (failed) check_unchanged();
  tear_down();
  return failed;
}

static void a_failed_allocation_changes_nothing(void) {
  static const struct {
    const char *name;
    void (*call)(void);
  } cases[] = {
      TEST(create_strings), TEST(to_ov),        TEST(describe_a_shape), TEST(set_strings),
      TEST(grow_strings),   TEST(grow_numbers), TEST(from_ov),          TEST(create_pd),
      TEST(copy_in),        TEST(get_shape),    TEST(set_lod),          TEST(get_lod),
      TEST(from_pd),        TEST(to_pd),        TEST(use_predictor),    TEST(use_optimizer)};
  model = config_bytes(
      "layers { name: 'x' type: 'data' size: 2 }"
      "layers { name: 'y' type: 'maxid' size: 1 inputs { input_layer_name: 'x' } }");
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    int successes = 0;
    do {
      name_row("%s, allocation %d", cases[i].name, successes + 1);
    } while (try_with_failure(cases[i].call, successes) && ++successes < 300);
    CHECK(successes > 0 && successes < 300);
  }
}

TEST_SUITE(out_of_memory, TEST(a_failed_allocation_changes_nothing))
