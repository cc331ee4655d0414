// NaN, infinities, ties, zero divisors and other corners that the headers make promises about.
#include <limits.h>

#include "tests/math/support/worked.h"

// Longer than a vector of 16, with the odd value in the body and in the tail.
#define SIXTEEN(x) x x x x x x x x x x x x x x x x
#define EARLY(odd) odd SIXTEEN(" 1") " 2"
#define LATE(odd) SIXTEEN("1 ") "2 " odd
#define ALL_NAN SIXTEEN("nan ") "nan nan"

// clang-format off
WORKED_TEST(in_arithmetic,
  {"clip", "paddle_matrix_clip", {.p = -1, .q = 1}, {"?", "nan inf -inf"}, {"nan 1 -1"}},
  {"clip on one side", "paddle_matrix_clip", {.p = 0, .q = HUGE_VAL}, {"?", "-1 5 inf"},
   {"0 5 inf"}},
  {"clip to a point", "paddle_matrix_clip", {.p = 2, .q = 2}, {"?", "1 3"}, {"2 2"}},
  {"mask", "paddle_matrix_greater_than", {.p = 0}, {"?", "nan inf -inf -0"}, {"0 1 0 0"}},
  {"root", "paddle_matrix_sqrt", {.p = 0}, {"?", "-1 inf nan"}, {"nan inf nan"}},
  {"logarithm", "paddle_matrix_log", {.p = 0}, {"?", "0 -1 inf nan"}, {"-inf nan inf nan"}},
  {"magnitude", "paddle_matrix_abs", {.p = 0}, {"?", "-inf nan"}, {"inf nan"}},
  {"reciprocal", "paddle_matrix_reciprocal", {.p = 1}, {"?", "0 -0 inf"}, {"inf -inf 0"}},
  {"zero numerator", "paddle_matrix_dot_div", {.p = 1, .q = 1}, {"?", "-1 -1 nan", "-1 nan 1"},
   {"0 0 nan"}},
  {"zero divisor", "paddle_matrix_div_row_vector", {.p = 0}, {"?", "0 1", "0 0"}, {"nan inf"}},
  {"infinity scaled by 0", "paddle_matrix_add", {.p = 0, .q = 2}, {"?", "inf -inf", "1 2"},
   {"2 4"}},
  {"all three in place", "paddle_matrix_dot_mul", {.p = 2, .q = 3}, {"1 2 3", "=0", "=0"},
   {"5 14 27"}},
  {"fill with NaN", "paddle_matrix_fill", {.p = (double)NAN}, {"1 2"}, {"nan nan"}})

WORKED_TEST(in_products,
  {"0 times NaN", "paddle_matrix_mul", {.p = 1}, {"?", "0 1; 1 1", "nan 1; 1 1"}, {"nan 1; nan 2"}},
  {"0 times NaN in one row", "paddle_matrix_mul", {.p = 1}, {"?", "0 1", "nan 1; 1 1"}, {"nan 1"}},
  {"infinity stays in its row", "paddle_matrix_mul", {.p = 1}, {"?", "inf 1; 1 1", "1 -1; 1 1"},
   {"inf -inf; 2 0"}},
  {"no entry reads nothing", "paddle_matrix_mul", {.p = 1}, {"?", "csr 0 2; 0 0", "nan nan; 1 2"},
   {"2 4; 0 0"}},
  {"no entries at all", "paddle_matrix_mul", {.p = 1, .q = 2}, {"1 2", "nan nan", "csc 0 0; 0 0"},
   {"2 4"}},
  {"a layer's relu", "paddle_matrix_mul_bias_activate", {.mode = kPD_ACT_RELU},
   {"?", "1; 2", "nan -1 1", "0 0 -inf"}, {"nan 0 0; nan 0 0"}})

