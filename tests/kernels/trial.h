// One seeded call, made on the reference and on the table under test. A check adds operands, makes
// the call in a `while (trial_next_table(t))` loop, and then allows for rounding in its outputs.
#ifndef PD_TESTS_KERNELS_TRIAL_H
#define PD_TESTS_KERNELS_TRIAL_H

#include "tests/kernels/operand.h"
#include "tests/support/harness.h"

typedef struct {
  size_t rows, cols, depth;
} shape;

typedef enum {
  PLAIN_VALUES,
  COARSE_VALUES,  // multiples of 1/4: ties are common, and sums are exact in any order
  FEW_SPECIAL_VALUES,
  MANY_SPECIAL_VALUES
} value_kind;

typedef enum { NO_CALL, ON_MAGNITUDES, ON_REFERENCE, ON_SUBJECT, ON_ONE_THREAD } trial_call;

typedef struct {
  // Set by the sweep.
  size_t rows, cols, depth, variant;
  value_kind values;
  uint64_t random;
  bool compare_thread_counts;

  const pd_backend *table;  // the one to call
  paddle_error error;       // for the check to store the call's result in

  // For an entry that only adds products: the most terms in an output value. The loop then starts
  // with a call on absolute values, from which all outputs get their slack. See scale_for().
  size_t sum_terms;

  trial_call call;
  bool packed, failed;
  size_t operand_count;
  operand operands[MAX_OPERANDS];
} trial;

void trial_begin(trial *t, const char *entry, size_t number);
bool trial_next_table(trial *t);
// Compares and frees the operands. False if anything in the trial failed.
bool trial_finish(trial *t);

// Adds to the text that names the trial in a failure.
PD_PRINTF(1, 2) void describe(const char *format, ...);
// For a result that is no operand.
void expect_result(trial *t, const char *name, double got, double want, double slack);

// Uniform in [0, count).
size_t pick(trial *t, size_t count);
static inline bool one_in(trial *t, size_t count) { return pick(t, count) == 0; }
// A factor that is not 0, and one for a destination, which often is.
paddle_real pick_scale(trial *t);
paddle_real pick_scale_out(trial *t);

// From 1 to the width.
size_t pick_top_k(trial *t);

// The scale to pass in the current call, where sum_terms is set.
static inline paddle_real scale_for(const trial *t, paddle_real scale) {
  return t->call == ON_MAGNITUDES ? fabs(scale) : scale;
}

// Values in [low, high], and special ones as t->values says. None is negative unless `low` is.
operand *add_reals(trial *t, const char *name, size_t rows, size_t cols, double low, double high);
// The same in [-1, 1], stored transposed on request.
operand *add_oriented(trial *t, const char *name, size_t rows, size_t cols, bool transposed);
// An output. With a `scale_out` of 0 it starts as NaN, so that reading it shows.
operand *add_result(trial *t, const char *name, size_t rows, size_t cols, paddle_real scale_out);
operand *add_ints(trial *t, const char *name, size_t count, int low, int high);

operand *add_int_result(trial *t, const char *name, size_t count);
// A column of the shape for each of its rows.
operand *add_labels(trial *t);
// `count` + 1 offsets that rise from 0 to `last`, often by nothing.
operand *add_offsets(trial *t, const char *name, size_t count, size_t last);

// Three quarters become zeros, so that the kernels that skip those get their turn.
void thin_out(trial *t, operand *o);

static inline operand *as_output(operand *o) {
  o->is_output = true;
  return o;
}

#endif
