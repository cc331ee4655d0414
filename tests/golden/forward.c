// Cases of the kind `forward`, through the calls that old programs make.
#include "tests/golden/fault.h"
#include "tests/golden/runners.h"
#include "tests/support/environment.h"

static const char *count_mismatch(paddle_arguments args, size_t want) {
  uint64_t count = 0;
  const char *fault = refusal(paddle_arguments_get_size(args, &count));
  if (fault || count == want) return fault;
  return pool_printf("%zu output slots, not %zu", (size_t)count, want);
}

static const char *output_mismatch(paddle_arguments args, size_t index, const slot *want,
                                   tolerance allowed) {
  slot got;
  const char *fault = refusal(get_slot(&got, args, index));
  return fault ? fault : slot_mismatch(&got, want, allowed);
}

const char *results_mismatch(paddle_gradient_machine machine, paddle_arguments out,
                             const recorded_batch *batch, tolerance allowed) {
  const char *fault = count_mismatch(out, batch->out_count);
  for (size_t i = 0; i < batch->out_count && !fault; i++) {
    fault = within(pool_printf("output %zu", i), output_mismatch(out, i, &batch->out[i], allowed));
  }
  for (size_t i = 0; i < batch->layer_count && !fault; i++) {
    const recorded_layer *layer = &batch->layers[i];
    fault = refusal(paddle_gradient_machine_get_layer_output(machine, layer->name, out));
    if (!fault) fault = output_mismatch(out, batch->out_count + i, &layer->output, allowed);
    fault = within(pool_printf("layer %s", layer->name), fault);
  }
  return fault;
}

const char *run_recorded_batch(paddle_gradient_machine machine, const recorded_batch *batch,
                               tolerance allowed, bool from_gpu) {
  paddle_arguments in = paddle_arguments_create_none(), out = paddle_arguments_create_none();
  const char *fault = refusal(put_slots(in, batch->in, batch->in_count, from_gpu));
  if (!fault) fault = refusal(paddle_gradient_machine_forward(machine, in, out, batch->train));
  if (!fault) fault = results_mismatch(machine, out, batch, allowed);
  paddle_arguments_destroy(in);
  paddle_arguments_destroy(out);
  return fault;
}

static const char *run_batches(paddle_gradient_machine machine, const recording *c, bool from_gpu) {
  const char *fault = NULL;
  for (size_t i = 0; i < c->batch_count && !fault; i++) {
    fault = within(pool_printf("batch %zu%s", i, from_gpu ? " from the GPU" : ""),
                   run_recorded_batch(machine, &c->batches[i], c->allowed, from_gpu));
  }
  return fault;
}

static const char *run_from_config(const recording *c, bool from_gpu) {
  paddle_gradient_machine origin = NULL, shared = NULL;
  int size = (int)c->model.size;
  paddle_error error = paddle_gradient_machine_create_for_inference(&origin, c->model.data, size);
  if (!error && c->params) {
    error = paddle_gradient_machine_load_parameter_from_disk(origin, c->params);
  }
  if (!error && c->shared) {
    error = paddle_gradient_machine_create_shared_param(origin, c->model.data, size, &shared);
  }
  const char *fault = error ? refusal(error) : run_batches(origin, c, from_gpu);
  if (!fault && c->shared) fault = within("shared", run_batches(shared, c, from_gpu));
  paddle_gradient_machine_destroy(origin);
  paddle_gradient_machine_destroy(shared);
  return fault;
}

static const char *run_merged(const recording *c, bool from_gpu) {
  paddle_gradient_machine machine = NULL;
  const char *fault = refusal(paddle_gradient_machine_create_for_inference_with_parameters(
      &machine, c->merged.data, c->merged.size));
  if (!fault) fault = run_batches(machine, c, from_gpu);
  paddle_gradient_machine_destroy(machine);
  return within("merged", fault);
}

// Machines are made anew for each device, since a batch in training mode changes some weights.
const char *run_forward_case(const recording *c) {
  const char *fault = NULL;
  for (int from_gpu = 0; from_gpu <= test_use_gpu() && !fault; from_gpu++) {
    if (c->from_config) fault = run_from_config(c, from_gpu);
    if (!fault && c->merged.data) fault = run_merged(c, from_gpu);
  }
  return fault;
}
