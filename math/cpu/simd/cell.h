// Recurrent cells. Outside functions.h, they round exactly as math/formulas/cell.h does.
#ifndef PD_MATH_CPU_SIMD_CELL_H
#define PD_MATH_CPU_SIMD_CELL_H

#include "math/cpu/simd/functions.h"

PD_INLINE vec v_activate(paddle_activation activation, vec x) {
  if (activation == kPD_ACT_SIGMOID) return v_sigmoid(x);
  if (activation == kPD_ACT_TANH) return v_tanh(x);
  return activation == kPD_ACT_RELU ? v_relu(x) : x;
}

PD_INLINE vec cell_sum(const pd_cell_row *row, size_t part, span s) {
  size_t at = part * row->size;
  vec sum = get(row->input + at, s);
  if (row->bias) sum = v_add(sum, get(row->bias + at, s));
  return row->products ? v_add(sum, get(row->products + at, s)) : sum;
}

PD_INLINE vec keep_part(const pd_cell_row *row, size_t part, span s, vec value) {
  if (row->gates) put(row->gates + part * row->size, s, value);
  return value;
}

PD_INLINE vec cell_part(const pd_cell_row *row, paddle_activation f, size_t part, span s) {
  return keep_part(row, part, s, v_activate(f, cell_sum(row, part, s)));
}

PD_INLINE void put_hidden(const pd_cell_row *row, span s, vec hidden) {
  put(row->hidden, s, hidden);
  if (row->output) put(row->output, s, hidden);
}

PD_INLINE vec lstm_gate(const pd_cell_row *row, paddle_activation gate, size_t part, span s,
                        vec memory) {
  vec sum = cell_sum(row, part, s);
  if (row->peepholes) {
    sum = v_add(sum, v_mul(memory, get(row->peepholes + (part - PD_LSTM_INPUT) * row->size, s)));
  }
  return keep_part(row, part, s, v_activate(gate, sum));
}

// Over a row's spans, this fetches two parts of the next row's input. The rows of one step lie a
// sequence apart, where the processor does not look for them.
PD_INLINE void fetch_two_parts(const float *parts, span s) {
  enum { LINE = 64 / sizeof(float) };
  UNROLLED for (size_t k = 0; k < 2 * LANES; k += LINE) prefetch(parts, 2 * s.at + k);
}

// In two passes, which keeps the chains of dependent operations short.
PD_INLINE void lstm_row(const pd_cell_row *row, pd_cell_activations f, const float *next_input) {
  FOR_EACH_SPAN(s, row->size, {
    fetch_two_parts(next_input, s);
    vec before = get(row->previous, s);
    vec candidate = cell_part(row, f.candidate, PD_LSTM_CANDIDATE, s);
    vec taken = v_mul(candidate, lstm_gate(row, f.gate, PD_LSTM_INPUT, s, before));
    vec kept = v_mul(before, lstm_gate(row, f.gate, PD_LSTM_FORGET, s, before));
    put(row->memory, s, v_add(taken, kept));
  });
  FOR_EACH_SPAN(s, row->size, {
    fetch_two_parts(next_input + 2 * row->size, s);
    vec memory = get(row->memory, s);
    vec gate = lstm_gate(row, f.gate, PD_LSTM_OUTPUT, s, memory);
    put_hidden(row, s, v_mul(gate, v_activate(f.state, memory)));
  });
}

PD_INLINE void gru_reset_row(const pd_cell_row *row, pd_cell_activations f) {
  FOR_EACH_SPAN(s, row->size, {
    vec reset = cell_part(row, f.gate, PD_GRU_RESET, s);
    put_hidden(row, s, v_mul(get(row->previous, s), reset));
  });
}

PD_INLINE void gru_row(const pd_cell_row *row, pd_cell_activations f) {
  FOR_EACH_SPAN(s, row->size, {
    vec before = get(row->previous, s);
    vec update = cell_part(row, f.gate, PD_GRU_UPDATE, s);
    vec candidate = cell_part(row, f.candidate, PD_GRU_CANDIDATE, s);
    put_hidden(row, s, v_add(v_sub(before, v_mul(update, before)), v_mul(update, candidate)));
  });
}

PD_INLINE void cell_with(pd_cell_activations f, const pd_cell_args *args) {
  for (size_t i = 0; i < args->hidden.rows; i++) {
    const pd_cell_row row = pd_cell_row_at(args, i);
    size_t next = pd_min(i + 1, args->hidden.rows - 1);
    switch (args->kind) {
      case PD_CELL_LSTM: lstm_row(&row, f, pd_cell_row_at(args, next).input); break;
      case PD_CELL_GRU_RESET: gru_reset_row(&row, f); break;
      case PD_CELL_GRU: gru_row(&row, f); break;
    }
  }
}

static const pd_cell_activations usual_activations = {kPD_ACT_TANH, kPD_ACT_SIGMOID, kPD_ACT_TANH};

PD_INLINE bool are_usual(pd_cell_activations f, pd_cell_kind kind) {
  return f.candidate == usual_activations.candidate && f.gate == usual_activations.gate &&
         (f.state == usual_activations.state || kind != PD_CELL_LSTM);
}

static paddle_error cell(const pd_cell_args *args) {
  if (are_usual(args->activations, args->kind)) {
    cell_with(usual_activations, args);
  } else {
    cell_with(args->activations, args);
  }
  return kPD_NO_ERROR;
}

#endif
