// Random weights under which a deep model's values neither overflow nor fade.
#ifndef PD_BENCH_MODEL_WEIGHTS_H
#define PD_BENCH_MODEL_WEIGHTS_H

#include <paddle/capi.h>

#include "net/formats/model.pb-c.h"

const Pd__LayerConfig *layer_named(const Pd__ModelConfig *config, const char *name);

// How many products with one input's weights each value of a layer's output costs.
size_t terms_per_value(const Pd__ModelConfig *config, const Pd__LayerConfig *layer, size_t input);

void load_scaled_weights(paddle_gradient_machine machine, const Pd__ModelConfig *config);

#endif
