// Tests of backward passes against finite differences, as rows of a table.
//
//   const gradient_case cases[] = {
//       {{"a bias", DATA("x", 2) LAYER("y", "addto", 2, INPUT("x") BIAS("b")) PARAMETER("b", 2),
//         .in = {{3, 2}}}}};
//   CHECK_GRADIENTS(cases);
//
// The function that is differentiated is the sum of the costs, plus a seeded weighting of every
// other dense output. It is checked by each dense input and each parameter that is not static.
// A second pass must double the parameters' gradients. In a model without groups the checked inputs
// are made outputs too, so a backward that overwrites their gradient fails. Further passes, in
// which one input wants a gradient or none does, must give the same values.
//
// The check is sharp in the double build, and coarse in float. On a GPU the CPU is the judge.
#ifndef PD_TESTS_GRADIENTS_CHECK_H
#define PD_TESTS_GRADIENTS_CHECK_H

#include "tests/layers/support.h"

typedef struct {
  layer_case model;    // its name, config, weights and inputs
  unsigned constants;  // the slots, as bits, that must get no gradient: labels, boxes and the like
} gradient_case;

#define CONSTANT(slot) (1U << (slot))

#define CHECK_GRADIENTS(table) check_gradients((table), COUNT_OF(table), __FILE__, __LINE__)
void check_gradients(const gradient_case *cases, size_t count, const char *file, int line);

// machines.c, for tests that look at gradients themselves. All memory is the pool's.

// From the case's config and weights. A refusal fails the test and gives NULL. Destroy it.
paddle_gradient_machine make_training_machine(const layer_case *c, bool use_gpu);

// After one backward pass of a new machine. Only costs drive it.
reals input_gradient_of(const layer_case *c, size_t input);

// The matrix that a call of the API points a handle at.
reals read_through(paddle_error (*point)(paddle_gradient_machine, uint64_t, paddle_matrix),
                   paddle_gradient_machine machine, uint64_t index);

reals parameter_gradient(paddle_gradient_machine machine, const char *name);
reals parameter_values(paddle_gradient_machine machine, const char *name);

// coverage.c

bool is_cost_type(const char *type);

// Says that a test has checked the backward of the config's layers, terms and activations.
void count_as_checked(const Pd__ModelConfig *config);

#endif
