// Turning a list of a config's layers into checked nodes.
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "net/activation.h"
#include "net/graph.h"
#include "net/list.h"

static paddle_error check_input_count(const pd_layer_ops *ops, size_t count) {
  if (count >= ops->min_inputs && count <= ops->max_inputs) return kPD_NO_ERROR;
  bool too_few = count < ops->min_inputs;
  const char *bound = ops->min_inputs == ops->max_inputs ? "" : too_few ? "at least " : "at most ";
  return PD_BAD_MODEL("it has %zu inputs, and takes %s%zu", count, bound,
                      too_few ? ops->min_inputs : ops->max_inputs);
}

static paddle_error find_port(size_t *port, const pd_node *producer, const char *name) {
  const char *second = producer->ops->second_output;
  *port = *name != '\0';
  if (!*name || (second && producer->port_count > 1 && strcmp(name, second) == 0)) {
    return kPD_NO_ERROR;
  }
  return PD_BAD_MODEL("its input \"%.200s\" has no output \"%.60s\"", producer->config->name, name);
}

static paddle_error connect_inputs(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  PD_TRY(check_input_count(node->ops, config->n_inputs));
  PD_TRY(PD_NEW_ARRAY(node->inputs, config->n_inputs));
  for (size_t i = 0; i < config->n_inputs; i++) {
    const Pd__LayerInputConfig *input = config->inputs[i];
    pd_node *producer = NULL;
    size_t port = 0;
    PD_TRY(pd_graph_find_node(&producer, node->graph, node->scope, "its input",
                              input->input_layer_name));
    PD_TRY(find_port(&port, producer, pd_text(input->input_layer_argument)));
    pd_node_connect(node, producer, port);
    node->inputs[i].config = input;
  }
  return kPD_NO_ERROR;
}

static paddle_error connect_out_link(pd_node *node, const pd_graph_entry *entry) {
  // A generator's results go to a data layer.
  const pd_layer_ops *gather = pd_find_layer_type("gather_agent");
  if (node->ops != gather && strcmp(node->ops->type, "data") != 0) {
    return PD_BAD_MODEL("it receives a group's out-link, and is no gather_agent");
  }
  if (entry->group->scope != node->scope) {
    return PD_BAD_MODEL("it receives an out-link of a group that is not beside it");
  }
  node->ops = gather;
  node->on_host = false;
  PD_TRY(PD_NEW_ARRAY(node->inputs, 1));
  pd_node_connect(node, entry->group, entry->out_link);
  return kPD_NO_ERROR;
}

static paddle_error check_input_parts(const pd_node *node) {
  for (size_t i = 0; i < node->input_count; i++) {
    const pd_node_input *input = &node->inputs[i];
    if (input->port > 0 || !input->needs.parts || (input->needs.parts & input->producer->makes)) {
      continue;
    }
    return PD_BAD_MODEL("its input \"%.200s\" gives %s, and must give %s",
                        input->producer->config->name, pd_parts_text(input->producer->makes),
                        pd_parts_text(input->needs.parts));
  }
  return kPD_NO_ERROR;
}

static paddle_error build_node(pd_node *node, const pd_graph_entry *entry) {
  const Pd__LayerConfig *config = node->config;
  node->ops = pd_find_layer_type(config->type);
  if (!node->ops) return PD_FAIL(kPD_NOT_SUPPORTED, "there is no such type of layer");
  if (config->size > INT_MAX) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its size %" PRIu64 " is past the limit of %d", config->size,
                   INT_MAX);
  }
  node->size = (size_t)config->size;
  node->on_host = node->ops->flags & PD_LAYER_ON_HOST;
  node->port_count = node->ops->second_output ? 2 : 1;
  PD_TRY(entry->group ? connect_out_link(node, entry) : connect_inputs(node));
  if (node->input_count == 0) node->sequence_source = PD_NONE;

  const pd_activation *activation = NULL;
  PD_TRY(pd_find_activation(&activation, config->active_type));
  if (node->ops->flags & PD_LAYER_FINISHES) {
    node->activation = activation;
    PD_TRY(pd_check_drop_rate(node));
  }
  if (node->ops->init) PD_TRY(node->ops->init(node));
  if (node->ops->flags & PD_LAYER_COST) node->has_cost = node->graph->has_cost = true;
  node->first_weight = node->graph->weight_count;
  node->graph->weight_count += node->input_count + 1;
  return check_input_parts(node);
}

