#include "net/model.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "math/compiler.h"
#include "math/refcount.h"
#include "net/list.h"

struct pd_family {
  _Atomic(pd_parameters *) parameters;  // NULL until needed; changed under the lock
  LIST_HEAD(, pd_lease) leases;         // the family ends with the last one
};

// One for all families, so that a fork can wait for it. No batch takes it between loads.
static pthread_mutex_t sharing = PTHREAD_MUTEX_INITIALIZER;

static void lock(void) { pthread_mutex_lock(&sharing); }
static void unlock(void) { pthread_mutex_unlock(&sharing); }
PD_AT_LOAD static void hook_fork(void) { pthread_atfork(lock, unlock, unlock); }

static void free_model(pd_model *model) {
  pd_packed_weights_release(model->packed);
  pd_graph_free(&model->graph);
  free((void *)model->config.data);
  free(model);
}

static paddle_error check_same_parameters(const Pd__ModelConfig *own,
                                          const Pd__ModelConfig *origin) {
  PD_TRY(pd_expect_equal("the number of parameters, which is the origin's,", own->n_parameters,
                         origin->n_parameters));
  for (size_t i = 0; i < own->n_parameters; i++) {
    size_t count = pd_parameter_dense_count(own->parameters[i]);
    size_t needed = pd_parameter_dense_count(origin->parameters[i]);
    if (count != needed) {
      return PD_BAD_MODEL("parameter %zu, \"%.200s\", has %zu values, and the origin's has %zu", i,
                          own->parameters[i]->name, count, needed);
    }
  }
  return kPD_NO_ERROR;
}

// Into the family of `origin`, or a new one if that is NULL.
static paddle_error build(pd_model *model, pd_bytes config, pd_purpose purpose,
                          const pd_model *origin) {
  PD_TRY(pd_graph_build(&model->graph, config, purpose));
  config = pd_config_model_bytes(config);
  char *copy = NULL;
  PD_TRY(PD_NEW_ARRAY(copy, config.size));
  model->config = (pd_bytes){memcpy(copy, config.data, config.size), config.size};
  if (!origin) return PD_NEW_ARRAY(model->family, 1);
  model->family = origin->family;
  return check_same_parameters(model->graph.config.model, origin->graph.config.model);
}

static bool has_config(const pd_model *model, pd_bytes config) {
  return config.size == model->config.size &&
         memcmp(config.data, model->config.data, config.size) == 0;
}

static pd_model *find_model(const pd_family *family, pd_bytes config) {
  for (const pd_lease *lease = LIST_FIRST(&family->leases); lease; lease = LIST_NEXT(lease, link)) {
    if (has_config(lease->model, config)) return lease->model;
  }
  return NULL;
}

// On the family's model of `config`, if that is given and there is one, and otherwise on `model`.
// If that is NULL, the lease stays unopened.
static void open_lease(pd_lease *lease, pd_family *family, const pd_bytes *config,
                       pd_model *model) {
  lock();
  pd_model *found = config ? find_model(family, *config) : NULL;
  lease->model = found ? found : model;
  if (lease->model) {
    lease->model->references++;
    LIST_INSERT_HEAD(&family->leases, lease, link);
  }
  unlock();
}

static paddle_error lease_new(pd_lease *lease, pd_bytes config, const pd_backend *backend,
                              pd_purpose purpose, const pd_model *origin) {
  pd_model *model = NULL;
  PD_TRY(PD_NEW_ARRAY(model, 1));
  model->backend = backend;
  paddle_error error = build(model, config, purpose, origin);
  // Another thread may have built the same model meanwhile.
  if (!error) open_lease(lease, model->family, &model->config, model);
  if (lease->model != model) free_model(model);
  return error;
}

paddle_error pd_lease_new_model(pd_lease *lease, pd_bytes config, const pd_backend *backend,
                                pd_purpose purpose) {
  return lease_new(lease, config, backend, purpose, NULL);
}

paddle_error pd_lease_share(pd_lease *lease, const pd_lease *origin, const pd_bytes *config) {
  pd_model *model = origin->model;
  pd_bytes wanted = config ? pd_config_model_bytes(*config) : model->config;
  if (!config || has_config(model, wanted)) {
    open_lease(lease, model->family, NULL, model);
    return kPD_NO_ERROR;
  }
  open_lease(lease, model->family, &wanted, NULL);
  return lease->model ? kPD_NO_ERROR
                      : lease_new(lease, *config, model->backend, model->graph.purpose, model);
}

