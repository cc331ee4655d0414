#include "net/layer.h"

#include <limits.h>

#include "math/transfer.h"
#include "net/backward.h"
#include "net/network.h"

bool pd_layer_is_training(const pd_layer *layer) { return layer->run->training; }

uint64_t pd_layer_seed(pd_layer *layer) {
  pd_trainable *trainable = layer->run->trainable;
  return pd_draw_seed(trainable && layer->run->training ? &trainable->seeds : NULL);
}

paddle_error pd_layer_add_bias(pd_layer *layer) {
  return pd_finish_layer(layer->backend, layer->out->value, pd_layer_bias(layer), kPD_ACT_LINEAR);
}

paddle_error pd_layer_allocate(pd_layer *layer) {
  for (size_t i = 0; i < layer->node->port_count; i++) {
    PD_TRY(pd_port_allocate(&layer->ports[i], layer->backend));
  }
  return kPD_NO_ERROR;
}

static paddle_error take(pd_workspace *pair, const pd_backend *backend, void *memory, size_t count,
                         size_t size) {
  PD_TRY(PD_COUNT_VALUES(&count, count));
  return pd_workspace_take(&pair[backend == pd_cpu_backend()], backend, memory, count * size);
}

static paddle_error take_block(pd_workspace *pair, const pd_backend *backend, pd_block *block,
                               size_t rows, size_t cols) {
  size_t count = 0;
  PD_TRY(PD_COUNT_VALUES(&count, rows, cols));
  *block = (pd_block){NULL, rows, cols, cols};
  return take(pair, backend, &block->data, count, sizeof(paddle_real));
}

paddle_error pd_layer_scratch(pd_layer *layer, pd_block *block, size_t rows, size_t cols) {
  return take_block(layer->run->workspaces, layer->backend, block, rows, cols);
}

paddle_error pd_layer_scratch_ints(pd_layer *layer, pd_ints *ints, size_t count) {
  ints->count = count;
  return take(layer->run->workspaces, layer->backend, &ints->data, count, sizeof(int));
}

paddle_error pd_layer_host_scratch(pd_layer *layer, void *memory, size_t count, size_t size) {
  return take(layer->run->workspaces, pd_cpu_backend(), memory, count, size);
}

static pd_workspace *keeping(pd_layer *layer) {
  return layer->records ? layer->kept : layer->run->workspaces;
}

paddle_error pd_layer_keep(pd_layer *layer, pd_block *block, size_t rows, size_t cols) {
  return take_block(keeping(layer), layer->backend, block, rows, cols);
}

paddle_error pd_layer_keep_ints(pd_layer *layer, pd_ints *ints, size_t count) {
  ints->count = count;
  return take(keeping(layer), layer->backend, &ints->data, count, sizeof(int));
}

paddle_error pd_layer_keep_on_host(pd_layer *layer, void *memory, size_t count, size_t size) {
  return take(keeping(layer), pd_cpu_backend(), memory, count, size);
}

paddle_error pd_layer_host_ints(pd_layer *layer, pd_ints *ints, size_t count) {
  if (count > INT_MAX) {
    return PD_BAD_BATCH("the batch needs %zu indices, and the limit is %d", count, INT_MAX);
  }
  ints->count = count;
  return pd_layer_host_scratch(layer, &ints->data, count, sizeof(int));
}

paddle_error pd_layer_upload_ints(pd_layer *layer, pd_ints *uploaded, pd_ints ints) {
  *uploaded = ints;
  if (layer->backend == pd_cpu_backend()) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch_ints(layer, uploaded, ints.count));
  return pd_copy_bytes(layer->backend, uploaded->data, ints.data, ints.count * sizeof(int));
}

paddle_error pd_layer_own_weight(pd_layer *layer, size_t input) {
  const pd_node *node = layer->node;
  pd_trainable *trainable = layer->run->trainable;
  if (trainable) return pd_trainable_back_up(trainable, node->inputs[input].parameter);
  if (!layer->private_weights) PD_TRY(PD_NEW_ARRAY(layer->private_weights, node->input_count));
  pd_array **own = &layer->private_weights[input];
  if (*own) return kPD_NO_ERROR;
  const pd_array *shared = layer->run->weights->parameters->values[node->inputs[input].parameter];
  PD_TRY(pd_array_clone_dense(own, layer->backend, shared));
  layer->weights[input].values = (*own)->data;
  return kPD_NO_ERROR;
}
