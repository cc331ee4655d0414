// PD_Config, and the ways in which it names a model.
#include <string.h>

#include "tests/faces/usual.h"

static void the_version_is_that_of_the_main_library(void) {
  const char *version = NULL, *kernels = NULL, *blas = NULL;
  int threads = 0;
  CHECK_OK(paddle_get_runtime_info(&version, &kernels, &blas, &threads));
  CHECK_TEXT(PD_GetVersion(), pool_printf("paddle-capi %s", version));
}

static void settings_are_reported_back(void) {
  PD_Config *config = PD_ConfigCreate();
  PD_Bool (*const off_at_first[])(PD_Config *) = {
      PD_ConfigUseGpu,       PD_ConfigMemoryOptimEnabled, PD_ConfigMkldnnEnabled,
      PD_ConfigCudnnEnabled, PD_ConfigProfileEnabled,     PD_ConfigGlogInfoDisabled};
  void (*const switches[])(PD_Config *) = {PD_ConfigEnableMKLDNN, PD_ConfigEnableCudnn,
                                           PD_ConfigEnableProfile, PD_ConfigDisableGlogInfo};
  CHECK(PD_ConfigIsValid(config) && PD_ConfigIrOptim(config));
  CHECK(PD_ConfigGetCpuMathLibraryNumThreads(config) == 1);
  CHECK_TEXT(PD_ConfigGetProgFile(config), "");
  for (size_t i = 0; i < COUNT_OF(off_at_first); i++) {
    name_row("switch %zu", i);
    CHECK(!off_at_first[i](config));
    if (i == 0) PD_ConfigEnableUseGpu(config, 50, 1, PD_PRECISION_HALF);
    if (i == 1) PD_ConfigEnableMemoryOptim(config);
    if (i >= 2) switches[i - 2](config);
    CHECK(off_at_first[i](config));
    CHECK(!off_at_first[i](NULL));
  }
  CHECK(PD_ConfigGpuDeviceId(config) == 1 && PD_ConfigMemoryPoolInitSizeMb(config) == 50);
  PD_ConfigEnableUseGpu(config, UINT64_MAX, 2);
  CHECK(PD_ConfigGpuDeviceId(config) == 2 && PD_ConfigMemoryPoolInitSizeMb(config) == INT32_MAX);
  PD_ConfigDisableGpu(config);
  PD_ConfigEnableMemoryOptim(config, FALSE);
  PD_ConfigSwitchIrOptim(config, FALSE);
  PD_ConfigSetCpuMathLibraryNumThreads(config, 3);
  CHECK(!PD_ConfigUseGpu(config) && !PD_ConfigMemoryOptimEnabled(config));
  CHECK(!PD_ConfigIrOptim(config) && PD_ConfigGetCpuMathLibraryNumThreads(config) == 3);
  PD_ConfigDestroy(config);
  PD_ConfigDestroy(NULL);
}

static void texts_are_copied_and_summarised(void) {
  PD_Config *config = PD_ConfigCreate();
  PD_ConfigSetModel(config, "a%s", "b");
  PD_ConfigSetModel(config, PD_ConfigGetParamsFile(config), PD_ConfigGetProgFile(config));
  CHECK_TEXT(PD_ConfigGetProgFile(config), "b");
  CHECK_TEXT(PD_ConfigGetParamsFile(config), "a%s");
  PD_ConfigSetModelDir(config, "folder");
  CHECK_TEXT(PD_ConfigGetModelDir(config), "folder");
  PD_ConfigSetModelBuffer(config, "bytes", 5, NULL, 0);
  CHECK(PD_ConfigModelFromMemory(config));
  PD_ConfigSetProgFile(config, "c");
  CHECK_REFUSED(PD_ConfigSetModelBuffer(config, "bytes", 5, NULL, 1), "params is NULL");
  CHECK_REFUSED(PD_ConfigSetModel(NULL, "a", "b"), "config is NULL");
  CHECK(!PD_ConfigModelFromMemory(config));

  PD_ConfigSwitchIrDebug(config, TRUE);
  PD_ConfigSetMkldnnCacheCapacity(config, 7);
  PD_ConfigSetOptimCacheDir(config, "cache");
  PD_ConfigDeletePass(config, "one");
  PD_ConfigDeletePass(config, "two");
  static const char *const lines[] = {"model_file: c\n", "params_file: a%s\n", "ir_debug: 1\n",
                                      "capacity: 7\n",   "dir: cache\n",       "passes: one two\n"};
  PD_Cstr *summary = PD_ConfigSummary(config);
  CHECK(summary->size == strlen(summary->data) + 1);
  for (size_t i = 0; i < COUNT_OF(lines); i++)
    EXPECT(strstr(summary->data, lines[i]), "%s", lines[i]);
  PD_CstrDestroy(summary);
  PD_ConfigDestroy(config);
}