void pd_lease_end(pd_lease *lease) {
  pd_model *model = lease->model;
  if (!model) return;
  pd_family *family = model->family;
  lock();
  LIST_REMOVE(lease, link);
  bool ends_model = --model->references == 0, ends_family = LIST_EMPTY(&family->leases);
  unlock();

  pd_packed_weights_release(atomic_load(&lease->idle_weights));
  if (ends_model) free_model(model);
  if (ends_family) {
    pd_parameters_release(atomic_load(&family->parameters));
    free(family);
  }
}

// Zeros are made only for a model that runs without a load.
static paddle_error make_unset_parameters(pd_model *model) {
  const Pd__ModelConfig *config = model->graph.config.model;
  pd_parameters *zeros = NULL;
  PD_TRY(pd_parameters_create(&zeros, config->n_parameters, kPD_WEIGHTS_UNSET));
  paddle_error error = pd_parameters_place(zeros, config, model->backend);
  if (error) {
    pd_parameters_release(zeros);
    return error;
  }
  atomic_store(&model->family->parameters, zeros);
  return kPD_NO_ERROR;
}

paddle_error pd_model_take_parameters(pd_parameters **parameters, pd_model *model) {
  lock();
  paddle_error error =
      atomic_load(&model->family->parameters) ? kPD_NO_ERROR : make_unset_parameters(model);
  *parameters = atomic_load(&model->family->parameters);
  if (!error) pd_count_retain(&(*parameters)->references);
  unlock();
  return error;
}

static paddle_error retain_packed(pd_packed_weights **weights, pd_model *model) {
  if (!atomic_load(&model->family->parameters)) PD_TRY(make_unset_parameters(model));
  if (!model->packed) {
    PD_TRY(pd_pack_model(&model->packed, &model->graph, model->backend,
                         atomic_load(&model->family->parameters)));
  }
  pd_count_retain(&model->packed->references);
  *weights = model->packed;
  return kPD_NO_ERROR;
}

paddle_error pd_lease_take_weights(pd_packed_weights **weights, pd_lease *lease) {
  *weights = atomic_exchange(&lease->idle_weights, NULL);
  if (*weights && (*weights)->parameters == atomic_load(&lease->model->family->parameters)) {
    return kPD_NO_ERROR;
  }
  pd_packed_weights_release(*weights);
  lock();
  paddle_error error = retain_packed(weights, lease->model);
  unlock();
  return error;
}

void pd_lease_give_back(pd_lease *lease, pd_packed_weights *weights) {
  if (weights->parameters == atomic_load(&lease->model->family->parameters)) {
    atomic_store_explicit(&lease->idle_weights, weights, memory_order_release);
  } else {
    pd_packed_weights_release(weights);
  }
}

paddle_error pd_model_publish(pd_model *model, pd_parameters *parameters) {
  if (model->graph.purpose == PD_FOR_TRAINING) {
    return pd_parameters_overwrite(atomic_load(&model->family->parameters), parameters);
  }
  // Packed ahead, so that clones go on serving meanwhile and a failure changes nothing.
  pd_packed_weights *packed = NULL;
  PD_TRY(pd_parameters_place(parameters, model->graph.config.model, model->backend));
  PD_TRY(pd_pack_model(&packed, &model->graph, model->backend, parameters));
  pd_count_retain(&parameters->references);

  lock();
  pd_parameters *old = atomic_exchange(&model->family->parameters, parameters);
  for (pd_lease *lease = LIST_FIRST(&model->family->leases); lease;
       lease = LIST_NEXT(lease, link)) {
    pd_packed_weights_release(atomic_exchange(&lease->idle_weights, NULL));
    pd_packed_weights_release(lease->model->packed);
    lease->model->packed = NULL;
  }
  model->packed = packed;
  unlock();
  pd_parameters_release(old);
  return kPD_NO_ERROR;
}

paddle_weights_state pd_model_weights_state(const pd_model *model) {
  lock();
  const pd_parameters *parameters = atomic_load(&model->family->parameters);
  paddle_weights_state state = parameters ? parameters->state : kPD_WEIGHTS_UNSET;
  unlock();
  return state;
}
