// A recurrent group: a subgraph that runs once per step, and the links across its edge.
//
// A step works on units, one for each live sample or search path. A unit is a row or, where the
// signal has start positions, a sequence.
#ifndef PD_NET_LAYERS_GROUP_GROUP_H
#define PD_NET_LAYERS_GROUP_GROUP_H

#include "net/network.h"

typedef struct {
  const Pd__MemoryConfig *config;
  const pd_node *agent, *source;
  size_t boot_input;  // of the group, or PD_NONE
  const pd_activation *boot_activation;
} pd_memory_link;

// The group's inputs are its in-links, then its boot layers. Its ports are its out-links.
typedef struct {
  const Pd__SubModelConfig *config;
  pd_subgraph body;
  pd_node **in_agents, **out_sources;
  pd_memory_link *memories;
  pd_node *end_marker;  // a generator's eos_id layer
} pd_group;

// What an out-link gave, step after step.
typedef struct {
  pd_array *value, *ids;
  pd_int_list starts;  // of the units, if they are sequences
  pd_signal signal;    // over all of these
} pd_step_log;

// Two ports, because a memory may be read by another while it is being replaced.
typedef struct {
  pd_port ports[2];
  unsigned current;
} pd_memory_state;

typedef struct {
  pd_network network;
  pd_memory_state *memories;
  pd_step_log *logs;  // one per out-link
  struct pd_search *search;
} pd_group_state;

static inline const pd_group *pd_group_of(const pd_layer *layer) { return layer->node->settings; }

static inline pd_port *pd_inner_port(const pd_layer *layer, const pd_node *node) {
  const pd_group_state *state = layer->state;
  return pd_network_layer(&state->network, node)->ports;
}

static inline size_t pd_unit_count(const pd_signal *s) {
  return pd_signal_levels(s) > 0 ? pd_span_count(s->starts[0]) : pd_signal_rows(s);
}

// links.c

paddle_error pd_group_link(pd_node *node);
// The parts that an out-link can have.
unsigned pd_group_link_makes(const pd_node *node, size_t link);

// units.c

// `name` is that of the layer that gave the signal.
paddle_error pd_check_units(const pd_signal *signal, const char *name, size_t count);

// Publishes in `port` the listed units of `source`, which is on the layer's device. They are the
// spans of `starts`, and then get starts at `level`, or else rows.
paddle_error pd_pick_units(pd_layer *layer, pd_port *port, unsigned level, const pd_signal *source,
                           pd_ints starts, pd_ints units);

// Empties the log of an out-link from `source`.
void pd_step_log_restart(pd_step_log *log, const pd_node *source, const pd_backend *backend);
paddle_error pd_step_log_append(pd_step_log *log, const pd_signal *step, const char *name);
void pd_step_log_free(pd_step_log *log);

// step.c

// Comes first in each batch. The memories get the boot values of these samples, out of `total`.
paddle_error pd_group_boot(pd_layer *layer, pd_ints samples, size_t total);
// Runs the body on `units` units, and logs the out-links from `first_link` on.
paddle_error pd_group_step(pd_layer *layer, size_t units, size_t first_link);
// The memories get what the units `kept` of the last step left. In a search, `words` replaces what
// out-link 0 left.
paddle_error pd_group_remember(pd_layer *layer, pd_ints kept, size_t units, const int *words);
// Gives an out-link its logged `units`, as sequences that start at `samples` in that list.
paddle_error pd_group_gather(pd_layer *layer, size_t link, pd_ints units, pd_ints samples);

// scan.c and generate.c: the forward of a group with in-links, and of one with a generator.

paddle_error pd_group_scan(pd_layer *layer);
paddle_error pd_group_generate(pd_layer *layer);

#endif
