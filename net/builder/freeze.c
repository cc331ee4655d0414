// Keeping parts of a network from learning.
#include <string.h>

#include "net/builder/builder.h"

static bool freeze_parameter(const pd_builder *builder, const char *name) {
  const pd_draft_parameter *parameter = name ? pd_catalog_find(&builder->parameters, name) : NULL;
  if (parameter) parameter->config->has_is_static = parameter->config->is_static = true;
  return parameter != NULL;
}

static bool freeze_layer(const pd_builder *builder, Pd__LayerConfig *layer) {
  bool any = freeze_parameter(builder, layer->bias_parameter_name);
  for (size_t i = 0; i < layer->n_inputs; i++) {
    any |= freeze_parameter(builder, layer->inputs[i]->input_parameter_name);
  }
  if (strstr(layer->type, "batch_norm")) {
    layer->has_use_global_stats = layer->use_global_stats = true;
    layer->has_moving_average_fraction = true;
    layer->moving_average_fraction = 1;
  }
  return any;
}

// The layer "NAME.input" that comes with a recurrent layer, or NULL.
static const pd_draft_layer *projection_of(const pd_builder *builder,
                                           const Pd__LayerConfig *layer) {
  const char *input = layer->n_inputs > 0 ? layer->inputs[0]->input_layer_name : "";
  size_t length = strlen(layer->name);
  bool is_own = strncmp(input, layer->name, length) == 0 && strcmp(input + length, ".input") == 0;
  return is_own ? pd_catalog_find(&builder->layers, input) : NULL;
}

paddle_error pd_builder_freeze(pd_builder *builder, const char *name) {
  if (!name) {
    for (size_t i = 0; i < builder->layers.list.count; i++) {
      freeze_layer(builder, pd_builder_layer(builder, i)->config);
    }
    for (size_t i = 0; i < builder->parameters.list.count; i++) {
      freeze_parameter(builder, pd_builder_parameter(builder, i)->name);
    }
    return kPD_NO_ERROR;
  }
  const pd_draft_layer *layer = pd_catalog_find(&builder->layers, name);
  if (layer && freeze_layer(builder, layer->config)) {
    const pd_draft_layer *projection = projection_of(builder, layer->config);
    if (projection) freeze_layer(builder, projection->config);
    return kPD_NO_ERROR;
  }
  if (freeze_parameter(builder, name)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "\"%.200s\" is %s", name,
                 layer ? "a layer without parameters" : "neither a layer nor a parameter");
}
