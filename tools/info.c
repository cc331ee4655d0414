// Tables of a model's inputs, outputs, layers and weights.
#include <inttypes.h>

#include "tools/commands.h"
#include "tools/text.h"

static void print_slots(const char *title, pd_node *const *nodes, size_t count,
                        paddle_slot_info (*describe)(const pd_node *)) {
  static const char *const kinds[] = {[kPD_SLOT_DENSE] = "dense",
                                      [kPD_SLOT_DENSE_OR_SPARSE] = "dense or sparse",
                                      [kPD_SLOT_SPARSE] = "sparse",
                                      [kPD_SLOT_IDS] = "ids"};
  static const char *const levels[] = {"", ", in sequences", ", in nested sequences"};
  size_t width = 0;
  for (size_t i = 0; i < count; i++) width = text_width(nodes[i]->config->name, width);
  printf("%s: %zu\n", title, count);
  for (size_t i = 0; i < count; i++) {
    paddle_slot_info slot = describe(nodes[i]);
    printf("  %zu  ", i);
    print_text(slot.name, width);
    printf("  %s, width %" PRIu64 "%s\n", kinds[slot.kind], slot.width,
           levels[slot.sequence_levels]);
  }
  putchar('\n');
}

static void print_layers(const Pd__ModelConfig *model) {
  size_t name_width = 0, type_width = 0, activation_width = 0;
  for (size_t i = 0; i < model->n_layers; i++) {
    name_width = text_width(model->layers[i]->name, name_width);
    type_width = text_width(model->layers[i]->type, type_width);
    activation_width = text_width(pd_text(model->layers[i]->active_type), activation_width);
  }
  printf("Layers: %zu\n", model->n_layers);
  for (size_t i = 0; i < model->n_layers; i++) {
    const Pd__LayerConfig *layer = model->layers[i];
    fputs("  ", stdout);
    print_text(layer->name, name_width);
    fputs("  ", stdout);
    print_text(layer->type, type_width);
    printf("  %8" PRIu64, layer->size);
    if (layer->n_inputs > 0) {
      fputs("  ", stdout);
      print_text(pd_text(layer->active_type), activation_width);
    }
    for (size_t j = 0; j < layer->n_inputs; j++) {
      fputs(j == 0 ? "  <- " : ", ", stdout);
      print_text(layer->inputs[j]->input_layer_name, 0);
    }
    putchar('\n');
  }
  putchar('\n');
}

static void print_weights(const Pd__ModelConfig *model, const char *state) {
  size_t width = 0;
  uint64_t total = 0;
  for (size_t i = 0; i < model->n_parameters; i++) {
    width = text_width(model->parameters[i]->name, width);
    total += model->parameters[i]->size;
  }
  printf("Weights: %zu, with %" PRIu64 " values (%s)\n", model->n_parameters, total, state);
  for (size_t i = 0; i < model->n_parameters; i++) {
    const Pd__ParameterConfig *parameter = model->parameters[i];
    fputs("  ", stdout);
    print_text(parameter->name, width);
    printf("  %10" PRIu64, parameter->size);
    for (size_t j = 0; j < parameter->n_dims; j++) {
      printf("%s%" PRIu64, j == 0 ? "  " : "x", parameter->dims[j]);
    }
    printf("%s%s\n", parameter->is_sparse ? "  sparse" : "",
           parameter->is_static ? "  static" : "");
  }
}

// What the config alone says is shown even if no machine can be made, as it helps to see why.
paddle_error run_info(model_file *file, const options *chosen) {
  pd_machine *machine = NULL;
  paddle_error error = make_machine(&machine, file, chosen);
  printf("%s%s\n\n", file->stream.merged ? "A merged model, with a " : "A ",
         file->config.trainer ? "TrainerConfig" : "ModelConfig");
  if (!error) {
    const pd_graph *graph = pd_machine_graph(machine);
    print_slots("Inputs", graph->inputs, graph->input_count, pd_describe_input);
    print_slots("Outputs", graph->outputs, graph->output_count, pd_describe_output);
    pd_machine_destroy(machine);
  }
  print_layers(file->config.model);
  bool has_weights = file->stream.merged || chosen->parameters;
  print_weights(file->config.model, !has_weights ? "none given" : error ? "not loaded" : "loaded");
  return error;
}
