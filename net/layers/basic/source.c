// Layers that compute nothing: an input slot or a recurrent group sets their signal.
#include <inttypes.h>
#include <limits.h>

#include "net/layer.h"

static paddle_error init_agent(pd_node *node) {
  node->makes = PD_DENSE | PD_IDS;
  return kPD_NO_ERROR;
}

static paddle_error init_data(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  node->makes = PD_ANY_INPUT;
  if (config->height <= INT_MAX && config->width <= INT_MAX) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE,
                 "its frame of %" PRIu64 "x%" PRIu64 " is past the limit of %d a side",
                 config->height, config->width, INT_MAX);
}

const pd_layer_ops pd_layer_data = {.type = "data", .flags = PD_LAYER_SOURCE, .init = init_data};
const pd_layer_ops pd_layer_agent = {.type = "agent", .flags = PD_LAYER_SOURCE, .init = init_agent};
const pd_layer_ops pd_layer_scatter_agent = {
    .type = "scatter_agent", .flags = PD_LAYER_SOURCE, .init = init_agent};
