// A cell's way along a batch of sequences, and back.
#ifndef PD_NET_LAYERS_RECURRENT_WALK_H
#define PD_NET_LAYERS_RECURRENT_WALK_H

#include "net/layers/recurrent/schedule.h"

typedef struct {
  pd_schedule schedule;
  pd_ints rows;  // the schedule's, on the layer's device
  // Zeros for each sequence. A layer that records has a row for each position after those, and any
  // other updates them in place.
  pd_block states;
  bool records;
} pd_walk;

typedef struct {
  const int *rows;  // on the layer's device
  pd_block previous, state;
} pd_walk_step;

// Along input 0, in the config's direction. The states are kept for pd_walk_again.
paddle_error pd_walk_start(pd_layer *layer, pd_walk *walk);
paddle_error pd_walk_again(pd_layer *layer, pd_walk *walk, pd_block states);

pd_walk_step pd_walk_at(const pd_walk *walk, size_t step);

// Working memory with a row for each sequence that is not empty, filled with zeros.
paddle_error pd_walk_zeros(pd_layer *layer, const pd_walk *walk, pd_block *block, size_t cols);

// Each row of `out` becomes the row of `values` that came a step before it, or zeros.
paddle_error pd_pick_earlier_rows(pd_layer *layer, pd_block out, pd_block values);

#endif
