// A check gives the text of what it found wrong, or NULL.
#ifndef PD_TESTS_GOLDEN_FAULT_H
#define PD_TESTS_GOLDEN_FAULT_H

#include "tests/support/slot.h"

static inline const char *refusal(paddle_error error) {
  return error ? pool_printf("error %d: %s", (int)error, paddle_last_error()) : NULL;
}

static inline const char *within(const char *place, const char *fault) {
  return fault ? pool_printf("%s: %s", place, fault) : NULL;
}

static inline const char *list_mismatch(reals got, reals want, tolerance allowed) {
  return slot_mismatch(&(slot){.rows = 1, .cols = got.count, .value = got},
                       &(slot){.rows = 1, .cols = want.count, .value = want}, allowed);
}

#endif
