// Cases recorded from the original library, as tests/golden/README.md describes them.
// All memory is the pool's.
#ifndef PD_TESTS_SUPPORT_RECORDING_H
#define PD_TESTS_SUPPORT_RECORDING_H

#include "tests/support/slot.h"

typedef enum { CASE_FORWARD, CASE_GRADIENT, CASE_OPTIMIZER, CASE_BENCH, CASE_KINDS } case_kind;
extern const char *const case_kind_names[CASE_KINDS];

typedef struct {
  const char *name;
  slot output;
} recorded_layer;

typedef struct {
  const char *name;  // of a parameter
  reals values;
} recorded_values;

typedef struct {
  recorded_values *items;
  size_t count;
} recorded_list;

typedef struct {
  size_t in_count, out_count, layer_count;
  slot *in, *out;  // `out` is NULL until the batch's forward record
  recorded_layer *layers;
  bool train;
  double cost;  // this and the next two are for the kind gradient
  recorded_list gradients, changed;
} recorded_batch;

enum { MAX_RECORDED_STEPS = 64 };

typedef struct {
  byte_span config, states[MAX_RECORDED_STEPS];  // by the number of steps before
  size_t steps, resumed_after;
  reals start, gradients, weights, resumed;  // all but the first hold one step after another
} recorded_optimizer;

// Of the kind bench, only the kind is read.
typedef struct {
  const char *folder;
  case_kind kind;
  tolerance allowed;
  byte_span model, merged;
  const char *params;  // a path, or NULL if there is nothing to load
  bool has_tolerance, from_config, shared;
  size_t batch_count;
  recorded_batch *batches;
  recorded_optimizer optimizer;
} recording;

// Gives what is wrong with the case, or NULL.
const char *read_recording(recording *result, const char *folder);

typedef struct {
  const char **folders;
  size_t count;
} case_list;

// Adds the case folders at or below `path`, sorted by name. Gives what went wrong, or NULL.
const char *find_cases(case_list *list, const char *path);

// A path inside the project's own cases: under PADDLE_TEST_GOLDEN, or where make unpacks them.
const char *golden_path(const char *name);

#endif
