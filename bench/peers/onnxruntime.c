// ONNX Runtime as an engine. Its C API is a table of functions that only ever grows, so the few
// positions and prototypes here stand in for its header.
#include <string.h>

#include "bench/peers/engine.h"

enum { API_VERSION = 17, LOG_ERRORS = 3, FLOAT = 1, INT32 = 6, ARENA = 1, DEFAULT_MEMORY = 0 };

// X(position, name, parameters...). Each returns NULL, or a status.
#define EACH_FUNCTION(X)                                                                   \
  X(3, CreateEnv, int level, const char *name, void **env)                                 \
  X(6, DisableTelemetryEvents, const void *env)                                            \
  X(7, CreateSession, const void *env, const char *path, const void *options, void **made) \
  X(10, CreateSessionOptions, void **options)                                              \
  X(24, SetIntraOpNumThreads, void *options, int threads)                                  \
  X(39, CreateRunOptions, void **options)                                                  \
  X(49, CreateTensorWithDataAsOrtValue, const void *place, void *values, size_t bytes,     \
    const int64_t *shape, size_t rank, int type, void **tensor)                            \
  X(69, CreateCpuMemoryInfo, int allocator, int memory, void **place)                      \
  X(133, RunWithBinding, void *session, const void *options, const void *binding)          \
  X(134, CreateIoBinding, void *session, void **binding)                                   \
  X(136, BindInput, void *binding, const char *name, const void *tensor)                   \
  X(137, BindOutput, void *binding, const char *name, const void *tensor)

static struct {
#define DECLARE(position, name, ...) void *(*(name))(__VA_ARGS__);
  EACH_FUNCTION(DECLARE)
  const char *(*GetErrorMessage)(const void *status);
  const char *version;
} ort;

typedef struct {
  void *const *(*GetApi)(uint32_t version);
  const char *(*GetVersionString)(void);
} api_base;

static void load_api(const job *work) {
  const api_base *(*get_base)(void) = NULL;
  find_function(&get_base, work, "OrtGetApiBase");
  void *const *table = get_base()->GetApi(API_VERSION);
  if (!table) give_up(work->library, "is too old");
#define LOAD(position, name, ...) memcpy(&ort.name, &table[position], sizeof ort.name);
  EACH_FUNCTION(LOAD)
  LOAD(2, GetErrorMessage, const void *status)
  ort.version = get_base()->GetVersionString();
}

static void check(const void *status) {
  if (status) give_up("ONNX Runtime", ort.GetErrorMessage(status));
}

struct caller {
  void *session, *run_options, *binding;
  array output;
};

static void *wrap(const array *a, int type) {
  void *place = NULL, *tensor = NULL;
  check(ort.CreateCpuMemoryInfo(ARENA, DEFAULT_MEMORY, &place));
  check(ort.CreateTensorWithDataAsOrtValue(place, a->values, a->count * sizeof(float), a->shape,
                                           a->rank, type, &tensor));
  return tensor;
}

// All graph optimisations are on by default.
caller *engine_open(const job *work) {
  load_api(work);
  caller *c = allocate(sizeof *c);
  void *env = NULL, *options = NULL;
  check(ort.CreateEnv(LOG_ERRORS, "bench", &env));
  check(ort.DisableTelemetryEvents(env));
  check(ort.CreateSessionOptions(&options));
  check(ort.SetIntraOpNumThreads(options, work->threads));
  check(ort.CreateSession(env, work->model, options, &c->session));
  check(ort.CreateRunOptions(&c->run_options));
  check(ort.CreateIoBinding(c->session, &c->binding));
  c->output = work->output;
  c->output.values = allocate(c->output.count * sizeof(float));
  check(ort.BindInput(c->binding, "input", wrap(&work->input, work->ids ? INT32 : FLOAT)));
  check(ort.BindOutput(c->binding, "output", wrap(&c->output, FLOAT)));
  return c;
}

void engine_run(caller *c) { check(ort.RunWithBinding(c->session, c->run_options, c->binding)); }

const float *engine_output(caller *c) { return c->output.values; }

const char *engine_describe(void) { return ort.version; }
