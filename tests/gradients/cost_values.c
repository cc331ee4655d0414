// The gradients of costs where they are not the derivative, or where differences cannot reach.
#include <math.h>
#include <string.h>

#include "tests/gradients/check.h"

#define COST(type, size, ...) \
  DATA("p", size) DATA("l", size) LAYER("y", type, 1, INPUT("p") INPUT("l") __VA_ARGS__)
#define CRF(...) \
  DATA("p", 2)   \
  DATA("l", 2) LAYER("y", "crf", 2, WEIGHTED("p", "w") INPUT("l") __VA_ARGS__) PARAMETER("w", 8)
#define COEFF "coeff: 3"

static const tolerance exact = {1e-6, 1e-5};

static bool expect_values(const char *name, reals got, reals want, tolerance allowed) {
  const char *fault =
      slot_mismatch(&(slot){1, got.count, got}, &(slot){1, want.count, want}, allowed);
  return EXPECT(!fault, "%s: %s", name, fault ? fault : "");
}

// After one backward pass. Destroy it.
static paddle_gradient_machine trained(const layer_case *c, paddle_error want) {
  paddle_gradient_machine machine = make_training_machine(c, test_use_gpu());
  paddle_arguments args = make_inputs(c, false);
  paddle_error got = paddle_gradient_machine_forward_backward(machine, args, args, NULL, NULL);
  EXPECT(got == want && (!got || strstr(paddle_last_error(), c->words[0])), "%s: %s", c->name,
         paddle_last_error());
  paddle_arguments_destroy(args);
  return machine;
}

static void coeff_and_norm_by_times(void) {
  const slot p = {1, 2, REALS(0.25, 0.5)}, id = {.ids = INTS(1)}, dense = {1, 2, REALS(1, 0.25)};
  const slot steps = {3, 2, REALS(0.5, 0.5, 0.5, 0.5, 0.5, 0.5), .starts = INTS(0, 1, 3)};
  const slot spelt = {.ids = INTS(0, 0), .starts = INTS(0, 1, 2)};
  const double by_sum = 3 * (1 + 0.2 * log(0.75)) / 0.75;
  const struct {
    layer_case model;
    reals want;
  } cases[] = {
      {{"entropy", COST("multi-class-cross-entropy", 2, COEFF), .in = {p, id}}, REALS(0, -6)},
      {{"selfnorm", COST("multi_class_cross_entropy_with_selfnorm", 2, COEFF), .in = {p, id}},
       REALS(by_sum, by_sum - 6)},
      {{"squares", COST("square_error", 2, COEFF), .in = {p, dense}}, REALS(-4.5, 1.5)},
      {{"binary", COST("multi_binary_label_cross_entropy", 2, COEFF), .in = {p, id}}, REALS(4, -6)},
      {{"soft", COST("soft_binary_class_cross_entropy", 2, COEFF), .in = {p, dense}},
       REALS(-12, 3)},
      {{"soft and certain", COST("soft_binary_class_cross_entropy", 2, ""),
        .in = {{1, 2, REALS(0, 1)}, {1, 2, REALS(0, 1)}}},
       REALS(1, -1)},
      {{"smooth L1", COST("smooth_l1", 2, COEFF), .in = {p, dense}}, REALS(-2.25, 0.75)},
      {{"regression", COST("huber_regression", 2, "delta: 0.5 " COEFF), .in = {p, dense}},
       REALS(-1.5, 0.75)},
      {{"classification", COST("huber", 1, COEFF), .in = {{1, 1, REALS(0.25)}, id}}, REALS(-4.5)},
      {{"a CRF", CRF(COEFF), .weights = {{"w", {(const double[8]){0}, 8}}},
        .in = {{1, 2, REALS(4, 4), .starts = INTS(0, 1)}, id}},
       REALS(1.5, -1.5)},
      {{"a sum has no coeff", DATA("p", 2) LAYER("y", "sum_cost", 1, INPUT("p") COEFF), .in = {p}},
       REALS(1, 1)},
      {{"nor have ranks, which keep their slope past the clamp",
        DATA("a", 1) DATA("b", 1) DATA("l", 1)
            LAYER("y", "rank-cost", 1, INPUT("a") INPUT("b") INPUT("l") COEFF),
        .in = {{2, 1, REALS(1, -99)}, {2, 1, REALS(1, 0)}, {.ids = INTS(0, 1)}}},
       REALS(0.5, -1)},
      {{"CTC by times", COST("ctc", 2, "norm_by_times: true " COEFF), .in = {steps, spelt}},
       REALS(-2, 0, -2 / 3., -1 / 3., -2 / 3., -1 / 3.)},
      {{"warp CTC by times", COST("warp_ctc", 2, "blank: 1 norm_by_times: true"),
        .in = {steps, spelt}},
       REALS(-0.5, 0.5, -1 / 12., 1 / 12., -1 / 12., 1 / 12.)}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    expect_values(cases[i].model.name, input_gradient_of(&cases[i].model, 0), cases[i].want, exact);
  }
}

