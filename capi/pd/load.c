// From a PD_Config to a gradient machine.
#include <string.h>

#include "capi/pd/settings.h"

static paddle_error open_gpu(int32_t device_id) {
  char use_gpu[] = "--use_gpu=true", gpu_id[32];
  snprintf(gpu_id, sizeof gpu_id, "--gpu_id=%d", device_id);
  if (device_id != 0) FACE_TRY(paddle_init(2, (char *[]){use_gpu, gpu_id}));
  FACE_TRY(paddle_gpu_get_info(NULL));

  // An earlier paddle_init may have chosen another.
  int in_use = 0;
  paddle_tensor probe = paddle_tensor_create(NULL, 0, kPD_DTYPE_UINT8, kPD_PLACE_GPU);
  if (!probe) return kPD_UNDEFINED_ERROR;
  paddle_tensor_get_place(probe, NULL, &in_use);
  paddle_tensor_destroy(probe);
  if (in_use == device_id) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_NOT_SUPPORTED, "the config names GPU %d, and this process uses GPU %d",
                   device_id, in_use);
}

static paddle_error create_machine(paddle_gradient_machine *machine, const PD_Config *config) {
  if (config->model.data) {
    return paddle_gradient_machine_create_from_buffer(machine, config->model.data,
                                                      config->model.size, config->use_gpu);
  }
  // Given only a folder, the machine says what that seems to be.
  const char *path = config->model_path.data ? config->model_path.data : config->folder.data;
  if (!path) return FACE_FAIL(kPD_NULLPTR, "the config names no model: call PD_ConfigSetModel");
  return paddle_gradient_machine_create_from_file(machine, path, config->use_gpu);
}

static paddle_error load_weights(paddle_gradient_machine machine, const PD_Config *config) {
  if (config->model.data && config->params_path_is_newer) {
    return paddle_gradient_machine_load_parameter_from_disk(machine, config->params_path.data);
  }
  if (config->params.data) {
    return paddle_gradient_machine_load_parameter_from_buffer(machine, config->params.data,
                                                              config->params.size);
  }
  paddle_weights_state state = kPD_WEIGHTS_UNSET;
  FACE_TRY(paddle_gradient_machine_get_weights_state(machine, &state));
  const char *path = config->params_path.data, *model = config->model_path.data;
  if (state == kPD_WEIGHTS_LOADED) {
    // A program with two paths to fill may name a merged model twice.
    if (!path || config->model.data || (model && strcmp(path, model) == 0)) return kPD_NO_ERROR;
  }
  if (!path) path = config->folder.data;
  if (path) return paddle_gradient_machine_load_parameter_from_disk(machine, path);
  // No bytes are enough for a model with no parameters.
  paddle_error error = paddle_gradient_machine_load_parameter_from_buffer(machine, "", 0);
  if (error != kPD_PROTOBUF_ERROR) return error;
  return FACE_FAIL(kPD_NULLPTR, "the model needs weights: name a pass directory or an archive");
}

paddle_error pd_infer_load(paddle_gradient_machine *machine, const PD_Config *config) {
  paddle_gradient_machine made = NULL;
  if (config->use_gpu) FACE_TRY(open_gpu(config->device_id));
  FACE_TRY(create_machine(&made, config));
  paddle_error error = load_weights(made, config);
  if (!error && config->threads > 0) error = paddle_set_num_threads(config->threads);
  if (error) {
    paddle_gradient_machine_destroy(made);
  } else {
    *machine = made;
  }
  return error;
}
