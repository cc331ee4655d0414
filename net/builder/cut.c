#include "net/builder/cut.h"

#include <stdlib.h>
#include <string.h>

#include "net/node.h"

// What is known of a layer besides its config.
typedef struct {
  bool in_root;
  const char *linked[2];  // layers that it needs through a group's link or memory
  const char *boot_bias;
  const Pd__SubModelConfig *body;  // if it stands for a group
} context;

typedef struct {
  const Pd__ModelConfig *whole;
  pd_cut *cut;
  pd_arena *arena;
  pd_names layers, parameters;
  context *contexts;  // and a last one, which takes what is said of unknown layers
  size_t *pending, pending_count;
} cutter;

static context *context_of(const cutter *c, const char *name) {
  return &c->contexts[pd_min(pd_names_find(&c->layers, name), c->whole->n_layers)];
}

static void note_links(const cutter *c, const Pd__SubModelConfig *group) {
  context_of(c, group->name)->body = group;
  for (size_t i = 0; i < group->n_in_links; i++) {
    context_of(c, group->in_links[i]->link_name)->linked[0] = group->in_links[i]->layer_name;
  }
  for (size_t i = 0; i < group->n_out_links; i++) {
    context *receiver = context_of(c, group->out_links[i]->link_name);
    receiver->linked[0] = group->out_links[i]->layer_name;
    receiver->linked[1] = group->name;
  }
  for (size_t i = 0; i < group->n_memories; i++) {
    const Pd__MemoryConfig *memory = group->memories[i];
    context *agent = context_of(c, memory->link_name);
    agent->linked[0] = memory->layer_name;
    agent->linked[1] = memory->boot_layer_name;
    agent->boot_bias = memory->boot_bias_parameter_name;
  }
}

static bool is_body(const cutter *c, const Pd__SubModelConfig *group) {
  size_t index = pd_names_find(&c->layers, group->name);
  return index != PD_NONE && pd_is_group(c->whole->layers[index]);
}

static paddle_error survey(cutter *c, const Pd__SubModelConfig *root) {
  const Pd__ModelConfig *model = c->whole;
  PD_TRY(pd_names_build(&c->layers, "layers", model->layers, model->n_layers,
                        offsetof(Pd__LayerConfig, name)));
  PD_TRY(pd_index_parameters(&c->parameters, model));
  PD_TRY(PD_NEW_ARRAY(c->contexts, model->n_layers + 1));
  PD_TRY(PD_NEW_ARRAY(c->pending, model->n_layers));
  PD_TRY(PD_ARENA_NEW(c->arena, c->cut->kept_layers, model->n_layers));
  PD_TRY(PD_ARENA_NEW(c->arena, c->cut->kept_parameters, model->n_parameters));
  for (size_t i = 0; i < root->n_layer_names; i++)
    context_of(c, root->layer_names[i])->in_root = true;
  for (size_t i = 0; i < model->n_sub_models; i++) {
    if (is_body(c, model->sub_models[i])) note_links(c, model->sub_models[i]);
  }
  return kPD_NO_ERROR;
}

static void need_layer(cutter *c, const char *name) {
  size_t index = name ? pd_names_find(&c->layers, name) : PD_NONE;
  if (index == PD_NONE || c->cut->kept_layers[index]) return;
  c->cut->kept_layers[index] = true;
  c->pending[c->pending_count++] = index;
}

static void need_parameter(const cutter *c, const char *name) {
  size_t index = name ? pd_names_find(&c->parameters, name) : PD_NONE;
  if (index != PD_NONE) c->cut->kept_parameters[index] = true;
}

// The first in-link sets the steps, whoever reads it; in old configs, any of them may. A
// generator's search reads layers that no link leads to.
static void need_frame(cutter *c, const Pd__SubModelConfig *group) {
  size_t in_links = group->has_target_inlinkid ? group->n_in_links : pd_min(group->n_in_links, 1);
  for (size_t i = 0; i < in_links; i++) need_layer(c, group->in_links[i]->link_name);
  if (!group->generator) return;
  for (size_t i = 0; i < group->n_layer_names; i++) need_layer(c, group->layer_names[i]);
  for (size_t i = 0; i < group->n_out_links; i++) need_layer(c, group->out_links[i]->link_name);
}

static void follow_needs(cutter *c) {
  while (c->pending_count > 0) {
    size_t index = c->pending[--c->pending_count];
    const Pd__LayerConfig *layer = c->whole->layers[index];
    const context *known = &c->contexts[index];
    for (size_t i = 0; i < layer->n_inputs; i++) {
      need_layer(c, layer->inputs[i]->input_layer_name);
      need_parameter(c, layer->inputs[i]->input_parameter_name);
    }
    need_parameter(c, layer->bias_parameter_name);
    need_parameter(c, known->boot_bias);
    need_layer(c, known->linked[0]);
    need_layer(c, known->linked[1]);
    if (known->body) need_frame(c, known->body);
  }
}

static bool keeps_name(const cutter *c, const void *name) {
  size_t index = pd_names_find(&c->layers, name);
  return index != PD_NONE && c->cut->kept_layers[index];
}

static bool keeps_layer(const cutter *c, const void *layer) {
  return keeps_name(c, ((const Pd__LayerConfig *)layer)->name);
}

