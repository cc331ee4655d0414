// Putting the builder's base and what has been added to it together, as one ModelConfig.
#include <stdlib.h>
#include <string.h>

#include "net/builder/builder.h"
#include "net/formats/message.h"

// Gives a repeated field room for `more` items.
#define EXTEND(arena, message, field, more) \
  pd_arena_extend(arena, &(message)->field, (message)->n_##field, more)
#define APPEND(message, field, item) ((message)->field[(message)->n_##field++] = (item))

static paddle_error add_layers(Pd__ModelConfig *model, Pd__SubModelConfig *root, pd_arena *arena,
                               const pd_builder *builder) {
  size_t added = builder->layers.list.count - model->n_layers;
  PD_TRY(EXTEND(arena, model, layers, added));
  PD_TRY(EXTEND(arena, model, evaluators, added));
  PD_TRY(EXTEND(arena, root, layer_names, added));
  PD_TRY(EXTEND(arena, root, input_layer_names, added));
  PD_TRY(EXTEND(arena, root, evaluator_names, added));
  for (size_t i = model->n_layers; i < builder->layers.list.count; i++) {
    const pd_draft_layer *layer = pd_builder_layer(builder, i);
    APPEND(model, layers, layer->config);
    APPEND(root, layer_names, layer->config->name);
    if (layer->config->n_inputs == 0) APPEND(root, input_layer_names, layer->config->name);
    if (!layer->evaluator) continue;
    APPEND(model, evaluators, layer->evaluator);
    APPEND(root, evaluator_names, layer->evaluator->name);
  }
  return kPD_NO_ERROR;
}

static paddle_error choose_outputs(Pd__SubModelConfig *root, pd_arena *arena,
                                   const pd_builder *builder) {
  size_t count = builder->layers.list.count;
  if (builder->output_count > 0) {
    root->output_layer_names = builder->outputs;
    root->n_output_layer_names = builder->output_count;
    return kPD_NO_ERROR;
  }
  if (count == builder->base.n_layers) return kPD_NO_ERROR;
  root->n_output_layer_names = 0;
  PD_TRY(EXTEND(arena, root, output_layer_names, count));
  for (size_t i = 0; i < count; i++) {
    const pd_draft_layer *layer = pd_builder_layer(builder, i);
    bool last_resort = i + 1 == count && root->n_output_layer_names == 0;
    if (last_resort || (layer->parts && pd_is_cost(layer->config))) {
      APPEND(root, output_layer_names, layer->config->name);
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error assemble(Pd__ModelConfig *model, pd_arena *arena, const pd_builder *builder) {
  size_t parameters = builder->parameters.list.count;
  Pd__SubModelConfig *root = NULL;
  if (builder->layers.list.count == 0)
    return PD_FAIL(kPD_OUT_OF_RANGE, "the builder has no layers");
  *model = builder->base;
  PD_TRY(pd_find_root(&root, arena, model));
  PD_TRY(add_layers(model, root, arena, builder));
  PD_TRY(choose_outputs(root, arena, builder));
  PD_TRY(EXTEND(arena, model, parameters, parameters - model->n_parameters));
  for (size_t i = model->n_parameters; i < parameters; i++) {
    APPEND(model, parameters, pd_builder_parameter(builder, i)->config);
  }
  return pd_set_root(model, arena, root);
}

paddle_error pd_builder_set_outputs(pd_builder *builder, const char *const *names, size_t count) {
  char **outputs = NULL;
  PD_TRY(PD_ARENA_NEW(&builder->arena, outputs, count));
  for (size_t i = 0; i < count; i++) {
    const pd_draft_layer *layer = NULL;
    PD_TRY(pd_builder_find(&layer, builder, names[i]));
    outputs[i] = layer->config->name;
  }
  builder->outputs = outputs;
  builder->output_count = count;
  return kPD_NO_ERROR;
}

paddle_error pd_builder_cut(pd_builder *builder, const char *name) {
  Pd__ModelConfig whole;
  pd_cut cut;
  PD_TRY(assemble(&whole, &builder->arena, builder));
  PD_TRY(pd_cut_model(&cut, &builder->arena, &whole, &name, 1, true));
  pd_builder_keep_only(builder, &cut);
  builder->output_count = 0;
  return kPD_NO_ERROR;
}

static paddle_error serialize(pd_bytes *config, const pd_builder *builder) {
  pd_arena arena = {0};
  Pd__ModelConfig model;
  paddle_error error = assemble(&model, &arena, builder);
  if (!error) error = pd_message_pack(config, &model.base);
  pd_arena_free(&arena);
  return error;
}

paddle_error pd_builder_serialize(pd_builder *builder) {
  pd_bytes config;
  PD_TRY(serialize(&config, builder));
  free((void *)builder->config.data);
  builder->config = config;
  return kPD_NO_ERROR;
}

paddle_error pd_builder_make_machine(pd_machine **machine, const pd_builder *builder,
                                     const pd_backend *backend, pd_purpose purpose) {
  size_t count = builder->parameters.list.count;
  pd_array **values = NULL;
  pd_bytes config = {0};
  PD_TRY(PD_NEW_ARRAY(values, count));
  for (size_t i = 0; i < count; i++) values[i] = pd_builder_parameter(builder, i)->value;
  paddle_error error = serialize(&config, builder);
  if (!error) error = pd_machine_create(machine, config, values, backend, purpose);
  free((void *)config.data);
  free(values);
  return error;
}
