#include "tests/support/environment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_SKIPPED = 77 };

void test_skip_program(const char *reason) {
  printf("skipped: %s\n", reason);
  exit(EXIT_SKIPPED);
}

bool test_use_gpu(void) {
  const char *device = getenv("PADDLE_TEST_DEVICE");
  return device && strcmp(device, "gpu") == 0;
}

double test_random(uint64_t *state, double low, double high) {
  *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return low + (high - low) * ((double)(*state >> 11) * 0x1p-53);
}
