// Building a group's body, and checking and connecting the links across its edge.
#include <stdlib.h>
#include <string.h>

#include "net/activation.h"
#include "net/layers/group/group.h"
#include "net/layers/group/search.h"

static paddle_error find_inner(pd_node **found, const pd_node *node, const char *role,
                               const char *name) {
  const pd_group *group = node->settings;
  return pd_graph_find_node(found, node->graph, &group->body, role, name);
}

static paddle_error claim_agent(pd_node **agent, const pd_node *node, const char *type,
                                const char *name) {
  PD_TRY(find_inner(agent, node, "the end of a link", name));
  if (strcmp((*agent)->ops->type, type) != 0) {
    return PD_BAD_MODEL("a link ends at \"%.200s\", which is no %s", name, type);
  }
  if ((*agent)->fed) return PD_BAD_MODEL("two links end at \"%.200s\"", name);
  (*agent)->fed = true;
  return kPD_NO_ERROR;
}

static paddle_error check_link(const pd_node *from, const Pd__LayerConfig *to) {
  if (!(from->makes & (PD_DENSE | PD_IDS))) {
    return PD_BAD_MODEL("\"%.200s\" gives %s, and a link carries a dense matrix or ids",
                        from->config->name, pd_parts_text(from->makes));
  }
  if (from->size == to->size || !(from->makes & PD_DENSE)) return kPD_NO_ERROR;
  return PD_BAD_MODEL("\"%.200s\" of size %zu is linked to \"%.200s\" of size %zu",
                      from->config->name, from->size, to->name, (size_t)to->size);
}

// The group reads the outer layer on the agent's behalf. `levels` is how many the steps take off.
static paddle_error connect_outer(pd_node *node, const pd_node *agent, const char *name,
                                  unsigned levels) {
  pd_node *outer = NULL;
  PD_TRY(pd_graph_find_node(&outer, node->graph, node->scope, "the linked layer", name));
  PD_TRY(check_link(outer, agent->config));
  const pd_needs *inner = &agent->readers_need;
  unsigned parts = inner->parts & (PD_DENSE | PD_IDS);
  pd_node_connect(node, outer, 0);
  node->inputs[node->input_count - 1].needs =
      (pd_needs){.parts = parts ? parts : PD_DENSE | PD_IDS,
                 .usual_levels = (unsigned)pd_min(inner->levels + levels, 2),
                 .id_limit = inner->id_limit,
                 .lowest_id = -1,
                 .any_rows = true};
  return kPD_NO_ERROR;
}

static paddle_error link_memory(pd_node *node, pd_memory_link *memory,
                                const Pd__MemoryConfig *config) {
  pd_node *agent = NULL, *source = NULL;
  PD_TRY(claim_agent(&agent, node, "agent", config->link_name));
  PD_TRY(find_inner(&source, node, "the remembered layer", config->layer_name));
  PD_TRY(check_link(source, agent->config));
  *memory = (pd_memory_link){config, agent, source, PD_NONE, NULL};
  if (*pd_text(config->boot_layer_name)) {
    memory->boot_input = node->input_count;
    return connect_outer(node, agent, config->boot_layer_name, 0);
  }
  if (!*pd_text(config->boot_bias_parameter_name)) return kPD_NO_ERROR;
  PD_TRY(pd_find_activation(&memory->boot_activation, config->boot_bias_active_type));
  if (memory->boot_activation->over_sequences) {
    return PD_BAD_MODEL("a boot bias is no sequence, so it cannot take sequence_softmax");
  }
  return pd_node_bind_bias(agent, config->boot_bias_parameter_name, agent->size);
}

static paddle_error link_output(pd_node *node, size_t index, const Pd__LinkConfig *config) {
  pd_group *group = node->settings;
  pd_graph *graph = node->graph;
  pd_graph_entry *receiver = NULL;
  PD_TRY(find_inner(&group->out_sources[index], node, "the out-link", config->layer_name));
  PD_TRY(pd_graph_find_entry(&receiver, graph, "the end of an out-link", config->link_name));
  if (receiver->group) return PD_BAD_MODEL("two links end at \"%.200s\"", config->link_name);
  if (receiver->node) {
    return PD_BAD_MODEL("an out-link ends at \"%.200s\", which does not come after the group",
                        config->link_name);
  }
  receiver->group = node;
  receiver->out_link = index;
  return check_link(group->out_sources[index],
                    graph->config.model->layers[receiver - graph->entries]);
}

