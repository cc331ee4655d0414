// The steps of the usual Paddle Inference program, on recorded cases.
#ifndef PD_TESTS_FACES_USUAL_H
#define PD_TESTS_FACES_USUAL_H

#include "tests/faces/checks.h"
#include "tests/support/recording.h"

// For the device under test. The paths are among the recorded cases, and `params` may be NULL.
PD_Config *config_for(const char *model, const char *params);

// Destroys `config`.
PD_Predictor *predictor_from(PD_Config *config);

PD_Tensor *input_at(PD_Predictor *predictor, size_t index);
PD_Tensor *output_at(PD_Predictor *predictor, size_t index);

// Ids go in as int64, a sparse matrix as a dense one, and one with a frame size as N x C x H x W.
void feed(PD_Predictor *predictor, const recorded_batch *batch);

void check_output(PD_Tensor *output, const slot *want, tolerance allowed);
void check_batch(PD_Predictor *predictor, const recorded_batch *batch, tolerance allowed);

#endif
