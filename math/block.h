// What kernels work on: plain descriptions of memory on one device, which own nothing.
#ifndef PD_MATH_BLOCK_H
#define PD_MATH_BLOCK_H

#include <paddle/config.h>
#include <stdbool.h>
#include <stddef.h>

#include "math/compiler.h"

// Row-major reals. `stride` is the distance between rows, in values.
typedef struct {
  paddle_real *data;
  size_t rows, cols, stride;
} pd_block;

// Reals whose element (i, j) is data[i * row_step + j * col_step]. Swapped steps transpose, and a
// step of 0 broadcasts.
typedef struct {
  paddle_real *data;
  size_t row_step, col_step;
} pd_strided;

typedef struct {
  int *data;
  size_t count;
} pd_ints;

// CSR entries. A CSC matrix is the CSR form of its transpose.
typedef struct {
  int *offsets;  // rows + 1
  int *indices;
  paddle_real *values;  // NULL if all are 1
  size_t rows, cols, nnz;
} pd_csr;

typedef struct {
  size_t row, rows, col, cols;
} pd_window;

PD_PORTABLE size_t pd_min(size_t a, size_t b) { return a < b ? a : b; }
PD_PORTABLE size_t pd_max(size_t a, size_t b) { return a > b ? a : b; }
PD_PORTABLE size_t pd_div_up(size_t n, size_t unit) { return (n + unit - 1) / unit; }
PD_PORTABLE size_t pd_round_up(size_t n, size_t unit) { return pd_div_up(n, unit) * unit; }

// The largest of the fewest equal parts of `count` that are no longer than `most`, or than 1.
PD_PORTABLE size_t pd_even_part(size_t count, size_t most) {
  return count <= most ? count : pd_div_up(count, pd_div_up(count, pd_max(most, 1)));
}

PD_PORTABLE bool pd_block_is_empty(pd_block b) { return b.rows == 0 || b.cols == 0; }
PD_PORTABLE paddle_real *pd_row(pd_block b, size_t row) { return b.data + row * b.stride; }

// An optional operand that is absent has NULL data, and so has every window on it.
PD_PORTABLE pd_block pd_block_window(pd_block b, pd_window w) {
  return (pd_block){b.data ? pd_row(b, w.row) + w.col : NULL, w.rows, w.cols, b.stride};
}

PD_PORTABLE pd_block pd_block_rows(pd_block b, size_t first, size_t count) {
  return pd_block_window(b, (pd_window){first, count, 0, b.cols});
}

PD_PORTABLE pd_block pd_block_sequence(pd_block a, const int *starts, size_t index) {
  size_t length = (size_t)(starts[index + 1] - starts[index]);
  return pd_block_rows(a, length > 0 ? (size_t)starts[index] : 0, length);
}

PD_PORTABLE pd_strided pd_strided_of(pd_block b) { return (pd_strided){b.data, b.stride, 1}; }

PD_PORTABLE pd_strided pd_transposed(pd_strided s) {
  return (pd_strided){s.data, s.col_step, s.row_step};
}

PD_PORTABLE paddle_real *pd_at(pd_strided s, size_t row, size_t col) {
  return s.data + row * s.row_step + col * s.col_step;
}

PD_PORTABLE pd_strided pd_strided_from(pd_strided s, size_t row, size_t col) {
  return (pd_strided){pd_at(s, row, col), s.row_step, s.col_step};
}

PD_PORTABLE paddle_real pd_csr_value(const pd_csr *csr, size_t entry) {
  return csr->values ? csr->values[entry] : 1;
}

#endif
