#include "tests/support/harness.h"

#include <CUnit/Basic.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void test_add_suite(const char *name, CU_TestInfo *tests) {
  if (!CU_registry_initialized()) CU_initialize_registry();
  CU_SuiteInfo suites[] = {{.pName = name, .pTests = tests}, CU_SUITE_INFO_NULL};
  if (CU_register_suites(suites) == CUE_SUCCESS) return;
  fprintf(stderr, "suite %s: %s\n", name, CU_get_error_msg());
  exit(EXIT_FAILURE);
}

bool test_expect(bool passed, const char *file, int line, const char *format, ...) {
  char message[1024] = "";
  if (!passed) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
  }
  CU_assertImplementation(passed, (unsigned)line, message, file, "", CU_FALSE);
  return passed;
}

bool test_expect_code(paddle_error got, paddle_error want, const char *call, const char *file,
                      int line) {
  return test_expect(got == want, file, line, "%s gave %d, not %d (%s)", call, (int)got, (int)want,
                     paddle_last_error());
}

// CUnit's runners report success after failed assertions, so count those.
static bool run_suite(CU_pSuite suite) {
  return CU_basic_run_suite(suite) == CUE_SUCCESS && CU_get_number_of_failures() == 0;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  CU_basic_set_mode(CU_BRM_VERBOSE);
  bool passed =
      argc > 1 || (CU_basic_run_tests() == CUE_SUCCESS && CU_get_number_of_failures() == 0);
  for (int i = 1; i < argc; i++) {
    CU_pSuite suite = CU_get_suite(argv[i]);
    if (!suite) fprintf(stderr, "no suite is named %s\n", argv[i]);
    if (!suite || !run_suite(suite)) passed = false;
  }
  CU_cleanup_registry();
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
