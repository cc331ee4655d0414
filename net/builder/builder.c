// The builder's layers and parameters, by position and by name.
#include "net/builder/builder.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void *pd_catalog_find(const pd_catalog *catalog, const char *name) {
  void *const *found = tfind(&name, &catalog->tree, compare_names);
  return found ? *found : NULL;
}

static paddle_error enter(pd_catalog *catalog, void *item) {
  PD_TRY(PD_LIST_RESERVE(catalog->list, 1));
  if (!tsearch(item, &catalog->tree, compare_names)) return pd_out_of_memory(sizeof item);
  catalog->list.items[catalog->list.count++] = item;
  return kPD_NO_ERROR;
}

// Of the items from `first` on, keeps those that `kept` marks. If it is NULL, none stay.
static void thin_catalog(pd_catalog *catalog, size_t first, const bool *kept) {
  size_t count = first;
  for (size_t i = first; i < catalog->list.count; i++) {
    void *item = catalog->list.items[i];
    if (kept && kept[i]) {
      catalog->list.items[count++] = item;
    } else {
      tdelete(item, &catalog->tree, compare_names);
    }
  }
  catalog->list.count = catalog->settled = count;
}

static void thin_parameters(pd_builder *builder, size_t first, const bool *kept) {
  for (size_t i = first; i < builder->parameters.list.count; i++) {
    if (kept && kept[i]) continue;
    const pd_draft_parameter *parameter = pd_builder_parameter(builder, i);
    builder->value_count -= pd_parameter_dense_count(parameter->config);
    pd_array_release(parameter->value);
  }
  thin_catalog(&builder->parameters, first, kept);
}

void pd_builder_keep_only(pd_builder *builder, const pd_cut *cut) {
  thin_catalog(&builder->layers, 0, cut->kept_layers);
  thin_parameters(builder, 0, cut->kept_parameters);
  builder->base = cut->model;
}

paddle_error pd_builder_settle(pd_builder *builder, paddle_error error) {
  if (error) {
    thin_catalog(&builder->layers, builder->layers.settled, NULL);
    thin_parameters(builder, builder->parameters.settled, NULL);
    pd_arena_rewind(&builder->arena, builder->settled_arena);
  }
  builder->layers.settled = builder->layers.list.count;
  builder->parameters.settled = builder->parameters.list.count;
  builder->settled_arena = builder->arena.count;
  return error;
}

paddle_error pd_builder_create(pd_builder **builder) {
  PD_TRY(PD_NEW_ARRAY(*builder, 1));
  pd__model_config__init(&(*builder)->base);
  return kPD_NO_ERROR;
}

void pd_builder_destroy(pd_builder *builder) {
  thin_catalog(&builder->layers, 0, NULL);
  thin_parameters(builder, 0, NULL);
  free(builder->layers.list.items);
  free(builder->parameters.list.items);
  free((void *)builder->config.data);
  pd_arena_free(&builder->arena);
  pd_config_free(&builder->loaded);
  free(builder);
}

paddle_error pd_builder_find(const pd_draft_layer **layer, const pd_builder *builder,
                             const char *name) {
  if (!name) return PD_FAIL(kPD_NULLPTR, "the name of a layer is NULL");
  *layer = pd_catalog_find(&builder->layers, name);
  if (!*layer) return pd_no_such_layer(name);
  return (*layer)->parts ? kPD_NO_ERROR : pd_layer_gives_nothing(name);
}

paddle_error pd_builder_list_layer(pd_builder *builder, pd_draft_layer layer) {
  pd_draft_layer *item = NULL;
  layer.name = layer.config->name;
  PD_TRY(PD_ARENA_NEW(&builder->arena, item, 1));
  *item = layer;
  return enter(&builder->layers, item);
}

paddle_error pd_builder_list_parameter(pd_builder *builder, Pd__ParameterConfig *config,
                                       pd_array *value) {
  pd_draft_parameter *item = NULL;
  uint64_t total = builder->value_count + pd_parameter_dense_count(config);
  if (pd_catalog_find(&builder->parameters, config->name)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "there is already a parameter \"%.200s\"", config->name);
  }
  if (total > PD_MAX_MODEL_VALUES) {
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "the parameters would have %" PRIu64
                   " values in all, past the limit of %" PRIu64,
                   total, PD_MAX_MODEL_VALUES);
  }
  PD_TRY(PD_ARENA_NEW(&builder->arena, item, 1));
  *item = (pd_draft_parameter){config->name, config, value};
  PD_TRY(enter(&builder->parameters, item));
  pd_array_retain(value);
  builder->value_count = total;
  return kPD_NO_ERROR;
}
