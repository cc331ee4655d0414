/* Pooling of n sequences of rows. `starts` has n + 1 entries that rise from 0 to the row count. */
#ifndef PADDLE_CAPI_MATH_SEQUENCE_H
#define PADDLE_CAPI_MATH_SEQUENCE_H

#include "../matrix.h"
#include "../vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  kPD_SEQUENCE_AVERAGE = 0,
  kPD_SEQUENCE_SUM = 1,
  kPD_SEQUENCE_SQRT_LENGTH = 2, /* the sum divided by the square root of the length */
  kPD_SEQUENCE_MAX = 3,
  kPD_SEQUENCE_FIRST = 4,
  kPD_SEQUENCE_LAST = 5
} paddle_sequence_pooling;

/**
 * out[s, :] = (the pooled rows of sequence s of `a`) + scaleOut * out[s, :]. An empty sequence
 * pools to 0. `pooling` is one of the three sums: the average, the sum or that over the root.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_sequence_pool(paddle_matrix out, paddle_matrix a,
                                                paddle_ivector starts,
                                                paddle_sequence_pooling pooling,
                                                paddle_real scaleOut);

/**
 * Adds that pooling's gradient to `grad`, given `pooledGrad` with one row per sequence.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_sequence_pool_gradient(paddle_matrix grad,
                                                         paddle_matrix pooledGrad,
                                                         paddle_ivector starts,
                                                         paddle_sequence_pooling pooling);

/**
 * out[s, j] = the maximum of column j within sequence s; NaN propagates. `winners`, if not NULL,
 * gets the row of `a` that each value of `out` came from. An empty sequence gives 0 and row -1.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_sequence_max(paddle_matrix out, paddle_ivector winners,
                                               paddle_matrix a, paddle_ivector starts);

/**
 * Its gradient: adds each value of `pooledGrad` to `grad`, in the row that `winners` names.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_sequence_max_gradient(paddle_matrix grad,
                                                        paddle_matrix pooledGrad,
                                                        paddle_ivector winners);

#ifdef __cplusplus
}
#endif

#endif
