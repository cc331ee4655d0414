// What a layer type implements, and what it has at hand while a batch runs.
#ifndef PD_NET_LAYER_H
#define PD_NET_LAYER_H

#include "math/ops/ops.h"
#include "net/node.h"
#include "net/port.h"
#include "net/workspace.h"

// A parameter on the layer's device, and what the type's `pack` made of it. Read-only in a batch.
typedef struct {
  paddle_real *values;    // NULL if there is no such parameter
  pd_storage *packed[2];  // released with the weights
} pd_weight;

// One machine's instance of a node.
typedef struct {
  const pd_node *node;
  const pd_backend *backend;  // where it computes, and where its inputs, weights and outputs are
  struct pd_run *run;
  pd_port **sources;  // of the inputs
  const pd_signal **in;
  pd_signal *out;      // the signal of port 0
  pd_port *ports;      // node->port_count
  pd_weight *weights;  // one per input, then the bias
  pd_array **private_weights;
  void *state;

  // Only for training; see backward.h.
  bool records;
  pd_workspace kept[2];  // on a device, and on the host
  // Of port 0, from before the activation and dropout. Backward may overwrite it. Its data is NULL
  // for a cost, and where port 0 has no dense values.
  pd_block gradient;
  struct {
    uint64_t mask_seed;
    pd_block basis;  // what the activation's derivative reads
  } finish;
} pd_layer;

enum {
  // Forward is followed by the config's activation and dropout.
  PD_LAYER_FINISHES = 1,
  // It computes in plain C. Under a GPU, its inputs and weights are brought to the host for it.
  PD_LAYER_ON_HOST = 2,
  // Its output's shape depends on values: forward sets it, then calls pd_layer_allocate.
  PD_LAYER_SIZES_ITSELF = 4,
  // Whoever runs the network sets and publishes its signal beforehand.
  PD_LAYER_SOURCE = 8,
  // Training lowers the sum of its output. Its backward starts from that, whatever reads it.
  PD_LAYER_COST = 16
};

// Any function may be NULL. Messages need not name the layer.
struct pd_layer_ops {
  const char *type;
  unsigned flags;
  size_t min_inputs, max_inputs;  // a max_inputs of PD_NONE allows any number
  const char *second_output;      // the name of port 1, if there is one

  // Checks the config whole, binds parameters and says what the inputs must be.
  paddle_error (*init)(pd_node *node);
  // Runs once per load of weights, for all clones. In training it runs before each batch, and then
  // finds what it made the last time.
  paddle_error (*pack)(const pd_node *node, const pd_backend *backend, pd_weight *weights);
  // Checks the inputs' shapes, starts and frames, and corrects the outputs' to match. The output
  // comes as dense, with the rows of input 0 and the layer's size. Values cannot be read yet.
  paddle_error (*infer)(pd_layer *layer);
  // Writes every value of the outputs. It is skipped when they have none.
  paddle_error (*forward)(pd_layer *layer);
  // Adds to the gradients of the inputs and parameters, at most once after a forward that recorded.
  // The output is as it was finished. NULL for a type through which no gradient flows.
  paddle_error (*backward)(pd_layer *layer);

  // For what settings and state point at. Both take a half-made one.
  void (*release_settings)(pd_node *node);
  void (*release_state)(pd_layer *layer);
};

// For a batch that does not fit the model.
#define PD_BAD_BATCH(...) PD_FAIL(kPD_OUT_OF_RANGE, __VA_ARGS__)

static inline paddle_real *pd_layer_bias(const pd_layer *layer) {
  return layer->weights[layer->node->input_count].values;
}

static inline pd_block pd_layer_weight(const pd_layer *layer, size_t input, size_t rows,
                                       size_t cols) {
  return (pd_block){layer->weights[input].values, rows, cols, cols};
}

bool pd_layer_is_training(const pd_layer *layer);

// For one random draw. Training has a series of its own, which a checkpoint saves and test passes
// leave alone.
uint64_t pd_layer_seed(pd_layer *layer);

// Adds the bias, if there is one, to each row of the output.
paddle_error pd_layer_add_bias(pd_layer *layer);

// Gives addresses to all that the ports' signals describe.
paddle_error pd_layer_allocate(pd_layer *layer);

// Working memory of any content, aligned to 64 bytes, which lasts until infer or forward returns.
paddle_error pd_layer_scratch(pd_layer *layer, pd_block *block, size_t rows, size_t cols);
paddle_error pd_layer_scratch_ints(pd_layer *layer, pd_ints *ints, size_t count);
// The same on the host, wherever the layer computes. `memory` is the address of a pointer.
paddle_error pd_layer_host_scratch(pd_layer *layer, void *memory, size_t count, size_t size);

// Host ints in working memory, if `count` is no more than an int can number.
paddle_error pd_layer_host_ints(pd_layer *layer, pd_ints *ints, size_t count);

// Host ints where the layer's kernels can read them, for as long as working memory lasts.
paddle_error pd_layer_upload_ints(pd_layer *layer, pd_ints *uploaded, pd_ints ints);

// Comes before forward writes an input's parameter. In training, a failed forward has that undone.
// Otherwise the values become this machine's own until the next load, since clones may be running.
paddle_error pd_layer_own_weight(pd_layer *layer, size_t input);

// The type that a config's name stands for, or NULL.
const pd_layer_ops *pd_find_layer_type(const char *name);

#endif
