// A layer of a model as its config gives it: checked once, then read-only and shared by clones.
#ifndef PD_NET_NODE_H
#define PD_NET_NODE_H

#include "math/cpu/cpu.h"
#include "math/status.h"
#include "net/formats/config.h"
#include "net/signal.h"

typedef struct pd_node pd_node;
typedef struct pd_layer_ops pd_layer_ops;
typedef struct pd_activation pd_activation;

#define PD_NONE SIZE_MAX

// What a layer needs of an input. Planning checks all of it, so the layer can rely on it.
typedef struct {
  unsigned parts;         // at least one of these, PD_DENSE by default; 0 takes even nothing
  size_t width;           // of a matrix, by default the producer's size; 0 for any
  unsigned levels;        // the fewest levels of starts
  unsigned usual_levels;  // what a model's description gives, where that is more
  size_t id_limit;        // ids are below this; 0 leaves them unchecked
  int lowest_id;
  bool any_rows;    // by default, all inputs have equally many
  bool any_starts;  // by default, starts must end at the input's row count
  bool on_host;     // wherever the layer runs, as for indices that decide a shape
} pd_needs;

typedef struct {
  const Pd__LayerInputConfig *config;  // NULL for one that a group's links make
  const pd_node *producer;
  size_t port;
  size_t parameter;  // PD_NONE until pd_node_use_weight
  pd_needs needs;
} pd_node_input;

struct pd_node {
  const Pd__LayerConfig *config;
  const pd_layer_ops *ops;
  struct pd_graph *graph;
  const struct pd_subgraph *scope;
  size_t position;  // in its scope
  size_t size;
  size_t input_count;
  pd_node_input *inputs;
  size_t bias;                      // a parameter, or PD_NONE
  size_t first_weight;              // among the model's packed weights
  const pd_activation *activation;  // what finishes it; NULL for nothing
  bool activation_fused;
  bool learns;    // it has a parameter that is not static, or a group has a layer that does
  bool has_cost;  // it is a cost, or a group with one inside
  bool is_output;
  bool is_read;           // some layer needs its matrix or ids, and not just its frame
  bool fed;               // for a source: an input slot or a link of a group sets its signal
  pd_needs readers_need;  // the parts, levels and id limit that all later layers need of port 0

  // A type's init may change these.
  unsigned makes;          // the parts that port 0 can have; PD_DENSE by default
  size_t sequence_source;  // the input whose starts the output has: 0 by default, or PD_NONE
  size_t port_count;       // 1 by default
  size_t state_size;       // of each instance's state, which starts as zeros
  bool on_host;            // by default, as the type's flags say
  void *settings;          // from pd_node_new_settings
};

// For a config whose parts disagree. The layer's name is added on the way out.
#define PD_BAD_MODEL(...) PD_FAIL(kPD_PROTOBUF_ERROR, __VA_ARGS__)

static inline size_t pd_input_size(const pd_node *node, size_t input) {
  return node->inputs[input].producer->size;
}

// Where the node computes, in a machine on `backend`.
static inline const pd_backend *pd_node_backend(const pd_node *node, const pd_backend *backend) {
  return node->on_host ? pd_cpu_backend() : backend;
}

// protobuf-c gives NULL for an absent string.
static inline const char *pd_text(const char *field) { return field ? field : ""; }

// Passes `error` on, with the layer's name and type before its message.
paddle_error pd_in_layer(const Pd__LayerConfig *config, paddle_error error);

// Words for a set of parts, such as "a dense matrix or ids".
const char *pd_parts_text(unsigned parts);

// Gives the node one more input, with the default needs. There must be room for it.
void pd_node_connect(pd_node *node, const pd_node *producer, size_t port);

// `what` names the quantity, as in "its size".
paddle_error pd_expect_equal(const char *what, uint64_t actual, uint64_t needed);
paddle_error pd_expect_positive(const char *what, uint64_t value);

// The product of sizes from a config or a batch, unless it is past PD_MAX_SIGNAL_VALUES.
paddle_error pd_count_values(size_t *count, const uint64_t *factors, size_t factor_count);
#define PD_COUNT_VALUES(count, ...)                       \
  pd_count_values(count, (const uint64_t[]){__VA_ARGS__}, \
                  sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

paddle_error pd_node_expect_input_size(const pd_node *node, size_t input, uint64_t size);

// Each checks that the config names a parameter of that many values, and binds it.
paddle_error pd_node_use_weight(pd_node *node, size_t input, uint64_t rows, uint64_t cols);
paddle_error pd_node_require_bias(pd_node *node, uint64_t count);
// For one that is named elsewhere than in the layer's config.
paddle_error pd_node_bind_bias(pd_node *node, const char *name, uint64_t count);
// Passes if the config names none.
paddle_error pd_node_use_bias(pd_node *node, uint64_t count);

// Says that a batch may touch just some rows, each `width` long, of the parameter that is bound to
// an input. For the bias, `input` is the number of inputs.
void pd_node_reads_rows(pd_node *node, size_t input, size_t width);

// Whether the weights are packed before each batch, as in training. Then packing repays only where
// a batch uses them many times, and must not take longer than the batch's own work.
bool pd_node_packs_each_batch(const pd_node *node);

// The input must be ids in [lowest, limit).
paddle_error pd_node_need_ids(pd_node *node, size_t input, int lowest, uint64_t limit);

// The activation that the layer's last kernel applies, in place of the finishing step. It is linear
// if the layer's own is not a paddle_activation, or is one that `allowed` lacks (as 1 << it).
paddle_activation pd_node_fuse_activation(pd_node *node, unsigned allowed);

// Sets node->settings to zeros, which are freed with the node.
paddle_error pd_node_new_settings(pd_node *node, size_t bytes);

#endif
