#include <paddle/gradient_machine.h>

#include "capi/machine_handle.h"

paddle_error pd_wrap_machine(paddle_gradient_machine *machine, pd_machine *made) {
  paddle_error error = pd_wrap_object(machine, PD_KIND_MACHINE, made);
  if (error) pd_machine_destroy(made);
  return error;
}

// Closes `file`.
static paddle_error create_machine(paddle_gradient_machine *machine, pd_model_stream *file,
                                   bool use_gpu, pd_purpose purpose) {
  const pd_backend *backend = NULL;
  pd_machine *made = NULL;
  paddle_error error = pd_backend_select(&backend, use_gpu);
  if (!error) error = pd_machine_read(&made, file, backend, purpose);
  pd_model_close(file);
  return error ? error : pd_wrap_machine(machine, made);
}

paddle_error pd_create_from_buffer(paddle_gradient_machine *machine, const void *model,
                                   uint64_t size, bool use_gpu, pd_purpose purpose) {
  pd_model_stream file;
  PD_TRY(pd_require_pointer(machine, "machine"));
  PD_TRY(pd_require_pointer(model, "model"));
  PD_TRY(pd_model_open_bytes(&file, (pd_bytes){model, (size_t)size}, PD_WANT_EITHER));
  return create_machine(machine, &file, use_gpu, purpose);
}

paddle_error pd_create_from_file(paddle_gradient_machine *machine, const char *path, bool use_gpu,
                                 pd_purpose purpose) {
  pd_model_stream file;
  PD_TRY(pd_require_pointer(machine, "machine"));
  PD_TRY(pd_require_pointer(path, "path"));
  PD_TRY(pd_model_open(&file, path));
  return pd_about_file(path, create_machine(machine, &file, use_gpu, purpose));
}

static paddle_error open_config(pd_model_stream *file, const void *config, int size) {
  if (!config) return PD_FAIL(kPD_PROTOBUF_ERROR, "modelConfigProtobuf is NULL");
  if (size < 0) return PD_FAIL(kPD_PROTOBUF_ERROR, "the config's size is %d", size);
  return pd_model_open_bytes(file, (pd_bytes){config, (size_t)size}, PD_WANT_CONFIG);
}

paddle_error paddle_gradient_machine_create_for_inference(paddle_gradient_machine *machine,
                                                          void *modelConfigProtobuf, int size) {
  pd_model_stream file;
  PD_ENSURE(pd_require_pointer(machine, "machine"));
  PD_ENSURE(pd_require_pointer(modelConfigProtobuf, "modelConfigProtobuf"));
  PD_ENSURE(open_config(&file, modelConfigProtobuf, size));
  return PD_REPORT(
      create_machine(machine, &file, pd_settings_current()->use_gpu, PD_FOR_INFERENCE));
}

paddle_error paddle_gradient_machine_create_for_inference_with_parameters(
    paddle_gradient_machine *machine, void *mergedModel, uint64_t size) {
  pd_model_stream file;
  PD_ENSURE(pd_require_pointer(machine, "machine"));
  PD_ENSURE(pd_require_pointer(mergedModel, "mergedModel"));
  PD_ENSURE(pd_model_open_bytes(&file, (pd_bytes){mergedModel, (size_t)size}, PD_WANT_MERGED));
  return PD_REPORT(
      create_machine(machine, &file, pd_settings_current()->use_gpu, PD_FOR_INFERENCE));
}

paddle_error paddle_gradient_machine_create_from_buffer(paddle_gradient_machine *machine,
                                                        const void *model, uint64_t size,
                                                        bool useGPU) {
  return PD_REPORT(pd_create_from_buffer(machine, model, size, useGPU, PD_FOR_INFERENCE));
}

paddle_error paddle_gradient_machine_create_from_file(paddle_gradient_machine *machine,
                                                      const char *path, bool useGPU) {
  return PD_REPORT(pd_create_from_file(machine, path, useGPU, PD_FOR_INFERENCE));
}

paddle_error paddle_gradient_machine_create_shared_param(paddle_gradient_machine origin,
                                                         void *modelConfigProtobuf, int size,
                                                         paddle_gradient_machine *slave) {
  pd_machine *m = NULL, *made = NULL;
  pd_model_stream file;
  PD_ENSURE(pd_unwrap_machine(&m, origin, "origin"));
  PD_ENSURE(pd_require_pointer(slave, "slave"));
  PD_ENSURE(open_config(&file, modelConfigProtobuf, size));
  paddle_error error = pd_machine_share(&made, m, &file.config);
  pd_model_close(&file);
  return PD_REPORT(error ? error : pd_wrap_machine(slave, made));
}

