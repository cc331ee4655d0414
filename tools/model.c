#include "tools/model.h"

paddle_error make_machine(pd_machine **machine, model_file *file, const options *chosen) {
  const pd_backend *backend = NULL;
  PD_TRY(pd_backend_select(&backend, chosen->gpu));
  PD_TRY(pd_about_file(chosen->model,
                       pd_machine_read(machine, &file->stream, backend, PD_FOR_INFERENCE)));
  paddle_error error =
      chosen->parameters ? pd_machine_load_path(*machine, chosen->parameters) : kPD_NO_ERROR;
  if (error) pd_machine_destroy(*machine);
  return error;
}

paddle_error check_network(const model_file *file, const options *chosen) {
  pd_graph graph = {0};
  paddle_error error = pd_graph_build(&graph, file->stream.config, PD_FOR_INFERENCE);
  pd_graph_free(&graph);
  return error == kPD_NOT_SUPPORTED ? kPD_NO_ERROR : pd_about_file(chosen->model, error);
}
