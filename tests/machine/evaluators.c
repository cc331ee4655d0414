// Evaluators: their values, what they take from a config, and what they refuse.
#include <math.h>
#include <string.h>

#include "tests/handles/failing_malloc.h"
#include "tests/machine/fixture.h"

#define MODEL DATA("x", 3) DATA("l", 3) DATA("v", 1) LAYER("y", "addto", 3, INPUT("x")) OUTPUT("y")
#define EVALUATOR(name, type, fields) \
  "evaluators { name: '" name "' type: '" type "' input_layers: ['y', 'l'] " fields " } "
#define ERRORS(fields) MODEL EVALUATOR("m", "classification_error", fields)
#define AUC(fields) MODEL EVALUATOR("m", "last-column-auc", fields)
#define BY_WEIGHT "input_layers: 'v'"
#define SCORES 4, 3, REALS(0.5, 0.25, 0.25, 0, 0.75, 0.25, 0.125, 0, 0.875, 0.75, 1, -2)
#define LABELS .ids = INTS(0, 2, 2, 0)
#define WEIGHTS 4, 1, REALS(1, 2, 3, 4)

static void expect_value(paddle_evaluator evaluator, const char *row, const char *name,
                         double want) {
  double got = NAN;
  paddle_error error = paddle_evaluator_get_value(evaluator, name, &got);
  EXPECT(fabs(got - want) < 1e-12, "%s: %g, not %g. %s", row, got, want,
         error ? paddle_last_error() : "");
}

static void expect_refusal(paddle_error got, paddle_error want, const char *words) {
  EXPECT(got == want && strstr(paddle_last_error(), words), "%d, not %d with \"%s\": %s", got, want,
         words, paddle_last_error());
}

static paddle_evaluator evaluator_of(const rig *r) {
  paddle_evaluator evaluator = NULL;
  EXPECT_OK(paddle_evaluator_create(&evaluator, r->machine));
  return evaluator;
}

static void values_and_bad_batches(void) {
  const slot x = {SCORES}, ids = {LABELS}, v = {WEIGHTS};
  const slot sparse = {4, 3, .offsets = INTS(0, 1, 1, 3, 3), .columns = INTS(0, 2, 1)};
  const slot dense = {4, 3, REALS(1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0)};
  const struct {
    layer_case c;
    double want;
  } cases[] = {
      {{"top 1", ERRORS(""), .in = {x, ids, v}}, 0.5},
      {{"top 2", ERRORS("top_k: 2"), .in = {x, {.ids = INTS(1, 0, 0, 0)}, v}}, 0.25},
      {{"weighted errors", ERRORS(BY_WEIGHT), .in = {x, ids, v}}, 0.6},
      {{"sparse labels", ERRORS(""), .in = {x, sparse, v}}, 4 / 12.},
      {{"dense labels", ERRORS(""), .in = {x, dense, v}}, 5 / 4.},
      {{"a threshold", ERRORS("classification_threshold: 0.8"), .in = {x, dense, v}}, 3 / 4.},
      {{"a tie counts half", AUC(""), .in = {x, ids, v}}, 3.5 / 4},
      {{"a weighted AUC", AUC(BY_WEIGHT), .in = {x, ids, v}}, 24 / 25.},
      {{"labels as values", AUC(""), .in = {x, {4, 1, REALS(1, 0, 0, 1)}, v}}, 0.5 / 4},
      {{"a validation layer",
        MODEL LAYER("m", "auc-validation", 1, INPUT("y") INPUT("l") INPUT("v")), .in = {x, ids, v}},
       24 / 25.},
      {{"a label past the classes", ERRORS(""), .in = {x, {.ids = INTS(0, 3, 0, 0)}, v},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "is 3")}},
      {{"too few labels", AUC(""), .in = {x, {.ids = INTS(0)}, v},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "1 ids for 4 rows")}},
      {{"narrow labels", ERRORS(""), .in = {x, v, v},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "4x1, and must be 4x3")}},
      {{"no labels", ERRORS(""), .in = {x, {0}, v},
        REFUSED_BATCH(kPD_NOT_SUPPORTED, "\"l\" holds neither")}},
      {{"weights as ids", AUC(BY_WEIGHT), .in = {x, ids, ids},
        REFUSED_BATCH(kPD_NOT_SUPPORTED, "\"v\" holds no dense")}},
      {{"a negative weight", AUC(BY_WEIGHT), .in = {x, ids, {4, 1, REALS(1, -1, 1, 1)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "row 1 is -1")}},
      {{"a soft label", AUC(""), .in = {x, {4, 1, REALS(1, 0, 0.5, 1)}, v},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "row 2 is 0.5")}},
      {{"no number", AUC(""), .in = {{1, 3, REALS(0, 0, NAN)}, {.ids = INTS(0)}, v},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "NaN")}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const layer_case *c = &cases[i].c;
    rig r = case_rig(c);
    paddle_evaluator evaluator = evaluator_of(&r);
    EXPECT_OK(run(&r));
    paddle_error error = paddle_evaluator_update(evaluator, r.machine);
    if (c->batch_error) {
      expect_refusal(error, c->batch_error, c->words[0]);
    } else {
      expect_value(evaluator, c->name, "m", cases[i].want);
    }
    close_rig(&r);
    EXPECT_OK(paddle_evaluator_destroy(evaluator));
  }
}

