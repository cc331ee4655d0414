// Shifts and scales each column by statistics that were worked out beforehand.
#include <string.h>

#include "net/graph.h"
#include "net/layers/dense/common.h"

// The weight's rows.
enum { MINIMUM, INVERSE_RANGE, MEAN, INVERSE_DEVIATION, DECIMAL_FACTOR, STATISTICS };

typedef struct {
  const char *name;
  size_t origin, factor;  // the origin is PD_NONE if it is 0
} strategy;

static const strategy strategies[] = {{"min-max", MINIMUM, INVERSE_RANGE},
                                      {"z-score", MEAN, INVERSE_DEVIATION},
                                      {"decimal-scaling", PD_NONE, DECIMAL_FACTOR}};

static paddle_error init(pd_node *node) {
  PD_TRY(pd_init_elementwise(node));
  PD_TRY(pd_node_use_weight(node, 0, STATISTICS, node->size));
  if (node->learns && node->graph->purpose == PD_FOR_TRAINING) {
    return PD_BAD_MODEL("its statistics, \"%.200s\", must be a static parameter",
                        node->inputs[0].config->input_parameter_name);
  }
  const char *name = pd_text(node->config->data_norm_strategy);
  for (size_t i = 0; i < sizeof strategies / sizeof *strategies; i++) {
    if (strcmp(strategies[i].name, name) != 0) continue;
    PD_TRY(pd_node_new_settings(node, sizeof(strategy)));
    *(strategy *)node->settings = strategies[i];
    return kPD_NO_ERROR;
  }
  return PD_FAIL(kPD_NOT_SUPPORTED, "there is no data_norm_strategy \"%.60s\"", name);
}

static pd_strided statistic(const pd_layer *layer, size_t row) {
  pd_block all = pd_layer_weight(layer, 0, STATISTICS, layer->node->size);
  return pd_every_row(pd_block_rows(all, row, 1));
}

static paddle_error forward(pd_layer *layer) {
  const strategy *chosen = layer->node->settings;
  pd_block out = layer->out->value, shifted = layer->in[0]->value;
  if (chosen->origin != PD_NONE) {
    PD_TRY(pd_add(layer->backend, out, shifted, 1, statistic(layer, chosen->origin), -1));
    shifted = out;
  }
  return pd_dot_mul(layer->backend, out, shifted, statistic(layer, chosen->factor), 1, 0);
}

static paddle_error backward(pd_layer *layer) {
  const strategy *chosen = layer->node->settings;
  return pd_add_input_products(layer, 0, layer->gradient, statistic(layer, chosen->factor), 1);
}

const pd_layer_ops pd_layer_data_norm = {.type = "data_norm",
                                         .min_inputs = 1,
                                         .max_inputs = 1,
                                         .init = init,
                                         .forward = forward,
                                         .backward = backward};
