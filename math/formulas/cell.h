// One time step of an LSTM or a GRU, once its products with the recurrent weights are known.
#ifndef PD_MATH_FORMULAS_CELL_H
#define PD_MATH_FORMULAS_CELL_H

#include "math/block.h"
#include "math/formulas/map.h"

// A GRU takes two calls, since its candidate's product needs what PD_CELL_GRU_RESET yields: the
// previous state times the reset gate.
typedef enum { PD_CELL_LSTM, PD_CELL_GRU_RESET, PD_CELL_GRU } pd_cell_kind;

// The parts of a row of the input, of the products and of the bias. Each is as wide as the state.
enum { PD_LSTM_CANDIDATE, PD_LSTM_INPUT, PD_LSTM_FORGET, PD_LSTM_OUTPUT, PD_LSTM_PARTS };
enum { PD_GRU_UPDATE, PD_GRU_RESET, PD_GRU_CANDIDATE, PD_GRU_PARTS };

// None is softmax. `state` is the LSTM's alone.
typedef struct {
  paddle_activation candidate, gate, state;
} pd_cell_activations;

// An optional operand that is absent is NULL, or has NULL data.
typedef struct {
  pd_cell_kind kind;
  pd_cell_activations activations;
  pd_block hidden;    // the result
  pd_block memory;    // an LSTM's second result
  pd_block previous;  // an LSTM's memory or a GRU's hidden state, which may be updated in place
  pd_block input;
  pd_block products;             // optional
  const paddle_real *bias;       // optional
  const paddle_real *peepholes;  // optional: those of an LSTM's input, forget and output gates
  pd_block output;               // optional: a second place for the result
  pd_block gates;                // optional: gets the activated parts that this kind uses
  const int *rows;  // optional: row i stands for row rows[i] of `input`, `output` and `gates`
} pd_cell_args;

// Where one row's operands start.
typedef struct {
  size_t size;
  paddle_real *hidden, *memory, *output, *gates;
  const paddle_real *previous, *input, *products, *bias, *peepholes;
} pd_cell_row;

PD_FORMULA paddle_real *pd_optional_row(pd_block b, size_t i) {
  return b.data ? pd_row(b, i) : NULL;
}

PD_FORMULA pd_cell_row pd_cell_row_at(const pd_cell_args *args, size_t i) {
  size_t source = args->rows ? (size_t)args->rows[i] : i;
  return (pd_cell_row){args->hidden.cols,
                       pd_row(args->hidden, i),
                       args->kind == PD_CELL_LSTM ? pd_row(args->memory, i) : NULL,
                       pd_optional_row(args->output, source),
                       pd_optional_row(args->gates, source),
                       pd_row(args->previous, i),
                       pd_row(args->input, source),
                       pd_optional_row(args->products, i),
                       args->bias,
                       args->peepholes};
}

PD_FORMULA paddle_real pd_cell_sum(const pd_cell_row *row, size_t part, size_t j) {
  size_t at = part * row->size + j;
  paddle_real sum = row->input[at];
  if (row->bias) sum += row->bias[at];
  return row->products ? sum + row->products[at] : sum;
}

PD_FORMULA paddle_real pd_keep_part(const pd_cell_row *row, size_t part, size_t j,
                                    paddle_real value) {
  if (row->gates) row->gates[part * row->size + j] = value;
  return value;
}

PD_FORMULA paddle_real pd_cell_part(const pd_cell_row *row, paddle_activation f, size_t part,
                                    size_t j) {
  return pd_keep_part(row, part, j, pd_activation_formula(f, pd_cell_sum(row, part, j)));
}

PD_FORMULA paddle_real pd_lstm_gate(const pd_cell_row *row, paddle_activation gate, size_t part,
                                    size_t j, paddle_real memory) {
  paddle_real sum = pd_cell_sum(row, part, j);
  if (row->peepholes) sum += memory * row->peepholes[(part - PD_LSTM_INPUT) * row->size + j];
  return pd_keep_part(row, part, j, pd_activation_formula(gate, sum));
}

PD_FORMULA paddle_real pd_lstm_formula(const pd_cell_row *row, pd_cell_activations f, size_t j) {
  paddle_real before = row->previous[j];
  paddle_real candidate = pd_cell_part(row, f.candidate, PD_LSTM_CANDIDATE, j);
  paddle_real memory = candidate * pd_lstm_gate(row, f.gate, PD_LSTM_INPUT, j, before) +
                       before * pd_lstm_gate(row, f.gate, PD_LSTM_FORGET, j, before);
  row->memory[j] = memory;
  return pd_lstm_gate(row, f.gate, PD_LSTM_OUTPUT, j, memory) *
         pd_activation_formula(f.state, memory);
}

PD_FORMULA paddle_real pd_gru_formula(const pd_cell_row *row, pd_cell_activations f, size_t j) {
  paddle_real before = row->previous[j];
  paddle_real update = pd_cell_part(row, f.gate, PD_GRU_UPDATE, j);
  paddle_real candidate = pd_cell_part(row, f.candidate, PD_GRU_CANDIDATE, j);
  return before - update * before + update * candidate;
}

// Writes column j of the row's results.
PD_FORMULA void pd_cell_formula(const pd_cell_args *args, const pd_cell_row *row, size_t j) {
  pd_cell_activations f = args->activations;
  paddle_real hidden;
  if (args->kind == PD_CELL_LSTM) {
    hidden = pd_lstm_formula(row, f, j);
  } else if (args->kind == PD_CELL_GRU) {
    hidden = pd_gru_formula(row, f, j);
  } else {
    hidden = row->previous[j] * pd_cell_part(row, f.gate, PD_GRU_RESET, j);
  }
  row->hidden[j] = hidden;
  if (row->output) row->output[j] = hidden;
}

#endif
