// Starting from a machine's model.
#include <string.h>

#include "math/transfer.h"
#include "net/builder/builder.h"

static bool is_among(const char *type, const char *const *types) {
  while (*types && strcmp(*types, type) != 0) types++;
  return *types != NULL;
}

// Older writers give few layers a height and a width, so those follow from the input's.
static pd_extent picture_of(const pd_builder *builder, const Pd__LayerConfig *layer) {
  static const char *const keepers[] = {"addto",  "batch_norm", "concat", "cudnn_batch_norm",
                                        "maxout", "norm",       "prelu",  NULL};
  if (layer->height > 0 && layer->width > 0) {
    return (pd_extent){(size_t)layer->height, (size_t)layer->width};
  }
  if (layer->n_inputs == 0) return (pd_extent){0};
  const Pd__ConvConfig *conv = layer->inputs[0]->conv_conf;
  const Pd__PoolConfig *pool = layer->inputs[0]->pool_conf;
  if (conv && strstr(layer->type, "convt")) {
    return (pd_extent){conv->has_img_size_y ? conv->img_size_y : conv->img_size, conv->img_size};
  }
  if (conv)
    return (pd_extent){conv->has_output_y ? conv->output_y : conv->output_x, conv->output_x};
  if (pool)
    return (pd_extent){pool->has_output_y ? pool->output_y : pool->output_x, pool->output_x};
  const pd_draft_layer *input =
      pd_catalog_find(&builder->layers, layer->inputs[0]->input_layer_name);
  return input && is_among(layer->type, keepers) ? input->image.size : (pd_extent){0};
}

static pd_image_shape image_of(const pd_builder *builder, const Pd__LayerConfig *layer) {
  pd_extent size = picture_of(builder, layer);
  bool fits = layer->depth <= 1 && size.height > 0 && size.width > 0 &&
              layer->size % size.height == 0 && layer->size / size.height % size.width == 0;
  if (!fits) return (pd_image_shape){0};
  return (pd_image_shape){(size_t)(layer->size / size.height / size.width), size};
}

static unsigned parts_of(const pd_graph *graph, const pd_node *node) {
  if (!node || node->scope != &graph->root) return 0;
  return node->fed ? node->readers_need.parts : node->makes & PD_ANY_INPUT;
}

// For inference on the host the values never change, so they need no copy.
static paddle_error take_parameters(pd_builder *builder, const pd_model *model,
                                    const pd_parameters *parameters) {
  bool copies = model->graph.purpose == PD_FOR_TRAINING || model->backend->device;
  for (size_t i = 0; i < builder->base.n_parameters; i++) {
    pd_array *value = parameters ? parameters->values[i] : NULL, *copy = NULL;
    if (value && copies) PD_TRY(pd_array_clone_dense(&copy, pd_cpu_backend(), value));
    paddle_error error =
        pd_builder_list_parameter(builder, builder->base.parameters[i], copy ? copy : value);
    pd_array_release(copy);
    PD_TRY(error);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_builder_load(pd_builder *builder, pd_model *model) {
  PD_TRY(pd_config_parse_again(&builder->loaded, model->config));
  builder->base = *builder->loaded.model;
  for (size_t i = 0; i < builder->base.n_layers; i++) {
    Pd__LayerConfig *config = builder->base.layers[i];
    const pd_node *node = model->graph.entries[i].node;
    PD_TRY(pd_builder_list_layer(builder, (pd_draft_layer){.config = config,
                                                           .size = node ? node->size : config->size,
                                                           .parts = parts_of(&model->graph, node),
                                                           .image = image_of(builder, config)}));
  }
  pd_parameters *parameters = NULL;
  if (pd_model_weights_state(model) != kPD_WEIGHTS_UNSET) {
    PD_TRY(pd_model_take_parameters(&parameters, model));
  }
  paddle_error error = take_parameters(builder, model, parameters);
  pd_parameters_release(parameters);
  return error;
}
