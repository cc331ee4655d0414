// Going back through the steps that a group recorded. Each link returns a step's own rows alone, so
// the work of a step does not grow with the length of the batch.
#include "net/activation.h"
#include "net/layers/group/group.h"
#include "net/layers/sequence/spans.h"

static pd_port *step_port(const pd_layer *layer, size_t step, const pd_node *node) {
  return pd_step_layer(layer, step, node)->ports;
}

// Its data is NULL if no reader gave one.
static paddle_error take_gradient(pd_block *gradient, const pd_layer *layer, pd_port *port) {
  *gradient = (pd_block){0};
  if (!pd_port_has_gradient(port)) return kPD_NO_ERROR;
  return pd_port_total_gradient(port, layer->backend, gradient);
}

// A static input's rows in a step are the first of those in the step before. So its agents share
// one gradient, and none is cleared or added for a step.
static paddle_error share_static_gradient(pd_layer *layer, size_t memory, size_t step, bool first) {
  const pd_node *node = pd_group_of(layer)->memories[memory].agent;
  pd_array **shared = &((pd_group_state *)layer->state)->memories[memory].gradient;
  pd_port *whole = step_port(layer, 0, node), *agent = step_port(layer, step, node);
  if (!pd_port_wants_gradient(whole)) return kPD_NO_ERROR;
  if (first) {
    pd_block value = whole->signal.value;
    PD_TRY(pd_buffer_fit(shared, layer->backend, (pd_shape){PD_REAL, value.rows, value.cols}));
    PD_TRY(pd_fill(layer->backend, pd_array_block(*shared), 0));
  } else {
    pd_block later;  // this brings in what layers on the other device gave
    PD_TRY(take_gradient(&later, layer, step_port(layer, step + 1, node)));
  }
  pd_port_share *share = &agent->shares[layer->backend == pd_cpu_backend()];
  (*shared)->rows = agent->signal.value.rows;
  pd_array_assign(&share->array, *shared);
  share->written = true;
  return kPD_NO_ERROR;
}

// From the agent in the next step to the layer that it remembers, which may have more rows.
static paddle_error return_memory(pd_layer *layer, const pd_memory_link *memory, size_t step) {
  const pd_backend *be = layer->backend;
  pd_block given, target;
  paddle_real kept = 0;
  PD_TRY(take_gradient(&given, layer, step_port(layer, step + 1, memory->agent)));
  if (!given.data || given.rows == 0) return kPD_NO_ERROR;
  PD_TRY(pd_port_open_gradient(step_port(layer, step, memory->source), be, &target, &kept));
  pd_block going_on = pd_block_rows(target, 0, given.rows);
  PD_TRY(pd_add(be, going_on, given, 1, pd_strided_of(going_on), kept));
  if (kept != 0) return kPD_NO_ERROR;
  return pd_fill(be, pd_block_rows(target, given.rows, target.rows - given.rows), 0);
}

static paddle_error return_out_link(pd_layer *layer, const pd_route *r, size_t link, size_t step) {
  const pd_signal *outer = &layer->ports[link].signal;
  pd_port *source = step_port(layer, step, pd_group_of(layer)->out_sources[link]);
  pd_block given, target;
  pd_ints rows;
  paddle_real kept = 0;
  PD_TRY(take_gradient(&given, layer, &layer->ports[link]));
  if (!given.data) return kPD_NO_ERROR;
  PD_TRY(pd_port_open_gradient(source, layer->backend, &target, &kept));
  if (!target.data) return kPD_NO_ERROR;
  PD_TRY(pd_list_unit_rows(&rows, layer, NULL, outer->starts[1], pd_step_units(r, outer, step)));
  return pd_layer_pick_rows(layer, target, given, rows, kept);
}

// From an agent to the units of the group's input that it was given.
static paddle_error return_units(pd_layer *layer, size_t input, pd_port *agent, pd_ints starts,
                                 pd_ints units) {
  pd_block given, target;
  pd_ints rows;
  PD_TRY(take_gradient(&given, layer, agent));
  if (!given.data) return kPD_NO_ERROR;
  PD_TRY(pd_input_gradient(layer, input, &target));
  PD_TRY(pd_list_unit_rows(&rows, layer, NULL, starts, units));
  return pd_layer_return_rows(layer, target, given, rows);
}

static paddle_error step_back(pd_layer *layer, const pd_route *r, size_t step) {
  const pd_group *group = pd_group_of(layer);
  const Pd__SubModelConfig *config = group->config;
  bool last = step + 1 == pd_schedule_steps(&r->of_rows);
  // These come first, since another memory or an out-link may read a static input.
  for (size_t i = 0; i < config->n_memories; i++) {
    if (pd_memory_is_static(&group->memories[i]))
      PD_TRY(share_static_gradient(layer, i, step, last));
  }
  for (size_t i = 0; !last && i < config->n_memories; i++) {
    const pd_memory_link *memory = &group->memories[i];
    if (!pd_memory_is_static(memory)) PD_TRY(return_memory(layer, memory, step));
  }
  for (size_t i = 0; i < config->n_out_links; i++) PD_TRY(return_out_link(layer, r, i, step));
  PD_TRY(pd_network_backward(&((pd_group_state *)layer->state)->networks.items[step]));
  for (size_t i = 0; i < config->n_in_links; i++) {
    const pd_signal *in = layer->in[i];
    PD_TRY(return_units(layer, i, step_port(layer, step, group->in_agents[i]), in->starts[1],
                        pd_step_units(r, in, step)));
  }
  return kPD_NO_ERROR;
}

static paddle_error return_boot_bias(pd_layer *layer, const pd_memory_link *memory) {
  const pd_backend *be = layer->backend;
  pd_layer *agent = pd_step_layer(layer, 0, memory->agent);
  pd_block given, basis = agent->out->value;
  PD_TRY(take_gradient(&given, layer, agent->ports));
  if (!given.data) return kPD_NO_ERROR;
  if (memory->boot_activation->derives_from_input) {
    PD_TRY(pd_layer_scratch(layer, &basis, given.rows, given.cols));
    PD_TRY(pd_fill(be, basis, 0));
    PD_TRY(pd_finish_layer(be, basis, pd_layer_bias(agent), kPD_ACT_LINEAR));
  }
  PD_TRY(pd_layer_derive(layer, given, basis, memory->boot_activation));
  return pd_sum_columns(be, pd_bias_gradient(agent, given.cols), given, 1, 1);
}

static paddle_error return_boot(pd_layer *layer, const pd_route *r, const pd_memory_link *memory) {
  if (memory->boot_activation) return return_boot_bias(layer, memory);
  if (memory->boot_input == PD_NONE) return kPD_NO_ERROR;
  return return_units(layer, memory->boot_input, step_port(layer, 0, memory->agent),
                      layer->in[memory->boot_input]->starts[0], pd_live_samples(r, 0));
}

paddle_error pd_group_scan_backward(pd_layer *layer) {
  const pd_group *group = pd_group_of(layer);
  pd_route r;
  PD_TRY(pd_find_route(&r, layer));
  for (size_t step = pd_schedule_steps(&r.of_rows); step-- > 0;) {
    pd_run_mark mark = pd_mark_scratch(layer->run);
    PD_TRY(pd_rewind_scratch(layer->run, mark, step_back(layer, &r, step)));
  }
  for (size_t i = 0; i < group->config->n_memories; i++) {
    PD_TRY(return_boot(layer, &r, &group->memories[i]));
  }
  return kPD_NO_ERROR;
}
