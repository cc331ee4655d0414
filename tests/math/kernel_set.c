// Skips the program if PADDLE_CPU names a kernel set that this build or processor lacks.
#include <paddle/capi.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/environment.h"

__attribute__((constructor)) static void require_kernel_set(void) {
  const char *asked = getenv("PADDLE_CPU"), *in_use = "";
  paddle_get_runtime_info(NULL, &in_use, NULL, NULL);
  // Every build has the other two, so for them a wrong set is no reason to skip.
  if (asked && strncmp(asked, "avx", 3) == 0 && strcmp(asked, in_use) != 0) {
    test_skip_program("that kernel set is not at hand");
  }
}
