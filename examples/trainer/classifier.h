// What the examples that train a gradient machine on images share.
#ifndef PD_EXAMPLES_TRAINER_CLASSIFIER_H
#define PD_EXAMPLES_TRAINER_CLASSIFIER_H

#include "batch.h"

// Slot 0 has the feed's images and slot 1 its labels. They follow the feed from batch to batch.
paddle_arguments batch_arguments(const batches *feed);

uint64_t batch_rows(const batches *feed);

// Adam at this rate, with its usual settings.
paddle_updater create_adam(paddle_gradient_machine machine, double rate);

// The share of `data` that a machine gets right, by the evaluator of its cost layer "cost".
double measure_accuracy(paddle_gradient_machine machine, const dataset *data);

double seconds_now(void);

#endif
