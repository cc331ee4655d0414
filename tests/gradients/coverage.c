// No backward goes unchecked. This suite is linked last, and so runs after all the others.
#include <string.h>

#include "net/activation.h"
#include "net/layers/mixed/terms.h"
#include "net/layers/registry.h"
#include "tests/gradients/check.h"

enum { MOST_CHECKED = 256 };

static const void *checked[MOST_CHECKED];

bool is_cost_type(const char *type) { return pd_find_layer_type(type)->flags & PD_LAYER_COST; }

// The place of `thing` in the list, or else the first free one.
static const void **place_of(const void *thing) {
  const void **place = checked;
  while (*place && *place != thing) place++;
  return place;
}

static void count_term(const pd_term_ops *const *types, const char *type) {
  while (strcmp((*types)->type, type) != 0) types++;
  *place_of(*types) = *types;
}

void count_as_checked(const Pd__ModelConfig *config) {
  for (size_t i = 0; i < config->n_layers; i++) {
    const Pd__LayerConfig *layer = config->layers[i];
    const pd_layer_ops *ops = pd_find_layer_type(layer->type);
    const pd_activation *activation = NULL;
    *place_of(ops) = ops;
    if ((ops->flags & PD_LAYER_FINISHES) && !pd_find_activation(&activation, layer->active_type)) {
      *place_of(activation) = activation;
    }
    for (size_t j = 0; j < layer->n_inputs; j++) {
      const Pd__ProjectionConfig *projection = layer->inputs[j]->proj_conf;
      if (projection) count_term(pd_projections, projection->type);
    }
    for (size_t j = 0; j < layer->n_operator_confs; j++) {
      count_term(pd_operators, layer->operator_confs[j]->type);
    }
  }
}

// They give ids, boxes or nothing, are fed from outside, or are refused.
static bool has_no_gradient(const char *type) {
  static const char *const types[] = {"agent",
                                      "auc-validation",
                                      "crf_decoding",
                                      "cross_entropy_over_beam",
                                      "data",
                                      "detection_output",
                                      "eos_id",
                                      "kmax_seq_score",
                                      "maxid",
                                      "mdlstmemory",
                                      "pnpair-validation",
                                      "print",
                                      "priorbox",
                                      "sampling_id",
                                      "scatter_agent"};
  for (size_t i = 0; i < COUNT_OF(types); i++) {
    if (strcmp(types[i], type) == 0) return true;
  }
  return false;
}

static void every_layer_is_checked(void) {
  for (const pd_layer_name *entry = pd_layer_names; entry->name; entry++) {
    const pd_layer_ops *ops = entry->ops;
    if (has_no_gradient(ops->type)) {
      EXPECT(!ops->backward, "%s has a backward after all", entry->name);
    } else {
      EXPECT(ops->backward && *place_of(ops), "the layer %s is not checked", entry->name);
    }
  }
}

static void every_term_is_checked(void) {
  for (const pd_term_ops *const *ops = pd_projections; *ops; ops++) {
    EXPECT(*place_of(*ops) != NULL, "the projection %s is not checked", (*ops)->type);
  }
  for (const pd_term_ops *const *ops = pd_operators; *ops; ops++) {
    EXPECT(*place_of(*ops) != NULL, "the operator %s is not checked", (*ops)->type);
  }
}

static void every_activation_is_checked(void) {
  for (const pd_activation *activation = pd_activations; activation->name; activation++) {
    EXPECT(*place_of(activation) != NULL, "the activation %s is not checked", activation->name);
  }
}

TEST_SUITE(coverage, TEST(every_layer_is_checked), TEST(every_term_is_checked),
           TEST(every_activation_is_checked))