static paddle_error link_generator(pd_node *node) {
  pd_group *group = node->settings;
  const Pd__SubModelConfig *config = group->config;
  PD_TRY(pd_search_check_config(config->generator));
  PD_TRY(pd_expect_equal("the number of a generator's in-links", config->n_in_links, 0));
  PD_TRY(pd_expect_positive("the number of a generator's out-links", config->n_out_links));
  PD_TRY(pd_expect_positive("the number of a generator's boot layers", node->input_count));
  PD_TRY(find_inner(&group->end_marker, node, "the eos layer", config->generator->eos_layer_name));
  if (!(group->end_marker->makes & PD_IDS)) {
    return PD_BAD_MODEL("the eos layer \"%.200s\" gives no ids", group->end_marker->config->name);
  }
  const pd_node *words = group->out_sources[0];
  unsigned needed = config->generator->beam_size > 1 ? PD_IDS | PD_SCORES : PD_IDS;
  if ((words->makes & needed) == needed) return kPD_NO_ERROR;
  return PD_BAD_MODEL("its first out-link \"%.200s\" is a %.60s layer, and must be a maxid",
                      words->config->name, words->config->type);
}

static paddle_error link_all(pd_node *node) {
  pd_group *group = node->settings;
  const Pd__SubModelConfig *config = group->config;
  free(node->inputs);
  PD_TRY(PD_NEW_ARRAY(node->inputs, config->n_in_links + config->n_memories));
  PD_TRY(PD_NEW_ARRAY(group->in_agents, config->n_in_links));
  PD_TRY(PD_NEW_ARRAY(group->memories, config->n_memories));
  PD_TRY(PD_NEW_ARRAY(group->out_sources, config->n_out_links));
  for (size_t i = 0; i < config->n_in_links; i++) {
    const Pd__LinkConfig *link = config->in_links[i];
    PD_TRY(claim_agent(&group->in_agents[i], node, "scatter_agent", link->link_name));
    PD_TRY(connect_outer(node, group->in_agents[i], link->layer_name, 1));
  }
  for (size_t i = 0; i < config->n_memories; i++) {
    PD_TRY(link_memory(node, &group->memories[i], config->memories[i]));
  }
  for (size_t i = 0; i < config->n_out_links; i++)
    PD_TRY(link_output(node, i, config->out_links[i]));
  PD_TRY(pd_subgraph_check_sources(&group->body));
  if (config->generator) return link_generator(node);
  for (size_t i = 0; i < group->body.count; i++) {
    node->learns |= group->body.nodes[i].learns;
    node->has_cost |= group->body.nodes[i].has_cost;
  }
  return pd_expect_positive("the number of its in-links", config->n_in_links);
}

paddle_error pd_group_link(pd_node *node) {
  pd_graph *graph = node->graph;
  size_t index = pd_names_find(&graph->group_names, node->config->name);
  if (index == PD_NONE) return PD_BAD_MODEL("no sub-model of a recurrent_nn has its name");
  if (node->scope->depth == PD_MAX_GROUP_DEPTH) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "groups are nested past the limit of %d", PD_MAX_GROUP_DEPTH);
  }
  PD_TRY(pd_node_new_settings(node, sizeof(pd_group)));
  pd_group *group = node->settings;
  group->config = graph->config.model->sub_models[index];
  group->body.depth = node->scope->depth + 1;
  node->makes = 0;
  node->port_count = pd_max(group->config->n_out_links, 1);
  node->state_size = sizeof(pd_group_state);
  PD_TRY(pd_subgraph_build(&group->body, graph, group->config->layer_names,
                           group->config->n_layer_names));
  return link_all(node);
}

unsigned pd_group_link_makes(const pd_node *node, size_t link) {
  const pd_group *group = node->settings;
  const Pd__GeneratorConfig *generator = group->config->generator;
  if (!generator || link > 0) return group->out_sources[link]->makes & (PD_DENSE | PD_IDS);
  return pd_search_result_count(generator) > 1 ? PD_IDS | PD_DENSE | PD_SCORES : PD_IDS;
}
