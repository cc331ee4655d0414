/*
 * What a predictor is made from. The PD rules are in pd_common.h.
 *
 * For every call here that takes a config, unless its comment says otherwise:
 * Ownership: strings and buffers are copied. A string that comes back is the config's, and valid
 *   until it is set again; it is "" at first.
 * Errors: NULL for the config; no memory. Files are not opened before PD_PredictorCreate.
 * Threads: setters write and getters read.
 */
#ifndef PADDLE_CAPI_PD_CONFIG_H
#define PADDLE_CAPI_PD_CONFIG_H

#include "pd_common.h"
#include "pd_types.h"

#ifdef __cplusplus
#define PD_DEFAULT_(value) = (value)
extern "C" {
#else
#define PD_DEFAULT_(value)
#endif

typedef struct PD_Config PD_Config;

/**
 * A config with no model, for the CPU.
 * Ownership: the caller destroys it, at any time. Errors: no memory. Threads: any.
 */
PADDLE_CAPI_EXPORT __pd_give PD_Config *PD_ConfigCreate(void);
PADDLE_CAPI_EXPORT void PD_ConfigDestroy(__pd_take PD_Config *config);

/** TRUE for any config: making a predictor does not use one up. */
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigIsValid(__pd_keep PD_Config *config);

/** The settings, one to a line, in a string that the caller destroys. */
PADDLE_CAPI_EXPORT __pd_give PD_Cstr *PD_ConfigSummary(__pd_keep PD_Config *config);

/**
 * `model` is a legacy binary config or a merged model, and `params` a pass directory or a v2
 * archive. A merged model needs no `params`. NULL or "" unsets a path.
 */
PADDLE_CAPI_EXPORT void PD_ConfigSetModel(__pd_keep PD_Config *config, const char *model,
                                          const char *params);
PADDLE_CAPI_EXPORT void PD_ConfigSetProgFile(__pd_keep PD_Config *config, const char *model);
PADDLE_CAPI_EXPORT void PD_ConfigSetParamsFile(__pd_keep PD_Config *config, const char *params);
PADDLE_CAPI_EXPORT const char *PD_ConfigGetProgFile(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT const char *PD_ConfigGetParamsFile(__pd_keep PD_Config *config);

/** A pass directory, used if nothing else gives weights. It holds no config, so set that too. */
PADDLE_CAPI_EXPORT void PD_ConfigSetModelDir(__pd_keep PD_Config *config, const char *folder);
PADDLE_CAPI_EXPORT const char *PD_ConfigGetModelDir(__pd_keep PD_Config *config);

/**
 * The model from memory, until a path to one is set. `params` is a v2 archive, or the parameter
 * files joined in the config's order; with a size of 0 it may be NULL. A params file that is set
 * afterwards replaces the weights in either buffer.
 */
PADDLE_CAPI_EXPORT void PD_ConfigSetModelBuffer(__pd_keep PD_Config *config, const char *model,
                                                size_t model_size, const char *params,
                                                size_t params_size);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigModelFromMemory(__pd_keep PD_Config *config);

/**
 * Runs the model on a GPU. A process uses only one, so a `device_id` other than 0 makes
 * PD_PredictorCreate call paddle_init with use_gpu and that gpu_id. The pool size is a hint, and
 * `precision` is ignored and may be left out.
 */
PADDLE_CAPI_EXPORT void PD_ConfigEnableUseGpu(
    __pd_keep PD_Config *config, uint64_t memory_pool_init_size_mb, int32_t device_id,
    PD_PrecisionType precision PD_DEFAULT_(PD_PRECISION_FLOAT32));
PADDLE_CAPI_EXPORT void PD_ConfigDisableGpu(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigUseGpu(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT int32_t PD_ConfigGpuDeviceId(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT int32_t PD_ConfigMemoryPoolInitSizeMb(__pd_keep PD_Config *config);

/**
 * PD_PredictorCreate gives a count above 0 to paddle_set_num_threads, for the whole process. Until
 * one is set the process keeps its own count, and the getter says 1.
 */
PADDLE_CAPI_EXPORT void PD_ConfigSetCpuMathLibraryNumThreads(__pd_keep PD_Config *config,
                                                             int32_t threads);
PADDLE_CAPI_EXPORT int32_t PD_ConfigGetCpuMathLibraryNumThreads(__pd_keep PD_Config *config);

/** Hints: they are reported back, by a getter or in the summary, and change no result. */
PADDLE_CAPI_EXPORT void PD_ConfigSwitchIrOptim(__pd_keep PD_Config *config, PD_Bool on);
PADDLE_CAPI_EXPORT void PD_ConfigSwitchIrDebug(__pd_keep PD_Config *config, PD_Bool on);
PADDLE_CAPI_EXPORT void PD_ConfigEnableMemoryOptim(__pd_keep PD_Config *config,
                                                   PD_Bool on PD_DEFAULT_(TRUE));
PADDLE_CAPI_EXPORT void PD_ConfigEnableMKLDNN(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT void PD_ConfigEnableCudnn(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT void PD_ConfigEnableProfile(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT void PD_ConfigDisableGlogInfo(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT void PD_ConfigSetMkldnnCacheCapacity(__pd_keep PD_Config *config,
                                                        int32_t capacity);
PADDLE_CAPI_EXPORT void PD_ConfigSetOptimCacheDir(__pd_keep PD_Config *config, const char *folder);
PADDLE_CAPI_EXPORT void PD_ConfigDeletePass(__pd_keep PD_Config *config, const char *pass);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigIrOptim(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigMemoryOptimEnabled(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigMkldnnEnabled(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigCudnnEnabled(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigProfileEnabled(__pd_keep PD_Config *config);
PADDLE_CAPI_EXPORT PD_Bool PD_ConfigGlogInfoDisabled(__pd_keep PD_Config *config);

/* Two calls gained a last argument between releases. In C, macros supply it if it is left out. */
#ifdef __cplusplus
}
#else
#define PD_FIRST_TWO_(first, second, ...) first, second
#define PD_ConfigEnableUseGpu(config, megabytes, ...) \
  PD_ConfigEnableUseGpu(config, megabytes, PD_FIRST_TWO_(__VA_ARGS__, PD_PRECISION_FLOAT32, 0))
#define PD_ConfigEnableMemoryOptim(...) \
  PD_ConfigEnableMemoryOptim(PD_FIRST_TWO_(__VA_ARGS__, TRUE, 0))
#endif

#endif
