// A layer's terms, read from its config.
#ifndef PD_NET_LAYERS_MIXED_TERMS_H
#define PD_NET_LAYERS_MIXED_TERMS_H

#include "net/layers/mixed/term.h"

// The settings of a layer that is made of terms: the projections in input order, then operators.
// Each list ends with NULL.
extern const pd_term_ops *const pd_projections[], *const pd_operators[];

typedef struct {
  size_t bias_count, count;
  pd_term terms[];
} pd_terms;

// Makes the node's settings, checks each term, and binds the bias.
paddle_error pd_terms_init(pd_node *node);
paddle_error pd_terms_pack(const pd_node *node, const pd_backend *backend, pd_weight *weights);

// The width that a term has for this batch.
paddle_error pd_term_infer(pd_layer *layer, const pd_term *term, size_t *width);

// For the terms from last to first, after the bias: it leaves in `gradient` that of what the output
// held before this term.
paddle_error pd_term_backward(pd_layer *layer, const pd_term *term, pd_block gradient);

paddle_error pd_terms_check_bias(const pd_layer *layer);
paddle_error pd_terms_add_bias(pd_layer *layer);
paddle_error pd_terms_bias_backward(pd_layer *layer);

#endif