// The levels of starts that the node's inputs need for its own output to serve.
static unsigned levels_passed_on(const pd_node *node) {
  bool over_sequences = node->activation && node->activation->over_sequences;
  unsigned levels = node->readers_need.levels;
  return node->sequence_source == PD_NONE ? 0 : levels > 0 ? levels : over_sequences;
}

static void pass_needs_back(pd_subgraph *subgraph, const pd_node *node) {
  for (size_t i = 0; i < node->input_count; i++) {
    const pd_needs *needs = &node->inputs[i].needs;
    pd_node *producer = &subgraph->nodes[node->inputs[i].producer->position];
    pd_needs *all = &producer->readers_need;
    bool row_for_row =
        i == node->sequence_source || (node->sequence_source == 0 && !needs->any_rows);
    if (needs->parts) {
      producer->is_read = true;
      all->parts &= needs->parts;
    }
    all->levels = (unsigned)pd_max(all->levels, pd_max(needs->levels, needs->usual_levels));
    if (row_for_row) all->levels = (unsigned)pd_max(all->levels, levels_passed_on(node));
    if (needs->id_limit > 0 && (all->id_limit == 0 || needs->id_limit < all->id_limit)) {
      all->id_limit = needs->id_limit;
    }
  }
}

paddle_error pd_subgraph_build(pd_subgraph *subgraph, pd_graph *graph, char *const *names,
                               size_t count) {
  PD_TRY(PD_NEW_ARRAY(subgraph->nodes, count));
  while (subgraph->count < count) {
    const char *name = names[subgraph->count];
    pd_graph_entry *entry = NULL;
    PD_TRY(pd_graph_find_entry(&entry, graph, "the listed layer", name));
    if (entry->listed) return PD_BAD_MODEL("the layer \"%.200s\" is listed twice", name);
    entry->listed = true;
    pd_node *node = &subgraph->nodes[subgraph->count];
    *node = (pd_node){.config = graph->config.model->layers[entry - graph->entries],
                      .graph = graph,
                      .scope = subgraph,
                      .position = subgraph->count,
                      .bias = PD_NONE,
                      .readers_need = {.parts = PD_ANY_INPUT},
                      .makes = PD_DENSE};
    subgraph->count++;
    PD_TRY(pd_in_layer(node->config, build_node(node, entry)));
    entry->node = node;
  }
  for (size_t i = count; i-- > 0;) pass_needs_back(subgraph, &subgraph->nodes[i]);
  return kPD_NO_ERROR;
}

paddle_error pd_subgraph_check_sources(const pd_subgraph *subgraph) {
  for (const pd_node *node = subgraph->nodes; node < subgraph->nodes + subgraph->count; node++) {
    for (size_t i = 0; i < node->input_count; i++) {
      const pd_node *producer = node->inputs[i].producer;
      if (producer->fed || !(producer->ops->flags & PD_LAYER_SOURCE)) continue;
      return pd_in_layer(node->config,
                         PD_BAD_MODEL("its input \"%.200s\" is fed by no input slot and no link",
                                      producer->config->name));
    }
  }
  return kPD_NO_ERROR;
}

void pd_subgraph_free(pd_subgraph *subgraph) {
  for (size_t i = 0; i < subgraph->count; i++) {
    pd_node *node = &subgraph->nodes[i];
    if (node->settings && node->ops->release_settings) node->ops->release_settings(node);
    free(node->settings);
    free(node->inputs);
  }
  free(subgraph->nodes);
}
