// A model's weights: the values of one load, and the forms that its layers make of them. For
// inference neither changes once it is made, so a batch that holds one is safe from any later load.
// For training the values change in place, and each machine packs them again before a batch.
#ifndef PD_NET_WEIGHTS_H
#define PD_NET_WEIGHTS_H

#include <paddle/gradient_machine.h>

#include "net/graph.h"
#include "net/layer.h"

typedef struct {
  atomic_size_t references;
  _Atomic paddle_weights_state state;
  size_t count;
  pd_array *values[];  // a row for each parameter, in the config's order
} pd_parameters;

typedef struct {
  atomic_size_t references;
  uint64_t serial;  // unlike an address, never used again
  pd_parameters *parameters;
  pd_array **host_copies;  // of the parameters that layers on the host read
  size_t count;
  pd_weight weights[];  // by pd_node.first_weight
} pd_packed_weights;

// With all values NULL.
paddle_error pd_parameters_create(pd_parameters **parameters, size_t count,
                                  paddle_weights_state state);
// Moves the values to `backend`. Those that are NULL become zeros.
paddle_error pd_parameters_place(pd_parameters *parameters, const Pd__ModelConfig *model,
                                 const pd_backend *backend);
// Copies the values and state of a set of the same sizes.
paddle_error pd_parameters_overwrite(pd_parameters *parameters, const pd_parameters *source);
void pd_parameters_release(pd_parameters *parameters);

// The parameters are on `backend`, and the result holds a reference to them.
paddle_error pd_pack_model(pd_packed_weights **packed, const pd_graph *graph,
                           const pd_backend *backend, pd_parameters *parameters);
// Follows a change of the values. No address in `packed` changes.
paddle_error pd_pack_again(pd_packed_weights *packed, const pd_graph *graph,
                           const pd_backend *backend);
void pd_packed_weights_release(pd_packed_weights *packed);

#endif
