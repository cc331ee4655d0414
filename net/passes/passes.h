// The passes that make a program's steps, in their order, and what runs a step.
#ifndef PD_NET_PASSES_PASSES_H
#define PD_NET_PASSES_PASSES_H

#include <string.h>

#include "net/activation.h"
#include "net/passes/program.h"

static inline pd_step *pd_step_of(const pd_program *program, const pd_node *node) {
  return &program->steps[node->position];
}

static inline bool pd_node_is(const pd_node *node, const char *type) {
  return strcmp(node->ops->type, type) == 0;
}

// It has no value of its own: a later layer of its chain takes that on.
static inline bool pd_step_is_absorbed(const pd_step *step) { return step->tail != step->node; }

static inline bool pd_step_is_hidden(const pd_step *step) {
  return pd_step_is_absorbed(step) || step->buffer != PD_NONE;
}

// A caller may hold its value, and write it.
static inline bool pd_node_is_exposed(const pd_program *program, const pd_node *node) {
  return node->fed || node->is_output || program->memory[node->position].watched;
}

// A type of layer that takes no activation has NULL.
static inline bool pd_activation_is(const pd_activation *activation, paddle_activation kernel) {
  if (!activation) return kernel == kPD_ACT_LINEAR;
  return !activation->apply && activation->kernel == kernel;
}

static inline bool pd_kernels_apply(const pd_activation *activation) {
  return pd_activation_is(activation, kPD_ACT_LINEAR) || pd_activation_is(activation, kPD_ACT_RELU);
}

// replay.c

// No caller needs its value, and running it again gives the same and changes nothing.
bool pd_node_may_hide(const pd_program *program, const pd_node *node);
// The last pass: finds the values that hidden ones are computed from.
void pd_mark_replay_sources(pd_program *program);
// Follows a batch.
paddle_error pd_save_replay_sources(pd_program *program, const pd_network *network);

// fuse.c

void pd_fuse_convolutions(pd_program *program);

// fold_norm.c

// Makes the `folded` of each step that needs one: a row of scales, and a row of shifts.
paddle_error pd_fold_norms(pd_program *program, const pd_network *network);

// layout.c

// For images that nothing ties to a layout.
pd_layout pd_best_layout(const pd_backend *backend, size_t channels);
paddle_error pd_choose_layouts(pd_program *program, const pd_backend *backend);

// buffers.c

paddle_error pd_share_buffers(pd_program *program);

// step.c

// A pd_layer_runner, whose context is the program.
paddle_error pd_step_run(pd_layer *layer, size_t first, void *context);

#endif
