#include "math/gpu.h"

#include <pthread.h>
#include <stdatomic.h>

#include "math/gpu_module.h"
#include "math/status.h"

static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
static const pd_gpu_module *loaded;  // under `opening`
static const pd_gpu_module *_Atomic opened;

static atomic_bool started;
static bool forked;

// A lock that is taken belongs to a thread that the child does not have.
static void note_fork(void) {
  if (atomic_load(&started) || pthread_mutex_trylock(&opening) != 0) {
    forked = true;
  } else {
    pthread_mutex_unlock(&opening);
  }
}

PD_AT_LOAD static void hook_fork(void) { pthread_atfork(NULL, NULL, note_fork); }

static void note_start(void) { atomic_store(&started, true); }

static void set_message(const char *text) { pd_message_set("%s", text); }

static paddle_error load_and_open(const pd_settings *settings) {
  static const pd_gpu_host host = {set_message, note_start, &forked};
  if (!loaded) PD_TRY(pd_gpu_load_module(&loaded));
  paddle_error error = loaded->open(&host, settings);
  if (!error) atomic_store(&opened, loaded);
  // A GPU that is too busy or too full to be opened is no more usable than an absent one.
  bool unusable = error == kPD_UNDEFINED_ERROR && !atomic_load(&opened);
  return unusable ? pd_in_context(PD_NO_GPU_CONTEXT, kPD_NOT_SUPPORTED) : error;
}

// With NULL, a GPU that another thread has opened meanwhile stays as it is.
static paddle_error open_gpu(const pd_settings *settings) {
  pthread_mutex_lock(&opening);
  paddle_error error = kPD_NO_ERROR;
  if (settings || !atomic_load(&opened)) {
    error = load_and_open(settings ? settings : pd_settings_current());
  }
  pthread_mutex_unlock(&opening);
  return error;
}

static paddle_error reach(const pd_gpu_module **module) {
  PD_TRY(pd_refuse_if_forked(forked));
  if (!atomic_load(&opened)) PD_TRY(open_gpu(NULL));
  *module = atomic_load(&opened);
  return kPD_NO_ERROR;
}

paddle_error pd_gpu_backend(const pd_backend **backend) {
  const pd_gpu_module *module = NULL;
  PD_TRY(reach(&module));
  *backend = module->backend;
  return kPD_NO_ERROR;
}

paddle_error pd_gpu_bind_thread(void) {
  const pd_gpu_module *module = NULL;
  PD_TRY(reach(&module));
  return module->bind_thread();
}

paddle_error pd_gpu_allow_tf32(bool allowed) {
  const pd_gpu_module *module = NULL;
  PD_TRY(reach(&module));
  return module->allow_tf32(allowed);
}

paddle_error pd_gpu_describe(const char **description) {
  const pd_gpu_module *module = NULL;
  PD_TRY(reach(&module));
  if (description) *description = module->description;
  return kPD_NO_ERROR;
}

paddle_error pd_gpu_apply_settings(const pd_settings *settings) {
  if (!settings->use_gpu && (forked || !atomic_load(&opened))) return kPD_NO_ERROR;
  PD_TRY(pd_refuse_if_forked(forked));
  return open_gpu(settings);
}

paddle_error pd_gpu_synchronize(void) {
  const pd_gpu_module *module = atomic_load(&opened);
  return module && !forked ? module->backend->device->synchronize() : kPD_NO_ERROR;
}
