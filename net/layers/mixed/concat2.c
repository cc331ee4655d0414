// The inputs' projections side by side.
#include "net/layers/dense/common.h"
#include "net/layers/mixed/terms.h"

extern const pd_term_ops pd_projection_identity;

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_equal("its number of operators", node->config->n_operator_confs, 0));
  PD_TRY(pd_terms_init(node));
  const pd_terms *all = node->settings;
  PD_TRY(pd_expect_equal("its number of projections", all->count, node->input_count));
  size_t total = 0;
  for (size_t i = 0; i < all->count; i++) total += all->terms[i].size;
  return pd_expect_equal("its size", node->size, total);
}

static paddle_error infer(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  for (size_t i = 0, width = 0; i < all->count; i++) {
    PD_TRY(pd_term_infer(layer, &all->terms[i], &width));
    if (width != all->terms[i].size) {
      return PD_BAD_BATCH("projection %zu has width %zu, and %zu is needed", i, width,
                          all->terms[i].size);
    }
  }
  layer->out->frame = (pd_frame){0};
  return kPD_NO_ERROR;
}

// The original adds an identity projection to the output as one run of values, from the first of
// its columns on. With several rows, that run crosses other columns, and its results depend on it.
static bool is_one_run(const pd_term *term) { return term->ops == &pd_projection_identity; }

static pd_block part_of(pd_block whole, const pd_term *term, size_t first) {
  pd_block part = pd_block_columns(whole, first, term->size);
  if (is_one_run(term)) part.stride = part.cols;
  return part;
}

static paddle_error forward(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  pd_block out = layer->out->value;
  bool add = false;
  for (size_t i = 0; i < all->count; i++) add = add || is_one_run(&all->terms[i]);
  if (add) PD_TRY(pd_fill(layer->backend, out, 0));
  for (size_t i = 0, first = 0; i < all->count; i++) {
    const pd_term *term = &all->terms[i];
    PD_TRY(term->ops->forward(layer, term, part_of(out, term, first), add));
    first += term->size;
  }
  return pd_terms_add_bias(layer);
}

static paddle_error backward(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  PD_TRY(pd_terms_bias_backward(layer));
  for (size_t i = all->count, first = layer->gradient.cols; i-- > 0;) {
    const pd_term *term = &all->terms[i];
    first -= term->size;
    PD_TRY(pd_term_backward(layer, term, part_of(layer->gradient, term, first)));
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_concat2 = {.type = "concat2",
                                       .flags = PD_LAYER_FINISHES,
                                       .min_inputs = 1,
                                       .max_inputs = PD_NONE,
                                       .init = init,
                                       .pack = pd_terms_pack,
                                       .infer = infer,
                                       .forward = forward,
                                       .backward = backward};
