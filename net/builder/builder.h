// The object behind a paddle_builder: a config that grows by a layer at a time.
//
// A call may fail halfway. pd_builder_settle follows each one, and then takes back what it added.
#ifndef PD_NET_BUILDER_BUILDER_H
#define PD_NET_BUILDER_BUILDER_H

#include "net/builder/cut.h"
#include "net/layers/image_input.h"
#include "net/machine.h"

typedef struct {
  const char *name;
  Pd__LayerConfig *config;
  Pd__EvaluatorConfig *evaluator;  // that came with it
  uint64_t size;   // of a row. Some configs have another number there, such as a crf's classes
  unsigned parts;  // what it may give; 0 for a group, and inside one
  pd_image_shape image;  // with 0 channels if it gives none
  bool pooled;           // it is known to give no sequences
} pd_draft_layer;

typedef struct {
  const char *name;
  Pd__ParameterConfig *config;
  pd_array *value;  // a host row that never changes, or NULL
} pd_draft_parameter;

// Structs that start with their names, in order and by name.
typedef struct {
  PD_LIST(void *) list;
  void *tree;
  size_t settled;
} pd_catalog;

typedef struct {
  pd_arena arena;
  size_t settled_arena;
  pd_config loaded;
  Pd__ModelConfig base;  // what was loaded or cut. Its layers and parameters open the catalogs
  pd_catalog layers, parameters;
  uint64_t value_count;
  char **outputs;  // if the caller has named some
  size_t output_count;
  pd_bytes config;  // the latest that was given out
} pd_builder;

static inline pd_draft_layer *pd_builder_layer(const pd_builder *builder, size_t index) {
  return builder->layers.list.items[index];
}

static inline pd_draft_parameter *pd_builder_parameter(const pd_builder *builder, size_t index) {
  return builder->parameters.list.items[index];
}

// builder.c

paddle_error pd_builder_create(pd_builder **builder);
void pd_builder_destroy(pd_builder *builder);

// Keeps or takes back what has been added since the last time, and passes `error` on.
paddle_error pd_builder_settle(pd_builder *builder, paddle_error error);

// NULL if there is none.
void *pd_catalog_find(const pd_catalog *catalog, const char *name);
// For a layer whose output can be read.
paddle_error pd_builder_find(const pd_draft_layer **layer, const pd_builder *builder,
                             const char *name);

// Both refer to the config, and the second takes a reference to `value`.
paddle_error pd_builder_list_layer(pd_builder *builder, pd_draft_layer layer);
paddle_error pd_builder_list_parameter(pd_builder *builder, Pd__ParameterConfig *config,
                                       pd_array *value);
void pd_builder_keep_only(pd_builder *builder, const pd_cut *cut);

// assemble.c

paddle_error pd_builder_set_outputs(pd_builder *builder, const char *const *names, size_t count);
paddle_error pd_builder_cut(pd_builder *builder, const char *name);
// Renews builder->config.
paddle_error pd_builder_serialize(pd_builder *builder);
paddle_error pd_builder_make_machine(pd_machine **machine, const pd_builder *builder,
                                     const pd_backend *backend, pd_purpose purpose);

// loaded.c

// For an empty builder.
paddle_error pd_builder_load(pd_builder *builder, pd_model *model);

// freeze.c

paddle_error pd_builder_freeze(pd_builder *builder, const char *name);

#endif
