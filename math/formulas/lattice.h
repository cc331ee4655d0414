// Values that move between two layouts of the same four-dimensional box.
#ifndef PD_MATH_FORMULAS_LATTICE_H
#define PD_MATH_FORMULAS_LATTICE_H

#include <stddef.h>

#include "math/formulas/formula.h"

enum { PD_AXES = 4 };

// Element (i, j, k, l) is at data + i * steps[0] + ... + l * steps[3].
typedef struct {
  paddle_real *data;
  ptrdiff_t steps[PD_AXES];
} pd_lattice;

// out = a, or out += a. No two elements of `out` share an address, with each other or with `a`.
typedef struct {
  size_t extents[PD_AXES];
  pd_lattice out, a;
  bool adds;
} pd_rearrange_args;

PD_FORMULA paddle_real *pd_line_at(const pd_lattice *lattice, size_t i, size_t j, size_t k) {
  return lattice->data + ((ptrdiff_t)i * lattice->steps[0] + (ptrdiff_t)j * lattice->steps[1] +
                          (ptrdiff_t)k * lattice->steps[2]);
}

PD_FORMULA size_t pd_box_count(const pd_rearrange_args *args) {
  return args->extents[0] * args->extents[1] * args->extents[2] * args->extents[3];
}

#endif
