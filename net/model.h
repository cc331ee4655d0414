// What machines share, and how a load replaces it under them.
//
// A model is a graph with its packed weights. Models whose configs differ can still share
// parameters, and are then one family.
#ifndef PD_NET_MODEL_H
#define PD_NET_MODEL_H

#include <sys/queue.h>

#include "net/weights.h"

typedef struct pd_family pd_family;

typedef struct {
  size_t references;  // under the lock, like `packed`
  pd_graph graph;
  pd_bytes config;  // a copy of the ModelConfig, by which a clone's config is recognised
  const pd_backend *backend;
  pd_family *family;
  pd_packed_weights *packed;  // of the family's parameters; NULL until needed
} pd_model;

// One machine's hold on a model. It keeps the weights of its last batch, so that the next takes no
// lock; a load takes them away, so that an idle machine does not keep old weights alive.
typedef struct pd_lease {
  pd_model *model;
  _Atomic(pd_packed_weights *) idle_weights;
  LIST_ENTRY(pd_lease) link;
} pd_lease;

// A lease starts as zeros and must not move. This one is on a new model, with unset weights.
paddle_error pd_lease_new_model(pd_lease *lease, pd_bytes config, const pd_backend *backend,
                                pd_purpose purpose);
// On the parameters of `origin`, and on its graph too if `config` is NULL. A family has one model
// for each ModelConfig, alone or in a TrainerConfig, so that its weights are packed once.
paddle_error pd_lease_share(pd_lease *lease, const pd_lease *origin, const pd_bytes *config);
// Takes one that was never opened.
void pd_lease_end(pd_lease *lease);

// The present values, with a reference for the caller.
paddle_error pd_model_take_parameters(pd_parameters **parameters, pd_model *model);

// The present weights, which stay whole until they are given back.
paddle_error pd_lease_take_weights(pd_packed_weights **weights, pd_lease *lease);
void pd_lease_give_back(pd_lease *lease, pd_packed_weights *weights);

// Gives the whole family these parameters, or changes nothing. It takes a reference of its own,
// or for training copies them.
paddle_error pd_model_publish(pd_model *model, pd_parameters *parameters);
paddle_weights_state pd_model_weights_state(const pd_model *model);

#endif
