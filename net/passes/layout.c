// Keeps images in blocks of channels between the layers that can work on them. A convolution or a
// pooling reads and writes either layout. A sum, a concatenation or a batch norm ties its inputs to
// its output: they are all blocked or all planar.
#include <stdlib.h>

#include "net/layers/image/exconv.h"
#include "net/layers/norm/batch_norm.h"
#include "net/passes/passes.h"

// With fewer, most of a block would be empty.
enum { LEAST_BLOCKED_CHANNELS = PD_CHANNEL_BLOCK / 2 };

// Sets of values that are tied, as a forest.
typedef struct {
  size_t parent;
  bool planar;  // in a root, for its whole set
} tie;

static tie *set_of(tie *ties, const pd_node *node) {
  size_t at = node->position;
  while (ties[at].parent != at) at = ties[at].parent = ties[ties[at].parent].parent;
  return &ties[at];
}

static void join(tie *ties, const pd_node *a, const pd_node *b) {
  tie *kept = set_of(ties, a), *other = set_of(ties, b);
  kept->planar |= other->planar;
  other->parent = kept->parent;
}

static size_t channels_of(const pd_program *program, const pd_node_input *input) {
  return input->port == 0 ? pd_step_of(program, input->producer)->channels : 0;
}

// These two run as they are defined, on whole rows, so blocks must have no spare places.
static size_t channels_of_sum(const pd_program *program, const pd_node *node) {
  size_t channels = channels_of(program, node->inputs);
  return node->bias == PD_NONE && channels % PD_CHANNEL_BLOCK == 0 ? channels : 0;
}

static size_t channels_of_concat(const pd_program *program, const pd_node *node) {
  size_t total = 0, area = 0;
  for (size_t i = 0; i < node->input_count; i++) {
    size_t channels = channels_of(program, &node->inputs[i]), size = pd_input_size(node, i);
    if (channels == 0 || channels % PD_CHANNEL_BLOCK != 0) return 0;
    if (i == 0) area = size / channels;
    if (size != area * channels) return 0;
    total += channels;
  }
  return total;
}

// 0 unless the step can write blocks.
static size_t channels_written(const pd_program *program, const pd_step *step) {
  const pd_node *node = step->head;
  if (pd_node_is(node, "exconv")) {
    return pd_exconv_shares_bias(node) ? node->config->num_filters : 0;
  }
  if (pd_node_is(node, "pool")) {
    return node->port_count == 1 ? node->inputs->config->pool_conf->channels : 0;
  }
  if (pd_node_is(node, "batch_norm")) {
    return pd_batch_norm_tests_with_stored(node) ? pd_batch_norm_channels(node) : 0;
  }
  if (pd_node_is(node, "addto")) return channels_of_sum(program, node);
  return pd_node_is(node, "concat") ? channels_of_concat(program, node) : 0;
}

// The channels that a layer which takes any layout finds in an input. 0 for other layers.
static size_t channels_read_freely(const pd_node *node, const pd_node_input *input) {
  if (pd_node_is(node, "exconv")) return input->config->conv_conf->channels;
  return pd_node_is(node, "pool") ? input->config->pool_conf->channels : 0;
}

static void constrain_input(tie *ties, const pd_program *program, const pd_step *reader,
                            const pd_node_input *input) {
  const pd_node *node = reader->node, *producer = input->producer;
  size_t given = channels_of(program, input), taken = channels_read_freely(node, input);
  if (taken == 0) {
    taken = pd_node_is(node, "concat") ? given : reader->channels;
    join(ties, producer, reader->tail);
  }
  if (given != taken) set_of(ties, producer)->planar = true;
}

// An activation would meet the spare places too, and might raise an exception that a program traps.
static bool may_be_blocked(const pd_program *program, const pd_step *step) {
  const pd_activation *activation = step->node->activation;
  if (step->channels < LEAST_BLOCKED_CHANNELS || !pd_node_may_hide(program, step->node))
    return false;
  return pd_kernels_apply(activation) ||
         (step->channels % PD_CHANNEL_BLOCK == 0 && !activation->mixes_values);
}

pd_layout pd_best_layout(const pd_backend *backend, size_t channels) {
  return channels >= LEAST_BLOCKED_CHANNELS ? backend->conv->layout : PD_PLANAR;
}

paddle_error pd_choose_layouts(pd_program *program, const pd_backend *backend) {
  if (backend->conv->layout == PD_PLANAR) return kPD_NO_ERROR;
  tie *ties = NULL;
  PD_TRY(PD_NEW_ARRAY(ties, program->count));
  for (size_t i = 0; i < program->count; i++) {
    pd_step *step = &program->steps[i];
    step->channels = channels_written(program, step);
    ties[i] = (tie){i, pd_step_is_absorbed(step) || !may_be_blocked(program, step)};
  }
  for (const pd_step *step = program->steps; step < program->steps + program->count; step++) {
    for (size_t i = 0; i < step->node->input_count; i++) {
      const pd_node_input *input = &step->node->inputs[i];
      if (pd_step_is_absorbed(pd_step_of(program, input->producer))) continue;
      constrain_input(ties, program, step, input);
    }
  }
  for (pd_step *step = program->steps; step < program->steps + program->count; step++) {
    step->layout = set_of(ties, step->node)->planar ? PD_PLANAR : PD_BLOCKED;
  }
  free(ties);
  return kPD_NO_ERROR;
}
