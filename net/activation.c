#include "net/activation.h"

#include <string.h>

enum { BRELU_TOP = 24, SOFTRELU_LIMIT = 40 };
#define STANH_OUTER 1.7159
#define STANH_INNER (2.0 / 3)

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
  return pd_clip(layer->backend, v, v, 0, BRELU_TOP);
}

static paddle_error scaled_tanh(pd_layer *layer, pd_block v) {
  PD_TRY(pd_affine(layer->backend, v, v, (paddle_real)STANH_INNER, 0));
  PD_TRY(in_place(layer, PD_MAP_TANH, v, 0));
  return pd_affine(layer->backend, v, v, (paddle_real)STANH_OUTER, 0);
}

static paddle_error soft_relu(pd_layer *layer, pd_block v) {
  PD_TRY(pd_clip(layer->backend, v, v, -SOFTRELU_LIMIT, SOFTRELU_LIMIT));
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

static pd_block span_as_row(pd_block column, pd_ints starts, size_t span) {
  pd_block part = pd_block_sequence(column, starts.data, span);
  return pd_block_reshaped(part, 1, part.rows);
}

static paddle_error sequence_softmax(pd_layer *layer, pd_block column) {
  pd_ints starts = pd_innermost_starts(layer->out);
  for (size_t i = 0; i < pd_span_count(starts); i++) {
    pd_block row = span_as_row(column, starts, i);
    PD_TRY(pd_activate(layer->backend, row, row, kPD_ACT_SOFTMAX));
  }
  return kPD_NO_ERROR;
}

static paddle_error absolute_slopes(pd_layer *layer, pd_block s, pd_block x) {
  PD_TRY(pd_map1(layer->backend, PD_MAP_ABS, s, x, 0, 0));
  return pd_map2(layer->backend, PD_MAP_DIV_SHIFTED, s, x, pd_strided_of(s), 0, 0);  // 0 at 0
}

static paddle_error square_slopes(pd_layer *layer, pd_block s, pd_block x) {
  return pd_affine(layer->backend, s, x, 2, 0);
}

static paddle_error exponential_slopes(pd_layer *layer, pd_block s, pd_block y) {
  return pd_affine(layer->backend, s, y, 1, 0);
}

static paddle_error reciprocal_slopes(pd_layer *layer, pd_block s, pd_block y) {
  return pd_dot_mul(layer->backend, s, y, pd_strided_of(y), -1, 0);
}

static paddle_error bounded_relu_slopes(pd_layer *layer, pd_block s, pd_block y) {
  PD_TRY(pd_affine(layer->backend, s, y, -1, 0));
  PD_TRY(in_place(layer, PD_MAP_GREATER, s, -BRELU_TOP));
  return pd_activate_derivative(layer->backend, s, y, kPD_ACT_RELU);
}

static paddle_error scaled_tanh_slopes(pd_layer *layer, pd_block s, pd_block y) {
  PD_TRY(pd_dot_mul(layer->backend, s, y, pd_strided_of(y), 1, 0));
  return pd_affine(layer->backend, s, s, (paddle_real)(-STANH_INNER / STANH_OUTER),
                   (paddle_real)(STANH_INNER * STANH_OUTER));
}

static paddle_error soft_relu_slopes(pd_layer *layer, pd_block s, pd_block y) {
  PD_TRY(pd_affine(layer->backend, s, y, -1, 0));
  PD_TRY(exponential(layer, s));
  return pd_affine(layer->backend, s, s, -1, 1);
}

static paddle_error soft_sign_slopes(pd_layer *layer, pd_block s, pd_block y) {
  PD_TRY(pd_map1(layer->backend, PD_MAP_ABS, s, y, 0, 0));
  PD_TRY(pd_affine(layer->backend, s, s, -1, 1));
  return square(layer, s);
}

const pd_activation pd_activations[] = {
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
    {.name = "abs", .apply = absolute, .slopes = absolute_slopes, .derives_from_input = true},
    {.name = "brelu", .apply = bounded_relu, .slopes = bounded_relu_slopes},
    {.name = "exponential", .apply = exponential, .slopes = exponential_slopes},
    {.name = "log", .apply = logarithm, .inverse_slope = 1, .derives_from_input = true},
    {.name = "reciprocal", .apply = reciprocal, .slopes = reciprocal_slopes},
    {.name = "softrelu", .apply = soft_relu, .slopes = soft_relu_slopes},
    {.name = "softsign", .apply = soft_sign, .slopes = soft_sign_slopes},
    {.name = "sqrt", .apply = root, .inverse_slope = 2},
    {.name = "square", .apply = square, .slopes = square_slopes, .derives_from_input = true},
    {.name = "stanh", .apply = scaled_tanh, .slopes = scaled_tanh_slopes},
    {.name = "mkldnn_relu", .kernel = kPD_ACT_RELU},
    {.name = "mkldnn_elu", .kernel = kPD_ACT_RELU},  // its alpha was fixed at 0
    {.name = "mkldnn_tanh", .kernel = kPD_ACT_TANH},
    {.name = "mkldnn_softmax", .kernel = kPD_ACT_SOFTMAX, .mixes_values = true},
    {.name = NULL}};

paddle_error pd_find_activation(const pd_activation **activation, const char *name) {
  for (*activation = pd_activations; (*activation)->name; ++*activation) {
    if (strcmp((*activation)->name, pd_text(name)) == 0) return kPD_NO_ERROR;
  }
  return PD_FAIL(kPD_NOT_SUPPORTED, "there is no activation \"%.60s\"", name);
}

paddle_error pd_layer_activate(pd_layer *layer, pd_block values, const pd_activation *activation) {
  if (activation->apply) return activation->apply(layer, values);
  return pd_activate(layer->backend, values, values, activation->kernel);
}

static paddle_error derive_over_sequences(pd_layer *layer, pd_block gradient, pd_block output) {
  pd_ints starts = pd_innermost_starts(layer->out);
  for (size_t i = 0; i < pd_span_count(starts); i++) {
    PD_TRY(pd_activate_derivative(layer->backend, span_as_row(gradient, starts, i),
                                  span_as_row(output, starts, i), kPD_ACT_SOFTMAX));
  }
  return kPD_NO_ERROR;
}

// A gradient of 0 stays 0 where the slope is infinite, as for a dropped or unread value.
static paddle_error derive_by_dividing(const pd_backend *be, pd_block gradient, pd_block basis,
                                       paddle_real factor) {
  PD_TRY(pd_map2(be, PD_MAP_DIV_SHIFTED, gradient, gradient, pd_strided_of(basis), 0, 0));
  return factor == 1 ? kPD_NO_ERROR : pd_affine(be, gradient, gradient, 1 / factor, 0);
}

paddle_error pd_layer_derive(pd_layer *layer, pd_block gradient, pd_block basis,
                             const pd_activation *activation) {
  const pd_backend *be = layer->backend;
  if (!activation->apply) return pd_activate_derivative(be, gradient, basis, activation->kernel);
  if (activation->over_sequences) return derive_over_sequences(layer, gradient, basis);
  if (!activation->slopes)
    return derive_by_dividing(be, gradient, basis, activation->inverse_slope);
  pd_block slopes;
  PD_TRY(pd_layer_scratch(layer, &slopes, basis.rows, basis.cols));
  PD_TRY(activation->slopes(layer, slopes, basis));
  return pd_dot_mul(be, gradient, gradient, pd_strided_of(slopes), 1, 0);
}
