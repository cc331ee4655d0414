#include "net/graph.h"

#include <stdlib.h>
#include <string.h>

#include "net/layer.h"
#include "net/list.h"

paddle_error pd_graph_find_entry(pd_graph_entry **entry, const pd_graph *graph, const char *role,
                                 const char *name) {
  size_t index = pd_names_find(&graph->layer_names, name);
  if (index == PD_NONE) return PD_BAD_MODEL("%s \"%.200s\" is no layer of the model", role, name);
  *entry = &graph->entries[index];
  return kPD_NO_ERROR;
}

paddle_error pd_graph_find_node(pd_node **node, const pd_graph *graph, const pd_subgraph *scope,
                                const char *role, const char *name) {
  pd_graph_entry *entry = NULL;
  PD_TRY(pd_graph_find_entry(&entry, graph, role, name));
  *node = entry->node;
  if (!*node) {
    return PD_BAD_MODEL(
        "%s \"%.200s\" has not run by then: the layers form a cycle, are out of order, or leave it "
        "out",
        role, name);
  }
  if ((*node)->scope == scope) return kPD_NO_ERROR;
  return PD_BAD_MODEL("%s \"%.200s\" is on the other side of a recurrent group's edge", role, name);
}

static paddle_error index_layers(pd_names *names, const Pd__ModelConfig *model) {
  return pd_names_build(names, "layers", model->layers, model->n_layers,
                        offsetof(Pd__LayerConfig, name));
}

static paddle_error index_names(pd_graph *graph) {
  const Pd__ModelConfig *model = graph->config.model;
  PD_TRY(index_layers(&graph->layer_names, model));
  PD_TRY(pd_index_parameters(&graph->parameter_names, model));
  // Any other type of model ignores its sub-models.
  size_t groups = strcmp(model->type, "recurrent_nn") == 0 ? model->n_sub_models : 0;
  PD_TRY(pd_names_build(&graph->group_names, "sub-models", model->sub_models, groups,
                        offsetof(Pd__SubModelConfig, name)));
  PD_TRY(PD_NEW_ARRAY(graph->uses, model->n_parameters));
  PD_TRY(PD_NEW_ARRAY(graph->bound, model->n_parameters));
  return PD_NEW_ARRAY(graph->entries, model->n_layers);
}

static paddle_error find_slots(pd_node ***nodes, const pd_graph *graph, const char *role,
                               char *const *names, size_t count) {
  PD_TRY(PD_NEW_ARRAY(*nodes, count));
  for (size_t i = 0; i < count; i++) {
    PD_TRY(pd_graph_find_node(&(*nodes)[i], graph, &graph->root, role, names[i]));
  }
  return kPD_NO_ERROR;
}

static paddle_error build_root(pd_graph *graph, const Pd__SubModelConfig *root) {
  if (root->n_layer_names == 0) return PD_BAD_MODEL("the model has no layers");
  // The writers put the slots after the layers, so a config without them was cut short.
  if (root->n_input_layer_names == 0) return PD_BAD_MODEL("the model names no input layers");
  if (root->n_output_layer_names == 0) return PD_BAD_MODEL("the model names no output layers");
  PD_TRY(pd_subgraph_build(&graph->root, graph, root->layer_names, root->n_layer_names));

  graph->input_count = root->n_input_layer_names;
  graph->output_count = root->n_output_layer_names;
  PD_TRY(
      find_slots(&graph->inputs, graph, "the input", root->input_layer_names, graph->input_count));
  PD_TRY(find_slots(&graph->outputs, graph, "the output", root->output_layer_names,
                    graph->output_count));
  for (size_t i = 0; i < graph->output_count; i++) graph->outputs[i]->is_output = true;
  for (size_t i = 0; i < graph->input_count; i++) {
    pd_node *input = graph->inputs[i];
    if (input->fed || strcmp(input->ops->type, "data") != 0) {
      return PD_BAD_MODEL("the input \"%.200s\" %s", input->config->name,
                          input->fed ? "is listed twice" : "is no data layer");
    }
    input->fed = true;
  }
  return pd_subgraph_check_sources(&graph->root);
}

paddle_error pd_fill_plain_root(Pd__SubModelConfig *root, char **room,
                                const Pd__ModelConfig *model) {
  const Pd__ExternalConfig *external = model->external_config;
  for (size_t i = 0; i < model->n_layers; i++) room[i] = model->layers[i]->name;
  if (external) {
    pd_names names = {0};
    paddle_error error = index_layers(&names, model);
    for (size_t i = 0; !error && i < external->n_layer_names; i++) {
      size_t index = pd_names_find(&names, external->layer_names[i]);
      if (index != PD_NONE) room[index] = NULL;
    }
    free(names.entries);
    PD_TRY(error);
  }
  root->layer_names = room;
  root->n_layer_names = 0;
  for (size_t i = 0; i < model->n_layers; i++) {
    if (room[i]) room[root->n_layer_names++] = room[i];
  }
  root->n_input_layer_names = model->n_input_layer_names;
  root->input_layer_names = model->input_layer_names;
  root->n_output_layer_names = model->n_output_layer_names;
  root->output_layer_names = model->output_layer_names;
  return kPD_NO_ERROR;
}

static paddle_error build_plain_root(pd_graph *graph) {
  Pd__SubModelConfig root = {0};
  char **room = NULL;
  PD_TRY(PD_NEW_ARRAY(room, graph->config.model->n_layers));
  paddle_error error = pd_fill_plain_root(&root, room, graph->config.model);
  if (!error) error = build_root(graph, &root);
  free(room);
  return error;
}

paddle_error pd_graph_build(pd_graph *graph, pd_bytes config, pd_purpose purpose) {
  graph->purpose = purpose;
  PD_TRY(pd_config_parse(&graph->config, config));
  const Pd__ModelConfig *model = graph->config.model;
  if (strcmp(model->type, "multi_nn") == 0) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "a multi_nn model holds several networks; write a config for each of them");
  }
  if (model->n_layers > PD_MAX_LAYERS) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "the model's %zu layers are past the limit of %d",
                   model->n_layers, PD_MAX_LAYERS);
  }
  PD_TRY(index_names(graph));
  if (strcmp(model->type, "recurrent_nn") != 0) return build_plain_root(graph);
  size_t root = pd_names_find(&graph->group_names, "root");
  if (root == PD_NONE) return PD_BAD_MODEL("the recurrent_nn model has no sub-model \"root\"");
  return build_root(graph, model->sub_models[root]);
}

void pd_graph_free(pd_graph *graph) {
  pd_subgraph_free(&graph->root);
  free(graph->inputs);
  free(graph->outputs);
  free(graph->entries);
  free(graph->uses);
  free(graph->bound);
  free(graph->layer_names.entries);
  free(graph->parameter_names.entries);
  free(graph->group_names.entries);
  pd_config_free(&graph->config);
}
