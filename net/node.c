#include "net/node.h"

#include <inttypes.h>
#include <stdlib.h>

#include "net/activation.h"
#include "net/graph.h"

paddle_error pd_in_layer(const Pd__LayerConfig *config, paddle_error error) {
  if (error) pd_message_prefix("layer \"%.200s\" (%.60s)", config->name, config->type);
  return error;
}

const char *pd_parts_text(unsigned parts) {
  static const char *const texts[] = {[0] = "nothing",
                                      [PD_DENSE] = "a dense matrix",
                                      [PD_SPARSE] = "a sparse matrix",
                                      [PD_MATRIX_PARTS] = "a matrix",
                                      [PD_IDS] = "ids",
                                      [PD_DENSE | PD_IDS] = "a dense matrix or ids",
                                      [PD_SPARSE | PD_IDS] = "a sparse matrix or ids",
                                      [PD_ANY_INPUT] = "a matrix or ids"};
  return texts[parts & PD_ANY_INPUT];
}

void pd_node_connect(pd_node *node, const pd_node *producer, size_t port) {
  node->inputs[node->input_count++] =
      (pd_node_input){.producer = producer,
                      .port = port,
                      .parameter = PD_NONE,
                      .needs = {.parts = PD_DENSE, .width = producer->size}};
}

paddle_error pd_expect_equal(const char *what, uint64_t actual, uint64_t needed) {
  if (actual == needed) return kPD_NO_ERROR;
  return PD_BAD_MODEL("%s is %" PRIu64 ", and must be %" PRIu64, what, actual, needed);
}

paddle_error pd_expect_positive(const char *what, uint64_t value) {
  return value > 0 ? kPD_NO_ERROR : PD_BAD_MODEL("%s is 0, and must be positive", what);
}

paddle_error pd_count_values(size_t *count, const uint64_t *factors, size_t factor_count) {
  uint64_t product = 1;
  for (size_t i = 0; i < factor_count; i++) {
    uint64_t before = product;
    if (__builtin_mul_overflow(before, factors[i], &product) || product > PD_MAX_SIGNAL_VALUES) {
      return PD_FAIL(kPD_OUT_OF_RANGE,
                     "%" PRIu64 " x %" PRIu64 " values are past the limit of %" PRIu64, before,
                     factors[i], PD_MAX_SIGNAL_VALUES);
    }
  }
  *count = (size_t)product;
  return kPD_NO_ERROR;
}

paddle_error pd_node_expect_input_size(const pd_node *node, size_t input, uint64_t size) {
  const pd_node *producer = node->inputs[input].producer;
  if (producer->size == size) return kPD_NO_ERROR;
  return PD_BAD_MODEL("its input \"%.200s\" has size %zu, and must have %" PRIu64,
                      producer->config->name, producer->size, size);
}

static void note_use(pd_node *node, size_t parameter) {
  pd_graph *graph = node->graph;
  pd_parameter_use *use = &graph->uses[parameter];
  node->learns |= !graph->config.model->parameters[parameter]->is_static;
  if (use->bound) return;
  // A group's layers are built while the group is the last of the root's.
  *use = (pd_parameter_use){.bound = true, .first_user = graph->root.count - 1};
  graph->bound[graph->bound_count++] = parameter;
}

static paddle_error bind(size_t *parameter, pd_node *node, const char *name, uint64_t count) {
  const pd_graph *graph = node->graph;
  size_t index = pd_names_find(&graph->parameter_names, name);
  if (index == PD_NONE) return PD_BAD_MODEL("the model has no parameter \"%.200s\"", name);
  size_t size = pd_parameter_dense_count(graph->config.model->parameters[index]);
  if (size != count) {
    return PD_BAD_MODEL("its parameter \"%.200s\" has %zu values, and must have %" PRIu64, name,
                        size, count);
  }
  *parameter = index;
  note_use(node, index);
  return kPD_NO_ERROR;
}

paddle_error pd_node_use_weight(pd_node *node, size_t input, uint64_t rows, uint64_t cols) {
  const char *name = pd_text(node->inputs[input].config->input_parameter_name);
  size_t count = 0;
  if (!*name) return PD_BAD_MODEL("its input %zu names no parameter, and needs one", input);
  PD_TRY(PD_COUNT_VALUES(&count, rows, cols));
  return bind(&node->inputs[input].parameter, node, name, count);
}

paddle_error pd_node_bind_bias(pd_node *node, const char *name, uint64_t count) {
  return bind(&node->bias, node, name, count);
}

paddle_error pd_node_use_bias(pd_node *node, uint64_t count) {
  const char *name = pd_text(node->config->bias_parameter_name);
  return *name ? pd_node_bind_bias(node, name, count) : kPD_NO_ERROR;
}

paddle_error pd_node_require_bias(pd_node *node, uint64_t count) {
  PD_TRY(pd_node_use_bias(node, count));
  return node->bias == PD_NONE ? PD_BAD_MODEL("it names no bias, and needs one") : kPD_NO_ERROR;
}

void pd_node_reads_rows(pd_node *node, size_t input, size_t width) {
  size_t parameter = input == node->input_count ? node->bias : node->inputs[input].parameter;
  if (parameter == PD_NONE || node->graph->uses[parameter].row_width > 0) return;
  node->graph->uses[parameter].row_width = width;
}

bool pd_node_packs_each_batch(const pd_node *node) {
  return node->graph->purpose == PD_FOR_TRAINING;
}

paddle_error pd_node_need_ids(pd_node *node, size_t input, int lowest, uint64_t limit) {
  PD_TRY(pd_expect_positive("the number of different ids", limit));
  pd_needs *needs = &node->inputs[input].needs;
  needs->parts = PD_IDS;
  needs->lowest_id = lowest;
  needs->id_limit = (size_t)limit;
  return kPD_NO_ERROR;
}

paddle_activation pd_node_fuse_activation(pd_node *node, unsigned allowed) {
  const pd_activation *activation = node->activation;
  node->activation_fused = activation && !activation->apply && (allowed >> activation->kernel & 1);
  return node->activation_fused ? activation->kernel : kPD_ACT_LINEAR;
}

paddle_error pd_node_new_settings(pd_node *node, size_t bytes) {
  node->settings = calloc(1, pd_max(bytes, 1));
  return node->settings ? kPD_NO_ERROR : pd_out_of_memory(bytes);
}
