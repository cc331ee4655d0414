// An operand inside guard zones, kept as an image before a call and after each table's call.
#ifndef PD_TESTS_KERNELS_OPERAND_H
#define PD_TESTS_KERNELS_OPERAND_H

#include "math/storage.h"

enum { MAX_OPERANDS = 10 };

// Where the table under test finds an operand. The last two are for the host alone.
typedef enum { IN_STORAGE, BEFORE_UNREADABLE_PAGE, AFTER_UNREADABLE_PAGE } placement;

typedef struct {
  const char *name;
  size_t rows, cols, stride;
  bool holds_ints;
  placement place;
  size_t offset;  // in values from a 64-byte boundary, if IN_STORAGE

  bool is_output;
  double *slack;  // how far each value may be from the reference's; 0 or no array means bit-equal

  size_t lead, bytes;  // an image's bytes before the first value, and in all
  char *before, *wanted, *got;
  pd_storage *storage;
  char *placed;  // the image on the device
  void *data;    // the first value, for the table that is being called
} operand;

// Completes an operand whose fields up to `offset` are set. Its values start as guard values.
// Operands that are alive together need different slots below MAX_OPERANDS.
void operand_create(operand *o, const pd_backend *table, size_t slot);
void operand_destroy(operand *o);

// Point `data` at a fresh copy of the image before the call.
void operand_stage_for_reference(operand *o);
void operand_stage_on_device(operand *o, const pd_backend *table);

void operand_download(const operand *o, const pd_backend *table, char *image);

// Whether `got` breaks a rule; then `fault` says how.
bool operand_find_fault(const operand *o, char *fault, size_t size);

// Lets output value (i, j) differ from the reference's, where that is finite.
void allow(operand *o, size_t i, size_t j, double slack);

// calloc, ending the program on failure.
void *must_allocate(size_t count, size_t size);

static inline pd_block image_block(const operand *o, char *image) {
  return (pd_block){(void *)(image + o->lead), o->rows, o->cols, o->stride};
}

static inline paddle_real *initial(const operand *o, size_t i, size_t j) {
  return pd_row(image_block(o, o->before), i) + j;
}

static inline int *initial_ints(const operand *o) { return (void *)(o->before + o->lead); }

static inline double value_before(const operand *o, size_t i, size_t j) {
  return (double)*initial(o, i, j);
}

static inline double value_wanted(const operand *o, size_t i, size_t j) {
  return (double)pd_row(image_block(o, o->wanted), i)[j];
}

// The arguments of a call. An absent operand is NULL.
static inline void *data_of(const operand *o) { return o ? o->data : NULL; }

static inline pd_block block_of(const operand *o) {
  return o ? (pd_block){o->data, o->rows, o->cols, o->stride} : (pd_block){0};
}

static inline pd_ints ints_of(const operand *o) { return (pd_ints){o->data, o->cols}; }

static inline pd_strided oriented(pd_block b, bool transposed) {
  return transposed ? pd_transposed(pd_strided_of(b)) : pd_strided_of(b);
}

#endif
