// OpenVINO as an engine. The types are those of our own ov_ face; the functions are the real ones.
#include <openvino/c/ov_tensor.h>

#include "bench/peers/engine.h"

// X(name, parameters...). Each returns a status.
#define EACH_FUNCTION(X)                                                                  \
  X(get_openvino_version, version_info *version)                                          \
  X(core_create, void **core)                                                             \
  X(core_compile_model_from_file, const void *core, const char *path, const char *device, \
    size_t property_strings, void **model, ...)                                           \
  X(compiled_model_create_infer_request, const void *model, void **request)               \
  X(tensor_create_from_host_ptr, ov_element_type_e type, ov_shape_t shape, void *values,  \
    ov_tensor_t **tensor)                                                                 \
  X(infer_request_set_tensor, void *request, const char *name, const ov_tensor_t *tensor) \
  X(infer_request_infer, void *request)

typedef struct {
  const char *build, *description;
} version_info;

static struct {
#define DECLARE(name, ...) ov_status_e (*(name))(__VA_ARGS__);
  EACH_FUNCTION(DECLARE)
  const char *(*get_last_err_msg)(void);
} ov;

static void load_api(const job *work) {
#define LOAD(name, ...) find_function(&ov.name, work, "ov_" #name);
  EACH_FUNCTION(LOAD)
  LOAD(get_last_err_msg, void)
}

static void check(ov_status_e status) {
  if (status != OK) give_up("OpenVINO", ov.get_last_err_msg());
}

struct caller {
  void *request;
  array output;
};

static void bind_tensor(const caller *c, const char *name, array a, ov_element_type_e type) {
  ov_tensor_t *tensor = NULL;
  check(ov.tensor_create_from_host_ptr(type, (ov_shape_t){(int64_t)a.rank, a.shape}, a.values,
                                       &tensor));
  check(ov.infer_request_set_tensor(c->request, name, tensor));
}

// Left alone it would pick bfloat16 where it can, and use one thread on two that share a core.
caller *engine_open(const job *work) {
  load_api(work);
  caller *c = allocate(sizeof *c);
  void *core = NULL, *model = NULL;
  char threads[16];
  snprintf(threads, sizeof threads, "%d", work->threads);
  check(ov.core_create(&core));
  check(ov.core_compile_model_from_file(
      core, work->model, "CPU", 8, &model, "INFERENCE_PRECISION_HINT", "f32", "PERFORMANCE_HINT",
      "LATENCY", "INFERENCE_NUM_THREADS", threads, "ENABLE_HYPER_THREADING", "YES"));
  check(ov.compiled_model_create_infer_request(model, &c->request));
  c->output = work->output;
  c->output.values = allocate(c->output.count * sizeof(float));
  bind_tensor(c, "input", work->input, work->ids ? I32 : F32);
  bind_tensor(c, "output", c->output, F32);
  return c;
}

void engine_run(caller *c) { check(ov.infer_request_infer(c->request)); }

const float *engine_output(caller *c) { return c->output.values; }

const char *engine_describe(void) {
  version_info version;
  check(ov.get_openvino_version(&version));
  return version.build;
}
