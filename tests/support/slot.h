// One input or output of a model as plain numbers, and its way into and out of paddle_arguments.
#ifndef PD_TESTS_SUPPORT_SLOT_H
#define PD_TESTS_SUPPORT_SLOT_H

#include <paddle/capi.h>

#include "tests/support/pool.h"

// A list whose `data` is NULL is absent, which is not the same as empty.
typedef struct {
  const double *data;
  size_t count;
} reals;

typedef struct {
  const int *data;
  size_t count;
} ints;

#define LIST_OF(type, ...) \
  { (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type) }
#define REALS(...) LIST_OF(double, __VA_ARGS__)
#define INTS(...) LIST_OF(int, __VA_ARGS__)
#define NO_INTS \
  { (const int[]){0}, 0 }

typedef struct {
  size_t rows, cols;
  reals value;            // row by row; of a sparse matrix, its entries, or absent if it is binary
  ints offsets, columns;  // make it a CSR matrix
  ints ids;
  ints starts, substarts;
  size_t frame_height, frame_width;
} slot;

static inline bool has_matrix(const slot *s) { return s->value.data || s->rows > 0 || s->cols > 0; }

static inline bool is_set(const slot *s) {
  return has_matrix(s) || s->ids.data || s->starts.data || s->substarts.data || s->frame_width > 0;
}

// A value matches if |got - want| <= absolute + relative * |want|. A NaN matches only a NaN.
typedef struct {
  double absolute, relative;
} tolerance;

// Gives `args` one slot for each. Everything is copied. A dense value must fill its shape.
paddle_error put_slots(paddle_arguments args, const slot *slots, size_t count, bool use_gpu);

// A dense slot of `args`, from either device, in the pool. What it lacks is absent.
paddle_error get_slot(slot *result, paddle_arguments args, size_t index);

// The first way in which `got` departs from the parts that `want` has, or NULL.
const char *slot_mismatch(const slot *got, const slot *want, tolerance allowed);

#endif
