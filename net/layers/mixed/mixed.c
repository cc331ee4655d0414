// The sum of projections and operators.
#include "net/layers/mixed/terms.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_terms_init(node));
  const pd_terms *all = node->settings;
  if (all->count == 0) return PD_BAD_MODEL("it has no projection and no operator");
  for (size_t i = 0; i < all->count; i++) {
    PD_TRY(pd_expect_equal("the output_size of a term", all->terms[i].size, node->size));
  }
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  size_t first = 0, width = 0;
  PD_TRY(pd_term_infer(layer, &all->terms[0], &first));
  for (size_t i = 1; i < all->count; i++) {
    PD_TRY(pd_term_infer(layer, &all->terms[i], &width));
    if (width != first) {
      return PD_BAD_BATCH("term %zu has width %zu, and term 0 has %zu", i, width, first);
    }
  }
  pd_signal_shape(layer->out, layer->out->value.rows, first);
  return pd_terms_check_bias(layer);
}

static paddle_error forward(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  for (size_t i = 0; i < all->count; i++) {
    PD_TRY(all->terms[i].ops->forward(layer, &all->terms[i], layer->out->value, i > 0));
  }
  return pd_terms_add_bias(layer);
}

static paddle_error backward(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  PD_TRY(pd_terms_bias_backward(layer));
  for (size_t i = all->count; i-- > 0;) {
    PD_TRY(pd_term_backward(layer, &all->terms[i], layer->gradient));
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_mixed = {.type = "mixed",
                                     .flags = PD_LAYER_FINISHES,
                                     .min_inputs = 1,
                                     .max_inputs = PD_NONE,
                                     .init = init,
                                     .pack = pd_terms_pack,
                                     .infer = infer,
                                     .forward = forward,
                                     .backward = backward};
