#include "net/activation.h"

#include <string.h>

#include "math/settings.h"

static paddle_error in_place(pd_layer *layer, pd_map_op op, pd_block v, paddle_real p) {
  return pd_map1(layer->backend, op, v, v, p, 0);
}

static paddle_error absolute(pd_layer *l, pd_block v) { return in_place(l, PD_MAP_ABS, v, 0); }
static paddle_error root(pd_layer *l, pd_block v) { return in_place(l, PD_MAP_SQRT, v, 0); }
static paddle_error logarithm(pd_layer *l, pd_block v) { return in_place(l, PD_MAP_LOG, v, 0); }
static paddle_error exponential(pd_layer *l, pd_block v) { return in_place(l, PD_MAP_EXP, v, 0); }

static paddle_error reciprocal(pd_layer *layer, pd_block v) {
  return in_place(layer, PD_MAP_RECIPROCAL, v, 1);
}

static paddle_error square(pd_layer *layer, pd_block v) {
  return pd_dot_mul(layer->backend, v, v, pd_strided_of(v), 1, 0);
}

static paddle_error bounded_relu(pd_layer *layer, pd_block v) {
  return pd_clip(layer->backend, v, v, 0, 24);
}

static paddle_error scaled_tanh(pd_layer *layer, pd_block v) {
  PD_TRY(pd_affine(layer->backend, v, v, (paddle_real)(2.0 / 3), 0));
  PD_TRY(in_place(layer, PD_MAP_TANH, v, 0));
  return pd_affine(layer->backend, v, v, (paddle_real)1.7159, 0);
}

static paddle_error soft_relu(pd_layer *layer, pd_block v) {
  PD_TRY(pd_clip(layer->backend, v, v, -40, 40));
  PD_TRY(exponential(layer, v));
  PD_TRY(pd_affine(layer->backend, v, v, 1, 1));
  return logarithm(layer, v);
}

static paddle_error soft_sign(pd_layer *layer, pd_block v) {
  pd_block magnitudes;
  PD_TRY(pd_layer_scratch(layer, &magnitudes, v.rows, v.cols));
  PD_TRY(pd_map1(layer->backend, PD_MAP_ABS, magnitudes, v, 0, 0));
  return pd_map2(layer->backend, PD_MAP_DIV_SHIFTED, v, v, pd_strided_of(magnitudes), 0, 1);
}

static paddle_error sequence_softmax(pd_layer *layer, pd_block column) {
  pd_ints starts = pd_innermost_starts(layer->out);
  for (size_t i = 0; i < pd_span_count(starts); i++) {
    pd_block span = pd_block_sequence(column, starts.data, i);
    pd_block row = pd_block_reshaped(span, 1, span.rows);
    PD_TRY(pd_activate(layer->backend, row, row, kPD_ACT_SOFTMAX));
  }
  return kPD_NO_ERROR;
}

static const pd_activation activations[] = {
    {.name = "", .kernel = kPD_ACT_LINEAR},
    {.name = "linear", .kernel = kPD_ACT_LINEAR},
    {.name = "relu", .kernel = kPD_ACT_RELU},
    {.name = "sigmoid", .kernel = kPD_ACT_SIGMOID},
    {.name = "tanh", .kernel = kPD_ACT_TANH},
    {.name = "softmax", .kernel = kPD_ACT_SOFTMAX, .mixes_values = true},
    {.name = "sequence_softmax",
     .apply = sequence_softmax,
     .mixes_values = true,
     .over_sequences = true},
    {.name = "abs", .apply = absolute},
    {.name = "brelu", .apply = bounded_relu},
    {.name = "exponential", .apply = exponential},
    {.name = "log", .apply = logarithm},
    {.name = "reciprocal", .apply = reciprocal},
    {.name = "softrelu", .apply = soft_relu},
    {.name = "softsign", .apply = soft_sign},
    {.name = "sqrt", .apply = root},
    {.name = "square", .apply = square},
    {.name = "stanh", .apply = scaled_tanh},
    {.name = "mkldnn_relu", .kernel = kPD_ACT_RELU},
    {.name = "mkldnn_elu", .kernel = kPD_ACT_RELU},  // its alpha was fixed at 0
    {.name = "mkldnn_tanh", .kernel = kPD_ACT_TANH},
    {.name = "mkldnn_softmax", .kernel = kPD_ACT_SOFTMAX, .mixes_values = true},
};

paddle_error pd_find_activation(const pd_activation **activation, const char *name) {
  for (size_t i = 0; i < sizeof activations / sizeof *activations; i++) {
    *activation = &activations[i];
    if (strcmp(activations[i].name, pd_text(name)) == 0) return kPD_NO_ERROR;
  }
  return PD_FAIL(kPD_NOT_SUPPORTED, "there is no activation \"%.60s\"", name);
}

paddle_error pd_layer_activate(pd_layer *layer, pd_block values, const pd_activation *activation) {
  if (activation->apply) return activation->apply(layer, values);
  return pd_activate(layer->backend, values, values, activation->kernel);
}

paddle_error pd_check_drop_rate(const pd_node *node) {
  double rate = node->config->drop_rate;
  if (rate >= 0 && rate <= 1) return kPD_NO_ERROR;
  return PD_BAD_MODEL("its drop_rate is %g, and must be from 0 to 1", rate);
}

paddle_error pd_layer_drop(pd_layer *layer) {
  paddle_real rate = (paddle_real)layer->node->config->drop_rate;
  pd_block out = layer->out->value, mask;
  if (rate == 0) return kPD_NO_ERROR;
  if (!pd_layer_is_training(layer)) return pd_affine(layer->backend, out, out, 1 - rate, 0);
  PD_TRY(pd_layer_scratch(layer, &mask, out.rows, out.cols));
  PD_TRY(pd_random_uniform(layer->backend, mask, 0, 1, pd_next_seed()));
  PD_TRY(in_place(layer, PD_MAP_GREATER, mask, rate));
  return pd_dot_mul(layer->backend, out, out, pd_strided_of(mask), 1, 0);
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

paddle_error pd_layer_finish(pd_layer *layer) {
  if (!(layer->out->parts & PD_DENSE)) return kPD_NO_ERROR;
  if (!layer->node->activation_fused) {
    PD_TRY(pd_layer_activate(layer, layer->out->value, layer->node->activation));
  }
  return pd_layer_drop(layer);
}
