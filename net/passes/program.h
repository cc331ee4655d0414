// How a machine made for inference runs its layers: as steps, which passes over the graph have
// fused, given a layout and given memory. A value that no port keeps afterwards is hidden, and is
// computed again if a caller asks for it.
#ifndef PD_NET_PASSES_PROGRAM_H
#define PD_NET_PASSES_PROGRAM_H

#include "net/network.h"

// What has become of one node.
typedef struct {
  const pd_node *node;
  // A chain of fused layers starts with a convolution, and runs when its last layer is due. These
  // two are the node itself outside a chain.
  const pd_node *head, *tail;
  const pd_node *norm;          // in a tail: the batch norm that is folded in, or NULL
  const pd_node_input *addend;  // in a tail: what is added to the result, or NULL
  const pd_node *pooled;        // in a tail that is a pooling: the layer before it, or NULL
  size_t readers;               // the layers that have it as an input
  size_t channels;              // if its rows are known to be images; otherwise 0
  pd_layout layout;
  size_t buffer;  // the shared one that holds its value, or PD_NONE
  bool feeds_hidden;
  bool saves;  // a caller may change the value, so hidden ones are computed from a copy
} pd_step;

// What a node keeps from one build of the steps to the next.
typedef struct {
  bool watched;  // a caller has asked for its value, and may hold it
  pd_array *folded;
  pd_port *saved;
} pd_step_memory;

// All zero is none, as in a machine made for training.
typedef struct pd_program {
  size_t count;
  pd_step *steps;  // by position, like the next two
  pd_step_memory *memory;
  pd_array **buffers;
  bool built;
  bool hides;              // some value
  uint64_t folded_serial;  // of the weights behind `folded`; 0 if they have changed
  // Those of the latest batch, while it has values that are hidden.
  pd_packed_weights *replay_weights;
  bool needs_replay;
} pd_program;

// program.c

paddle_error pd_program_init(pd_program *program, const pd_subgraph *root);
void pd_program_free(pd_program *program);

// In place of pd_network_run.
paddle_error pd_program_run(pd_program *program, pd_network *network);

// Frees what it holds for a batch.
void pd_program_clear(pd_program *program);

// replay.c

// Comes before a caller is given a node's output. From then on its port keeps that, in every batch.
// `has_batch` says that the latest batch succeeded.
paddle_error pd_program_reveal(pd_program *program, pd_network *network, const pd_node *node,
                               bool has_batch);

#endif
