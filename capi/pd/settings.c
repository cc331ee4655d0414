// PD_Config: it only records. load.c acts on it.
#include "capi/pd/settings.h"

#include <stdlib.h>
#include <string.h>

#include "capi/pd/arrays.h"
#include "capi/pd/report.h"

static paddle_error copy_bytes(pd_infer_bytes *copy, const char *data, size_t size) {
  *copy = (pd_infer_bytes){NULL, 0};
  if (size == 0) return kPD_NO_ERROR;
  char *made = size < PTRDIFF_MAX ? malloc(size + 1) : NULL;
  if (!made) return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  memcpy(made, data, size);
  made[size] = '\0';
  *copy = (pd_infer_bytes){made, size};
  return kPD_NO_ERROR;
}

static void replace(pd_infer_bytes *field, pd_infer_bytes bytes) {
  free(field->data);
  *field = bytes;
}

static size_t length_of(const char *text) { return text ? strlen(text) : 0; }
static const char *text_of(pd_infer_bytes bytes) { return bytes.data ? bytes.data : ""; }

static paddle_error set_text(pd_infer_bytes *field, const char *text) {
  pd_infer_bytes copy;
  FACE_TRY(copy_bytes(&copy, text, length_of(text)));
  replace(field, copy);
  return kPD_NO_ERROR;
}

// Sets both or neither.
static paddle_error set_pair(pd_infer_bytes *model_field, const char *model, size_t model_size,
                             pd_infer_bytes *params_field, const char *params, size_t params_size) {
  pd_infer_bytes model_copy, params_copy;
  FACE_TRY(copy_bytes(&model_copy, model, model_size));
  paddle_error error = copy_bytes(&params_copy, params, params_size);
  if (error) {
    free(model_copy.data);
    return error;
  }
  replace(model_field, model_copy);
  replace(params_field, params_copy);
  return kPD_NO_ERROR;
}

static void forget_buffers(PD_Config *config) {
  replace(&config->model, (pd_infer_bytes){NULL, 0});
  replace(&config->params, (pd_infer_bytes){NULL, 0});
}

PD_Config *PD_ConfigCreate(void) {
  PD_Config *config = malloc(sizeof *config);
  if (!config) return RESULT(FACE_OUT_OF_MEMORY(NULL));
  *config = (PD_Config){.pool_megabytes = 100, .ir_optim = true};
  return config;
}

void PD_ConfigDestroy(PD_Config *config) {
  if (!config) return;
  forget_buffers(config);
  free(config->model_path.data);
  free(config->params_path.data);
  free(config->folder.data);
  free(config->cache_folder.data);
  free(config->deleted_passes.data);
  free(config);
}

PD_Bool PD_ConfigIsValid(PD_Config *config) { return GIVEN(config); }

void PD_ConfigSetModel(PD_Config *config, const char *model, const char *params) {
  if (!GIVEN(config)) return;
  paddle_error error = set_pair(&config->model_path, model, length_of(model), &config->params_path,
                                params, length_of(params));
  if (!FACE_REPORT(error)) forget_buffers(config);
}

void PD_ConfigSetProgFile(PD_Config *config, const char *model) {
  if (GIVEN(config) && !FACE_REPORT(set_text(&config->model_path, model))) forget_buffers(config);
}

void PD_ConfigSetParamsFile(PD_Config *config, const char *params) {
  if (!GIVEN(config) || FACE_REPORT(set_text(&config->params_path, params))) return;
  config->params_path_is_newer = config->params_path.data != NULL;
}

void PD_ConfigSetModelDir(PD_Config *config, const char *folder) {
  if (GIVEN(config)) FACE_REPORT(set_text(&config->folder, folder));
}

void PD_ConfigSetModelBuffer(PD_Config *config, const char *model, size_t model_size,
                             const char *params, size_t params_size) {
  if (!GIVEN(config) || !GIVEN(model) || (params_size > 0 && !GIVEN(params))) return;
  paddle_error error =
      set_pair(&config->model, model, model_size, &config->params, params, params_size);
  if (!FACE_REPORT(error)) config->params_path_is_newer = false;
}

const char *PD_ConfigGetProgFile(PD_Config *config) {
  return GIVEN(config) ? text_of(config->model_path) : NULL;
}

const char *PD_ConfigGetParamsFile(PD_Config *config) {
  return GIVEN(config) ? text_of(config->params_path) : NULL;
}

const char *PD_ConfigGetModelDir(PD_Config *config) {
  return GIVEN(config) ? text_of(config->folder) : NULL;
}

PD_Bool PD_ConfigModelFromMemory(PD_Config *config) { return GIVEN(config) && config->model.data; }

// The parentheses keep the header's macro away.
void(PD_ConfigEnableUseGpu)(PD_Config *config, uint64_t memory_pool_init_size_mb, int32_t device_id,
                            PD_PrecisionType precision) {
  (void)precision;  // a binary built for three arguments passes none
  if (!GIVEN(config)) return;
  config->use_gpu = true;
  config->pool_megabytes = memory_pool_init_size_mb;
  config->device_id = device_id;
}

