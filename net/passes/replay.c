// Computing the hidden values of the latest batch after all, by the plain layers, from the values
// that were kept and the weights that the batch had.
#include "net/layers/norm/batch_norm.h"
#include "net/passes/passes.h"

bool pd_node_may_hide(const pd_program *program, const pd_node *node) {
  if (pd_node_is_exposed(program, node) || node->on_host) return false;
  if (node->ops->flags & (PD_LAYER_SOURCE | PD_LAYER_SIZES_ITSELF | PD_LAYER_COST)) return false;
  if (pd_node_is(node, "batch_norm")) return pd_batch_norm_tests_with_stored(node);
  return node->makes == PD_DENSE && node->port_count == 1;
}

void pd_mark_replay_sources(pd_program *program) {
  program->hides = false;
  for (const pd_step *step = program->steps; step < program->steps + program->count; step++) {
    if (!pd_step_is_hidden(step)) continue;
    program->hides = true;
    for (size_t i = 0; i < step->node->input_count; i++) {
      const pd_node_input *input = &step->node->inputs[i];
      pd_step *source = pd_step_of(program, input->producer);
      if (input->port > 0) continue;  // callers are given only port 0
      source->feeds_hidden = true;
      source->saves = pd_node_is_exposed(program, input->producer);
    }
  }
}

paddle_error pd_save_replay_sources(pd_program *program, const pd_network *network) {
  for (size_t i = 0; i < program->count; i++) {
    if (!program->steps[i].saves) continue;
    const pd_signal *signal = network->layers[i].out;
    pd_port **saved = &program->memory[i].saved;
    if (!*saved) PD_TRY(PD_NEW_ARRAY(*saved, 1));
    PD_TRY(pd_port_copy(*saved, signal->backend, signal));
    pd_port_publish(*saved, signal->backend);
  }
  return kPD_NO_ERROR;
}

static paddle_error replay_layer(const pd_program *program, const pd_network *network,
                                 pd_layer *layer) {
  const pd_node *node = layer->node;
  for (size_t i = 0; i < node->input_count; i++) {
    size_t source = node->inputs[i].producer->position;
    if (node->inputs[i].port > 0 || !program->steps[source].saves) continue;
    layer->sources[i] = program->memory[source].saved;
  }
  pd_run_mark mark = pd_mark_scratch(layer->run);
  paddle_error error = pd_plan_layer(layer);
  if (!error) error = pd_layer_run(layer, node->position);
  for (size_t i = 0; i < node->input_count; i++) {
    layer->sources[i] = pd_network_input(network, &node->inputs[i]);
  }
  return pd_in_layer(node->config, pd_rewind_scratch(layer->run, mark, error));
}

// All of them, so that asking for each layer in turn costs no more than asking for one.
static paddle_error replay(pd_program *program, const pd_network *network) {
  pd_run *run = network->layers->run;
  run->weights = program->replay_weights;
  run->training = false;
  for (size_t i = 0; i < program->count; i++) {
    if (!pd_step_is_hidden(&program->steps[i])) continue;
    PD_TRY(replay_layer(program, network, &network->layers[i]));
  }
  program->needs_replay = false;
  return kPD_NO_ERROR;
}

paddle_error pd_program_reveal(pd_program *program, pd_network *network, const pd_node *node,
                               bool has_batch) {
  if (program->count == 0 || pd_node_is_exposed(program, node)) return kPD_NO_ERROR;
  const pd_step *step = pd_step_of(program, node);
  // A value that hidden ones depend on could be changed once the caller has it.
  if (pd_step_is_hidden(step) || step->feeds_hidden) {
    if (has_batch && program->needs_replay) PD_TRY(replay(program, network));
    program->built = false;
  }
  program->memory[node->position].watched = true;
  return kPD_NO_ERROR;
}
