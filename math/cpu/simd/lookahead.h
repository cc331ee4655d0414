// Brings the memory that comes next into the cache a little at a time, behind other work.
#ifndef PD_MATH_CPU_SIMD_LOOKAHEAD_H
#define PD_MATH_CPU_SIMD_LOOKAHEAD_H

#include "math/cpu/simd/lanes.h"

#define LINE_VALUES ((size_t)16)  // in a cache line

PD_INLINE void fetch_into_l2(uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any object
  __builtin_prefetch((const void *)address, 0, 2);
}

typedef struct {
  pd_block rest;
  size_t col, lines_each;
} lookahead;

// Covers the block in the given number of calls to look_ahead.
PD_INLINE lookahead lookahead_over(pd_block block, size_t calls) {
  return (lookahead){block, 0, pd_div_up(block.rows * pd_div_up(block.cols, LINE_VALUES), calls)};
}

PD_INLINE void look_ahead(lookahead *ahead) {
  pd_block rest = ahead->rest;
  size_t col = ahead->col;
  for (size_t lines = ahead->lines_each; lines > 0 && rest.rows > 0;) {
    for (; lines > 0 && col < rest.cols; lines--, col += LINE_VALUES)
      __builtin_prefetch(rest.data + col, 0, 2);
    if (col < rest.cols) break;
    col = 0;
    if (--rest.rows > 0) rest.data += rest.stride;
  }
  ahead->rest.data = rest.data;
  ahead->rest.rows = rest.rows;
  ahead->col = col;
}

#endif
