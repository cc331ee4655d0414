// One machine's instance of a subgraph, and how a batch goes through it.
#ifndef PD_NET_NETWORK_H
#define PD_NET_NETWORK_H

#include "net/training/trainable.h"

// What all layers share while a batch runs.
typedef struct pd_run {
  const pd_backend *backend;
  pd_packed_weights *weights;
  bool training;
  pd_trainable *trainable;     // NULL in a machine made for inference
  double cost;                 // so far, in a machine made for training
  pd_workspace workspaces[2];  // on a device, and on the host
  // Called after each layer outside the groups, if it is set.
  void (*observe)(void *context, const pd_node *node);
  void *observer;
} pd_run;

typedef struct {
  size_t used[2];
} pd_run_mark;

static inline pd_run_mark pd_mark_scratch(const pd_run *run) {
  return (pd_run_mark){{run->workspaces[0].used, run->workspaces[1].used}};
}

// Gives back the working memory that was taken since the mark, and passes `error` on.
static inline paddle_error pd_rewind_scratch(pd_run *run, pd_run_mark mark, paddle_error error) {
  run->workspaces[0].used = mark.used[0];
  run->workspaces[1].used = mark.used[1];
  return error;
}

// All zero is one that has no layers yet.
typedef struct {
  pd_layer *layers;
  size_t count;
  uint64_t weights_serial;
} pd_network;

// Comes before each batch: makes the layers if need be, and gives them the run's weights.
paddle_error pd_network_prepare(pd_network *network, const pd_subgraph *subgraph, pd_run *run);
void pd_network_free(pd_network *network);

// Frees what a layer holds for a batch.
void pd_layer_clear(pd_layer *layer);

static inline pd_layer *pd_network_layer(const pd_network *network, const pd_node *node) {
  return &network->layers[node->position];
}

static inline pd_port *pd_network_input(const pd_network *network, const pd_node_input *input) {
  return &pd_network_layer(network, input->producer)->ports[input->port];
}

// plan.c

// Checks the inputs and infers the shapes of the layers from `first` on, touching no value. It
// stops after a layer whose shape depends on values, and *end is the next one.
paddle_error pd_plan_layers(size_t *end, pd_network *network, size_t first);
paddle_error pd_plan_layer(pd_layer *layer);
// For ids that had not been computed when the layer was planned.
paddle_error pd_check_input_ids(const pd_node_input *input, const pd_signal *signal);

// run.c

// The signals of the sources have been published.
// In training, each also says whether it wants a gradient.
paddle_error pd_network_run(pd_network *network);

// `first` is the first layer of the plan: what earlier ones gave was checked in planning.
paddle_error pd_layer_fetch_inputs(pd_layer *layer, size_t first);
paddle_error pd_layer_run(pd_layer *layer, size_t first);

// pd_network_run, with `runner` in place of pd_layer_run.
typedef paddle_error pd_layer_runner(pd_layer *layer, size_t first, void *context);
paddle_error pd_network_run_by(pd_network *network, pd_layer_runner *runner, void *context);

// run_backward.c. Gradients have been given to the ports that are read from outside, and are left
// at those of the sources.

paddle_error pd_layer_backward(pd_layer *layer);
paddle_error pd_network_backward(pd_network *network);

#endif
