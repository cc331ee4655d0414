// Random weights under which a deep model's values neither overflow nor fade.
#ifndef PD_BENCH_MODEL_WEIGHTS_H
#define PD_BENCH_MODEL_WEIGHTS_H

#include <paddle/capi.h>

#include "net/formats/model.pb-c.h"

// What comes before each parameter's values.
typedef struct {
  int32_t format;
  uint32_t value_size;
  uint64_t count;
} record_header;

const Pd__LayerConfig *layer_named(const Pd__ModelConfig *config, const char *name);

// How many products with one input's weights each value of a layer's output costs.
size_t terms_per_value(const Pd__ModelConfig *config, const Pd__LayerConfig *layer, size_t input);

void load_scaled_weights(paddle_gradient_machine machine, const Pd__ModelConfig *config);

#endif
