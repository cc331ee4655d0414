// The sizes that the sweeps go through.
#ifndef PD_TESTS_KERNELS_SHAPES_H
#define PD_TESTS_KERNELS_SHAPES_H

#include "tests/kernels/subject.h"
#include "tests/kernels/trial.h"

// Gives shape number `index` of a class. False past the last.
typedef bool shape_source(shape *s, shape_class size, size_t index);

// Takes it from a list.
bool shape_from_list(shape *s, const shape *list, size_t count, size_t index);

shape_source matrix_shape;   // any height
shape_source strip_shape;    // few rows, for entries that treat all rows alike
shape_source product_shape;  // with a depth

#endif