static paddle_error count_batch(paddle_evaluator evaluator, const rig *r, slot x, slot labels) {
  EXPECT_OK(put_slots(r->in, (const slot[]){x, labels, {0}}, 3, test_use_gpu()));
  EXPECT_OK(paddle_gradient_machine_forward(r->machine, r->in, r->out, true));
  return paddle_evaluator_update(evaluator, r->machine);
}

static void batches_add_up_across_machines(void) {
  const layer_case c = {"no metrics", MODEL};
  const slot x = {SCORES}, one = {1, 3, REALS(0, 0, 0.5)};
  rig first = case_rig(&c), second = {NULL, first.in, first.out};
  paddle_evaluator e = evaluator_of(&first);
  byte_span config = config_bytes(c.config);
  double value = 0;
  EXPECT_OK(paddle_gradient_machine_create_for_training_from_buffer(&second.machine, config.data,
                                                                    config.size, test_use_gpu()));
  EXPECT_OK(paddle_evaluator_add_auc(e, "auc", "y", "l"));
  EXPECT_OK(paddle_evaluator_add_classification_error(e, "error", "y", "l", 1));
  expect_refusal(paddle_evaluator_update(e, first.machine), kPD_NOT_SUPPORTED, "no forward");
  EXPECT_OK(count_batch(e, &first, one, (slot){.ids = INTS(0)}));
  expect_refusal(paddle_evaluator_get_value(e, "auc", &value), kPD_OUT_OF_RANGE, "are negative");
  EXPECT_OK(paddle_gradient_machine_destroy(first.machine));
  EXPECT_OK(count_batch(e, &second, x, (slot){LABELS}));
  EXPECT_OK(count_batch(e, &second, (slot){0, 3}, (slot){.ids = NO_INTS}));
  // Only the second metric minds this label.
  expect_refusal(count_batch(e, &second, one, (slot){.ids = INTS(7)}), kPD_OUT_OF_RANGE,
                 "\"error\"");
  expect_value(e, "two batches", "auc", 4.5 / 6);
  expect_value(e, "two batches", "error", 3 / 5.);

  EXPECT_OK(paddle_evaluator_reset(e));
  expect_refusal(paddle_evaluator_get_value(e, "error", &value), kPD_OUT_OF_RANGE, "no samples");
  EXPECT_OK(count_batch(e, &second, x, (slot){LABELS}));
  expect_value(e, "after a reset", "auc", 3.5 / 4);
  EXPECT_OK(paddle_evaluator_destroy(e));
  close_rig(&second);
}

static void arrays_that_changed_since_the_forward(void) {
  const layer_case c = {"errors", ERRORS(BY_WEIGHT), .in = {{SCORES}, {LABELS}, {WEIGHTS}}};
  rig r = case_rig(&c);
  paddle_evaluator e = evaluator_of(&r);
  EXPECT_OK(put_slots(r.in, c.in, 3, test_use_gpu()));
  EXPECT_OK(run(&r));
  paddle_matrix held[] = {value_of(r.out, 0), value_of(r.in, 2)};
  for (size_t i = 0; i < COUNT_OF(held); i++) {
    uint64_t cols = i == 0 ? 3 : 1;
    EXPECT_OK(paddle_matrix_resize(held[i], 999, cols));
    expect_refusal(paddle_evaluator_update(e, r.machine), kPD_OUT_OF_RANGE, "resized to 999x");
    EXPECT_OK(paddle_matrix_resize(held[i], 4, cols));
    EXPECT_OK(paddle_evaluator_update(e, r.machine));
    expect_value(e, "at another address", "m", 0.6);
    paddle_matrix_destroy(held[i]);
  }
  EXPECT_OK(paddle_evaluator_destroy(e));
  close_rig(&r);
}

