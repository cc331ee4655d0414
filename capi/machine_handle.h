// The handle of a gradient machine, for the calls that take or make one.
#ifndef PD_CAPI_MACHINE_HANDLE_H
#define PD_CAPI_MACHINE_HANDLE_H

#include "capi/array_calls.h"
#include "net/machine.h"

static inline paddle_error pd_unwrap_machine(pd_machine **machine, paddle_gradient_machine pointer,
                                             const char *name) {
  return pd_unwrap_object(machine, pointer, PD_KIND_MACHINE, name);
}

static inline paddle_error pd_unwrap_training_machine(pd_machine **machine,
                                                      paddle_gradient_machine pointer) {
  PD_TRY(pd_unwrap_machine(machine, pointer, "machine"));
  if ((*machine)->run.trainable) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "the machine was made for inference; make one with "
                 "paddle_gradient_machine_create_for_training_from_buffer");
}

// Takes over `made`.
paddle_error pd_wrap_machine(paddle_gradient_machine *machine, pd_machine *made);

// From a config or a merged model.
paddle_error pd_create_from_buffer(paddle_gradient_machine *machine, const void *model,
                                   uint64_t size, bool use_gpu, pd_purpose purpose);
paddle_error pd_create_from_file(paddle_gradient_machine *machine, const char *path, bool use_gpu,
                                 pd_purpose purpose);

#endif