// By relevance, the first list's items are 2, 0, 3 and 1, with gains of 7, 3, 1 and 0. The second
// has nothing relevant.
static void lambda_rank(void) {
  static const double scores[] = {0.5, 2, -1, 0.25, 1, 2}, gains[] = {3, 0, 7, 1};
  static const int ranks[] = {1, 3, 0, 2}, sort_sizes[] = {-1, 2, 3, 9};
  const double best = 7 / log(2) + 3 / log(3);
  for (size_t s = 0; s < COUNT_OF(sort_sizes); s++) {
    double discounts[4], want[6] = {0};
    for (size_t i = 0; i < 4; i++) {
      discounts[i] = sort_sizes[s] < 0 || ranks[i] < sort_sizes[s] ? 1 / log(ranks[i] + 2) : 0;
    }
    for (size_t i = 0; i < 4; i++) {
      for (size_t j = 0; j < 4; j++) {
        double side = ranks[i] < ranks[j] ? 1 : -1;
        double swap = fabs((gains[i] - gains[j]) * (discounts[i] - discounts[j])) / best;
        want[i] -= side * swap / (1 + exp(side * (scores[i] - scores[j])));
      }
    }
    const layer_case c = {
        pool_printf("%d sorted", sort_sizes[s]),
        pool_printf(COST("lambda_cost", 1, "NDCG_num: 2 max_sort_size: %d"), sort_sizes[s]),
        .in = {{6, 1, {scores, 6}, .starts = INTS(0, 4, 4, 6)}, {6, 1, REALS(2, 0, 3, 1, 0, 0)}}};
    if (expect_values(c.name, input_gradient_of(&c, 0), (reals){want, 6}, exact)) {
      count_as_checked(parse_config(c.config));
    }
  }
}

// Each path's probability is far below the least double. Without transitions a CRF is a softmax at
// each step. With even scores, one label covers step t in (t + 1)(T - t) of T(T + 1) / 2
// alignments.
static void long_sequences(void) {
  enum { STEPS = 3000, VALUES = 2 * STEPS };
  const reals x = seeded_in(VALUES, 1, -30, 30),
              zeros = {pool_alloc(VALUES, sizeof(double)), VALUES};
  double *of_crf = pool_alloc(VALUES, sizeof *of_crf), *of_ctc = pool_alloc(VALUES, sizeof *of_ctc);
  for (size_t i = 0; i < VALUES; i++) {
    double t = floor((double)i / 2), covered = (t + 1) * (STEPS - t) / (STEPS * (STEPS + 1.) / 2);
    of_crf[i] = 1 / (1 + exp(x.data[i ^ 1] - x.data[i])) - (i % 2 == 0);
    of_ctc[i] = i % 2 == 1 ? 0.5 - covered : covered - 0.5;
  }
  const layer_case crf = {"CRF", CRF(""), .weights = {{"w", {zeros.data, 8}}},
                          .in = {{STEPS, 2, x, .starts = INTS(0, STEPS)},
                                 {.ids = {pool_alloc(STEPS, sizeof(int)), STEPS}}}};
  const layer_case ctc = {
      "CTC", COST("warp_ctc", 2, ""),
      .in = {{STEPS, 2, zeros, .starts = INTS(0, STEPS)}, {.ids = INTS(1), .starts = INTS(0, 1)}}};
  expect_values(crf.name, input_gradient_of(&crf, 0), (reals){of_crf, VALUES}, exact);
  expect_values(ctc.name, input_gradient_of(&ctc, 0), (reals){of_ctc, VALUES}, exact);
}

