#include <paddle/save.h>

#include "capi/machine_handle.h"
#include "net/save.h"

static paddle_error save(paddle_gradient_machine machine, pd_save_request request) {
  pd_machine *m = NULL;
  PD_TRY(pd_unwrap_machine(&m, machine, "machine"));
  PD_TRY(pd_require_pointer(request.path, "path"));
  if (request.output_count > 0) PD_TRY(pd_require_pointer(request.outputs, "outputs"));
  for (size_t i = 0; i < request.output_count; i++) {
    PD_TRY(pd_require_pointer(request.outputs[i], "one of the outputs"));
  }
  return pd_save_model(m->lease.model, request);
}

paddle_error paddle_gradient_machine_save_directory(paddle_gradient_machine machine,
                                                    const char *path) {
  return PD_REPORT(save(machine, (pd_save_request){.form = PD_SAVE_DIRECTORY, .path = path}));
}

paddle_error paddle_gradient_machine_save_archive(paddle_gradient_machine machine, const char *path,
                                                  bool gzip) {
  return PD_REPORT(
      save(machine, (pd_save_request){.form = PD_SAVE_ARCHIVE, .path = path, .gzip = gzip}));
}

paddle_error paddle_gradient_machine_save_merged(paddle_gradient_machine machine, const char *path,
                                                 const char *const *outputs, uint64_t count) {
  return PD_REPORT(
      save(machine, (pd_save_request){PD_SAVE_MERGED, path, false, outputs, (size_t)count}));
}

paddle_error paddle_gradient_machine_save_inference_config(paddle_gradient_machine machine,
                                                           const char *path,
                                                           const char *const *outputs,
                                                           uint64_t count) {
  return PD_REPORT(save(
      machine, (pd_save_request){PD_SAVE_INFERENCE_CONFIG, path, false, outputs, (size_t)count}));
}

paddle_error paddle_gradient_machine_save_config(paddle_gradient_machine machine,
                                                 const char *path) {
  return PD_REPORT(save(machine, (pd_save_request){.form = PD_SAVE_CONFIG, .path = path}));
}
