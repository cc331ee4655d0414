#ifndef PD_TESTS_GOLDEN_FORWARD_H
#define PD_TESTS_GOLDEN_FORWARD_H

#include "tests/support/recording.h"

// Runs every batch on every machine that the case names. Gives the first mismatch, or NULL.
const char *run_forward_case(const recording *c);

// Runs one batch, with inputs from either device, likewise.
const char *run_recorded_batch(paddle_gradient_machine machine, const recorded_batch *batch,
                               tolerance allowed, bool from_gpu);

#endif
