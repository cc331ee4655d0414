// Trains an LSTM on strings of digits of different lengths to say which comes first, a 3 or a 7.
// Each has one of both, so only the order tells.
#include <paddle/capi.h>
#include <stdio.h>

#include "check.h"

enum { STRINGS = 32, SHORTEST = 2, LONGEST = 12, STEPS = 150, REPORT_EVERY = 50 };

typedef struct {
  int digits[STRINGS * LONGEST], starts[STRINGS + 1], answers[STRINGS];
} batch;

static int random_below(uint64_t *state, int limit) {
  *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (int)((*state >> 33) % (uint64_t)limit);
}

static void make_up(batch *b, uint64_t *random) {
  static const int others[] = {0, 1, 2, 4, 5, 6, 8, 9};
  b->starts[0] = 0;
  for (int i = 0; i < STRINGS; i++) {
    int *digits = &b->digits[b->starts[i]];
    int length = SHORTEST + random_below(random, LONGEST - SHORTEST + 1);
    for (int j = 0; j < length; j++) digits[j] = others[random_below(random, 8)];
    int three = random_below(random, length);
    int seven = (three + 1 + random_below(random, length - 1)) % length;
    digits[three] = 3;
    digits[seven] = 7;
    b->answers[i] = seven < three;
    b->starts[i + 1] = b->starts[i] + length;
  }
}

// There is no padding: the digits follow each other, and the starts say where strings begin.
static void point_at(paddle_arguments in, batch *b) {
  paddle_ivector digits = created(
      paddle_ivector_create(b->digits, (uint64_t)b->starts[STRINGS], /*copy=*/false, false));
  paddle_ivector starts = created(paddle_ivector_create(b->starts, STRINGS + 1, false, false));
  paddle_ivector answers = created(paddle_ivector_create(b->answers, STRINGS, false, false));
  check(paddle_arguments_resize(in, 2));
  check(paddle_arguments_set_ids(in, 0, digits));
  check(paddle_arguments_set_sequence_start_pos(in, 0, /*nestedLevel=*/0, starts));
  check(paddle_arguments_set_ids(in, 1, answers));
  check(paddle_ivector_destroy(digits));
  check(paddle_ivector_destroy(starts));
  check(paddle_ivector_destroy(answers));
}

static paddle_gradient_machine build(void) {
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  check(paddle_builder_add_ids_input(net, "digits", 10));
  check(paddle_builder_add_ids_input(net, "answer", 2));
  check(paddle_builder_add_embedding(net, "meanings", "digits", 8));
  check(paddle_builder_add_lstm(net, "lstm", "meanings", 16, NULL));
  check(paddle_builder_add_sequence_pooling(net, "summary", "lstm", kPD_SEQUENCE_LAST));
  check(paddle_builder_add_fc(net, "chances", "summary", 2,
                              &(paddle_fc_options){.activation = "softmax"}));
  check(paddle_builder_add_cost(net, "cost", kPD_COST_CLASSIFICATION, "chances", "answer", NULL));
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_builder(&machine, net, /*forTraining=*/true,
                                                    /*useGPU=*/false));
  check(paddle_builder_destroy(net));
  return machine;
}

int main(void) {
  paddle_gradient_machine machine = build();
  paddle_updater_settings settings;
  paddle_updater updater = NULL;
  paddle_evaluator evaluator = NULL;
  check(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  settings.rate = 0.01;
  check(paddle_updater_create(&updater, machine, &settings));
  check(paddle_evaluator_create(&evaluator, machine));
  check(paddle_evaluator_add_auc(evaluator, "auc", "chances", "answer"));

  paddle_arguments in = created(paddle_arguments_create_none());
  paddle_arguments out = created(paddle_arguments_create_none());
  uint64_t random = 1;
  batch b;
  for (int step = 1; step <= STEPS; step++) {
    make_up(&b, &random);
    point_at(in, &b);
    check(paddle_gradient_machine_forward_backward(machine, in, out, NULL, NULL));
    check(paddle_evaluator_update(evaluator, machine));  // every string is new, so this is a test
    check(paddle_updater_step(updater, STRINGS));
    if (step % REPORT_EVERY != 0) continue;
    double error = 0, auc = 0;
    check(paddle_evaluator_get_value(evaluator, "cost.error", &error));
    check(paddle_evaluator_get_value(evaluator, "auc", &auc));
    check(paddle_evaluator_reset(evaluator));
    printf("step %d accuracy %.2f%% AUC %.3f\n", step, 100 * (1 - error), auc);
  }

  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  check(paddle_evaluator_destroy(evaluator));
  check(paddle_updater_destroy(updater));
  check(paddle_gradient_machine_destroy(machine));
  return EXIT_SUCCESS;
}
