// The network in Graphviz's DOT language. Nodes go by number, so a name is only ever in a label.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/commands.h"
#include "tools/text.h"

static void print_node(const Pd__LayerConfig *layer, size_t index) {
  printf("  n%zu [label=\"", index);
  print_dot_text(layer->name);
  fputs("\\n", stdout);
  print_dot_text(layer->type);
  printf(", %" PRIu64 "%s", layer->size, *pd_text(layer->active_type) ? ", " : "");
  print_dot_text(pd_text(layer->active_type));
  puts("\"];");
}

static void print_edge(const pd_names *layers, const char *from, const char *to,
                       const char *style) {
  size_t tail = pd_names_find(layers, from), head = pd_names_find(layers, to);
  if (tail != PD_NONE && head != PD_NONE) printf("  n%zu -> n%zu%s;\n", tail, head, style);
}

static void print_marks(const pd_names *layers, char *const *names, size_t count,
                        const char *mark) {
  for (size_t i = 0; i < count; i++) {
    size_t index = pd_names_find(layers, names[i]);
    if (index != PD_NONE) printf("  n%zu%s;\n", index, mark);
  }
}

static void print_links(const pd_names *layers, Pd__LinkConfig *const *links, size_t count) {
  for (size_t i = 0; i < count; i++) {
    print_edge(layers, links[i]->layer_name, links[i]->link_name, "");
  }
}

static void print_group(const pd_names *layers, const Pd__SubModelConfig *group, size_t index) {
  printf("  subgraph cluster%zu {\n  label=\"", index);
  print_dot_text(group->name);
  puts("\";");
  print_marks(layers, &group->name, 1, "");
  print_marks(layers, group->layer_names, group->n_layer_names, "");
  puts("  }");
  print_links(layers, group->in_links, group->n_in_links);
  print_links(layers, group->out_links, group->n_out_links);
  for (size_t i = 0; i < group->n_memories; i++) {
    const Pd__MemoryConfig *memory = group->memories[i];
    print_edge(layers, memory->layer_name, memory->link_name, " [style=dashed, constraint=false]");
    if (memory->boot_layer_name) {
      print_edge(layers, memory->boot_layer_name, memory->link_name, " [style=dotted]");
    }
  }
}

static void print_graph(const pd_names *layers, const Pd__ModelConfig *model) {
  puts("digraph model {\n  node [shape=box];");
  for (size_t i = 0; i < model->n_layers; i++) print_node(model->layers[i], i);
  print_marks(layers, model->input_layer_names, model->n_input_layer_names, " [style=rounded]");
  print_marks(layers, model->output_layer_names, model->n_output_layer_names, " [peripheries=2]");
  for (size_t i = 0; i < model->n_layers; i++) {
    const Pd__LayerConfig *layer = model->layers[i];
    for (size_t j = 0; j < layer->n_inputs; j++) {
      print_edge(layers, layer->inputs[j]->input_layer_name, layer->name, "");
    }
  }
  for (size_t i = 0; i < model->n_sub_models; i++) {
    const Pd__SubModelConfig *group = model->sub_models[i];
    if (strcmp(group->name, "root") != 0) print_group(layers, group, i);
  }
  puts("}");
}

paddle_error run_dot(model_file *file, const options *chosen) {
  const Pd__ModelConfig *model = file->config.model;
  pd_names layers = {0};
  PD_TRY(check_network(file, chosen));
  paddle_error error = pd_names_build(&layers, "layers", model->layers, model->n_layers,
                                      offsetof(Pd__LayerConfig, name));
  if (!error) print_graph(&layers, model);
  free(layers.entries);
  return error;
}
