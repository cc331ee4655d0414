#include "bench/model_weights.h"

#include <math.h>
#include <string.h>

#include "bench/bench.h"
#include "tests/support/pool.h"

const Pd__LayerConfig *layer_named(const Pd__ModelConfig *config, const char *name) {
  for (size_t i = 0; i < config->n_layers; i++) {
    if (strcmp(config->layers[i]->name, name) == 0) return config->layers[i];
  }
  fail("there is no layer %s", name);
}

size_t terms_per_value(const Pd__ModelConfig *config, const Pd__LayerConfig *layer, size_t input) {
  const Pd__LayerInputConfig *in = layer->inputs[input];
  const Pd__ConvConfig *conv = in->conv_conf;
  if (conv) return (size_t)conv->filter_channels * conv->filter_size * conv->filter_size_y;
  bool is_product = strcmp(in->proj_conf ? in->proj_conf->type : layer->type, "fc") == 0 ||
                    strcmp(layer->type, "lstmemory") == 0;
  return is_product ? layer_named(config, in->input_layer_name)->size : 0;
}

typedef struct {
  double middle, spread;
} interval;

// Its inputs have the scale, the mean and the variance. One that feeds a residual sum, and so has
// no activation, scales down, or else the variance would double in every block.
static interval batch_norm_interval(const Pd__LayerConfig *layer, size_t input) {
  double scale = layer->active_type && *layer->active_type ? 1 : 0.4;
  const interval intervals[] = {{scale, 0.3 * scale}, {0, 0.1}, {1.1, 0.5}};
  return intervals[input];
}

// Filters and matrices keep the variance through a relu.
static interval interval_of(const Pd__ModelConfig *config, const char *parameter) {
  for (size_t i = 0; i < config->n_layers; i++) {
    const Pd__LayerConfig *layer = config->layers[i];
    for (size_t k = 0; k < layer->n_inputs; k++) {
      const char *name = layer->inputs[k]->input_parameter_name;
      if (!name || strcmp(name, parameter) != 0) continue;
      if (strcmp(layer->type, "batch_norm") == 0) return batch_norm_interval(layer, k);
      size_t terms = terms_per_value(config, layer, k);
      return (interval){0, terms > 0 ? sqrt(6 / (double)terms) : 1};
    }
  }
  return (interval){0, 0.1};
}

// An LSTM's bias ends with its peepholes. With zeros there, other engines can use their fused
// cells.
static size_t peepholes_in(const Pd__ModelConfig *config, const char *parameter) {
  for (size_t i = 0; i < config->n_layers; i++) {
    const Pd__LayerConfig *layer = config->layers[i];
    if (strcmp(layer->type, "lstmemory") == 0 && strcmp(layer->bias_parameter_name, parameter) == 0)
      return 3 * layer->size;
  }
  return 0;
}

void load_scaled_weights(paddle_gradient_machine machine, const Pd__ModelConfig *config) {
  size_t size = 0;
  for (size_t i = 0; i < config->n_parameters; i++) {
    size += sizeof(record_header) + config->parameters[i]->size * sizeof(paddle_real);
  }
  const void *mark = pool_mark();
  char *records = pool_alloc(size, 1), *next = records;
  for (size_t i = 0; i < config->n_parameters; i++) {
    record_header header = {0, sizeof(paddle_real), config->parameters[i]->size};
    memcpy(next, &header, sizeof header);
    next += sizeof header;
    interval range = interval_of(config, config->parameters[i]->name);
    size_t drawn = header.count - peepholes_in(config, config->parameters[i]->name);
    paddle_matrix values = created(paddle_matrix_create_from((void *)next, 1, drawn, false, false));
    check(paddle_matrix_random_uniform(values, (paddle_real)(range.middle - range.spread),
                                       (paddle_real)(range.middle + range.spread), i + 1));
    check(paddle_matrix_destroy(values));
    next += header.count * sizeof(paddle_real);
  }
  check(paddle_gradient_machine_load_parameter_from_buffer(machine, records, size));
  pool_release(mark);
}
