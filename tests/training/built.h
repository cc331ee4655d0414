// What the tests of the builder and of saving share. All memory is the pool's.
#ifndef PD_TESTS_TRAINING_BUILT_H
#define PD_TESTS_TRAINING_BUILT_H

#include "tests/golden/runners.h"
#include "tests/handles/files.h"
#include "tests/training/rig.h"

#define NAMES(...) \
  (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__}))
#define FC(...) (&(paddle_fc_options){__VA_ARGS__})

// As in "layers/fc_basic".
recording recorded_case(const char *name);

// On the device under test. `params` may be NULL. Destroy it.
paddle_gradient_machine loaded_machine(byte_span config, const char *params, bool for_training);
// The same from a config's text, with random weights.
paddle_gradient_machine random_machine(const char *config);

byte_span config_of(paddle_builder builder);
bool same_bytes(byte_span a, byte_span b);
// The content of a small gzipped file.
byte_span inflated(const char *path);

// The names in a config: "layers / parameters / inputs / outputs / evaluators".
#define CHECK_OUTLINE(config, want) check_outline((config), (want), __FILE__, __LINE__)
void check_outline(byte_span config, const char *want, const char *file, int line);

// The values of a layer after a test pass over these inputs.
reals layer_values(paddle_gradient_machine machine, const char *layer, const slot *in,
                   size_t count);

// `form` is 'd' for a directory, 'm' for a merged model, 't' for a tar file or 'z' for a gzipped
// one.
paddle_error save_as(char form, paddle_gradient_machine machine, const char *path);

#endif
