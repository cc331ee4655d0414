// The layer that stands for a recurrent group.
#include "net/layers/group/group.h"

#include <stdlib.h>

#include "net/layers/group/search.h"

static paddle_error forward(pd_layer *layer) {
  const pd_group *group = pd_group_of(layer);
  pd_group_state *state = layer->state;
  if (!state->memories) PD_TRY(PD_NEW_ARRAY(state->memories, group->config->n_memories));
  if (!state->logs) PD_TRY(PD_NEW_ARRAY(state->logs, group->config->n_out_links));
  PD_TRY(pd_group_enter(layer, 0));
  for (size_t i = 0; i < group->config->n_out_links; i++) {
    pd_step_log_restart(&state->logs[i], group->out_sources[i], layer->backend);
  }
  return group->config->generator ? pd_group_generate(layer) : pd_group_scan(layer);
}

static void release_settings(pd_node *node) {
  pd_group *group = node->settings;
  pd_subgraph_free(&group->body);
  free(group->in_agents);
  free(group->out_sources);
  free(group->memories);
}

static void release_state(pd_layer *layer) {
  const Pd__SubModelConfig *config = pd_group_of(layer)->config;
  pd_group_state *state = layer->state;
  for (size_t i = 0; state->memories && i < config->n_memories; i++) {
    pd_port_clear(&state->memories[i].ports[0]);
    pd_port_clear(&state->memories[i].ports[1]);
    pd_array_release(state->memories[i].gradient);
  }
  for (size_t i = 0; state->logs && i < config->n_out_links; i++) pd_step_log_free(&state->logs[i]);
  free(state->memories);
  free(state->logs);
  pd_search_free(state->search);
  for (size_t i = 0; i < state->networks.count; i++) pd_network_free(&state->networks.items[i]);
  free(state->networks.items);
}

const pd_layer_ops pd_layer_group = {.type = "recurrent_layer_group",
                                     .flags = PD_LAYER_SIZES_ITSELF,
                                     .init = pd_group_link,
                                     .forward = forward,
                                     .backward = pd_group_scan_backward,
                                     .release_settings = release_settings,
                                     .release_state = release_state};
