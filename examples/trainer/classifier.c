#include "classifier.h"

#include <time.h>

#include "../check.h"

paddle_arguments batch_arguments(const batches *feed) {
  paddle_arguments args = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(args, 2));
  check(paddle_arguments_set_value(args, 0, feed->images));
  check(paddle_arguments_set_ids(args, 1, feed->labels));
  return args;
}

uint64_t batch_rows(const batches *feed) {
  uint64_t rows = 0;
  check(paddle_ivector_get_size(feed->labels, &rows));
  return rows;
}

paddle_updater create_adam(paddle_gradient_machine machine, double rate) {
  paddle_updater_settings settings;
  paddle_updater updater = NULL;
  check(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  settings.rate = rate;
  check(paddle_updater_create(&updater, machine, &settings));
  return updater;
}

double measure_accuracy(paddle_gradient_machine machine, const dataset *data) {
  batches feed = batches_create(data, /*use_gpu=*/false);
  paddle_arguments in = batch_arguments(&feed), out = created(paddle_arguments_create_none());
  paddle_evaluator evaluator = NULL;
  check(paddle_evaluator_create(&evaluator, machine));
  while (batches_next(&feed)) {
    check(paddle_gradient_machine_forward(machine, in, out, /*isTrain=*/false));
    check(paddle_evaluator_update(evaluator, machine));
  }
  double error = 0;
  check(paddle_evaluator_get_value(evaluator, "cost.error", &error));
  check(paddle_evaluator_destroy(evaluator));
  check(paddle_arguments_destroy(in));
  check(paddle_arguments_destroy(out));
  batches_destroy(&feed);
  return 1 - error;
}

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