static void impossible_labels(void) {
  const slot twice = {.ids = INTS(0, 0), .starts = INTS(0, 2)};
  const layer_case cases[] = {
      {"too short",
       DATA("x", 2) DATA("l", 2) LAYER("p", "addto", 2, INPUT("x") BIAS("b"))
           LAYER("y", "warp_ctc", 2, INPUT("p") INPUT("l") "blank: 1") PARAMETER("b", 2),
       .in = {{2, 2, .starts = INTS(0, 2)}, twice}, .words = {"2 steps, and its labels need 3"}},
      {"a probability of 0", COST("ctc", 2, ""),
       .in = {{3, 2, REALS(1, 0, 1, 0, 1, 0), .starts = INTS(0, 3)}, twice}, .words = {"inf"}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    paddle_gradient_machine_destroy(trained(&cases[i], kPD_OUT_OF_RANGE));
  }
}

#define PICKING(type, rows, ...)                                           \
  DATA("x", 1)                                                             \
  DATA("l", 1)                                                             \
  LAYER("y", type, 1, WEIGHTED("x", "w") INPUT("l") BIAS("b") __VA_ARGS__) \
  PARAMETER("w", rows) PARAMETER("b", rows)

// With scores of 0, each draw of a class adds 1 / (1 + q) to the gradient of its bias.
static void noise_follows_its_distribution(void) {
  enum { CLASSES = 8, DRAWS = 20000 };
  static const double shares[][CLASSES] = {
      {1, 1, 1, 1, 1, 1, 1, 1}, {6, 0, 1, 5, 9, 0, 8, 3}, {5, 5, 5, 5, 5, 5, 1, 1}};
  for (size_t s = 0; s < COUNT_OF(shares); s++) {
    const char *noise = "";
    for (size_t i = 0; s > 0 && i < CLASSES; i++) {
      noise = pool_printf("%s neg_sampling_dist: %g", noise, shares[s][i] / 32);
    }
    const layer_case c = {
        "noise",
        pool_printf(
            PICKING("nce", 8, ACTIVATION("exponential") "num_classes: 8 num_neg_samples: %d %s"),
            DRAWS / 2, noise),
        .weights = {{"b", {(const double[CLASSES]){0}, CLASSES}}},
        .in = {{2, 1, REALS(0, 0)}, {2, CLASSES, .offsets = INTS(0, 0, 0), .columns = NO_INTS}}};
    paddle_gradient_machine machine = trained(&c, kPD_NO_ERROR);
    reals gradient = parameter_gradient(machine, "b");
    for (size_t i = 0; i < gradient.count; i++) {
      double expected = DRAWS * shares[s][i] / (s > 0 ? 32 : CLASSES);
      double drawn = gradient.data[i] * (1 + expected / 2);
      EXPECT(fabs(drawn - expected) <= 4 * sqrt(expected),
             "noise %zu has class %zu %g times, not %g", s, i, drawn, expected);
    }
    paddle_gradient_machine_destroy(machine);
  }
}

static void only_picked_rows_are_listed(void) {
  const layer_case cases[] = {
      {"a tree", PICKING("hsigmoid", 7, "num_classes: 8"), .in = {{1, 1}, {.ids = INTS(5)}}},
      {"noise",
       PICKING("nce", 7,
               ACTIVATION("sigmoid") "num_classes: 7 neg_sampling_dist: [0, 0, 1, 0, 0, 0, 0]"),
       .in = {{2, 1}, {.ids = INTS(0, 5)}}}};
  for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
    paddle_gradient_machine machine = trained(&cases[i / 2], kPD_NO_ERROR);
    paddle_ivector list = paddle_ivector_create_none();
    uint64_t count = 0;
    unsigned listed = 0;
    bool whole = true;
    int *rows = NULL;
    EXPECT_OK(paddle_gradient_machine_get_gradient_rows(machine, i % 2, list, &whole));
    EXPECT_OK(paddle_ivector_get_size(list, &count));
    EXPECT_OK(paddle_ivector_get(list, &rows));
    for (size_t j = 0; j < count; j++) listed |= 1U << rows[j];
    EXPECT(!whole && listed == (1U << 0 | 1U << 2 | 1U << 5), "%s lists %#x", cases[i / 2].name,
           listed);
    paddle_ivector_destroy(list);
    paddle_gradient_machine_destroy(machine);
  }
}

TEST_SUITE(cost_values, TEST(coeff_and_norm_by_times), TEST(lambda_rank), TEST(long_sequences),
           TEST(impossible_labels), TEST(noise_follows_its_distribution),
           TEST(only_picked_rows_are_listed))