static bool keeps_parameter(const cutter *c, const void *parameter) {
  const char *name = ((const Pd__ParameterConfig *)parameter)->name;
  return c->cut->kept_parameters[pd_names_find(&c->parameters, name)];
}

static bool keeps_link(const cutter *c, const void *link) {
  return keeps_name(c, ((const Pd__LinkConfig *)link)->link_name);
}

static bool keeps_memory(const cutter *c, const void *memory) {
  return keeps_name(c, ((const Pd__MemoryConfig *)memory)->link_name);
}

static bool keeps_group(const cutter *c, const void *group) {
  return is_body(c, group) && keeps_name(c, ((const Pd__SubModelConfig *)group)->name);
}

static bool keeps_evaluator(const cutter *c, const void *item) {
  const Pd__EvaluatorConfig *evaluator = item;
  for (size_t i = 0; i < evaluator->n_input_layers; i++) {
    const char *name = evaluator->input_layers[i];
    if (!keeps_name(c, name) || !context_of(c, name)->in_root) return false;
  }
  return true;
}

// Points a repeated field at a list of those items that are kept.
static paddle_error thin(const cutter *c, void *field, size_t *count,
                         bool (*keeps)(const cutter *, const void *)) {
  char *items = NULL;
  size_t kept = 0;
  PD_TRY(pd_arena_extend(c->arena, field, *count, 0));
  memcpy(&items, field, sizeof items);
  for (size_t i = 0; i < *count; i++) {
    void *item = NULL;
    memcpy(&item, items + i * sizeof item, sizeof item);
    if (keeps(c, item)) memcpy(items + kept++ * sizeof item, &item, sizeof item);
  }
  *count = kept;
  return kPD_NO_ERROR;
}
#define THIN(c, message, field, keeps) thin(c, &(message)->field, &(message)->n_##field, keeps)

static paddle_error thin_sub_model(const cutter *c, Pd__SubModelConfig **sub_model) {
  Pd__SubModelConfig *copy = NULL;
  PD_TRY(PD_ARENA_NEW(c->arena, copy, 1));
  *copy = **sub_model;
  *sub_model = copy;
  copy->n_evaluator_names = 0;
  PD_TRY(THIN(c, copy, layer_names, keeps_name));
  PD_TRY(THIN(c, copy, input_layer_names, keeps_name));
  PD_TRY(THIN(c, copy, output_layer_names, keeps_name));
  PD_TRY(THIN(c, copy, in_links, keeps_link));
  PD_TRY(THIN(c, copy, out_links, keeps_link));
  return THIN(c, copy, memories, keeps_memory);
}

static paddle_error thin_model(const cutter *c, Pd__SubModelConfig *root, bool evaluate) {
  Pd__ModelConfig *model = &c->cut->model;
  *model = *c->whole;
  model->external_config = NULL;
  if (!evaluate) model->n_evaluators = 0;
  PD_TRY(THIN(c, model, layers, keeps_layer));
  PD_TRY(THIN(c, model, parameters, keeps_parameter));
  PD_TRY(THIN(c, model, evaluators, keeps_evaluator));
  PD_TRY(THIN(c, model, sub_models, keeps_group));
  for (size_t i = 0; i < model->n_sub_models; i++) PD_TRY(thin_sub_model(c, &model->sub_models[i]));
  PD_TRY(thin_sub_model(c, &root));
  if (root->n_input_layer_names == 0) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "\"%.200s\" depends on no input",
                   root->output_layer_names[0]);
  }
  PD_TRY(PD_ARENA_NEW(c->arena, root->evaluator_names, model->n_evaluators));
  for (size_t i = 0; i < model->n_evaluators; i++) {
    root->evaluator_names[root->n_evaluator_names++] = model->evaluators[i]->name;
  }
  return pd_set_root(model, c->arena, root);
}

static paddle_error cut_to(cutter *c, const char *const *outputs, size_t count, bool evaluate) {
  Pd__SubModelConfig *root = NULL;
  PD_TRY(pd_find_root(&root, c->arena, c->whole));
  PD_TRY(survey(c, root));
  PD_TRY(PD_ARENA_NEW(c->arena, root->output_layer_names, count));
  root->n_output_layer_names = count;
  for (size_t i = 0; i < count; i++) {
    size_t index = pd_names_find(&c->layers, outputs[i]);
    if (index == PD_NONE) return pd_no_such_layer(outputs[i]);
    if (!c->contexts[index].in_root || c->contexts[index].body) {
      return pd_layer_gives_nothing(outputs[i]);
    }
    root->output_layer_names[i] = c->whole->layers[index]->name;
    need_layer(c, outputs[i]);
  }
  follow_needs(c);
  return thin_model(c, root, evaluate);
}

paddle_error pd_cut_model(pd_cut *cut, pd_arena *arena, const Pd__ModelConfig *model,
                          const char *const *outputs, size_t count, bool evaluate) {
  cutter c = {.whole = model, .cut = cut, .arena = arena};
  paddle_error error = cut_to(&c, outputs, count, evaluate);
  free(c.layers.entries);
  free(c.parameters.entries);
  free(c.contexts);
  free(c.pending);
  return error;
}
