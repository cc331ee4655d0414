// A recurrent group: a subgraph that runs once per step, and the links across its edge.
//
// A step works on units, one for each live sample or search path. A unit is a row or, where the
// signal has start positions, a sequence.
#ifndef PD_NET_LAYERS_GROUP_GROUP_H
#define PD_NET_LAYERS_GROUP_GROUP_H

#include "net/backward.h"
#include "net/layers/recurrent/schedule.h"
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

typedef struct {
  pd_port ports[2];  // two, because a memory may be read by another while it is being replaced
  unsigned current;
  pd_array *gradient;  // of a static input, to which all steps add
} pd_memory_state;

typedef struct {
  // One for each step of the longest batch that was recorded. Other batches use only the first.
  PD_LIST(pd_network) networks;
  size_t current;
  pd_memory_state *memories;
  pd_step_log *logs;  // one per out-link
  struct pd_search *search;
} pd_group_state;

static inline const pd_group *pd_group_of(const pd_layer *layer) { return layer->node->settings; }

static inline pd_layer *pd_step_layer(const pd_layer *layer, size_t step, const pd_node *node) {
  const pd_group_state *state = layer->state;
  return pd_network_layer(&state->networks.items[step], node);
}

// In the network that is running.
static inline pd_port *pd_inner_port(const pd_layer *layer, const pd_node *node) {
  return pd_step_layer(layer, ((const pd_group_state *)layer->state)->current, node)->ports;
}

// Such as the sequence that attention reads.
static inline bool pd_memory_is_static(const pd_memory_link *memory) {
  return memory->source == memory->agent;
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

// Describes in `part` the first `count` units of a checked signal, where they lie.
void pd_first_units(pd_signal *part, const pd_signal *signal, size_t count);

// The rows of the listed units, which are the spans of `starts` or else rows. `new_starts`, unless
// it is NULL, gets where each span begins in that list, and the end.
paddle_error pd_list_unit_rows(pd_ints *rows, pd_layer *layer, int *new_starts, pd_ints starts,
                               pd_ints units);

// Publishes in `port` the listed units of `source`, which is on the layer's device. They are the
// spans of `starts`, and then get starts at `level`, or else rows.
paddle_error pd_pick_units(pd_layer *layer, pd_port *port, unsigned level, const pd_signal *source,
                           pd_ints starts, pd_ints units);

// Empties the log of an out-link from `source`.
void pd_step_log_restart(pd_step_log *log, const pd_node *source, const pd_backend *backend);
paddle_error pd_step_log_append(pd_step_log *log, const pd_signal *step, const char *name);
void pd_step_log_free(pd_step_log *log);

// step.c

// Makes the network of a step the one that runs. The steps before it have been entered.
paddle_error pd_group_enter(pd_layer *layer, size_t step);
// Comes first in each batch. The memories get the boot values of these samples, out of `total`.
paddle_error pd_group_boot(pd_layer *layer, pd_ints samples, size_t total);
// Runs the body on `units` units, and logs the out-links from `first_link` on.
paddle_error pd_group_step(pd_layer *layer, size_t units, size_t first_link);
// The memories get what the units `kept` of the last step left. In a search, `words` replaces what
// out-link 0 left.
paddle_error pd_group_remember(pd_layer *layer, pd_ints kept, size_t units, const int *words);
// The same for a group that records, which keeps the first `kept` units. It enters the next step,
// whose memories point into the last.
paddle_error pd_group_advance(pd_layer *layer, size_t kept, size_t units);
// Gives an out-link its logged `units`, as sequences that start at `samples` in that list.
paddle_error pd_group_gather(pd_layer *layer, size_t link, pd_ints units, pd_ints samples);

// route.c

// The way of a batch through a group with in-links.
typedef struct {
  pd_ints starts;  // of the samples, counted in steps
  // For units that are sequences, which are never reversed, and for those that are rows.
  pd_schedule of_sequences, of_rows;
} pd_route;

// Checks that the in-links agree. The route is in working memory.
paddle_error pd_find_route(pd_route *route, pd_layer *layer);

static inline pd_ints pd_live_samples(const pd_route *route, size_t step) {
  return (pd_ints){route->of_rows.order.data, pd_schedule_live(&route->of_rows, step)};
}

// A step's units in the signal outside the group, at either end of a link.
pd_ints pd_step_units(const pd_route *route, const pd_signal *outer, size_t step);

// scan.c and generate.c: the forward of a group with in-links, and of one with a generator.

paddle_error pd_group_scan(pd_layer *layer);
paddle_error pd_group_generate(pd_layer *layer);

// scan_backward.c

paddle_error pd_group_scan_backward(pd_layer *layer);

#endif
