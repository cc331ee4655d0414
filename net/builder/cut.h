// Cutting a config down to what some of its layers need.
//
// A `model` here is one that a graph could be built of. Results point into it and into the arena.
#ifndef PD_NET_BUILDER_CUT_H
#define PD_NET_BUILDER_CUT_H

#include "net/builder/arena.h"
#include "net/formats/config.h"

typedef struct {
  Pd__ModelConfig model;
  bool *kept_layers, *kept_parameters;  // by their places in the whole model
} pd_cut;

// The evaluators stay if `evaluate` is set and their layers do.
paddle_error pd_cut_model(pd_cut *cut, pd_arena *arena, const Pd__ModelConfig *model,
                          const char *const *outputs, size_t count, bool evaluate);

// The sub-model "root", with the layers and slots that a machine would have.
paddle_error pd_find_root(Pd__SubModelConfig **root, pd_arena *arena, const Pd__ModelConfig *model);

// Makes `root` the first sub-model, and the model's slots those of `root`.
paddle_error pd_set_root(Pd__ModelConfig *model, pd_arena *arena, Pd__SubModelConfig *root);

bool pd_is_cost(const Pd__LayerConfig *layer);
bool pd_is_group(const Pd__LayerConfig *layer);

paddle_error pd_no_such_layer(const char *name);
// For a layer that is inside a group, or stands for one.
paddle_error pd_layer_gives_nothing(const char *name);

#endif
