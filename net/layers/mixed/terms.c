#include "net/layers/mixed/terms.h"

#include <string.h>

#include "net/layers/dense/common.h"

// To add a type, declare it here and list it below.
extern const pd_term_ops pd_projection_context, pd_projection_dot_mul, pd_projection_fc,
    pd_projection_identity, pd_projection_identity_offset, pd_projection_scaling,
    pd_projection_slice, pd_projection_table, pd_projection_trans_fc, pd_operator_dot_mul;
extern const pd_term_ops pd_projection_conv, pd_projection_convt, pd_projection_pool,
    pd_operator_conv, pd_operator_convt;

const pd_term_ops *const pd_projections[] = {
    &pd_projection_context,
    &pd_projection_conv,
    &pd_projection_convt,
    &pd_projection_dot_mul,
    &pd_projection_fc,
    &pd_projection_identity,
    &pd_projection_identity_offset,
    &pd_projection_pool,
    &pd_projection_scaling,
    &pd_projection_slice,
    &pd_projection_table,
    &pd_projection_trans_fc,
    NULL,
};

const pd_term_ops *const pd_operators[] = {
    &pd_operator_conv,
    &pd_operator_convt,
    &pd_operator_dot_mul,
    NULL,
};

static paddle_error init_term(pd_node *node, pd_term *term, const pd_term_ops *const *types,
                              const char *type) {
  while (*types && strcmp((*types)->type, type) != 0) types++;
  if (!*types) return PD_FAIL(kPD_NOT_SUPPORTED, "there is no type \"%.60s\"", type);
  term->ops = *types;
  term->node = node;
  PD_TRY(pd_expect_positive("its output_size", term->size));
  return term->ops->init ? term->ops->init(node, term) : kPD_NO_ERROR;
}

static paddle_error init_projection(pd_node *node, pd_term *term, size_t input) {
  const Pd__ProjectionConfig *config = node->inputs[input].config->proj_conf;
  *term = (pd_term){.projection = config, .inputs = {input, PD_NONE}};
  PD_TRY(PD_COUNT_VALUES(&term->size, config->output_size));
  return init_term(node, term, pd_projections, config->type);
}

static paddle_error init_operator(pd_node *node, pd_term *term, const Pd__OperatorConfig *config) {
  *term = (pd_term){.operation = config};
  PD_TRY(PD_COUNT_VALUES(&term->size, config->output_size));
  PD_TRY(pd_expect_equal("its number of inputs", config->n_input_indices, 2));
  for (size_t i = 0; i < 2; i++) {
    int input = config->input_indices[i];
    if (input < 0 || (size_t)input >= node->input_count) {
      return PD_BAD_MODEL("it reads input %d, and the layer has %zu", input, node->input_count);
    }
    if (node->inputs[input].config->proj_conf) {
      return PD_BAD_MODEL("it reads input %d, which belongs to a projection", input);
    }
    term->inputs[i] = (size_t)input;
  }
  return init_term(node, term, pd_operators, config->type);
}

static paddle_error in_term(const char *kind, size_t number, paddle_error error) {
  if (error != kPD_NO_ERROR) pd_message_prefix("%s %zu", kind, number);
  return error;
}

static paddle_error init_bias(pd_node *node, pd_terms *all) {
  const Pd__LayerConfig *config = node->config;
  all->bias_count = config->bias_size > 0 ? config->bias_size : node->size;
  PD_TRY(pd_node_use_bias(node, all->bias_count));
  if (node->bias == PD_NONE) return kPD_NO_ERROR;
  if (!config->shared_biases) return pd_expect_equal("its bias_size", all->bias_count, node->size);
  if (node->size % all->bias_count == 0) return kPD_NO_ERROR;
  return PD_BAD_MODEL("its size, %zu, is no multiple of its %zu shared biases", node->size,
                      all->bias_count);
}

paddle_error pd_terms_init(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  size_t most = node->input_count + config->n_operator_confs;
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(pd_node_new_settings(node, sizeof(pd_terms) + most * sizeof(pd_term)));
  pd_terms *all = node->settings;
  for (size_t i = 0; i < node->input_count; i++) {
    if (!node->inputs[i].config->proj_conf) continue;
    PD_TRY(in_term("projection", i, init_projection(node, &all->terms[all->count++], i)));
  }
  for (size_t i = 0; i < config->n_operator_confs; i++) {
    pd_term *term = &all->terms[all->count++];
    PD_TRY(in_term("operator", i, init_operator(node, term, config->operator_confs[i])));
  }
  return init_bias(node, all);
}

paddle_error pd_terms_pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  const pd_terms *all = node->settings;
  for (const pd_term *term = all->terms; term < all->terms + all->count; term++) {
    if (term->ops->pack) PD_TRY(term->ops->pack(term, backend, &weights[term->inputs[0]]));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_term_infer(pd_layer *layer, const pd_term *term, size_t *width) {
  *width = term->size;
  return term->ops->infer ? term->ops->infer(layer, term, width) : kPD_NO_ERROR;
}

paddle_error pd_term_backward(pd_layer *layer, const pd_term *term, pd_block gradient) {
  const pd_terms *all = layer->node->settings;
  PD_TRY(term->ops->backward(layer, term, gradient));
  bool replaced_others = term->ops == &pd_projection_pool && term != all->terms;
  return replaced_others ? pd_fill(layer->backend, gradient, 0) : kPD_NO_ERROR;
}

paddle_error pd_terms_check_bias(const pd_layer *layer) {
  const pd_node *node = layer->node;
  size_t count = ((const pd_terms *)node->settings)->bias_count, width = layer->out->value.cols;
  bool fits = node->config->shared_biases ? width % count == 0 : width == count;
  if (fits || node->bias == PD_NONE) return kPD_NO_ERROR;
  return PD_BAD_BATCH("the output has width %zu, which its %zu biases do not fit", width, count);
}

paddle_error pd_terms_add_bias(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  pd_block out = layer->out->value, bias;
  if (!pd_layer_bias(layer)) return kPD_NO_ERROR;
  PD_TRY(pd_layer_spread(layer, &bias, out.cols, pd_layer_bias(layer), all->bias_count));
  return pd_add(layer->backend, out, out, 1, pd_every_row(bias), 1);
}

paddle_error pd_terms_bias_backward(pd_layer *layer) {
  const pd_terms *all = layer->node->settings;
  return pd_layer_spread_backward(layer, pd_bias_gradient(layer, all->bias_count), layer->gradient);
}
