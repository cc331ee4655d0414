#include "net/save.h"

#include <stdlib.h>
#include <string.h>

#include "net/builder/cut.h"
#include "net/formats/message.h"
#include "net/formats/model_writer.h"

// What one save holds until it ends.
typedef struct {
  pd_save_request request;
  pd_config whole;
  pd_parameters *parameters;
  pd_arena arena;
  pd_bytes cut_config;
} saving;

// The costs and metrics whose first input is what one would serve.
static bool judges_a_prediction(const Pd__LayerConfig *layer) {
  static const char *const types[] = {"auc-validation",
                                      "ctc",
                                      "huber",
                                      "huber_classification",
                                      "huber_regression",
                                      "lambda_cost",
                                      "multi-class-cross-entropy",
                                      "multi_binary_label_cross_entropy",
                                      "multi_class_cross_entropy_with_selfnorm",
                                      "pnpair-validation",
                                      "smooth_l1",
                                      "soft_binary_class_cross_entropy",
                                      "square_error",
                                      "warp_ctc"};
  for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
    if (strcmp(types[i], layer->type) == 0) return true;
  }
  return false;
}

static paddle_error cut_to_predictions(pd_cut *cut, saving *s, const pd_graph *graph) {
  const char **names = NULL;
  bool *named = NULL;
  size_t count = 0;
  PD_TRY(PD_ARENA_NEW(&s->arena, names, graph->output_count));
  PD_TRY(PD_ARENA_NEW(&s->arena, named, graph->root.count));
  for (size_t i = 0; i < graph->output_count; i++) {
    const pd_node *node = graph->outputs[i];
    if (judges_a_prediction(node->config)) node = node->inputs[0].producer;
    if (!named[node->position]) names[count++] = node->config->name;
    named[node->position] = true;
  }
  PD_TRY(pd_cut_model(cut, &s->arena, s->whole.model, names, count, false));
  for (size_t i = 0; i < cut->model.n_layers; i++) {
    const Pd__LayerConfig *layer = cut->model.layers[i];
    if (!pd_is_cost(layer)) continue;
    return pd_in_layer(
        layer,
        PD_FAIL(kPD_NOT_SUPPORTED, "no prediction can be told from this cost; name the outputs"));
  }
  return kPD_NO_ERROR;
}

static paddle_error write_for_inference(saving *s, const pd_graph *graph) {
  const pd_save_request *request = &s->request;
  pd_cut cut;
  PD_TRY(request->output_count == 0 ? cut_to_predictions(&cut, s, graph)
                                    : pd_cut_model(&cut, &s->arena, s->whole.model,
                                                   request->outputs, request->output_count, false));
  PD_TRY(pd_message_pack(&s->cut_config, &cut.model.base));
  if (!s->parameters) return pd_write_whole_file(request->path, &s->cut_config, 1);
  pd_array **values = NULL;
  PD_TRY(PD_ARENA_NEW(&s->arena, values, cut.model.n_parameters));
  for (size_t i = 0, count = 0; i < s->parameters->count; i++) {
    if (cut.kept_parameters[i]) values[count++] = s->parameters->values[i];
  }
  return pd_write_merged(request->path, s->cut_config, &cut.model, values);
}

// Zeros in the place of a good save would be a loss.
static paddle_error take_weights(saving *s, pd_model *model) {
  if (pd_model_weights_state(model) == kPD_WEIGHTS_UNSET && s->whole.model->n_parameters > 0) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the machine's weights were never loaded or randomized");
  }
  return pd_model_take_parameters(&s->parameters, model);
}

static paddle_error save(saving *s, pd_model *model) {
  const pd_save_request *request = &s->request;
  if (request->form == PD_SAVE_CONFIG) return pd_write_whole_file(request->path, &model->config, 1);
  PD_TRY(pd_config_parse_again(&s->whole, model->config));
  if (request->form == PD_SAVE_INFERENCE_CONFIG) return write_for_inference(s, &model->graph);
  PD_TRY(take_weights(s, model));
  switch (request->form) {
    case PD_SAVE_DIRECTORY:
      return pd_write_pass_directory(request->path, s->whole.model, s->parameters->values);
    case PD_SAVE_ARCHIVE:
      return pd_write_archive(request->path, request->gzip, s->whole.model, s->parameters->values);
    default: return write_for_inference(s, &model->graph);
  }
}

paddle_error pd_save_model(pd_model *model, pd_save_request request) {
  saving s = {.request = request};
  paddle_error error = save(&s, model);
  free((void *)s.cut_config.data);
  pd_arena_free(&s.arena);
  pd_parameters_release(s.parameters);
  pd_config_free(&s.whole);
  return pd_about_file(request.path, error);
}
