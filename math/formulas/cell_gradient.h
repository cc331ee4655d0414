// The way back through one time step of cell.h, apart from its products with the weights.
#ifndef PD_MATH_FORMULAS_CELL_GRADIENT_H
#define PD_MATH_FORMULAS_CELL_GRADIENT_H

#include "math/formulas/cell.h"

// A gradient fades along a long sequence, and many processors are slow on subnormal numbers. So it
// becomes 0 below this, which leaves room for the factors that follow.
#define PD_FADED_GRADIENT (PD_REAL_MIN * (paddle_real)0x1p40)

// A GRU takes PD_CELL_GRU for its update gate and candidate, and then PD_CELL_GRU_RESET. An
// optional operand that is absent is NULL, or has NULL data.
typedef struct {
  pd_cell_kind kind;
  pd_cell_activations activations;
  // What the forward kept. Each part that this kind wrote becomes the gradient of its sum.
  pd_block gates;
  pd_block previous, memory;     // as in the forward
  const paddle_real *peepholes;  // optional
  const int *rows;               // optional: row i stands for row rows[i] of `gates` and `output`

  // The rest are gradients.
  pd_block hidden;
  pd_block output;  // optional: it is added to `hidden`
  // It becomes that of `previous`. An LSTM takes it as that of `memory`, PD_CELL_GRU_RESET adds to
  // it, and PD_CELL_GRU only writes it. For that kind it may be `hidden`.
  pd_block carried;
  pd_block products;        // optional: a second place for those of the sums
  pd_block peephole_terms;  // optional: each row's share of the peepholes' is added to its row here
} pd_cell_gradient_args;

// Where one row's operands start.
typedef struct {
  size_t size;
  paddle_real *gates, *carried, *products, *peephole_terms;
  const paddle_real *previous, *memory, *peepholes, *hidden, *output;
} pd_cell_gradient_row;

PD_FORMULA pd_cell_gradient_row pd_cell_gradient_row_at(const pd_cell_gradient_args *args,
                                                        size_t i) {
  size_t source = args->rows ? (size_t)args->rows[i] : i;
  return (pd_cell_gradient_row){args->hidden.cols,
                                pd_row(args->gates, source),
                                pd_row(args->carried, i),
                                pd_optional_row(args->products, i),
                                pd_optional_row(args->peephole_terms, i),
                                pd_row(args->previous, i),
                                args->kind == PD_CELL_LSTM ? pd_row(args->memory, i) : NULL,
                                args->peepholes,
                                pd_row(args->hidden, i),
                                pd_optional_row(args->output, source)};
}

PD_FORMULA paddle_real pd_unless_faded(paddle_real gradient) {
  return fabs(gradient) < PD_FADED_GRADIENT ? 0 : gradient;
}

// The gradient of an activation's input, from that of its output `y`.
PD_FORMULA paddle_real pd_derivative_formula(paddle_activation f, paddle_real gradient,
                                             paddle_real y) {
  if (f == kPD_ACT_RELU) return pd_map_formula(PD_MAP_RELU_DERIVATIVE, 0, gradient, y, 0, 0);
  if (f == kPD_ACT_SIGMOID) return pd_map_formula(PD_MAP_SIGMOID_DERIVATIVE, 0, gradient, y, 0, 0);
  return f == kPD_ACT_TANH ? pd_map_formula(PD_MAP_TANH_DERIVATIVE, 0, gradient, y, 0, 0)
                           : gradient;
}

// Replaces a part's value with the gradient of its sum, given that of the value.
PD_FORMULA paddle_real pd_derive_part(const pd_cell_gradient_row *row, paddle_activation f,
                                      size_t part, size_t j, paddle_real gradient) {
  size_t at = part * row->size + j;
  paddle_real of_sum = pd_derivative_formula(f, gradient, row->gates[at]);
  row->gates[at] = of_sum;
  if (row->products) row->products[at] = of_sum;
  return of_sum;
}

// The same for a gate that peeps at the memory `seen`. It gives that memory's gradient, which was
// `of_seen` so far.
PD_FORMULA paddle_real pd_derive_lstm_gate(const pd_cell_gradient_row *row, paddle_activation f,
                                           size_t part, size_t j, paddle_real gradient,
                                           paddle_real seen, paddle_real of_seen) {
  size_t at = (part - PD_LSTM_INPUT) * row->size + j;
  paddle_real of_sum = pd_derive_part(row, f, part, j, gradient);
  if (row->peephole_terms) row->peephole_terms[at] += of_sum * seen;
  return row->peepholes ? of_seen + of_sum * row->peepholes[at] : of_seen;
}

PD_FORMULA void pd_lstm_gradient_formula(const pd_cell_gradient_row *row, pd_cell_activations f,
                                         size_t j, paddle_real of_hidden) {
  const paddle_real *gates = row->gates + j;
  paddle_real candidate = gates[PD_LSTM_CANDIDATE * row->size];
  paddle_real input = gates[PD_LSTM_INPUT * row->size], forget = gates[PD_LSTM_FORGET * row->size];
  paddle_real output = gates[PD_LSTM_OUTPUT * row->size];
  paddle_real before = row->previous[j], memory = row->memory[j];
  paddle_real state = pd_activation_formula(f.state, memory);
  paddle_real of_memory =
      pd_unless_faded(row->carried[j]) + pd_derivative_formula(f.state, of_hidden * output, state);
  of_memory =
      pd_derive_lstm_gate(row, f.gate, PD_LSTM_OUTPUT, j, of_hidden * state, memory, of_memory);
  pd_derive_part(row, f.candidate, PD_LSTM_CANDIDATE, j, of_memory * input);
  paddle_real of_before = pd_derive_lstm_gate(row, f.gate, PD_LSTM_INPUT, j, of_memory * candidate,
                                              before, of_memory * forget);
  row->carried[j] =
      pd_derive_lstm_gate(row, f.gate, PD_LSTM_FORGET, j, of_memory * before, before, of_before);
}

PD_FORMULA void pd_gru_gradient_formula(const pd_cell_gradient_row *row, pd_cell_activations f,
                                        size_t j, paddle_real of_hidden) {
  paddle_real of_candidate = of_hidden * row->gates[PD_GRU_UPDATE * row->size + j];
  paddle_real change = row->gates[PD_GRU_CANDIDATE * row->size + j] - row->previous[j];
  pd_derive_part(row, f.gate, PD_GRU_UPDATE, j, of_hidden * change);
  pd_derive_part(row, f.candidate, PD_GRU_CANDIDATE, j, of_candidate);
  row->carried[j] = of_hidden - of_candidate;
}

// Writes column j of the row's results.
PD_FORMULA void pd_cell_gradient_formula(const pd_cell_gradient_args *args,
                                         const pd_cell_gradient_row *row, size_t j) {
  pd_cell_activations f = args->activations;
  paddle_real of_hidden =
      pd_unless_faded(row->output ? row->hidden[j] + row->output[j] : row->hidden[j]);
  if (args->kind == PD_CELL_LSTM) {
    pd_lstm_gradient_formula(row, f, j, of_hidden);
  } else if (args->kind == PD_CELL_GRU) {
    pd_gru_gradient_formula(row, f, j, of_hidden);
  } else {
    row->carried[j] += of_hidden * row->gates[PD_GRU_RESET * row->size + j];
    pd_derive_part(row, f.gate, PD_GRU_RESET, j, of_hidden * row->previous[j]);
  }
}

#endif