WORKED_TEST(in_activations,
  {"relu", "paddle_matrix_activate", {.mode = kPD_ACT_RELU}, {"?", "nan inf -inf"}, {"nan inf 0"}},
  {"softmax, NaN first", "paddle_matrix_activate", {.mode = kPD_ACT_SOFTMAX}, {"?", EARLY("nan")},
   {ALL_NAN}},
  {"softmax, NaN last", "paddle_matrix_activate", {.mode = kPD_ACT_SOFTMAX}, {"?", LATE("nan")},
   {ALL_NAN}},
  {"softmax, NaN in one row", "paddle_matrix_activate", {.mode = kPD_ACT_SOFTMAX},
   {"?", "1 nan; 7 7"}, {"nan nan; 0.5 0.5"}},
  {"softmax, far from 0", "paddle_matrix_activate", {.mode = kPD_ACT_SOFTMAX},
   {"?", "1e30 1e30; -1e30 -1e30"}, {"0.5 0.5; 0.5 0.5"}},
  {"softmax, masked", "paddle_matrix_activate", {.mode = kPD_ACT_SOFTMAX}, {"?", "0 -inf"},
   {"1 1.6038108905486379e-28"}},
  {"relu's derivative", "paddle_matrix_activate_derivative", {.mode = kPD_ACT_RELU},
   {"nan inf 3", "1 0 tiny"}, {"nan 0 3"}})

WORKED_TEST(in_extremes,
  {"max, NaN first", "paddle_matrix_get_max", {.p = 0}, {EARLY("nan"), "0"}, {NULL, "nan"}},
  {"max, NaN last", "paddle_matrix_get_max", {.p = 0}, {LATE("nan"), "0"}, {NULL, "nan"}},
  {"min, NaN first", "paddle_matrix_get_min", {.p = 0}, {EARLY("nan"), "0"}, {NULL, "nan"}},
  {"min, NaN last", "paddle_matrix_get_min", {.p = 0}, {LATE("nan"), "0"}, {NULL, "nan"}},
  {"magnitude, NaN first", "paddle_matrix_get_abs_max", {.p = 0}, {EARLY("nan"), "0"},
   {NULL, "nan"}},
  {"max of -inf", "paddle_matrix_get_max", {.p = 0}, {"-inf -inf", "0"}, {NULL, "-inf"}},
  {"min of inf", "paddle_matrix_get_min", {.p = 0}, {"inf inf", "0"}, {NULL, "inf"}},
  {"sum of both infinities", "paddle_matrix_get_sum", {.p = 0}, {"inf -inf", "0"}, {NULL, "nan"}},
  {"ties", "paddle_matrix_row_max", {.count = 3}, {"?", "?", "1 5 1 5"}, {"5 5 1", "1 3 0"}},
  {"zeros tie", "paddle_matrix_row_max", {.count = 1}, {"?", "?", "-1 -0 0"}, {"0", "1"}},
  {"NaN ranks first", "paddle_matrix_row_max", {.count = 3}, {"?", "?", "inf nan 1 nan"},
   {"nan nan inf", "1 3 0"}},
  {"NaN last", "paddle_matrix_row_max", {.count = 1}, {"?", "?", LATE("nan")}, {"nan", "17"}},
  {"-inf is picked", "paddle_matrix_row_max", {.count = 2}, {"?", "?", "-inf -inf -inf"},
   {"-inf -inf", "0 1"}},
  {"sequences", "paddle_matrix_sequence_max", {.p = 0},
   {"?", "?", "1 -inf 3; nan -inf 3; 9 -inf 2", "0 0 3"}, {"0 0 0; nan -inf 3", "-1 -1 -1 1 0 0"}})

WORKED_TEST(in_costs,
  {"probability 0", "paddle_matrix_cross_entropy", {.p = 0}, {"?", "0 1; nan 1", "0 1"},
   {"inf; 0"}},
  {"only the label is read", "paddle_matrix_cross_entropy_gradient", {.p = 1},
   {"1 1 1", "nan 0.5 0", "1"}, {"1 -1 1"}},
  {"beyond the floor", "paddle_matrix_softmax_cross_entropy", {.p = 1},
   {"?", NULL, "1000 0; 0 -inf", "1 1"}, {"1000; inf"}},
  {"far from 0", "paddle_matrix_softmax_cross_entropy", {.p = 2}, {"?", "?", "1e30 1e30", "1"},
   {"0.69314718055994531", "1 -1"}},
  {"NaN logit", "paddle_matrix_softmax_cross_entropy", {.p = 1}, {"0", "0 0", "1 nan", "0"},
   {"nan", "nan nan"}},
  {"gradient scaled by 0", "paddle_matrix_softmax_cross_entropy", {.p = 0},
   {NULL, "?", "1 nan", "0"}, {NULL, "0 0"}},
  {"certain", "paddle_matrix_binary_cross_entropy", {.p = 0}, {"?", "0 1 0 1", "0 1 1 0"},
   {"0 0 inf inf"}},
  {"nearly certain", "paddle_matrix_binary_cross_entropy", {.p = 0}, {"?", "1e-30", "0"},
   {"1e-30"}},
  {"a close sparse target", "paddle_matrix_sum_of_squares", {.p = 0},
   {"?", "4096.5 0", "csr 4096 0"}, {"0.25"}},
  {"ties", "paddle_matrix_classification_error", {.count = 1}, {"?", "5 5; 5 5", "0 1"}, {"0; 1"}},
  {"NaN scores", "paddle_matrix_classification_error", {.count = 1},
   {"?", "nan 5; nan 5", "0 1"}, {"1; 1"}})

