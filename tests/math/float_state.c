// Signs of zero, and floating-point exceptions, which some trainers trap.
#include <fenv.h>
#include <math.h>

#include "tests/support/harness.h"

// Rows that end inside a vector.
enum { ROWS = 3, COLS = 10 };

static paddle_matrix filled(uint64_t rows, paddle_real value) {
  paddle_matrix m = paddle_matrix_create(rows, COLS, test_use_gpu());
  EXPECT_OK(paddle_matrix_fill(m, value));
  return m;
}

static void destroy_all(const paddle_matrix *all, size_t count) {
  for (size_t i = 0; i < count; i++) EXPECT_OK(paddle_matrix_destroy(all[i]));
}

#define EXPECT_QUIET(call)                                                                  \
  (feclearexcept(FE_ALL_EXCEPT), EXPECT_OK(call),                                           \
   EXPECT(!fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), "%s raised an exception", \
          #call))

static void ordinary_values_raise_no_exception(void) {
  if (test_use_gpu()) return;  // a device has no flags
  paddle_matrix out = filled(ROWS, 1), a = filled(ROWS, 0.25F), b = filled(ROWS, 0.75F);
  paddle_matrix row = filled(1, 2), mean = filled(ROWS, 0), peak = filled(ROWS, 0);
  paddle_update_rule_settings settings = {.rate = 0.5, .beta1 = 0.5, .beta2 = 0.5};
  EXPECT_QUIET(paddle_matrix_div_row_vector(out, a, row));
  EXPECT_QUIET(paddle_matrix_dot_div(out, a, 0, b, 0));
  EXPECT_QUIET(paddle_matrix_reciprocal(out, a, 1));
  EXPECT_QUIET(paddle_matrix_log(out, a));
  EXPECT_QUIET(paddle_matrix_activate(out, a, kPD_ACT_SOFTMAX));
  EXPECT_QUIET(paddle_matrix_binary_cross_entropy_gradient(out, a, b, 1));
  EXPECT_QUIET(paddle_matrix_adamax_update(out, mean, peak, a, &settings, 1));
  EXPECT_QUIET(paddle_matrix_adam_update(out, mean, peak, a, &settings, 1));
  destroy_all((paddle_matrix[]){out, a, b, row, mean, peak}, 6);
}

static void scaling_keeps_the_sign_of_zero(void) {
  paddle_matrix out = filled(1, 1), a = filled(1, (paddle_real)-0.0);
  paddle_real got = 1;
  EXPECT_OK(paddle_matrix_scale(out, a, 2, 0));
  EXPECT_OK(paddle_matrix_get_element(out, 0, COLS - 1, &got));
  EXPECT(got == 0 && signbit(got), "2 * -0 gave %g", (double)got);
  destroy_all((paddle_matrix[]){out, a}, 2);
}

TEST_SUITE(float_state, TEST(ordinary_values_raise_no_exception),
           TEST(scaling_keeps_the_sign_of_zero))
