// The element-wise operations.
#ifndef PD_MATH_FORMULAS_MAP_H
#define PD_MATH_FORMULAS_MAP_H

#include <paddle/math/activation.h>

#include "math/formulas/formula.h"

// X is applied to each operation, to build the enum and the switches that specialise a loop.
#define PD_EACH_MAP_OP(X)      \
  X(PD_MAP_FILL)               \
  X(PD_MAP_AFFINE)             \
  X(PD_MAP_ADD)                \
  X(PD_MAP_MUL)                \
  X(PD_MAP_MUL_ADD)            \
  X(PD_MAP_DIV)                \
  X(PD_MAP_DIV_SHIFTED)        \
  X(PD_MAP_RECIPROCAL)         \
  X(PD_MAP_SQRT)               \
  X(PD_MAP_EXP)                \
  X(PD_MAP_LOG)                \
  X(PD_MAP_ABS)                \
  X(PD_MAP_CLIP)               \
  X(PD_MAP_GREATER)            \
  X(PD_MAP_SHRINK)             \
  X(PD_MAP_RELU)               \
  X(PD_MAP_SIGMOID)            \
  X(PD_MAP_TANH)               \
  X(PD_MAP_RELU_DERIVATIVE)    \
  X(PD_MAP_SIGMOID_DERIVATIVE) \
  X(PD_MAP_TANH_DERIVATIVE)    \
  X(PD_MAP_ADD_DIFFERENCE)     \
  X(PD_MAP_BINARY_ENTROPY)     \
  X(PD_MAP_BINARY_ENTROPY_GRADIENT)

#define PD_ENUMERATOR(name) name,
typedef enum { PD_EACH_MAP_OP(PD_ENUMERATOR) } pd_map_op;
#undef PD_ENUMERATOR

// The legacy library's clamps.
enum { PD_SIGMOID_LOW = -40, PD_SIGMOID_HIGH = 13, PD_SOFTMAX_FLOOR = -64 };

// NaN passes through.
PD_FORMULA paddle_real pd_clamp(paddle_real x, paddle_real low, paddle_real high) {
  return x < low ? low : x > high ? high : x;
}

PD_FORMULA paddle_real pd_softmax_term(paddle_real x, paddle_real row_max) {
  paddle_real shifted = x - row_max;
  return exp(shifted < PD_SOFTMAX_FLOOR ? (paddle_real)PD_SOFTMAX_FLOOR : shifted);
}

// `old` is the destination's value, `a` and `b` are the inputs, and `p` and `q` the scalars.
PD_FORMULA paddle_real pd_map_formula(pd_map_op op, paddle_real old, paddle_real a, paddle_real b,
                                      paddle_real p, paddle_real q) {
  switch (op) {
    case PD_MAP_FILL: return p;
    case PD_MAP_AFFINE: return p * a + q;
    case PD_MAP_ADD: return p * a + q * b;
    case PD_MAP_MUL: return p * (a * b);
    case PD_MAP_MUL_ADD: return p * (a * b) + q * old;
    case PD_MAP_DIV: return a / b;
    case PD_MAP_DIV_SHIFTED: return a + p == 0 ? 0 : (a + p) / (b + q);
    case PD_MAP_RECIPROCAL: return p / a;
    case PD_MAP_SQRT: return sqrt(a);
    case PD_MAP_EXP: return exp(a);
    case PD_MAP_LOG: return log(a);
    case PD_MAP_ABS: return fabs(a);
    case PD_MAP_CLIP: return pd_clamp(a, p, q);
    case PD_MAP_GREATER: return a > p ? 1 : 0;
    case PD_MAP_SHRINK: return a - pd_clamp(a, -p, p);
    case PD_MAP_RELU: return a < 0 ? 0 : a;
    case PD_MAP_SIGMOID: return 1 / (1 + exp(-pd_clamp(a, PD_SIGMOID_LOW, PD_SIGMOID_HIGH)));
    case PD_MAP_TANH: return tanh(a);
    // Derivatives take the gradient as `a` and the activation's output as `b`.
    case PD_MAP_RELU_DERIVATIVE: return b > 0 ? a : 0;
    case PD_MAP_SIGMOID_DERIVATIVE: return a * (b * (1 - b));
    case PD_MAP_TANH_DERIVATIVE: return a * ((1 - b) * (1 + b));
    // Costs take the prediction as `a` and the target as `b`.
    case PD_MAP_ADD_DIFFERENCE: return old + p * (a - b);
    case PD_MAP_BINARY_ENTROPY: return 2 * b > 1 ? -log(a) : -log1p(-a);
    case PD_MAP_BINARY_ENTROPY_GRADIENT: return old + p / (2 * b > 1 ? -a : 1 - a);
  }
  return old;
}

// A softmax leaves x as it is.
PD_FORMULA paddle_real pd_activation_formula(paddle_activation activation, paddle_real x) {
  if (activation == kPD_ACT_RELU) return pd_map_formula(PD_MAP_RELU, 0, x, 0, 0, 0);
  if (activation == kPD_ACT_SIGMOID) return pd_map_formula(PD_MAP_SIGMOID, 0, x, 0, 0, 0);
  return activation == kPD_ACT_TANH ? pd_map_formula(PD_MAP_TANH, 0, x, 0, 0, 0) : x;
}

#endif
