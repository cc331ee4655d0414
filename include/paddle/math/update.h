/* The legacy trainer's update rules, each in one pass over its operands. */
#ifndef PADDLE_CAPI_MATH_UPDATE_H
#define PADDLE_CAPI_MATH_UPDATE_H

#include "../matrix.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * All operands have the shape of `value`. Those between it and `grad` are the rule's state, which
 * starts at zero and is the caller's to keep; state too small to be a normal number becomes 0.
 * `step` counts from 1. A setting outside its range is kPD_OUT_OF_RANGE. Every operand is read,
 * whatever the settings, so a NaN in the state outlasts a momentum of 0. An L whose divisor is 0
 * is 0. Below, g is `grad`.
 */

/** Each rule reads only the fields that its formula names. */
typedef struct {
  double rate;     /* finite */
  double momentum; /* finite */
  double decay;    /* of the weights; finite */
  double rho;      /* 0 to 1; the legacy default is 0.95 */
  double beta1;    /* from 0, below 1; 0.9 */
  double beta2;    /* from 0, below 1; 0.999 */
  double epsilon;  /* not negative; 1e-8 for Adam, else 1e-6 */
} paddle_update_rule_settings;

/**
 * velocity = momentum * velocity - rate * L * (g + decay * value); value += velocity.
 * L is `rates`, one per element, or 1 if that is NULL.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_sgd_update(paddle_matrix value, paddle_matrix velocity,
                                             paddle_matrix grad, paddle_matrix rates,
                                             const paddle_update_rule_settings *settings);

/**
 * The SGD step with L = 1 - momentum, except at step 1.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_torch_momentum_update(paddle_matrix value, paddle_matrix velocity,
                                                        paddle_matrix grad,
                                                        const paddle_update_rule_settings *settings,
                                                        uint64_t step);

/**
 * squares += g^2; then the SGD step with L = 1 / sqrt(squares + epsilon).
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_adagrad_update(paddle_matrix value, paddle_matrix velocity,
                                                 paddle_matrix squares, paddle_matrix grad,
                                                 const paddle_update_rule_settings *settings);

/**
 * The same with squares = rho * squares + (1 - rho) * g^2, where step 1 takes the whole of g^2.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_decayed_adagrad_update(
    paddle_matrix value, paddle_matrix velocity, paddle_matrix squares, paddle_matrix grad,
    const paddle_update_rule_settings *settings, uint64_t step);

/**
 * `squares` as in decayed Adagrad; mean = rho * mean + (1 - rho) * g; then the SGD step with
 * L = 1 / sqrt(max(squares - mean^2, 0) + epsilon).
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_rmsprop_update(paddle_matrix value, paddle_matrix velocity,
                                                 paddle_matrix squares, paddle_matrix mean,
                                                 paddle_matrix grad,
                                                 const paddle_update_rule_settings *settings,
                                                 uint64_t step);

/**
 * squares = rho * squares + (1 - rho) * g^2; L = sqrt((deltas + epsilon) / (squares + epsilon));
 * deltas = rho * deltas + (1 - rho) * (g * L)^2; then the SGD step.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_adadelta_update(paddle_matrix value, paddle_matrix velocity,
                                                  paddle_matrix squares, paddle_matrix deltas,
                                                  paddle_matrix grad,
                                                  const paddle_update_rule_settings *settings);

/**
 * mean = beta1 * mean + (1 - beta1) * g; squares = beta2 * squares + (1 - beta2) * g^2;
 * value -= rate * sqrt(1 - beta2^step) / (1 - beta1^step) * mean / (sqrt(squares) + epsilon).
 * A divisor of 0 leaves the value alone.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_adam_update(paddle_matrix value, paddle_matrix mean,
                                              paddle_matrix squares, paddle_matrix grad,
                                              const paddle_update_rule_settings *settings,
                                              uint64_t step);

/**
 * `mean` as in Adam; peak = max(beta2 * peak, |g|); value -= rate / (1 - beta1^step) * mean / peak.
 * A divisor of 0 leaves the value alone.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_adamax_update(paddle_matrix value, paddle_matrix mean,
                                                paddle_matrix peak, paddle_matrix grad,
                                                const paddle_update_rule_settings *settings,
                                                uint64_t step);

/**
 * Moves each value toward 0 by rate * decay (finite, not negative), stopping at 0.
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_apply_l1(paddle_matrix value, paddle_real rate,
                                           paddle_real decay);

/**
 * value /= 1 + rate * decay (finite, not negative).
 * Ownership, errors and threads: the math rules in capi.h.
 */
PD_API paddle_error paddle_matrix_apply_l2(paddle_matrix value, paddle_real rate,
                                           paddle_real decay);

#ifdef __cplusplus
}
#endif

#endif
