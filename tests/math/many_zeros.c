// A product may skip an operand's zeros, and must then give the very values that it gives
// otherwise.
#include "tests/math/support/trial.h"

typedef struct {
  const char *name;
  size_t rows, depth, cols;
  bool transpose_a, transpose_b, zeros_in_b;
  paddle_real scale, scale_out;
} zeros_case;

// Too small to change a sum that it is added to, but not skipped.
#define ALMOST_ZERO BY_PRECISION(1e-25, 1e-60)

// Two in three values are the filler, if there is one. A NaN must spread even where it meets a
// zero.
static paddle_matrix operand_of(size_t rows, size_t cols, bool transposed, const double *filler) {
  grid g = transposed ? grid_of(cols, rows, 0) : grid_of(rows, cols, 0);
  uint64_t state = filler ? 1 : 2;
  for (size_t i = 0; i < grid_count(g); i++) {
    state = state * UINT64_C(6364136223846793005) + 1;
    g.at[i] = filler && (state >> 20) % 3 > 0 ? *filler : (double)(state >> 40) * 0x1p-23 - 1;
  }
  g.at[g.cols + 5] = (double)NAN;
  if (!filler) g.at[grid_count(g) - 40] = (double)NAN;
  paddle_matrix made = matrix_of(g);
  grid_free(&g);
  return made;
}

static grid product_with(const zeros_case *c, double filler) {
  paddle_matrix a = operand_of(c->rows, c->depth, c->transpose_a, c->zeros_in_b ? NULL : &filler);
  paddle_matrix b = operand_of(c->depth, c->cols, c->transpose_b, c->zeros_in_b ? &filler : NULL);
  paddle_matrix out = operand_of(c->rows, c->cols, false, NULL);
  EXPECT_OK(paddle_matrix_mul(out, a, c->transpose_a, b, c->transpose_b, c->scale, c->scale_out));
  grid values = matrix_values(out);
  paddle_matrix all[] = {a, b, out};
  for (size_t i = 0; i < COUNT_OF(all); i++) paddle_matrix_destroy(all[i]);
  return values;
}

static void change_no_result(void) {
  static const zeros_case cases[] = {
      {"a layer", 64, 784, 128, false, false, false, 1, 0},
      {"two bands and stray columns", 131, 133, 203, false, false, false, 0.5F, 2},
      {"an input's gradient", 67, 130, 129, false, true, false, 1, 1},
      {"a weight's gradient", 150, 128, 128, true, false, false, 1, 0},
      {"zeros in the gradient", 301, 129, 70, true, false, true, -2, 1}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    grid got = product_with(&cases[i], 0), wanted = product_with(&cases[i], ALMOST_ZERO);
    size_t wrong = 0, finite = 0;
    for (size_t j = 0; j < grid_count(got); j++) {
      wrong += !same_value(got.at[j], wanted.at[j]);
      finite += isfinite(got.at[j]) != 0;
    }
    EXPECT(wrong == 0 && finite > grid_count(got) / 2, "%s: %zu values differ, and %zu are finite",
           cases[i].name, wrong, finite);
    grid_free(&got);
    grid_free(&wanted);
  }
}

TEST_SUITE_IF(!test_use_gpu(), many_zeros, TEST(change_no_result))
