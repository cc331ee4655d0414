#include "capi/ov/status.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "math/compiler.h"

// OpenVINO has one message for the whole process. Setting it must work without memory.
static char last_message[1024];
static pthread_mutex_t message_lock = PTHREAD_MUTEX_INITIALIZER;

// A child must not inherit the lock from a thread that it does not have.
static void lock_message(void) { pthread_mutex_lock(&message_lock); }
static void unlock_message(void) { pthread_mutex_unlock(&message_lock); }
PD_AT_LOAD static void hook_fork(void) {
  pthread_atfork(lock_message, unlock_message, unlock_message);
}

void pd_ov_explain(const char *function, ov_status_e status) {
  face_add_context(function);
  if (status != GENERAL_ERROR) return;
  lock_message();
  snprintf(last_message, sizeof last_message, "%s", paddle_last_error());
  unlock_message();
}

const char *ov_get_last_err_msg(void) {
  lock_message();
  char *copy = last_message[0] ? strdup(last_message) : NULL;
  unlock_message();
  return copy;
}

void ov_free(const char *content) { free((void *)content); }

// Programs may compare these, so OpenVINO's spelling stays.
const char *ov_get_error_info(ov_status_e status) {
  switch (status) {
    case OK: return "success";
    case GENERAL_ERROR: return "general error";
    case NOT_IMPLEMENTED: return "it's not implement";
    case NETWORK_NOT_LOADED: return "failed to network";
    case PARAMETER_MISMATCH: return "input parameter mismatch";
    case NOT_FOUND: return "cannot find the value";
    case OUT_OF_BOUNDS: return "out of bounds";
    case UNEXPECTED: return "run with unexpected error";
    case REQUEST_BUSY: return "request is busy";
    case RESULT_NOT_READY: return "result is not ready";
    case NOT_ALLOCATED: return "it is not allocated";
    case INFER_NOT_STARTED: return "inference start with error";
    case NETWORK_NOT_READ: return "network is not ready";
    case INFER_CANCELLED: return "inference is canceled";
    case INVALID_C_PARAM: return "invalid c input parameters";
    case UNKNOWN_C_ERROR: return "unknown c error";
    case NOT_IMPLEMENT_C_METHOD: return "not implement in c method";
    default: return "unknown exception";
  }
}
