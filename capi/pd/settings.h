// What a PD_Config holds, and the machine that it describes.
#ifndef PD_CAPI_PD_SETTINGS_H
#define PD_CAPI_PD_SETTINGS_H

#include <pd/pd_config.h>

#include "capi/face.h"

// A copy with a NUL after it. `data` is NULL if there are no bytes.
typedef struct {
  char *data;
  size_t size;
} pd_infer_bytes;

struct PD_Config {
  pd_infer_bytes model_path, params_path, folder;
  pd_infer_bytes model, params;  // used in place of the paths if `model` is set
  bool params_path_is_newer;     // than the buffers, so that it replaces their weights
  bool use_gpu;
  int32_t device_id;
  int32_t threads;  // 0 until it is set

  // Hints.
  uint64_t pool_megabytes;
  int32_t mkldnn_cache_capacity;
  bool ir_optim, ir_debug, memory_optim, mkldnn, cudnn, profile, no_glog_info;
  pd_infer_bytes cache_folder, deleted_passes;
};

// A machine with its weights, on the config's device.
paddle_error pd_infer_load(paddle_gradient_machine *machine, const PD_Config *config);

#endif
