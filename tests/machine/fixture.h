// Machines to try things on, on the device under test. A row that is named like a line of
// behaviour.tsv, among the recorded cases, makes that line's call.
#ifndef PD_TESTS_MACHINE_FIXTURE_H
#define PD_TESTS_MACHINE_FIXTURE_H

#include "tests/golden/runners.h"
#include "tests/handles/files.h"
#include "tests/layers/support.h"

// x -> hidden -> y, whose weights count up as those of parameter_record do.
#define SMALL_CONFIG                                     \
  DATA("x", 2)                                           \
  LAYER("hidden", "fc", 3, WEIGHTED("x", "w") BIAS("b")) \
  LAYER("y", "addto", 3, INPUT("hidden"))                \
  "parameters { name: 'w' size: 6 dims: [2, 3] } "       \
  "parameters { name: 'b' size: 3 dims: [1, 3] initial_std: 0 } "
#define SMALL_RESULT 42, 54, 66
extern const layer_case small_case;

// A loaded machine, with its first batch in `in`, on the host.
typedef struct {
  paddle_gradient_machine machine;
  paddle_arguments in, out;
} rig;

rig small_rig(void);
rig case_rig(const layer_case *c);
rig recorded_rig(const recording *c);
void close_rig(const rig *r);

static inline paddle_error run(const rig *r) {
  return paddle_gradient_machine_forward(r->machine, r->in, r->out, false);
}

// A training machine's forward, then backward to all inputs: from its costs or, if it has none,
// with the outputs as their own gradients.
paddle_error run_both_ways(const rig *r);

// As in "layers/fc_basic". A case that cannot be read ends the program.
recording recorded(const char *name);

// Calls `check` on each forward or gradient case under that folder of the recorded ones, and names
// its row.
void for_each_recording(const char *folder, void (*check)(const recording *c));

// The machine gives the recorded results of the case's first batch.
#define CHECK_RECORDED(machine, c) check_recorded((machine), (c), __FILE__, __LINE__)
void check_recorded(paddle_gradient_machine machine, const recording *c, const char *file,
                    int line);

// A new handle on a slot's value. Destroy it.
paddle_matrix value_of(paddle_arguments args, uint64_t index);
slot slot_of(paddle_arguments args, size_t index);
size_t slot_count(paddle_arguments args);

paddle_error create_from(paddle_gradient_machine *machine, byte_span model);
paddle_error create_for_training(paddle_gradient_machine *machine, byte_span model);
byte_span merged_model(byte_span config, byte_span weights);
void save_bytes(const char *path, byte_span bytes);

#endif
