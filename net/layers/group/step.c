// One step of a group, and the memories that lead from each to the next.
#include "math/transfer.h"
#include "net/activation.h"
#include "net/layers/group/group.h"

paddle_error pd_group_enter(pd_layer *layer, size_t step) {
  pd_group_state *state = layer->state;
  if (step == state->networks.count) {
    PD_TRY(PD_LIST_RESERVE(state->networks, 1));
    state->networks.items[state->networks.count++] = (pd_network){0};
  }
  state->current = step;
  return pd_network_prepare(&state->networks.items[step], &pd_group_of(layer)->body, layer->run);
}

static pd_port *spare_port(pd_layer *layer, size_t memory) {
  pd_memory_state *state = &((pd_group_state *)layer->state)->memories[memory];
  state->current = !state->current;
  return &state->ports[state->current];
}

static void show_to_agents(pd_layer *layer) {
  const pd_group *group = pd_group_of(layer);
  const pd_group_state *state = layer->state;
  for (size_t i = 0; i < group->config->n_memories; i++) {
    pd_port *agent = pd_inner_port(layer, group->memories[i].agent);
    agent->signal = state->memories[i].ports[state->memories[i].current].signal;
    pd_port_publish(agent, layer->backend);
  }
}

static paddle_error make_ids(pd_layer *layer, pd_port *port, size_t count) {
  port->signal = (pd_signal){.parts = PD_IDS, .ids.count = count};
  return pd_port_allocate(port, layer->backend);
}

static paddle_error boot_constant(pd_layer *layer, pd_port *port, const pd_memory_link *memory,
                                  size_t count) {
  const pd_backend *be = layer->backend;
  if (memory->config->has_boot_with_const_id && !memory->boot_activation) {
    PD_TRY(make_ids(layer, port, count));
    return pd_fill_ints(be, port->signal.ids, (int)memory->config->boot_with_const_id);
  }
  port->signal = (pd_signal){0};
  pd_signal_shape(&port->signal, count, memory->agent->size);
  PD_TRY(pd_port_allocate(port, be));
  pd_block value = port->signal.value;
  PD_TRY(pd_fill(be, value, 0));
  if (!memory->boot_activation) return kPD_NO_ERROR;
  paddle_real *bias = pd_layer_bias(pd_step_layer(layer, 0, memory->agent));
  PD_TRY(pd_finish_layer(be, value, bias, kPD_ACT_LINEAR));
  return pd_layer_activate(layer, value, memory->boot_activation);
}

static bool boot_wants_gradient(const pd_layer *layer, const pd_memory_link *memory) {
  if (!pd_layer_records(layer)) return false;
  if (memory->boot_input == PD_NONE) return memory->agent->learns;
  return pd_input_wants_gradient(layer, memory->boot_input);
}

paddle_error pd_group_boot(pd_layer *layer, pd_ints samples, size_t total) {
  const pd_group *group = pd_group_of(layer);
  pd_group_state *state = layer->state;
  for (size_t i = 0; i < group->config->n_memories; i++) {
    const pd_memory_link *memory = &group->memories[i];
    state->memories[i].current = 0;  // so that a repeated batch finds each port large enough
    pd_port *port = spare_port(layer, i);
    pd_inner_port(layer, memory->agent)->wants_gradient = boot_wants_gradient(layer, memory);
    if (memory->boot_input == PD_NONE) {
      PD_TRY(boot_constant(layer, port, memory, samples.count));
      continue;
    }
    const pd_signal *boot = layer->in[memory->boot_input];
    PD_TRY(pd_check_units(boot, memory->config->boot_layer_name, total));
    PD_TRY(pd_pick_units(layer, port, 0, boot, boot->starts[0], samples));
  }
  show_to_agents(layer);
  return kPD_NO_ERROR;
}

static paddle_error read_units(const pd_signal **signal, pd_layer *layer, const pd_layer *inner,
                               size_t units) {
  PD_TRY(pd_check_units(inner->out, inner->node->config->name, units));
  return pd_port_view(signal, inner->ports, layer->backend);
}

paddle_error pd_group_step(pd_layer *layer, size_t units, size_t first_link) {
  const pd_group *group = pd_group_of(layer);
  pd_group_state *state = layer->state;
  PD_TRY(pd_network_run(&state->networks.items[state->current]));
  for (size_t i = first_link; i < group->config->n_out_links; i++) {
    const pd_signal *result = NULL;
    PD_TRY(read_units(&result, layer, pd_step_layer(layer, state->current, group->out_sources[i]),
                      units));
    PD_TRY(pd_step_log_append(&state->logs[i], result, group->out_sources[i]->config->name));
  }
  return kPD_NO_ERROR;
}

static bool is_prefix(pd_ints units) {
  for (size_t i = 0; i < units.count; i++) {
    if ((size_t)units.data[i] != i) return false;
  }
  return true;
}

paddle_error pd_group_remember(pd_layer *layer, pd_ints kept, size_t units, const int *words) {
  const pd_group *group = pd_group_of(layer);
  pd_group_state *state = layer->state;
  for (size_t i = 0; i < group->config->n_memories; i++) {
    const pd_memory_link *memory = &group->memories[i];
    if (words && memory->source == group->out_sources[0]) {
      pd_port *port = spare_port(layer, i);
      PD_TRY(make_ids(layer, port, kept.count));
      PD_TRY(pd_copy_bytes(layer->backend, port->signal.ids.data, words, kept.count * sizeof(int)));
    } else if (pd_memory_is_static(memory) && is_prefix(kept)) {
      pd_signal *held = &state->memories[i].ports[state->memories[i].current].signal;
      pd_first_units(held, held, kept.count);
    } else {
      const pd_signal *left = NULL;
      PD_TRY(read_units(&left, layer, pd_step_layer(layer, state->current, memory->source), units));
      PD_TRY(pd_pick_units(layer, spare_port(layer, i), 0, left, left->starts[0], kept));
    }
  }
  show_to_agents(layer);
  return kPD_NO_ERROR;
}

paddle_error pd_group_advance(pd_layer *layer, size_t kept, size_t units) {
  const pd_group *group = pd_group_of(layer);
  size_t last = ((const pd_group_state *)layer->state)->current;
  PD_TRY(pd_group_enter(layer, last + 1));
  for (size_t i = 0; i < group->config->n_memories; i++) {
    const pd_layer *source = pd_step_layer(layer, last, group->memories[i].source);
    pd_port *agent = pd_inner_port(layer, group->memories[i].agent);
    const pd_signal *left = NULL;
    PD_TRY(read_units(&left, layer, source, units));
    pd_first_units(&agent->signal, left, kept);
    pd_port_publish(agent, layer->backend);
    agent->wants_gradient = source->ports->wants_gradient;
  }
  return kPD_NO_ERROR;
}

paddle_error pd_group_gather(pd_layer *layer, size_t link, pd_ints units, pd_ints samples) {
  const pd_signal *log = &((const pd_group_state *)layer->state)->logs[link].signal;
  pd_port *port = &layer->ports[link];
  PD_TRY(pd_pick_units(layer, port, 1, log, log->starts[0], units));
  PD_TRY(pd_port_new_starts(port, 0, samples.count));
  const pd_ints *starts = port->signal.starts;
  for (size_t i = 0; i < samples.count; i++) {
    starts[0].data[i] = starts[1].count > 0 ? starts[1].data[samples.data[i]] : samples.data[i];
  }
  return kPD_NO_ERROR;
}
