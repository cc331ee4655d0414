// A product's layer as a model of one `fc`, whose weights are packed when they are loaded.
#ifndef PD_BENCH_FC_MODEL_H
#define PD_BENCH_FC_MODEL_H

#include "bench/product.h"

typedef struct {
  product product;  // first, for check_answer
  paddle_gradient_machine machine;
  paddle_arguments in, out;
} fc_model;

// Its answer has been checked. It borrows the product.
fc_model fc_model_create(const product *p);
void fc_model_destroy(const fc_model *model);

// A contender, which takes an fc_model.
void run_fc_model(void *context, size_t repeats);

#endif
