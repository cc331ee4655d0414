#include "net/training/evaluator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const pd_graph *graph_of(const pd_evaluator *evaluator) {
  return &evaluator->lease.model->graph;
}

static pd_metric *find_metric(const pd_evaluator *evaluator, const char *name) {
  for (size_t i = 0; i < evaluator->metrics.count; i++) {
    if (strcmp(evaluator->metrics.items[i].name, name) == 0) return &evaluator->metrics.items[i];
  }
  return NULL;
}

static paddle_error in_metric(const char *name, paddle_error error) {
  if (error) pd_message_prefix("metric \"%.200s\"", name);
  return error;
}

static paddle_error add(pd_evaluator *evaluator, const char *name, pd_metric_settings settings) {
  if (find_metric(evaluator, name)) return PD_FAIL(kPD_OUT_OF_RANGE, "that name is taken");
  if (settings.top_k == 0)
    return PD_FAIL(kPD_OUT_OF_RANGE, "its topK is 0, and must be at least 1");
  for (size_t i = 0; i < settings.layer_count; i++) {
    const pd_node *node = NULL;
    PD_TRY(pd_find_readable_node(&node, graph_of(evaluator), settings.layers[i]));
    settings.layers[i] = node->config->name;
  }
  PD_TRY(PD_LIST_RESERVE(evaluator->metrics, 1));
  char *copy = strdup(name);
  if (!copy) return pd_out_of_memory(strlen(name) + 1);
  evaluator->metrics.items[evaluator->metrics.count++] =
      (pd_metric){.name = copy, .settings = settings};
  return kPD_NO_ERROR;
}

paddle_error pd_evaluator_add(pd_evaluator *evaluator, const char *name,
                              pd_metric_settings settings) {
  return in_metric(name, add(evaluator, name, settings));
}

// A config that was cut keeps evaluators of layers that are gone, and those in a group have no
// output that lasts.
static bool can_read(const pd_graph *graph, const pd_metric_settings *settings) {
  for (size_t i = 0; i < settings->layer_count; i++) {
    size_t index = pd_names_find(&graph->layer_names, settings->layers[i]);
    const pd_node *node = index == PD_NONE ? NULL : graph->entries[index].node;
    if (!node || node->scope != &graph->root) return false;
  }
  return true;
}

// The old tools gave the evaluator of every classification cost the same name.
static paddle_error add_configured(pd_evaluator *evaluator, const char *name,
                                   pd_metric_settings settings) {
  char numbered[256];
  if (!can_read(graph_of(evaluator), &settings)) return kPD_NO_ERROR;
  if (!find_metric(evaluator, name)) return add(evaluator, name, settings);
  (void)snprintf(numbered, sizeof numbered, "%.200s#%zu", name, evaluator->metrics.count);
  return add(evaluator, numbered, settings);
}

static paddle_error add_from_config(pd_evaluator *evaluator, const Pd__EvaluatorConfig *config) {
  bool is_auc = strcmp(config->type, "last-column-auc") == 0;
  if (!is_auc && strcmp(config->type, "classification_error") != 0) return kPD_NO_ERROR;
  if (config->n_input_layers < PD_METRIC_WEIGHT || config->n_input_layers > PD_METRIC_INPUTS) {
    return PD_BAD_MODEL("it has %zu inputs, and takes 2 or 3", config->n_input_layers);
  }
  if (config->top_k < 1)
    return PD_BAD_MODEL("its top_k is %d, and must be at least 1", config->top_k);
  pd_metric_settings settings = {.kind = is_auc ? PD_AUC : PD_CLASSIFICATION_ERROR,
                                 .layer_count = config->n_input_layers,
                                 .top_k = (uint64_t)config->top_k,
                                 .threshold = (paddle_real)config->classification_threshold};
  for (size_t i = 0; i < settings.layer_count; i++) settings.layers[i] = config->input_layers[i];
  return add_configured(evaluator, config->name, settings);
}

static paddle_error add_from_layer(pd_evaluator *evaluator, const pd_node *node) {
  if (node->ops != pd_find_layer_type("auc-validation")) return kPD_NO_ERROR;
  pd_metric_settings settings = {.kind = PD_AUC, .layer_count = node->input_count, .top_k = 1};
  for (size_t i = 0; i < node->input_count; i++) {
    settings.layers[i] = node->inputs[i].producer->config->name;
  }
  return add_configured(evaluator, node->config->name, settings);
}

static paddle_error equip(pd_evaluator *evaluator, const pd_machine *machine) {
  PD_TRY(pd_lease_share(&evaluator->lease, &machine->lease, NULL));
  const pd_graph *graph = graph_of(evaluator);
  for (size_t i = 0; i < graph->config.model->n_evaluators; i++) {
    const Pd__EvaluatorConfig *config = graph->config.model->evaluators[i];
    PD_TRY(in_metric(config->name, add_from_config(evaluator, config)));
  }
  for (size_t i = 0; i < graph->root.count; i++) {
    const pd_node *node = &graph->root.nodes[i];
    PD_TRY(in_metric(node->config->name, add_from_layer(evaluator, node)));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_evaluator_create(pd_evaluator **evaluator, const pd_machine *machine) {
  PD_TRY(PD_NEW_ARRAY(*evaluator, 1));
  paddle_error error = equip(*evaluator, machine);
  if (error) pd_evaluator_destroy(*evaluator);
  return error;
}

void pd_evaluator_destroy(pd_evaluator *evaluator) {
  for (size_t i = 0; i < evaluator->metrics.count; i++)
    pd_metric_free(&evaluator->metrics.items[i]);
  free(evaluator->metrics.items);
  pd_lease_end(&evaluator->lease);
  free(evaluator);
}

void pd_evaluator_reset(pd_evaluator *evaluator) {
  for (size_t i = 0; i < evaluator->metrics.count; i++) {
    evaluator->metrics.items[i].counted = (pd_tally){0};
  }
}

static paddle_error measure(pd_metric *metric, pd_machine *machine) {
  pd_slot slots[PD_METRIC_INPUTS] = {0};
  for (size_t i = 0; i < metric->settings.layer_count; i++) {
    const pd_node *node = NULL;
    PD_TRY(pd_find_readable_node(&node, pd_machine_graph(machine), metric->settings.layers[i]));
    PD_TRY(pd_in_layer(node->config, pd_inspect_output(&slots[i], machine, node)));
  }
  return pd_metric_measure(metric, slots);
}

static paddle_error update(pd_evaluator *evaluator, pd_machine *machine) {
  pd_metric *metrics = evaluator->metrics.items;
  if (!machine->caller) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the machine has run no forward, or its latest one failed");
  }
  for (size_t i = 0; i < evaluator->metrics.count; i++) {
    PD_TRY(in_metric(metrics[i].name, measure(&metrics[i], machine)));
  }
  for (size_t i = 0; i < evaluator->metrics.count; i++) metrics[i].counted = metrics[i].pending;
  return kPD_NO_ERROR;
}

paddle_error pd_evaluator_update(pd_evaluator *evaluator, pd_machine *machine) {
  PD_TRY(pd_machine_claim(machine));
  return pd_machine_unclaim(machine, update(evaluator, machine));
}

paddle_error pd_evaluator_value(double *value, pd_evaluator *evaluator, const char *name) {
  pd_metric *metric = find_metric(evaluator, name);
  if (!metric) return PD_FAIL(kPD_OUT_OF_RANGE, "there is no metric \"%.200s\"", name);
  return in_metric(name, pd_metric_value(value, metric));
}
