// The costs of a prediction against a label.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "net/builder/layers.h"

typedef struct {
  const char *type;
  unsigned label_parts;
  const char *activation;  // that makes the prediction a probability, where it must be one
} cost_kind;

static const cost_kind kinds[] = {
    [kPD_COST_CLASSIFICATION] = {"multi-class-cross-entropy", PD_IDS, "softmax"},
    [kPD_COST_SQUARE_ERROR] = {"square_error", PD_MATRIX_PARTS, NULL},
    [kPD_COST_MULTI_BINARY_LABEL] = {"multi_binary_label_cross_entropy", PD_ANY_INPUT, "sigmoid"},
    [kPD_COST_SOFT_BINARY_LABEL] = {"soft_binary_class_cross_entropy", PD_DENSE, "sigmoid"},
    [kPD_COST_SMOOTH_L1] = {"smooth_l1", PD_DENSE, NULL},
    [kPD_COST_HUBER_REGRESSION] = {"huber_regression", PD_DENSE, NULL},
    [kPD_COST_HUBER_CLASSIFICATION] = {"huber_classification", PD_IDS, NULL}};

// A layer without weights may pass on the probabilities of another. Any cost takes a softmax.
static paddle_error check_probabilities(const Pd__LayerConfig *prediction, const char *needed) {
  const char *activation = pd_text(prediction->active_type);
  bool learns = prediction->n_inputs > 0 && prediction->inputs[0]->input_parameter_name;
  if (!needed || !learns || strstr(activation, needed) || strstr(activation, "softmax")) {
    return kPD_NO_ERROR;
  }
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "its prediction \"%.200s\" has the activation \"%s\", not \"%s\"",
                 prediction->name, *activation ? activation : "linear", needed);
}

static paddle_error check_size(const char *role, const pd_draft_layer *layer, uint64_t needed) {
  if (layer->size == needed) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "its %s \"%.200s\" has size %" PRIu64 ", and must have %" PRIu64,
                 role, layer->name, layer->size, needed);
}

static paddle_error take_inputs(pd_draft *draft, paddle_cost_kind cost, const char *prediction,
                                const char *label, const char *weight) {
  const pd_draft_layer *predicted = NULL, *wanted = NULL, *weights = NULL;
  bool two_classes = cost == kPD_COST_HUBER_CLASSIFICATION;
  PD_TRY(pd_draft_input(&predicted, draft, prediction, PD_DENSE));
  PD_TRY(pd_draft_input(&wanted, draft, label, kinds[cost].label_parts));
  PD_TRY(check_probabilities(predicted->config, kinds[cost].activation));
  if (two_classes) PD_TRY(check_size("prediction", predicted, 1));
  PD_TRY(check_size("label", wanted, two_classes ? 2 : predicted->size));
  if (!weight) return kPD_NO_ERROR;
  PD_TRY(pd_draft_input(&weights, draft, weight, PD_DENSE));
  return check_size("weight", weights, 1);
}

static paddle_error add_evaluator(pd_draft *draft) {
  pd_arena *arena = &draft->builder->arena;
  Pd__EvaluatorConfig evaluator;
  char *inputs[3];
  pd__evaluator_config__init(&evaluator);
  PD_TRY(pd_arena_join(arena, &evaluator.name, draft->config.name, ".error", ""));
  evaluator.type = (char *)"classification_error";
  evaluator.input_layers = inputs;
  evaluator.n_input_layers = draft->config.n_inputs;
  for (size_t i = 0; i < draft->config.n_inputs; i++) {
    inputs[i] = draft->config.inputs[i]->input_layer_name;
  }
  return pd_arena_copy_message(arena, &draft->layer.evaluator, &evaluator.base);
}

paddle_error pd_add_cost(pd_builder *builder, const char *name, paddle_cost_kind cost,
                         const char *prediction, const char *label, paddle_cost_options options) {
  pd_draft draft;
  if ((size_t)cost >= sizeof kinds / sizeof *kinds) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%d is no paddle_cost_kind", (int)cost);
  }
  if (!isfinite((paddle_real)options.coeff)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its coeff is %g, and must be finite", options.coeff);
  }
  PD_TRY(pd_draft_start(&draft, builder, name, kinds[cost].type, NULL, 3));
  PD_TRY(take_inputs(&draft, cost, prediction, label, options.weight));
  PD_TRY(pd_draft_size(&draft, 1));
  PD_SET(&draft.config, coeff, options.coeff != 0 ? options.coeff : 1);
  draft.config.has_delta = cost == kPD_COST_HUBER_REGRESSION;
  if (cost == kPD_COST_CLASSIFICATION) PD_TRY(add_evaluator(&draft));
  return pd_draft_finish(&draft);
}
