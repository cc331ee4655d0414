#ifndef PD_TESTS_FUZZ_UNRECORDED_H
#define PD_TESTS_FUZZ_UNRECORDED_H

#include "tests/support/slot.h"

typedef struct {
  const char *name, *config;
  size_t in_count;  // further inputs take these again
  slot in[4];
} unrecorded_case;

extern const unrecorded_case unrecorded_cases[];  // ends in one without a name

#endif
