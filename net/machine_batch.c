// A batch through a machine: forward, and for training backward.
#include "net/machine.h"

// All are made before any is stored, so that a failure leaves `out` as it was.
static paddle_error export_outputs(pd_machine *machine, pd_arguments *out) {
  const pd_graph *graph = pd_machine_graph(machine);
  pd_slot *slots = NULL;
  PD_TRY(pd_workspace_take(&machine->run.workspaces[1], pd_cpu_backend(), &slots,
                           graph->output_count * sizeof *slots));
  for (size_t i = 0; i < graph->output_count; i++) {
    PD_TRY(pd_export_output(&slots[i], machine, graph->outputs[i]));
  }
  PD_TRY(pd_arguments_resize(out, graph->output_count));
  for (size_t i = 0; i < graph->output_count; i++) pd_slot_assign(&out->slots[i], &slots[i]);
  return kPD_NO_ERROR;
}

static paddle_error run_batch(pd_machine *machine, const pd_arguments *in, pd_arguments *out) {
  const pd_backend *caller = NULL;
  PD_TRY(pd_admit_inputs(machine, in));
  PD_TRY(pd_network_prepare(&machine->network, &pd_machine_graph(machine)->root, &machine->run));
  PD_TRY(pd_feed_inputs(&caller, machine, in));
  PD_TRY(machine->run.trainable ? pd_network_run(&machine->network)
                                : pd_program_run(&machine->program, &machine->network));
  machine->caller = caller;
  return export_outputs(machine, out);
}

static paddle_error forward_with_leased_weights(pd_machine *machine, const pd_arguments *in,
                                                pd_arguments *out) {
  pd_packed_weights *weights = NULL;
  PD_TRY(pd_lease_take_weights(&weights, &machine->lease));
  machine->run.weights = weights;
  paddle_error error =
      pd_rewind_scratch(&machine->run, (pd_run_mark){0}, run_batch(machine, in, out));
  pd_lease_give_back(&machine->lease, weights);
  return error;
}

// Callers write weights through bare pointers, so nothing tells which have changed.
static paddle_error forward_with_own_weights(pd_machine *machine, const pd_arguments *in,
                                             pd_arguments *out) {
  pd_run *run = &machine->run;
  pd_seeds seeds = run->trainable->seeds;
  machine->stage = PD_NOTHING_RECORDED;
  run->cost = 0;
  PD_TRY(pd_pack_again(machine->own_weights, pd_machine_graph(machine), run->backend));
  paddle_error error = pd_rewind_scratch(run, (pd_run_mark){0}, run_batch(machine, in, out));
  if (error) {
    run->trainable->seeds = seeds;
    run->cost = NAN;
  }
  if (!error && run->training) machine->stage = PD_RECORDED;
  return pd_trainable_settle(run->trainable, error);
}

paddle_error pd_machine_forward(pd_machine *machine, const pd_arguments *in, pd_arguments *out,
                                bool training) {
  PD_TRY(pd_machine_claim(machine));
  machine->run.training = training;
  machine->copies_inputs = training && machine->run.trainable;
  return pd_machine_unclaim(machine, machine->run.trainable
                                         ? forward_with_own_weights(machine, in, out)
                                         : forward_with_leased_weights(machine, in, out));
}

static paddle_error backward(pd_machine *machine, const pd_arguments *given,
                             pd_gradient_listener listener) {
  paddle_error error = pd_backward_pass(machine, given, listener);
  machine->stage = error ? PD_NOTHING_RECORDED : PD_GONE_BACK;
  // A part of a batch's gradient must not reach the weights with the next batch.
  if (error) pd_trainable_clear_gradients(machine->run.trainable);
  return error;
}

paddle_error pd_machine_forward_backward(pd_machine *machine, const pd_arguments *in,
                                         pd_arguments *out, pd_gradient_listener listener) {
  PD_TRY(pd_check_output_gradients(machine, NULL));
  PD_TRY(pd_machine_claim(machine));
  machine->run.training = true;
  machine->copies_inputs = false;
  paddle_error error = forward_with_own_weights(machine, in, out);
  return pd_machine_unclaim(machine, error ? error : backward(machine, NULL, listener));
}

paddle_error pd_machine_backward(pd_machine *machine, const pd_arguments *given,
                                 pd_gradient_listener listener) {
  PD_TRY(pd_machine_claim(machine));
  paddle_error error =
      machine->stage == PD_RECORDED
          ? pd_check_output_gradients(machine, given)
          : PD_FAIL(kPD_NOT_SUPPORTED, "each backward needs a forward with isTrain before it");
  return pd_machine_unclaim(machine, error ? error : backward(machine, given, listener));
}

static paddle_error input_gradient(pd_array **gradient, pd_machine *machine, size_t slot) {
  const pd_node *node = pd_machine_graph(machine)->inputs[slot];
  if (machine->stage != PD_GONE_BACK) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "no backward pass has followed the latest forward");
  }
  pd_port *port = pd_network_layer(&machine->network, node)->ports;
  if (!port->wants_gradient || !(port->signal.parts & PD_DENSE)) {
    return PD_FAIL(
        kPD_NOT_SUPPORTED, "the input \"%.200s\" has no gradient: %s", node->config->name,
        port->wants_gradient ? "it was no dense matrix" : "none was wanted before the forward");
  }
  pd_block total;
  PD_TRY(pd_port_total_gradient(port, machine->caller, &total));
  PD_TRY(pd_buffer_copy(&port->handed[PD_SLOT_VALUE], machine->caller,
                        port->shares[machine->caller == pd_cpu_backend()].array));
  pd_array_assign(gradient, port->handed[PD_SLOT_VALUE]);
  return kPD_NO_ERROR;
}

paddle_error pd_machine_input_gradient(pd_array **gradient, pd_machine *machine, size_t slot) {
  PD_TRY(pd_machine_claim(machine));
  return pd_machine_unclaim(machine, input_gradient(gradient, machine, slot));
}
