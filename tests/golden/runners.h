// Each runs a recorded case of one kind, and gives the first mismatch or NULL.
#ifndef PD_TESTS_GOLDEN_RUNNERS_H
#define PD_TESTS_GOLDEN_RUNNERS_H

#include "tests/support/recording.h"

// Every batch, on every machine that the case names.
const char *run_forward_case(const recording *c);
const char *run_gradient_case(const recording *c);
const char *run_optimizer_case(const recording *c);

// One batch, with inputs from either device.
const char *run_recorded_batch(paddle_gradient_machine machine, const recorded_batch *batch,
                               tolerance allowed, bool from_gpu);
const char *run_gradient_batch(paddle_gradient_machine machine, const recorded_batch *batch,
                               tolerance allowed, bool from_gpu);

// For the outputs of a batch that has run.
const char *results_mismatch(paddle_gradient_machine machine, paddle_arguments out,
                             const recorded_batch *batch, tolerance allowed);

#endif
