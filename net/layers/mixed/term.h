// Projections and operators: the terms that `mixed` adds up and `concat2` puts side by side.
#ifndef PD_NET_LAYERS_MIXED_TERM_H
#define PD_NET_LAYERS_MIXED_TERM_H

#include "net/backward.h"

typedef struct pd_term_ops pd_term_ops;

typedef struct {
  const pd_term_ops *ops;
  const pd_node *node;
  const Pd__ProjectionConfig *projection;  // one of these two is NULL
  const Pd__OperatorConfig *operation;
  size_t inputs[2];  // the layer's; a projection has one, whose parameter is its own
  size_t size;       // the config's output_size
} pd_term;

// The functions mirror those of pd_layer_ops, and all but the last two may be NULL.
struct pd_term_ops {
  const char *type;
  paddle_error (*init)(pd_node *node, const pd_term *term);
  // `weight` is that of the term's input.
  paddle_error (*pack)(const pd_term *term, const pd_backend *backend, pd_weight *weight);
  // *width comes as the term's size. An image term corrects it, and sets the output's frame.
  paddle_error (*infer)(pd_layer *layer, const pd_term *term, size_t *width);
  // Adds the term to `out`, or overwrites it if `add` is false. `out` may have gaps between rows.
  paddle_error (*forward)(pd_layer *layer, const pd_term *term, pd_block out, bool add);
  // `gradient` is that of the term, may have gaps, and is not written.
  paddle_error (*backward)(pd_layer *layer, const pd_term *term, pd_block gradient);
};

// A projection's input_size is the size of its input.
static inline paddle_error pd_term_check_input_size(const pd_node *node, const pd_term *term) {
  return pd_node_expect_input_size(node, term->inputs[0], term->projection->input_size);
}

static inline pd_block pd_term_input(const pd_layer *layer, const pd_term *term, size_t which) {
  return layer->in[term->inputs[which]]->value;
}

#endif
