// The parameter of a linear-chain CRF, which crf_decoding and the crf cost share.
#ifndef PD_NET_LAYERS_SEQUENCE_CRF_H
#define PD_NET_LAYERS_SEQUENCE_CRF_H

#include "net/layer.h"

typedef struct {
  pd_block first, last;  // one row each: the scores of starting and of ending in a class
  pd_block transitions;  // [from][to]
} pd_crf;

// Input 0 is sequences of scores, one for each class.
static inline paddle_error pd_node_use_crf(pd_node *node) {
  uint64_t classes = pd_input_size(node, 0);
  PD_TRY(pd_expect_positive("the size of input 0", classes));
  node->inputs[0].needs.levels = 1;
  return pd_node_use_weight(node, 0, classes + 2, classes);
}

static inline pd_crf pd_layer_crf(const pd_layer *layer) {
  size_t classes = pd_input_size(layer->node, 0);
  pd_block all = pd_layer_weight(layer, 0, classes + 2, classes);
  return (pd_crf){pd_block_rows(all, 0, 1), pd_block_rows(all, 1, 1),
                  pd_block_rows(all, 2, classes)};
}

#endif
