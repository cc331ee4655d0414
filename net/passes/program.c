#include <stdlib.h>

#include "math/refcount.h"
#include "net/passes/passes.h"

paddle_error pd_program_init(pd_program *program, const pd_subgraph *root) {
  PD_TRY(PD_NEW_ARRAY(program->steps, root->count));
  PD_TRY(PD_NEW_ARRAY(program->memory, root->count));
  PD_TRY(PD_NEW_ARRAY(program->buffers, root->count));
  program->count = root->count;
  for (size_t i = 0; i < root->count; i++) program->steps[i].node = &root->nodes[i];
  return kPD_NO_ERROR;
}

void pd_program_clear(pd_program *program) {
  for (size_t i = 0; i < program->count; i++) {
    pd_array_release(program->buffers[i]);
    program->buffers[i] = NULL;
    if (program->memory[i].saved) pd_port_clear(program->memory[i].saved);
  }
  pd_packed_weights_release(program->replay_weights);
  program->replay_weights = NULL;
  program->needs_replay = false;
}

void pd_program_free(pd_program *program) {
  pd_program_clear(program);
  for (size_t i = 0; i < program->count; i++) {
    pd_array_release(program->memory[i].folded);
    free(program->memory[i].saved);
  }
  free(program->steps);
  free(program->memory);
  free(program->buffers);
}

static bool is_first_mention(const pd_node *node, size_t input) {
  return input == 0 || node->inputs[input].producer != node->inputs[input - 1].producer;
}

// A layer that names one input twice in a row, as batch norm does, counts as one reader.
static void start_plain(pd_program *program) {
  for (pd_step *step = program->steps; step < program->steps + program->count; step++) {
    const pd_node *node = step->node;
    *step = (pd_step){node, .head = node, .tail = node, .buffer = PD_NONE};
    for (size_t i = 0; i < node->input_count; i++) {
      pd_step_of(program, node->inputs[i].producer)->readers += is_first_mention(node, i);
    }
  }
}

static paddle_error build(pd_program *program, const pd_backend *backend) {
  pd_program_clear(program);
  start_plain(program);
  pd_fuse_convolutions(program);
  PD_TRY(pd_choose_layouts(program, backend));
  PD_TRY(pd_share_buffers(program));
  pd_mark_replay_sources(program);
  program->folded_serial = 0;
  program->built = true;
  return kPD_NO_ERROR;
}

// The count is shared by clones, so it changes only after a load.
static void hold_weights(pd_program *program, pd_packed_weights *weights) {
  if (program->replay_weights == weights) return;
  pd_packed_weights_release(program->replay_weights);
  pd_count_retain(&weights->references);
  program->replay_weights = weights;
}

paddle_error pd_program_run(pd_program *program, pd_network *network) {
  pd_run *run = network->layers->run;
  program->needs_replay = false;
  if (run->training) {
    // Batch norm moves its statistics in such a pass.
    program->folded_serial = 0;
    pd_packed_weights_release(program->replay_weights);
    program->replay_weights = NULL;
    return pd_network_run(network);
  }
  if (!program->built) PD_TRY(build(program, run->backend));
  if (!program->hides) return pd_network_run(network);

  hold_weights(program, run->weights);
  if (program->folded_serial != run->weights->serial) {
    PD_TRY(pd_fold_norms(program, network));
    program->folded_serial = run->weights->serial;
  }
  PD_TRY(pd_network_run_by(network, pd_step_run, program));
  PD_TRY(pd_save_replay_sources(program, network));
  program->needs_replay = true;
  return kPD_NO_ERROR;
}
