// The thin layer over CUnit that every test program shares. It supplies main(), which runs all
// suites, or those named on the command line.
#ifndef PD_TESTS_SUPPORT_HARNESS_H
#define PD_TESTS_SUPPORT_HARNESS_H

#include <CUnit/CUnit.h>
#include <paddle/capi.h>

#include "math/compiler.h"
#include "tests/support/environment.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define TEST(function) \
  { #function, function }

// Once per file: TEST_SUITE(views, TEST(keep_their_parent_alive), TEST(...))
#define TEST_SUITE(name, ...)                                      \
  __attribute__((constructor)) static void register_suite(void) {  \
    static CU_TestInfo tests[] = {__VA_ARGS__, CU_TEST_INFO_NULL}; \
    test_add_suite(#name, tests);                                  \
  }

// A CUnit assertion whose message names the table row. Yields the condition. Main thread only.
#define EXPECT(condition, ...) test_expect((condition), __FILE__, __LINE__, __VA_ARGS__)

#define EXPECT_CODE(call, want) test_expect_code((call), (want), #call, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT_CODE(call, kPD_NO_ERROR)

void test_add_suite(const char *name, CU_TestInfo *tests);

PD_PRINTF(4, 5) bool test_expect(bool passed, const char *file, int line, const char *format, ...);
bool test_expect_code(paddle_error got, paddle_error want, const char *call, const char *file,
                      int line);

#endif
