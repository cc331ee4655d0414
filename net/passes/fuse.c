// Chains a convolution with the batch norm, the sum and the activation that follow it, so that its
// kernel applies them to results that are still in registers. A pooling may end a chain.
#include "net/layers/image/exconv.h"
#include "net/layers/norm/batch_norm.h"
#include "net/passes/passes.h"

// The chain that ends in `node`, if just one layer reads it.
static const pd_step *private_chain(const pd_program *program, const pd_node *node) {
  const pd_step *step = pd_step_of(program, node);
  const pd_node *head = step->head;
  if (!pd_node_is(head, "exconv") || head->input_count > 1 || !pd_exconv_shares_bias(head)) {
    return NULL;
  }
  bool unfinished = !step->pooled && node->config->drop_rate == 0;
  return unfinished && step->readers == 1 && pd_node_may_hide(program, node) ? step : NULL;
}

// Such a chain, if the kernel could apply more to its results.
static const pd_step *open_chain(const pd_program *program, const pd_node *node) {
  return pd_activation_is(node->activation, kPD_ACT_LINEAR) ? private_chain(program, node) : NULL;
}

static void extend(pd_program *program, const pd_step *chain, pd_step *next) {
  next->head = chain->head;
  next->norm = chain->norm;
  next->addend = chain->addend;
  pd_step_of(program, chain->node)->tail = next->node;
}

static void fuse_norm(pd_program *program, pd_step *step) {
  const pd_node *node = step->node, *producer = node->inputs[0].producer;
  const pd_step *chain = open_chain(program, producer);
  if (!chain || chain->norm || chain->addend || !pd_batch_norm_tests_with_stored(node) ||
      pd_batch_norm_channels(node) != chain->head->config->num_filters) {
    return;
  }
  for (size_t i = 1; i < node->input_count; i++) {
    if (node->inputs[i].producer != producer) return;
  }
  extend(program, chain, step);
  step->norm = node;
}

// Of two chains, the later one goes on: the other's result is then the older.
static void fuse_sum(pd_program *program, pd_step *step) {
  const pd_node *node = step->node;
  const pd_node_input *inputs = node->inputs;
  if (node->bias != PD_NONE || node->input_count > 2) return;
  if (node->input_count == 1) {
    const pd_step *chain = open_chain(program, inputs->producer);
    if (chain) extend(program, chain, step);
    return;
  }
  if (inputs[0].producer == inputs[1].producer) return;
  size_t later = inputs[1].producer->position > inputs[0].producer->position;
  for (size_t attempt = 0; attempt < 2; attempt++) {
    size_t own = later ^ attempt;
    const pd_step *chain = open_chain(program, inputs[own].producer);
    if (!chain || chain->addend) continue;
    extend(program, chain, step);
    step->addend = &inputs[1 - own];
    return;
  }
}

static void fuse_pooling(pd_program *program, pd_step *step) {
  const pd_node *node = step->node, *producer = node->inputs->producer;
  const pd_step *chain = private_chain(program, producer);
  if (!chain || chain->addend || node->port_count > 1 ||
      node->inputs->config->pool_conf->channels != chain->head->config->num_filters ||
      !pd_kernels_apply(producer->activation)) {
    return;
  }
  extend(program, chain, step);
  step->pooled = producer;
}

void pd_fuse_convolutions(pd_program *program) {
  for (pd_step *step = program->steps; step < program->steps + program->count; step++) {
    if (pd_node_is(step->node, "batch_norm")) fuse_norm(program, step);
    if (pd_node_is(step->node, "addto")) fuse_sum(program, step);
    if (pd_node_is(step->node, "pool")) fuse_pooling(program, step);
  }
  // So far, each link knows only the next.
  for (size_t i = program->count; i-- > 0;) {
    program->steps[i].tail = pd_step_of(program, program->steps[i].tail)->tail;
  }
}
