// Describes each public math function once: its operands, how to call it, and what it must give.
// The suites loop over these descriptions, so a new function needs only a row under operations/.
#ifndef PD_TESTS_MATH_SUPPORT_OPERATION_H
#define PD_TESTS_MATH_SUPPORT_OPERATION_H

#include "tests/math/support/grid.h"

enum { MAX_OPERANDS = 5 };

typedef struct {
  size_t m, n, k;
} extents;

// An operand's height or width, in terms of the extents. TOP is the lesser of n and k, at least 1.
typedef enum { ONE, M, N, K, TOP, M_PLUS_1, N_PLUS_K, M_TIMES_N, M_TIMES_TOP } side;

// What the header's comment says of an operand, as bits.
enum {
  READ = 0,
  SET = 1 << 0,      // a destination whose old values do not count
  UPDATED = 1 << 1,  // a destination whose old values do
  WRITTEN = SET | UPDATED,
  IN_PLACE = 1 << 2,  // an input that may be exactly the destination
  OPTIONAL = 1 << 3,
  MAY_BE_SPARSE = 1 << 4,
  PER_ROW = 1 << 5,  // a column, or a paddle_vector
  IVECTOR = 1 << 6,
  VECTOR = 1 << 7,
  HOST_RESULT = 1 << 8,  // a pointer to one paddle_real
  WINDOWED = 1 << 9,     // only some of its columns take part
  TIMES_P = 1 << 10,     // its term is scaled by the scalar p
  TIMES_Q = 1 << 11
};

typedef enum {
  SIGNED,       // magnitudes from 0.1 to 1, clear of poles and kinks at 0
  PROBABILITY,  // 0.1 to 0.9
  ABOVE_ONE,    // 1.5 to 2.5
  WHOLE,        // -100 to 100
  LABELS,       // below n
  IDS,          // from -1, below k
  STARTS        // rising from 0 to k
} contents;

typedef struct {
  const char *name;  // as in the header
  side rows, cols;
  unsigned use;
  contents contents;
} parameter;

// The arguments that are not operands.
typedef struct {
  double p, q;     // the real ones, in the order of the signature
  int mode;        // an activation, a pooling or transposition bits
  uint64_t count;  // a k, an offset, a step or a seed
  const paddle_update_rule_settings *settings;
} scalars;

// Element (i, j) of the destination `operand`, with everything that the call was given.
typedef struct {
  const grid *given;
  scalars s;
  size_t operand, i, j;
} place;

typedef struct {
  const char *function;
  paddle_error (*call)(void *const *h, scalars s);
  double (*model)(const place *x);
  parameter parameters[MAX_OPERANDS];
  scalars scalars;
  side terms;       // how many values one result adds up, which bounds its rounding error
  side count_from;  // if not ONE, scalars.count is this side's length
  bool needs_values;
  void (*finish_row)(double *row, const place *x);  // applied to the model's row x->i
} operation;

// ADAPTER(f, h[0], P) defines the call that a row starting with CALLS(f) makes.
#define ADAPTER(function, ...)                                     \
  static paddle_error call_##function(void *const *h, scalars s) { \
    (void)s;                                                       \
    return function(__VA_ARGS__);                                  \
  }
#define CALLS(name) .function = #name, .call = call_##name
#define P ((paddle_real)s.p)
#define Q ((paddle_real)s.q)

#define MODEL(name, expression) \
  static double name(const place *x) { return (expression); }

static inline double at(const place *x, size_t operand, size_t i, size_t j) {
  return x->given[operand].at[i * x->given[operand].cols + j];
}

// An operand's value at this place. A single row or column is spread over the rest.
static inline double in(const place *x, size_t operand) {
  grid g = x->given[operand];
  return at(x, operand, g.rows == 1 ? 0 : x->i, g.cols == 1 ? 0 : x->j);
}

// The ints of an ivector operand.
static inline long index_at(const place *x, size_t operand, size_t position) {
  return (long)at(x, operand, 0, position);
}

// Once per file, after its table.
#define REGISTER_OPERATIONS(table)                                     \
  __attribute__((constructor)) static void register_operations(void) { \
    operations_add(table, COUNT_OF(table));                            \
  }

void operations_add(const operation *table, size_t count);

// Every row of every table, up to a NULL.
extern const operation *operations[];

// The first row for `function` that has this mode, or else its first row.
const operation *operation_find(const char *function, int mode);

size_t operand_count(const operation *op);
size_t side_length(side s, extents size);

#endif
