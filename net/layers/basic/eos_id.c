// 1 for each id that ends a sentence, and 0 for the others.
#include "net/layer.h"

static paddle_error init(pd_node *node) {
  node->makes = PD_IDS;
  node->inputs->needs.parts = PD_IDS;
  node->inputs->needs.any_starts = true;  // maxid gives several ids to a row
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  layer->out->parts = PD_IDS;
  layer->out->ids.count = layer->in[0]->ids.count;
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_ints ids = layer->in[0]->ids;
  for (size_t i = 0; i < ids.count; i++) {
    layer->out->ids.data[i] = (uint32_t)ids.data[i] == layer->node->config->eos_id;
  }
  return kPD_NO_ERROR;
}

// A search reads the result on the host anyway.
const pd_layer_ops pd_layer_eos_id = {.type = "eos_id",
                                      .flags = PD_LAYER_ON_HOST,
                                      .min_inputs = 1,
                                      .max_inputs = 1,
                                      .init = init,
                                      .infer = infer,
                                      .forward = forward};
