// A training machine with its updater, on the device under test. All memory is the pool's.
#ifndef PD_TESTS_TRAINING_RIG_H
#define PD_TESTS_TRAINING_RIG_H

#include "tests/layers/support.h"

typedef struct {
  paddle_gradient_machine machine;
  paddle_updater updater;
} rig;

// A model whose output is the rows of "w" that its ids pick.
char *table_config(size_t height, size_t width, const char *fields);

paddle_updater_settings settings_of(paddle_learning_method method, double rate);

// With the weights that seed 1 gives, and no updater if `settings` is NULL.
rig open_rig(const char *config, const paddle_updater_settings *settings);
void close_rig(rig r);

reals weights_of(rig r, uint64_t parameter);
void set_weights(rig r, uint64_t parameter, reals values);
// Of all parameters, one after the other.
reals all_weights(rig r);
bool same_reals(reals a, reals b);

// A forward, and a backward pass from the gradient of the one output.
void run_backward(rig r, slot in, slot gradient);

// The call fails with `code`, and the message has all the words.
#define EXPECT_REFUSAL(call, code, ...) \
  expect_refusal((call), (code), (const char *[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
void expect_refusal(paddle_error got, paddle_error want, const char *const *words, const char *file,
                    int line);

#endif