void PD_ConfigDisableGpu(PD_Config *config) {
  if (GIVEN(config)) config->use_gpu = false;
}

PD_Bool PD_ConfigUseGpu(PD_Config *config) { return GIVEN(config) && config->use_gpu; }
int32_t PD_ConfigGpuDeviceId(PD_Config *config) { return GIVEN(config) ? config->device_id : 0; }

int32_t PD_ConfigMemoryPoolInitSizeMb(PD_Config *config) {
  if (!GIVEN(config)) return 0;
  return config->pool_megabytes < INT32_MAX ? (int32_t)config->pool_megabytes : INT32_MAX;
}

void PD_ConfigSetCpuMathLibraryNumThreads(PD_Config *config, int32_t threads) {
  if (GIVEN(config)) config->threads = threads;
}

int32_t PD_ConfigGetCpuMathLibraryNumThreads(PD_Config *config) {
  if (!GIVEN(config)) return 0;
  return config->threads > 0 ? config->threads : 1;
}

void PD_ConfigSwitchIrOptim(PD_Config *config, PD_Bool on) {
  if (GIVEN(config)) config->ir_optim = on;
}

void PD_ConfigSwitchIrDebug(PD_Config *config, PD_Bool on) {
  if (GIVEN(config)) config->ir_debug = on;
}

void(PD_ConfigEnableMemoryOptim)(PD_Config *config, PD_Bool on) {
  if (GIVEN(config)) config->memory_optim = on;
}

void PD_ConfigEnableMKLDNN(PD_Config *config) {
  if (GIVEN(config)) config->mkldnn = true;
}

void PD_ConfigEnableCudnn(PD_Config *config) {
  if (GIVEN(config)) config->cudnn = true;
}

void PD_ConfigEnableProfile(PD_Config *config) {
  if (GIVEN(config)) config->profile = true;
}

void PD_ConfigDisableGlogInfo(PD_Config *config) {
  if (GIVEN(config)) config->no_glog_info = true;
}

void PD_ConfigSetMkldnnCacheCapacity(PD_Config *config, int32_t capacity) {
  if (GIVEN(config)) config->mkldnn_cache_capacity = capacity;
}

void PD_ConfigSetOptimCacheDir(PD_Config *config, const char *folder) {
  if (GIVEN(config)) FACE_REPORT(set_text(&config->cache_folder, folder));
}

void PD_ConfigDeletePass(PD_Config *config, const char *pass) {
  if (!GIVEN(config) || !GIVEN(pass)) return;
  char *list = NULL;
  int length = asprintf(&list, "%s %s", text_of(config->deleted_passes), pass);
  if (FACE_REPORT(length < 0 ? FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR) : kPD_NO_ERROR)) return;
  replace(&config->deleted_passes, (pd_infer_bytes){list, (size_t)length});
}

PD_Bool PD_ConfigIrOptim(PD_Config *config) { return GIVEN(config) && config->ir_optim; }
PD_Bool PD_ConfigMkldnnEnabled(PD_Config *config) { return GIVEN(config) && config->mkldnn; }
PD_Bool PD_ConfigCudnnEnabled(PD_Config *config) { return GIVEN(config) && config->cudnn; }
PD_Bool PD_ConfigProfileEnabled(PD_Config *config) { return GIVEN(config) && config->profile; }

PD_Bool PD_ConfigMemoryOptimEnabled(PD_Config *config) {
  return GIVEN(config) && config->memory_optim;
}

PD_Bool PD_ConfigGlogInfoDisabled(PD_Config *config) {
  return GIVEN(config) && config->no_glog_info;
}

PD_Cstr *PD_ConfigSummary(PD_Config *config) {
  if (!GIVEN(config)) return NULL;
  char *text = NULL;
  int length = asprintf(
      &text,
      "model_file: %s\nparams_file: %s\nmodel_dir: %s\nmodel_from_memory: %d\nuse_gpu: %d\n"
      "gpu_device_id: %d\ncpu_math_threads: %d\n"
      "Hints, which have no effect:\nmemory_pool_init_size_mb: %" PRIu64
      "\nir_optim: %d\nir_debug: %d\nmemory_optim: %d\nmkldnn: %d\nmkldnn_cache_capacity: %d\n"
      "cudnn: %d\nprofile: %d\nglog_info_disabled: %d\noptim_cache_dir: %s\ndeleted_passes:%s\n",
      text_of(config->model_path), text_of(config->params_path), text_of(config->folder),
      config->model.data != NULL, config->use_gpu, config->device_id, config->threads,
      config->pool_megabytes, config->ir_optim, config->ir_debug, config->memory_optim,
      config->mkldnn, config->mkldnn_cache_capacity, config->cudnn, config->profile,
      config->no_glog_info, text_of(config->cache_folder), text_of(config->deleted_passes));
  if (length < 0) return RESULT(FACE_OUT_OF_MEMORY(NULL));
  PD_Cstr *summary = RESULT(pd_infer_cstr(text));
  free(text);
  return summary;
}
