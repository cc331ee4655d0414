// What one layer hands to the next: a description of memory, which owns nothing.
#ifndef PD_NET_SIGNAL_H
#define PD_NET_SIGNAL_H

#include "math/array.h"
#include "math/image.h"

// The parts of a signal, as bits. It is never both dense and sparse.
enum {
  PD_DENSE = 1,
  PD_SPARSE = 2,
  PD_IDS = 4,
  PD_SCORES = 8,
  PD_MATRIX_PARTS = PD_DENSE | PD_SPARSE,
  PD_ANY_INPUT = PD_MATRIX_PARTS | PD_IDS
};

// An image's size; 0 where it is unknown.
typedef struct {
  size_t height, width, depth;
} pd_frame;

// Planning fills in everything but the addresses of the value, ids and scores.
typedef struct {
  unsigned parts;
  pd_block value;          // without gaps between rows; only its shape counts for a sparse one
  const pd_array *sparse;  // CSR, with checked indices
  pd_ints ids;
  pd_block scores;
  // Row numbers, always on the host. The count is 0 for a level that is absent. They never fall,
  // so a sequence may be empty, and every start of level 0 is among those of level 1.
  pd_ints starts[2];
  pd_frame frame;
  // Blocked only in a program (net/passes), between layers that take it. The value's stride is then
  // that of the images, and may pass its width.
  pd_layout layout;
  const pd_backend *backend;  // where the parts are; NULL until they have been computed
} pd_signal;

static inline size_t pd_signal_rows(const pd_signal *s) {
  return s->parts & PD_MATRIX_PARTS ? s->value.rows : s->ids.count;
}

// 0 for plain rows, 1 for sequences and 2 for nested ones.
static inline unsigned pd_signal_levels(const pd_signal *s) {
  return s->starts[1].count > 0 ? 2 : s->starts[0].count > 0;
}

static inline pd_ints pd_innermost_starts(const pd_signal *s) {
  return s->starts[pd_signal_levels(s) == 2];
}

static inline size_t pd_span_count(pd_ints starts) {
  return starts.count > 0 ? starts.count - 1 : 0;
}

static inline size_t pd_span_length(pd_ints starts, size_t span) {
  return (size_t)(starts.data[span + 1] - starts.data[span]);
}

// Gives `s` a dense value of this shape, beside any ids and scores.
static inline void pd_signal_shape(pd_signal *s, size_t rows, size_t cols) {
  s->parts = (s->parts & ~(unsigned)PD_SPARSE) | PD_DENSE;
  s->value = (pd_block){NULL, rows, cols, cols};
}

// A dense value for work on each element: with the spare places of blocked images.
static inline pd_block pd_signal_memory(const pd_signal *s) {
  pd_block all = s->value;
  if (s->layout == PD_BLOCKED) all.cols = all.stride;
  return all;
}

// The same values under another shape with as many. Not for a window on some columns.
static inline pd_block pd_block_reshaped(pd_block b, size_t rows, size_t cols) {
  return (pd_block){b.data, rows, cols, cols};
}

#endif
