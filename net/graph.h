// A model's network, checked whole. It never changes once it is built.
#ifndef PD_NET_GRAPH_H
#define PD_NET_GRAPH_H

#include "net/names.h"
#include "net/node.h"

enum { PD_MAX_LAYERS = 1 << 16, PD_MAX_GROUP_DEPTH = 8 };

// Layers that run in order: the model's own, or those of one recurrent group.
typedef struct pd_subgraph {
  pd_node *nodes;
  size_t count;
  unsigned depth;  // of nested groups around it
} pd_subgraph;

// What became of one of the config's layers.
typedef struct {
  bool listed;           // by a subgraph
  pd_node *node;         // NULL until it is built
  const pd_node *group;  // whose out-link it receives, or NULL
  size_t out_link;
} pd_graph_entry;

// What the layers do with one of the config's parameters.
typedef struct {
  bool bound;
  size_t first_user;  // the position in the root of that layer, or of the group around it
  size_t row_width;   // from pd_node_reads_rows, or 0
} pd_parameter_use;

typedef enum { PD_FOR_INFERENCE, PD_FOR_TRAINING } pd_purpose;

typedef struct pd_graph {
  pd_purpose purpose;
  pd_config config;
  pd_names layer_names, parameter_names, group_names;
  pd_graph_entry *entries;
  pd_subgraph root;
  size_t input_count, output_count;
  pd_node **inputs, **outputs;
  size_t weight_count;  // one for each input of each node, and one for each node's bias
  pd_parameter_use *uses;
  size_t *bound, bound_count;  // the parameters, in the order of their first users
  bool has_cost;
} pd_graph;

// *graph starts as zeros and must not move. pd_graph_free takes a half-built one.
paddle_error pd_graph_build(pd_graph *graph, pd_bytes config, pd_purpose purpose);
void pd_graph_free(pd_graph *graph);

// Gives `root` the slots of a model without groups, and all its layers but the external ones.
// Their names go in `room`, which has a place for every layer.
paddle_error pd_fill_plain_root(Pd__SubModelConfig *root, char **room,
                                const Pd__ModelConfig *model);

// `role` is what the model wants the layer as, for the message.
paddle_error pd_graph_find_entry(pd_graph_entry **entry, const pd_graph *graph, const char *role,
                                 const char *name);
// The node must be among those that `scope` has so far.
paddle_error pd_graph_find_node(pd_node **node, const pd_graph *graph, const pd_subgraph *scope,
                                const char *role, const char *name);

// subgraph.c

paddle_error pd_subgraph_build(pd_subgraph *subgraph, pd_graph *graph, char *const *names,
                               size_t count);
// Follows the marking of the sources that are fed.
paddle_error pd_subgraph_check_sources(const pd_subgraph *subgraph);
void pd_subgraph_free(pd_subgraph *subgraph);

#endif