#define MLP(file) "models/fashion_mlp/" file

static void set_buffers(PD_Config *config, const char *model, const char *params) {
  byte_span first = pool_read(golden_path(model)), second = {0};
  if (params) second = pool_read(golden_path(params));
  PD_ConfigSetProgFile(config, NULL);
  PD_ConfigSetModelBuffer(config, (char *)first.data, first.size, (char *)second.data, second.size);
  memset(first.data, 0, first.size);
}

static void every_way_to_name_a_model_gives_the_recorded_result(void) {
  static const struct {
    const char *model, *params, *folder;
    bool from_memory;
  } cases[] = {{.model = MLP("model.pb"), .params = MLP("params/")},
               {.model = MLP("model.pb"), .params = MLP("params.tar.gz")},
               {.model = MLP("model.pb"), .folder = MLP("params")},
               {.model = MLP("model.merged")},
               {.model = MLP("model.merged"), .params = MLP("model.merged")},
               {.model = MLP("model.merged"), .from_memory = true},
               {.model = MLP("model.pb"), .params = MLP("params.tar.gz"), .from_memory = true}};
  recording mlp;
  CU_ASSERT_PTR_NULL_FATAL(read_recording(&mlp, golden_path(MLP(""))));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("way %zu", i);
    PD_Config *config = config_for(cases[i].model, cases[i].from_memory ? NULL : cases[i].params);
    if (cases[i].folder) PD_ConfigSetModelDir(config, golden_path(cases[i].folder));
    if (cases[i].from_memory) set_buffers(config, cases[i].model, cases[i].params);
    PD_Predictor *predictor = predictor_from(config);
    check_batch(predictor, &mlp.batches[0], mlp.allowed);
    PD_PredictorDestroy(predictor);
  }
}

static void the_weights_named_last_are_used(void) {
  static const struct {
    const char *model, *params;
  } buffers[] = {{MLP("model.merged"), NULL}, {MLP("model.pb"), MLP("params.tar.gz")}};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) {
    name_row("%s", buffers[i].model);
    PD_Config *config = PD_ConfigCreate();
    set_buffers(config, buffers[i].model, buffers[i].params);
    PD_ConfigSetParamsFile(config, golden_path(MLP("nowhere")));
    CHECK_FAILS(PD_PredictorCreate(config), NULL, "nowhere");
    set_buffers(config, buffers[i].model, buffers[i].params);
    PD_PredictorDestroy(predictor_from(config));
  }
}

static void a_model_that_cannot_be_loaded_is_explained(void) {
  static const struct {
    const char *model, *params, *cause;
  } cases[] = {{MLP("absent"), NULL, "absent"},
               {MLP("params"), NULL, "is a folder"},
               {MLP("model.pb"), NULL, "needs weights"},
               {MLP("model.pb"), MLP("nowhere"), "nowhere"},
               {MLP("model.pb"), "models/fashion_lenet/params", "fashion_lenet"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    PD_Config *config = config_for(cases[i].model, cases[i].params);
    CHECK_FAILS(PD_PredictorCreate(config), NULL, cases[i].cause);
    PD_ConfigDestroy(config);
  }
  PD_Config *config = PD_ConfigCreate();
  CHECK_FAILS(PD_PredictorCreate(config), NULL, "names no model");
  CHECK_FAILS(PD_PredictorCreate(NULL), NULL, "config is NULL");
  PD_ConfigSetProgFile(config, golden_path(MLP("model.merged")));
  PD_ConfigEnableUseGpu(config, 100, 4242);
  CHECK_FAILS(PD_PredictorCreate(config), NULL, "GPU");
  PD_ConfigDestroy(config);
}

static void a_thread_count_applies_once_it_is_set(void) {
  PD_Config *config = config_for(MLP("model.merged"), NULL);
  int threads = 0;
  CHECK_OK(paddle_set_num_threads(5));
  PD_PredictorDestroy(PD_PredictorCreate(config));
  CHECK(!paddle_get_runtime_info(NULL, NULL, NULL, &threads) && threads == 5);
  PD_ConfigSetCpuMathLibraryNumThreads(config, 3);
  PD_PredictorDestroy(predictor_from(config));
  CHECK(!paddle_get_runtime_info(NULL, NULL, NULL, &threads) && threads == 3);
  CHECK_OK(paddle_set_num_threads(0));
}

TEST_SUITE(configs, TEST(the_version_is_that_of_the_main_library), TEST(settings_are_reported_back),
           TEST(texts_are_copied_and_summarised),
           TEST(every_way_to_name_a_model_gives_the_recorded_result),
           TEST(the_weights_named_last_are_used), TEST(a_model_that_cannot_be_loaded_is_explained),
           TEST(a_thread_count_applies_once_it_is_set))
