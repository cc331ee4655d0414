// Which sub-sequences make up each sequence. Both levels of start positions count rows, so they
// leave that open where sub-sequences are empty.
//
// Sequences take theirs in order. One with rows takes all that start before its end. An empty one
// takes the next if that is empty too. The last takes all that are left.
#ifndef PD_NET_NESTING_H
#define PD_NET_NESTING_H

#include <paddle/error.h>

#include "math/block.h"

// Both levels are on the host, and rise from 0 to the same number of rows.

// The first sub-sequence past those of `sequence`, which begin with `first`.
size_t pd_subsequences_end(pd_ints outer, pd_ints inner, size_t sequence, size_t first);

// That every sub-sequence lies within one sequence.
paddle_error pd_check_nesting(pd_ints outer, pd_ints inner);

#endif
