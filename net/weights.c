#include "net/weights.h"

#include <stdlib.h>

#include "math/refcount.h"
#include "math/transfer.h"
#include "net/list.h"

paddle_error pd_parameters_create(pd_parameters **parameters, size_t count,
                                  paddle_weights_state state) {
  PD_TRY(pd_new_array(parameters, 1, sizeof(pd_parameters) + count * sizeof(pd_array *)));
  atomic_init(&(*parameters)->references, 1);
  (*parameters)->state = state;
  (*parameters)->count = count;
  return kPD_NO_ERROR;
}

paddle_error pd_parameters_place(pd_parameters *parameters, const Pd__ModelConfig *model,
                                 const pd_backend *backend) {
  for (size_t i = 0; i < parameters->count; i++) {
    pd_array **value = &parameters->values[i], *old = *value;
    if (!old) {
      size_t count = pd_parameter_dense_count(model->parameters[i]);
      PD_TRY(pd_array_create(value, backend, (pd_shape){PD_REAL, 1, count}));
    } else if (pd_array_backend(old) != backend) {
      PD_TRY(pd_array_clone_dense(value, backend, old));
      pd_array_release(old);
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_parameters_overwrite(pd_parameters *parameters, const pd_parameters *source) {
  for (size_t i = 0; i < parameters->count; i++) {
    PD_TRY(pd_array_copy(parameters->values[i], source->values[i]));
  }
  parameters->state = source->state;
  return kPD_NO_ERROR;
}

void pd_parameters_release(pd_parameters *parameters) {
  if (!parameters || !pd_count_release(&parameters->references)) return;
  for (size_t i = 0; i < parameters->count; i++) pd_array_release(parameters->values[i]);
  free(parameters);
}

static paddle_error find_values(paddle_real **values, pd_packed_weights *packed, size_t parameter,
                                const pd_backend *backend) {
  if (parameter == PD_NONE) return kPD_NO_ERROR;
  const pd_array *array = packed->parameters->values[parameter];
  if (pd_array_backend(array) != backend) {
    pd_array **copy = &packed->host_copies[parameter];
    if (!*copy) PD_TRY(pd_array_clone_dense(copy, backend, array));
    array = *copy;
  }
  *values = array->data;
  return kPD_NO_ERROR;
}

static paddle_error pack_node(pd_packed_weights *packed, const pd_node *node,
                              const pd_backend *backend) {
  pd_weight *weights = &packed->weights[node->first_weight];
  for (size_t i = 0; i < node->input_count; i++) {
    PD_TRY(find_values(&weights[i].values, packed, node->inputs[i].parameter, backend));
  }
  PD_TRY(find_values(&weights[node->input_count].values, packed, node->bias, backend));
  return node->ops->pack ? node->ops->pack(node, backend, weights) : kPD_NO_ERROR;
}

paddle_error pd_pack_again(pd_packed_weights *packed, const pd_graph *graph,
                           const pd_backend *backend) {
  for (size_t i = 0; i < packed->parameters->count; i++) {
    pd_array *copy = packed->host_copies[i];
    if (copy) PD_TRY(pd_array_copy(copy, packed->parameters->values[i]));
  }
  for (size_t i = 0; i < graph->config.model->n_layers; i++) {
    const pd_node *node = graph->entries[i].node;
    if (!node) continue;
    PD_TRY(pd_in_layer(node->config, pack_node(packed, node, pd_node_backend(node, backend))));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_pack_model(pd_packed_weights **packed, const pd_graph *graph,
                           const pd_backend *backend, pd_parameters *parameters) {
  static atomic_uint_fast64_t serials;
  pd_packed_weights *made = NULL;
  PD_TRY(pd_new_array(&made, 1, sizeof *made + graph->weight_count * sizeof(pd_weight)));
  atomic_init(&made->references, 1);
  made->serial = atomic_fetch_add(&serials, 1) + 1;
  made->parameters = parameters;
  made->count = graph->weight_count;
  pd_count_retain(&parameters->references);

  paddle_error error = PD_NEW_ARRAY(made->host_copies, parameters->count);
  if (!error) error = pd_pack_again(made, graph, backend);
  if (error) {
    pd_packed_weights_release(made);
    return error;
  }
  *packed = made;
  return kPD_NO_ERROR;
}

void pd_packed_weights_release(pd_packed_weights *packed) {
  if (!packed || !pd_count_release(&packed->references)) return;
  for (size_t i = 0; i < packed->count; i++) {
    pd_storage_release(packed->weights[i].packed[0]);
    pd_storage_release(packed->weights[i].packed[1]);
  }
  for (size_t i = 0; packed->host_copies && i < packed->parameters->count; i++) {
    pd_array_release(packed->host_copies[i]);
  }
  free(packed->host_copies);
  pd_parameters_release(packed->parameters);
  free(packed);
}