static void names_and_bad_calls(void) {
  static const char *const names[] = {"m", "m#1", "check"};
  const layer_case c = {
      "many", ERRORS("") EVALUATOR("chunks", "chunk", "") EVALUATOR("m", "last-column-auc", "")
                  EVALUATOR("cut", "classification_error", "input_layers: 'gone'")
                      LAYER("check", "auc-validation", 1, INPUT("y") INPUT("l"))};
  rig r = case_rig(&c), bad = case_rig(&(layer_case){"top 0", ERRORS("top_k: 0")}),
      other = small_rig();
  paddle_evaluator e = evaluator_of(&r), none = NULL;
  const char *name = "";
  uint64_t count = 0;
  double value = 0;
  expect_refusal(paddle_evaluator_create(&none, bad.machine), kPD_PROTOBUF_ERROR, "top_k is 0");
  expect_refusal(paddle_evaluator_add_auc(e, "m", "y", "l"), kPD_OUT_OF_RANGE, "taken");
  expect_refusal(paddle_evaluator_add_auc(e, "new", "z", "l"), kPD_OUT_OF_RANGE, "no layer \"z\"");
  expect_refusal(paddle_evaluator_add_auc(e, "new", "y", NULL), kPD_NULLPTR, "labelLayer");
  expect_refusal(paddle_evaluator_add_classification_error(e, "new", "y", "l", 0), kPD_OUT_OF_RANGE,
                 "topK");
  expect_refusal(paddle_evaluator_get_value(e, "chunks", &value), kPD_OUT_OF_RANGE, "no metric");
  expect_refusal(paddle_evaluator_get_name(e, 3, &name), kPD_OUT_OF_RANGE, "3 of 3");
  expect_refusal(paddle_evaluator_reset(r.machine), kPD_NULLPTR, "paddle_evaluator");
  EXPECT_OK(run(&other));
  expect_refusal(paddle_evaluator_update(e, other.machine), kPD_OUT_OF_RANGE, "no layer \"l\"");
  EXPECT(!paddle_evaluator_get_count(e, &count) && count == COUNT_OF(names), "the count");
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    EXPECT(!paddle_evaluator_get_name(e, i, &name) && strcmp(name, names[i]) == 0, "%s", name);
  }
  EXPECT_OK(paddle_evaluator_destroy(e));
  EXPECT_OK(paddle_evaluator_destroy(NULL));
  close_rig(&r);
  close_rig(&bad);
  close_rig(&other);
}

static void out_of_memory(void) {
  const layer_case c = {"both kinds", ERRORS("") EVALUATOR("auc", "last-column-auc", ""),
                        .in = {{SCORES}, {LABELS}, {WEIGHTS}}};
  rig r = case_rig(&c);
  EXPECT_OK(run(&r));
  bool failed = !test_use_gpu();  // a GPU driver's allocations would be failed too
  for (int successes = 0; failed; successes++) {
    paddle_evaluator e = NULL;
    double value = 0;
    fail_allocation_after(successes);
    paddle_error error = paddle_evaluator_create(&e, r.machine);
    if (!error) error = paddle_evaluator_update(e, r.machine);
    failed = stop_failing_allocations();
    EXPECT_CODE(error, failed ? kPD_UNDEFINED_ERROR : kPD_NO_ERROR);
    if (!e) continue;
    EXPECT_CODE(paddle_evaluator_get_value(e, "m", &value),
                failed ? kPD_OUT_OF_RANGE : kPD_NO_ERROR);
    EXPECT_OK(paddle_evaluator_destroy(e));
  }
  close_rig(&r);
}

TEST_SUITE(evaluators, TEST(values_and_bad_batches), TEST(batches_add_up_across_machines),
           TEST(arrays_that_changed_since_the_forward), TEST(names_and_bad_calls),
           TEST(out_of_memory))
