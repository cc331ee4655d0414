// Cases of the kind `gradient`: one pass forward and backward.
#include "tests/golden/fault.h"
#include "tests/golden/runners.h"
#include "tests/support/environment.h"

typedef paddle_error parameter_getter(paddle_gradient_machine, uint64_t, paddle_matrix);

static const char *parameter_mismatch(paddle_gradient_machine machine, parameter_getter *get,
                                      const recorded_values *want, tolerance allowed) {
  paddle_matrix values = paddle_matrix_create_none();
  paddle_arguments holder = paddle_arguments_create_none();
  uint64_t index = 0;
  slot got = {0};
  paddle_error error = paddle_gradient_machine_find_parameter(machine, want->name, &index);
  if (!error) error = get(machine, index, values);
  if (!error) error = paddle_arguments_resize(holder, 1);
  if (!error) error = paddle_arguments_set_value(holder, 0, values);
  if (!error) error = get_slot(&got, holder, 0);
  paddle_arguments_destroy(holder);
  paddle_matrix_destroy(values);
  return within(want->name,
                error ? refusal(error) : list_mismatch(got.value, want->values, allowed));
}

static const char *list_fault(paddle_gradient_machine machine, parameter_getter *get,
                              recorded_list want, tolerance allowed) {
  const char *fault = NULL;
  for (size_t i = 0; i < want.count && !fault; i++) {
    fault = parameter_mismatch(machine, get, &want.items[i], allowed);
  }
  return fault;
}

static paddle_error count_call(uint64_t parameter, void *calls) {
  (void)parameter;
  ++*(size_t *)calls;
  return kPD_NO_ERROR;
}

static const char *pass_fault(paddle_gradient_machine machine, const recorded_batch *batch,
                              tolerance allowed, bool from_gpu) {
  paddle_arguments in = paddle_arguments_create_none(), out = paddle_arguments_create_none();
  size_t calls = 0;
  double cost = 0;
  paddle_error error = put_slots(in, batch->in, batch->in_count, from_gpu);
  if (!error) error = paddle_gradient_machine_clear_gradients(machine);
  if (!error)
    error = paddle_gradient_machine_forward_backward(machine, in, out, count_call, &calls);
  if (!error) error = paddle_gradient_machine_get_cost(machine, &cost);
  const char *fault = error ? refusal(error) : results_mismatch(machine, out, batch, allowed);
  paddle_arguments_destroy(in);
  paddle_arguments_destroy(out);
  if (fault) return fault;
  if (calls != batch->gradients.count) {
    return pool_printf("%zu gradients, not %zu", calls, batch->gradients.count);
  }
  return within("cost", list_mismatch((reals){&cost, 1}, (reals){&batch->cost, 1}, allowed));
}

const char *run_gradient_batch(paddle_gradient_machine machine, const recorded_batch *batch,
                               tolerance allowed, bool from_gpu) {
  const char *fault = pass_fault(machine, batch, allowed, from_gpu);
  if (fault) return fault;
  fault = list_fault(machine, paddle_gradient_machine_get_parameter_gradient, batch->gradients,
                     allowed);
  if (fault) return within("gradient", fault);
  return within("value", list_fault(machine, paddle_gradient_machine_get_parameter_value,
                                    batch->changed, allowed));
}

const char *run_gradient_case(const recording *c) {
  const char *fault = NULL;
  for (int from_gpu = 0; from_gpu <= test_use_gpu() && !fault; from_gpu++) {
    paddle_gradient_machine machine = NULL;
    paddle_error error = paddle_gradient_machine_create_for_training_from_buffer(
        &machine, c->model.data, c->model.size, test_use_gpu());
    if (!error && c->params)
      error = paddle_gradient_machine_load_parameter_from_disk(machine, c->params);
    fault = refusal(error);
    for (size_t i = 0; i < c->batch_count && !fault; i++) {
      fault = run_gradient_batch(machine, &c->batches[i], c->allowed, from_gpu);
    }
    paddle_gradient_machine_destroy(machine);
  }
  return fault;
}
