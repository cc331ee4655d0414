// How the PD functions report: they have no error channel but this thread's message.
#ifndef PD_CAPI_PD_REPORT_H
#define PD_CAPI_PD_REPORT_H

#include "capi/face.h"

static inline bool pd_infer_is_given(const char *function, const void *pointer, const char *name) {
  if (!pointer) paddle_set_last_error("%s: %s is NULL", function, name);
  return pointer != NULL;
}

static inline void *pd_infer_result(const char *function, void *result) {
  if (!result) face_add_context(function);
  return result;
}

// For public functions: whether an argument is there, and a result that is NULL after a failure.
#define GIVEN(pointer) pd_infer_is_given(__func__, (pointer), #pointer)
#define RESULT(pointer) pd_infer_result(__func__, (pointer))

#endif
