#include "net/builder/draft.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "net/activation.h"

paddle_error pd_draft_start(pd_draft *draft, pd_builder *builder, const char *name,
                            const char *type, const char *activation, size_t inputs) {
  const pd_activation *known = NULL;
  if (!*name) return PD_FAIL(kPD_OUT_OF_RANGE, "it needs a name");
  if (pd_catalog_find(&builder->layers, name)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "there is already a layer \"%.200s\"", name);
  }
  PD_TRY(pd_find_activation(&known, activation));
  *draft = (pd_draft){.builder = builder, .layer = {.parts = PD_DENSE}};
  pd__layer_config__init(&draft->config);
  draft->config.name = (char *)name;
  draft->config.type = (char *)type;
  draft->config.active_type = (char *)known->name;
  return PD_ARENA_NEW(&builder->arena, draft->config.inputs, inputs);
}

paddle_error pd_draft_input(const pd_draft_layer **input, pd_draft *draft, const char *name,
                            unsigned parts) {
  Pd__LayerInputConfig *config = NULL;
  PD_TRY(pd_builder_find(input, draft->builder, name));
  if (!((*input)->parts & parts)) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "its input \"%.200s\" gives %s, and must give %s", name,
                   pd_parts_text((*input)->parts), pd_parts_text(parts));
  }
  if ((*input)->size == 0) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its input \"%.200s\" has no size in its config", name);
  }
  PD_TRY(PD_ARENA_NEW(&draft->builder->arena, config, 1));
  pd__layer_input_config__init(config);
  config->input_layer_name = (char *)name;
  if (draft->config.n_inputs == 0) draft->layer.pooled = (*input)->pooled;
  draft->config.inputs[draft->config.n_inputs++] = config;
  return kPD_NO_ERROR;
}

paddle_error pd_draft_size(pd_draft *draft, uint64_t size) {
  const pd_activation *activation = NULL;
  if (size == 0 || size > INT_MAX) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its size is %" PRIu64 ", and must be from 1 to %d", size,
                   INT_MAX);
  }
  PD_TRY(pd_find_activation(&activation, draft->config.active_type));
  if (activation->over_sequences && size != 1) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its size is %" PRIu64 ", and %s needs 1", size,
                   activation->name);
  }
  PD_SET(&draft->config, size, size);
  draft->layer.size = size;
  return kPD_NO_ERROR;
}

paddle_error pd_draft_image(pd_draft *draft, pd_image_shape image) {
  size_t size = 0;
  PD_TRY(PD_COUNT_VALUES(&size, image.channels, image.size.height, image.size.width));
  draft->layer.image = image;
  PD_SET(&draft->config, height, image.size.height);
  PD_SET(&draft->config, width, image.size.width);
  return pd_draft_size(draft, size);
}

// What would be a fault of a file is here one of the caller's names or sizes.
static paddle_error check_parameter(Pd__ParameterConfig *parameter) {
  Pd__ModelConfig alone = {.n_parameters = 1, .parameters = &parameter};
  paddle_error error = pd_check_parameter_configs(&alone);
  return error == kPD_PROTOBUF_ERROR ? kPD_OUT_OF_RANGE : error;
}

static paddle_error add_parameter(char **name, const pd_draft *draft, const char *suffix,
                                  pd_draft_weights weights) {
  pd_arena *arena = &draft->builder->arena;
  Pd__ParameterConfig config, *copy = NULL;
  PD_TRY(pd_arena_join(arena, name, "_", draft->config.name, suffix));
  pd__parameter_config__init(&config);
  config.name = *name;
  config.size = weights.size;
  config.dims = weights.dims;
  while (config.n_dims < 3 && weights.dims[config.n_dims] > 0) config.n_dims++;
  PD_SET(&config, initial_mean, weights.mean);
  PD_SET(&config, initial_std, weights.std);
  PD_SET(&config, initial_strategy, 0);
  PD_SET(&config, initial_smart, weights.smart);
  config.has_sparse_update = config.sparse_update = weights.sparse_update;
  config.has_is_static = config.is_static = weights.statistic;
  config.has_is_shared = config.is_shared = weights.statistic;
  PD_TRY(check_parameter(&config));
  PD_TRY(pd_arena_copy_message(arena, &copy, &config.base));
  return pd_builder_list_parameter(draft->builder, copy, NULL);
}

paddle_error pd_draft_weight(pd_draft *draft, pd_draft_weights weights) {
  size_t input = draft->config.n_inputs - 1;
  char suffix[24];
  snprintf(suffix, sizeof suffix, ".w%zu", input);
  return add_parameter(&draft->config.inputs[input]->input_parameter_name, draft, suffix, weights);
}

paddle_error pd_draft_bias(pd_draft *draft, uint64_t rows, uint64_t cols) {
  return add_parameter(&draft->config.bias_parameter_name, draft, ".wbias",
                       (pd_draft_weights){.size = rows * cols, .dims = {rows, cols}});
}

paddle_error pd_draft_finish(pd_draft *draft) {
  PD_TRY(pd_arena_copy_message(&draft->builder->arena, &draft->layer.config, &draft->config.base));
  return pd_builder_list_layer(draft->builder, draft->layer);
}
