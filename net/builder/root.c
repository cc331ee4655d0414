// The outermost layers and the slots of a config, which depend on its type.
#include <string.h>

#include "net/builder/cut.h"
#include "net/graph.h"
#include "net/layer.h"

bool pd_is_cost(const Pd__LayerConfig *layer) {
  const pd_layer_ops *ops = pd_find_layer_type(layer->type);
  return ops && ops->flags & PD_LAYER_COST;
}

bool pd_is_group(const Pd__LayerConfig *layer) {
  return strcmp(layer->type, "recurrent_layer_group") == 0;
}

paddle_error pd_no_such_layer(const char *name) {
  return PD_FAIL(kPD_OUT_OF_RANGE, "there is no layer \"%.200s\"", name);
}

paddle_error pd_layer_gives_nothing(const char *name) {
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "\"%.200s\" is a recurrent group or inside one; name one of the group's out-links",
                 name);
}

static bool is_root(const Pd__SubModelConfig *model) { return strcmp(model->name, "root") == 0; }
static bool has_groups(const Pd__ModelConfig *model) {
  return strcmp(model->type, "recurrent_nn") == 0;
}

paddle_error pd_find_root(Pd__SubModelConfig **root, pd_arena *arena,
                          const Pd__ModelConfig *model) {
  PD_TRY(PD_ARENA_NEW(arena, *root, 1));
  Pd__SubModelConfig *made = *root;
  pd__sub_model_config__init(made);
  made->name = (char *)"root";
  made->has_is_recurrent_layer_group = true;
  for (size_t i = 0; i < model->n_sub_models; i++) {
    if (is_root(model->sub_models[i])) *made = *model->sub_models[i];
  }
  if (has_groups(model)) return kPD_NO_ERROR;
  char **room = NULL;
  PD_TRY(PD_ARENA_NEW(arena, room, model->n_layers));
  return pd_fill_plain_root(made, room, model);
}

paddle_error pd_set_root(Pd__ModelConfig *model, pd_arena *arena, Pd__SubModelConfig *root) {
  Pd__SubModelConfig **all = NULL;
  size_t count = 0;
  PD_TRY(PD_ARENA_NEW(arena, all, model->n_sub_models + 1));
  all[count++] = root;
  for (size_t i = 0; has_groups(model) && i < model->n_sub_models; i++) {
    if (!is_root(model->sub_models[i])) all[count++] = model->sub_models[i];
  }
  model->sub_models = all;
  model->n_sub_models = count;
  if (count == 1) model->type = (char *)"nn";
  model->n_input_layer_names = root->n_input_layer_names;
  model->input_layer_names = root->input_layer_names;
  model->n_output_layer_names = root->n_output_layer_names;
  model->output_layer_names = root->output_layer_names;
  return kPD_NO_ERROR;
}
