// What test programs share that needs no CUnit.
#ifndef PD_TESTS_SUPPORT_ENVIRONMENT_H
#define PD_TESTS_SUPPORT_ENVIRONMENT_H

#include <stdbool.h>
#include <stdint.h>

// Ends the program with the status that Automake counts as skipped.
_Noreturn void test_skip_program(const char *reason);

// The useGPU flag for tests that hold on any device: true if PADDLE_TEST_DEVICE is "gpu".
bool test_use_gpu(void);

// Uniform in [low, high), from a sequence that `state` seeds.
double test_random(uint64_t *state, double low, double high);

#endif
