// Weight decay as a step of its own, after the method's.
#ifndef PD_NET_TRAINING_DECAY_H
#define PD_NET_TRAINING_DECAY_H

#include "net/training/piece.h"

// For an adaptive method, these come before and after its step, and leave in the piece's factors
// what that step multiplied each weight's rate by.
paddle_error pd_begin_factors(const pd_piece *piece);
paddle_error pd_finish_factors(const pd_piece *piece);

// L1 and then L2, each as strong as that of `times` steps.
paddle_error pd_decay(const pd_piece *piece, pd_by_row times);

#endif
