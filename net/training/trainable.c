#include "net/training/trainable.h"

#include <stdlib.h>

#include "math/refcount.h"
#include "math/transfer.h"

static paddle_error make_gradients(pd_trainable *made, const pd_graph *graph,
                                   const pd_packed_weights *weights) {
  size_t count = made->parameters->count;
  PD_TRY(PD_NEW_ARRAY(made->gradients, count));
  PD_TRY(PD_NEW_ARRAY(made->backups, count));
  for (size_t i = 0; i < count; i++) {
    if (graph->config.model->parameters[i]->is_static) continue;
    const pd_array *values = made->parameters->values[i];
    PD_TRY(pd_gradient_init(&made->gradients[i], pd_array_backend(values), values->cols,
                            graph->uses[i].row_width, weights->host_copies[i] != NULL));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_trainable_create(pd_trainable **trainable, const pd_graph *graph,
                                 const pd_packed_weights *weights) {
  pd_trainable *made = NULL;
  PD_TRY(PD_NEW_ARRAY(made, 1));
  atomic_init(&made->references, 1);
  made->parameters = weights->parameters;
  pd_count_retain(&made->parameters->references);
  made->seeds.key = pd_next_seed();
  paddle_error error = make_gradients(made, graph, weights);
  if (error) {
    pd_trainable_release(made);
    return error;
  }
  *trainable = made;
  return kPD_NO_ERROR;
}

pd_trainable *pd_trainable_retain(pd_trainable *trainable) {
  pd_count_retain(&trainable->references);
  return trainable;
}

void pd_trainable_release(pd_trainable *trainable) {
  if (!trainable || !pd_count_release(&trainable->references)) return;
  for (size_t i = 0; trainable->backups && i < trainable->parameters->count; i++) {
    pd_gradient_free(&trainable->gradients[i]);
    pd_array_release(trainable->backups[i].values);
  }
  free(trainable->gradients);
  free(trainable->backups);
  pd_parameters_release(trainable->parameters);
  free(trainable);
}

paddle_error pd_trainable_clear_gradients(pd_trainable *trainable) {
  for (size_t i = 0; i < trainable->parameters->count; i++) {
    PD_TRY(pd_gradient_clear(&trainable->gradients[i]));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_trainable_back_up(pd_trainable *trainable, size_t parameter) {
  pd_backup *backup = &trainable->backups[parameter];
  const pd_array *values = trainable->parameters->values[parameter];
  if (backup->current) return kPD_NO_ERROR;
  PD_TRY(pd_buffer_copy(&backup->values, pd_array_backend(values), values));
  backup->current = true;
  return kPD_NO_ERROR;
}

paddle_error pd_trainable_settle(pd_trainable *trainable, paddle_error error) {
  for (size_t i = 0; i < trainable->parameters->count; i++) {
    pd_backup *backup = &trainable->backups[i];
    // Only a device that has failed cannot copy, and then the first message says more.
    if (error && backup->current) pd_array_copy(trainable->parameters->values[i], backup->values);
    backup->current = false;
  }
  return error;
}