paddle_error paddle_gradient_machine_clone(paddle_gradient_machine *clone,
                                           paddle_gradient_machine origin) {
  pd_machine *m = NULL, *made = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, origin, "origin"));
  PD_ENSURE(pd_require_pointer(clone, "clone"));
  PD_ENSURE(pd_machine_share(&made, m, NULL));
  return PD_REPORT(pd_wrap_machine(clone, made));
}

paddle_error paddle_gradient_machine_destroy(paddle_gradient_machine machine) {
  pd_machine *m = NULL;
  if (!machine) return kPD_NO_ERROR;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_machine_destroy(m));
  return PD_REPORT(pd_handle_destroy(machine, PD_KIND_MACHINE, "machine"));
}

paddle_error paddle_gradient_machine_load_parameter_from_disk(paddle_gradient_machine machine,
                                                              const char *path) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_require_pointer(path, "path"));
  return PD_REPORT(pd_machine_load_path(m, path));
}

paddle_error paddle_gradient_machine_load_parameter_from_buffer(paddle_gradient_machine machine,
                                                                const void *parameters,
                                                                uint64_t size) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_require_pointer(parameters, "parameters"));
  return PD_REPORT(pd_machine_load_buffer(m, (pd_bytes){parameters, (size_t)size}));
}

paddle_error paddle_gradient_machine_randomize_param(paddle_gradient_machine machine) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  return PD_REPORT(pd_machine_randomize(m));
}

paddle_error paddle_gradient_machine_forward(paddle_gradient_machine machine,
                                             paddle_arguments inArgs, paddle_arguments outArgs,
                                             bool isTrain) {
  pd_machine *m = NULL;
  pd_handle *in = NULL, *out = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_unwrap_handle(&in, inArgs, PD_KIND_ARGUMENTS, "inArgs"));
  PD_ENSURE(pd_unwrap_handle(&out, outArgs, PD_KIND_ARGUMENTS, "outArgs"));
  return PD_REPORT(pd_machine_forward(m, &in->arguments, &out->arguments, isTrain));
}

paddle_error paddle_gradient_machine_get_layer_output(paddle_gradient_machine machine,
                                                      const char *layerName,
                                                      paddle_arguments args) {
  pd_machine *m = NULL;
  pd_handle *out = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_require_pointer(layerName, "layerName"));
  PD_ENSURE(pd_unwrap_handle(&out, args, PD_KIND_ARGUMENTS, "args"));
  return PD_REPORT(pd_machine_append_output(m, layerName, &out->arguments));
}

paddle_error paddle_gradient_machine_release_layer_output(paddle_gradient_machine machine) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  return PD_REPORT(pd_machine_release_memory(m));
}

static paddle_error unwrap_graph(const pd_graph **graph, paddle_gradient_machine machine,
                                 const void *result, const char *name) {
  pd_machine *m = NULL;
  PD_TRY(pd_unwrap_machine(&m, machine, "machine"));
  *graph = pd_machine_graph(m);
  return pd_require_pointer(result, name);
}

paddle_error paddle_gradient_machine_get_input_count(paddle_gradient_machine machine,
                                                     uint64_t *count) {
  const pd_graph *graph = NULL;
  PD_ENSURE(unwrap_graph(&graph, machine, count, "count"));
  *count = graph->input_count;
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_get_output_count(paddle_gradient_machine machine,
                                                      uint64_t *count) {
  const pd_graph *graph = NULL;
  PD_ENSURE(unwrap_graph(&graph, machine, count, "count"));
  *count = graph->output_count;
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_get_input_info(paddle_gradient_machine machine, uint64_t index,
                                                    paddle_slot_info *info) {
  const pd_graph *graph = NULL;
  PD_ENSURE(unwrap_graph(&graph, machine, info, "info"));
  PD_ENSURE(pd_check_position("input", index, graph->input_count));
  *info = pd_describe_input(graph->inputs[index]);
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_get_output_info(paddle_gradient_machine machine,
                                                     uint64_t index, paddle_slot_info *info) {
  const pd_graph *graph = NULL;
  PD_ENSURE(unwrap_graph(&graph, machine, info, "info"));
  PD_ENSURE(pd_check_position("output", index, graph->output_count));
  *info = pd_describe_output(graph->outputs[index]);
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_get_weights_state(paddle_gradient_machine machine,
                                                       paddle_weights_state *state) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_require_pointer(state, "state"));
  *state = pd_model_weights_state(m->lease.model);
  return kPD_NO_ERROR;
}
