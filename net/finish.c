// What follows the forward of most layers: the activation, then dropout. And the way back.
#include "net/activation.h"
#include "net/backward.h"

paddle_error pd_check_drop_rate(const pd_node *node) {
  double rate = node->config->drop_rate;
  if (rate >= 0 && rate <= 1) return kPD_NO_ERROR;
  return PD_BAD_MODEL("its drop_rate is %g, and must be from 0 to 1", rate);
}

// The mask is drawn again going backward, which is cheaper than keeping it.
static paddle_error apply_mask(pd_layer *layer, pd_block values) {
  const pd_backend *be = layer->backend;
  pd_block mask;
  PD_TRY(pd_layer_scratch(layer, &mask, values.rows, values.cols));
  PD_TRY(pd_random_uniform(be, mask, 0, 1, layer->finish.mask_seed));
  PD_TRY(pd_map1(be, PD_MAP_GREATER, mask, mask, (paddle_real)layer->node->config->drop_rate, 0));
  return pd_dot_mul(be, values, values, pd_strided_of(mask), 1, 0);
}

paddle_error pd_layer_drop(pd_layer *layer) {
  paddle_real rate = (paddle_real)layer->node->config->drop_rate;
  pd_block out = pd_signal_memory(layer->out);
  if (rate == 0) return kPD_NO_ERROR;
  if (!pd_layer_is_training(layer)) return pd_affine(layer->backend, out, out, 1 - rate, 0);
  layer->finish.mask_seed = pd_layer_seed(layer);
  return apply_mask(layer, out);
}

paddle_error pd_layer_drop_backward(pd_layer *layer) {
  const Pd__LayerConfig *config = layer->node->config;
  paddle_real limit = (paddle_real)config->error_clipping_threshold;
  if (limit > 0) PD_TRY(pd_clip(layer->backend, layer->gradient, layer->gradient, -limit, limit));
  return (paddle_real)config->drop_rate == 0 ? kPD_NO_ERROR : apply_mask(layer, layer->gradient);
}

paddle_error pd_layer_check_finish(const pd_layer *layer) {
  const pd_activation *activation = layer->node->activation;
  const pd_signal *out = layer->out;
  if (!activation || !activation->over_sequences) return kPD_NO_ERROR;
  if (out->value.cols != 1) {
    return PD_BAD_BATCH("its output is %zu wide, and sequence_softmax needs 1", out->value.cols);
  }
  pd_ints starts = pd_innermost_starts(out);
  if (starts.count > 0 && (size_t)starts.data[starts.count - 1] == out->value.rows) {
    return kPD_NO_ERROR;
  }
  return PD_BAD_BATCH("sequence_softmax needs start positions for its %zu rows", out->value.rows);
}

static paddle_error keep_output(pd_layer *layer) {
  pd_block out = layer->out->value;
  PD_TRY(pd_layer_keep(layer, &layer->finish.basis, out.rows, out.cols));
  return pd_affine(layer->backend, layer->finish.basis, out, 1, 0);
}

// A dropped value has a gradient of 0, so a derivative may read the 0 that took its place, unless
// it divides by that or mixes it with others.
static bool needs_undropped(const pd_node *node) {
  const pd_activation *activation = node->activation;
  return node->config->drop_rate > 0 && !activation->derives_from_input &&
         (activation->apply || activation->mixes_values);
}

paddle_error pd_layer_finish(pd_layer *layer) {
  const pd_node *node = layer->node;
  if (!(layer->out->parts & PD_DENSE)) return kPD_NO_ERROR;
  layer->finish.basis = layer->out->value;
  if (layer->records && node->activation->derives_from_input) PD_TRY(keep_output(layer));
  if (!node->activation_fused) {
    PD_TRY(pd_layer_activate(layer, pd_signal_memory(layer->out), node->activation));
  }
  if (layer->records && needs_undropped(node)) PD_TRY(keep_output(layer));
  return pd_layer_drop(layer);
}

paddle_error pd_layer_finish_backward(pd_layer *layer) {
  PD_TRY(pd_layer_drop_backward(layer));
  return pd_layer_derive(layer, layer->gradient, layer->finish.basis, layer->node->activation);
}
