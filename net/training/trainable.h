// What a machine made for training has beside its network, and shares with its updater.
#ifndef PD_NET_TRAINING_TRAINABLE_H
#define PD_NET_TRAINING_TRAINABLE_H

#include "math/settings.h"
#include "net/training/gradient.h"
#include "net/weights.h"

// The values that a parameter had before a forward wrote it, as batch norm does.
typedef struct {
  pd_array *values;
  bool current;
} pd_backup;

typedef struct {
  atomic_size_t references;
  pd_parameters *parameters;  // the family's, whose arrays stay and are written in place
  pd_gradient *gradients;     // this and the next are by parameter
  pd_backup *backups;
  pd_seeds seeds;  // for all that is random in the machine
} pd_trainable;

// For the model that `weights` were packed for.
paddle_error pd_trainable_create(pd_trainable **trainable, const pd_graph *graph,
                                 const pd_packed_weights *weights);
pd_trainable *pd_trainable_retain(pd_trainable *trainable);
void pd_trainable_release(pd_trainable *trainable);

paddle_error pd_trainable_clear_gradients(pd_trainable *trainable);

// Comes before a forward writes a parameter.
paddle_error pd_trainable_back_up(pd_trainable *trainable, size_t parameter);
// Ends a forward, and passes its `error` on. A failed one has its writes undone.
paddle_error pd_trainable_settle(pd_trainable *trainable, paddle_error error);

#endif
