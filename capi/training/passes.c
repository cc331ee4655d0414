// Making a training machine, and going forward and backward through it.
#include <paddle/training.h>

#include "capi/machine_handle.h"

paddle_error paddle_gradient_machine_create_for_training_from_buffer(
    paddle_gradient_machine *machine, const void *model, uint64_t size, bool useGPU) {
  return PD_REPORT(pd_create_from_buffer(machine, model, size, useGPU, PD_FOR_TRAINING));
}

paddle_error paddle_gradient_machine_create_for_training_from_file(paddle_gradient_machine *machine,
                                                                   const char *path, bool useGPU) {
  return PD_REPORT(pd_create_from_file(machine, path, useGPU, PD_FOR_TRAINING));
}

paddle_error paddle_gradient_machine_set_seed(paddle_gradient_machine machine, uint64_t seed) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  m->run.trainable->seeds = (pd_seeds){.key = seed};
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_forward_backward(paddle_gradient_machine machine,
                                                      paddle_arguments inArgs,
                                                      paddle_arguments outArgs,
                                                      paddle_gradient_callback callback,
                                                      void *context) {
  pd_machine *m = NULL;
  pd_handle *in = NULL, *out = NULL;
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  PD_ENSURE(pd_unwrap_handle(&in, inArgs, PD_KIND_ARGUMENTS, "inArgs"));
  PD_ENSURE(pd_unwrap_handle(&out, outArgs, PD_KIND_ARGUMENTS, "outArgs"));
  return PD_REPORT(pd_machine_forward_backward(m, &in->arguments, &out->arguments,
                                               (pd_gradient_listener){callback, context}));
}

paddle_error paddle_gradient_machine_backward(paddle_gradient_machine machine,
                                              paddle_arguments outGrads,
                                              paddle_gradient_callback callback, void *context) {
  pd_machine *m = NULL;
  pd_handle *given = NULL;
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  if (outGrads) PD_ENSURE(pd_unwrap_handle(&given, outGrads, PD_KIND_ARGUMENTS, "outGrads"));
  return PD_REPORT(pd_machine_backward(m, given ? &given->arguments : NULL,
                                       (pd_gradient_listener){callback, context}));
}

paddle_error paddle_gradient_machine_get_cost(paddle_gradient_machine machine, double *cost) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  PD_ENSURE(pd_require_pointer(cost, "cost"));
  *cost = m->run.cost;
  return kPD_NO_ERROR;
}

static paddle_error unwrap_with_slot(pd_machine **m, paddle_gradient_machine machine,
                                     uint64_t slot) {
  PD_TRY(pd_unwrap_training_machine(m, machine));
  return pd_check_position("input", slot, pd_machine_graph(*m)->input_count);
}

paddle_error paddle_gradient_machine_want_input_gradient(paddle_gradient_machine machine,
                                                         uint64_t slot, bool wanted) {
  pd_machine *m = NULL;
  PD_ENSURE(unwrap_with_slot(&m, machine, slot));
  m->wanted_inputs[slot] = wanted;
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_get_input_gradient(paddle_gradient_machine machine,
                                                        uint64_t slot, paddle_matrix gradient) {
  pd_machine *m = NULL;
  pd_handle *handle = NULL;
  PD_ENSURE(unwrap_with_slot(&m, machine, slot));
  PD_ENSURE(pd_param_handle(&handle, PD_MATRIX(gradient)));
  return PD_REPORT(pd_machine_input_gradient(&handle->array, m, (size_t)slot));
}

paddle_error paddle_gradient_machine_clear_gradients(paddle_gradient_machine machine) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  PD_ENSURE(pd_machine_claim(m));
  return PD_REPORT(pd_machine_unclaim(m, pd_trainable_clear_gradients(m->run.trainable)));
}