static const paddle_update_rule_settings no_epsilon = {
    .rate = 0.5, .momentum = 0.5, .rho = 0.5, .beta1 = 0.5, .beta2 = 0.5};
#define BARE {.count = 2, .settings = &no_epsilon}

WORKED_TEST(in_updates,
  {"no gradient yet", "paddle_matrix_adam_update", BARE, {"4", "0", "0", "0"}, {"4", "0", "0"}},
  {"no gradient yet", "paddle_matrix_adamax_update", BARE, {"4", "0", "0", "0"}, {"4", "0", "0"}},
  {"no gradient yet", "paddle_matrix_adagrad_update", BARE, {"4", "0", "0", "0"}, {"4", "0", "0"}},
  {"no gradient yet", "paddle_matrix_adadelta_update", BARE, {"4", "0", "0", "0", "0"},
   {"4", "0", "0", "0"}},
  {"negative variance", "paddle_matrix_rmsprop_update", BARE, {"4", "0", "0", "2", "2"},
   {"4", "0", "2", "2"}},
  {"fading state", "paddle_matrix_sgd_update", BARE, {"4", "tiny", "0"}, {"4", "0"}},
  {"fading state", "paddle_matrix_adam_update", BARE, {"4", "tiny", "tiny", "0"}, {"4", "0", "0"}},
  {"fading state", "paddle_matrix_adamax_update", BARE, {"4", "tiny", "tiny", "0"},
   {"4", "0", "0"}},
  {"fading state", "paddle_matrix_rmsprop_update", BARE, {"4", "tiny", "tiny", "tiny", "0"},
   {"4", "0", "0", "0"}},
  {"NaN gradient", "paddle_matrix_sgd_update", BARE, {"4", "0", "nan"}, {"nan", "nan"}},
  {"NaN gradient", "paddle_matrix_adam_update", BARE, {"4", "0", "0", "nan"},
   {"nan", "nan", "nan"}},
  {"NaN gradient", "paddle_matrix_adamax_update", BARE, {"4", "0", "1", "nan"},
   {"nan", "nan", "nan"}},
  {"NaN weight", "paddle_matrix_apply_l1", {.p = 1, .q = 1}, {"nan inf -inf"}, {"nan inf -inf"}},
  {"no decay", "paddle_matrix_apply_l1", {.p = 1}, {"tiny -2"}, {"tiny -2"}},
  {"no decay", "paddle_matrix_apply_l2", {.p = 1}, {"tiny -2"}, {"tiny -2"}})
// clang-format on

static void in_a_summary_of_ints(void) {
  int values[] = {INT_MAX, INT_MAX, INT_MIN, INT_MAX, 3}, least = 0, greatest = 0;
  int64_t sum = 0;
  paddle_ivector ints = paddle_ivector_create(values, COUNT_OF(values), true, test_use_gpu());
  EXPECT_OK(paddle_ivector_get_summary(ints, &sum, &least, &greatest));
  EXPECT(sum == INT64_C(1) << 32, "the sum is %.0f", (double)sum);
  EXPECT(least == INT_MIN && greatest == INT_MAX, "the extremes are %d and %d", least, greatest);
  EXPECT_OK(paddle_ivector_get_summary(ints, NULL, NULL, NULL));
  paddle_ivector_destroy(ints);
}

TEST_SUITE(special_values, TEST(in_arithmetic), TEST(in_products), TEST(in_activations),
           TEST(in_extremes), TEST(in_costs), TEST(in_updates), TEST(in_a_summary_of_ints))
