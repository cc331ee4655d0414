/*
 * The legacy optimizer API, in libpaddle_optimizer: one update rule on one buffer of floats.
 *
 * A failed call changes nothing, returns NULL or PADDLE_ERROR, and sets the message that
 * paddle_last_error() of <paddle/capi.h> gives.
 */
#ifndef PADDLE_OPTIMIZER_OPTIMIZER_H
#define PADDLE_OPTIMIZER_OPTIMIZER_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The parameter server's client header defines the same names. */
typedef enum {
  PADDLE_ELEMENT_TYPE_INT32 = 0,
  PADDLE_ELEMENT_TYPE_UINT32 = 1,
  PADDLE_ELEMENT_TYPE_INT64 = 2,
  PADDLE_ELEMENT_TYPE_UINT64 = 3,
  PADDLE_ELEMENT_TYPE_FLOAT32 = 4,
  PADDLE_ELEMENT_TYPE_FLOAT64 = 5
} paddle_element_type;

static const int32_t PADDLE_SUCCESS __attribute__((unused)) = 0;
static const int32_t PADDLE_ERROR __attribute__((unused)) = -1;

typedef struct paddle_optimizer paddle_optimizer;

#pragma GCC visibility push(default)

/**
 * Makes an optimizer from a binary OptimizerConfig; no bytes give all defaults. A `state` that is
 * not empty restores the step count, the rate settings, the accumulators and the parameters.
 * Ownership: it borrows `param_buffer` until it is released. The config and state are copied.
 * Errors: NULL for another type than FLOAT32, a negative size, a config that cannot be read or has
 *   a setting out of range, and a state that is damaged or does not fit the buffer or the method.
 * Threads: any.
 */
paddle_optimizer *paddle_create_optimizer(const unsigned char *config_proto, int config_proto_len,
                                          paddle_element_type data_type, void *param_buffer,
                                          int num_bytes, const char *state, int state_len);

/**
 * Ends the optimizer, and returns PADDLE_SUCCESS. NULL is accepted.
 * Ownership: the buffer stays the caller's. Errors: none. Threads: no other call may be using it.
 */
int paddle_release_optimizer(paddle_optimizer *o);

/**
 * One step on the buffer. Values of `gradient` past the buffer's count are ignored.
 * Ownership: unchanged. Errors: NULL, another type than FLOAT32, or too few bytes.
 * Threads: one call at a time per optimizer.
 */
int paddle_update_parameter(paddle_optimizer *o, paddle_element_type data_type,
                            const void *gradient, int num_bytes);

/**
 * Gives the borrowed buffer, and returns its number of values, not of bytes.
 * Ownership: unchanged. Errors: NULL. Threads: any.
 */
int paddle_optimizer_get_weights(paddle_optimizer *o, void **param_buffer);

/**
 * Gives the state as a binary message with no terminator, and returns its length.
 * Ownership: the caller passes *state to free(). Errors: NULL; no memory; a state past 2 GiB.
 * Threads: not beside an update of the same optimizer.
 */
int paddle_optimizer_get_state(paddle_optimizer *o, const char **state);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
