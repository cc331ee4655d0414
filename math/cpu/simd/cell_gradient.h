// The way back through recurrent cells. Outside functions.h, it rounds exactly as
// math/formulas/cell_gradient.h does.
#ifndef PD_MATH_CPU_SIMD_CELL_GRADIENT_H
#define PD_MATH_CPU_SIMD_CELL_GRADIENT_H

#include "math/cpu/simd/cell.h"
#include "math/cpu/simd/map.h"

PD_INLINE vec unless_faded(vec gradient) {
  return v_zero_where(v_less(v_abs(gradient), v_set(PD_FADED_GRADIENT)), gradient);
}

PD_INLINE vec v_derive(paddle_activation f, vec gradient, vec y) {
  const vec none = v_set(0);
  switch (f) {
    case kPD_ACT_SIGMOID:
      return map_formula(PD_MAP_SIGMOID_DERIVATIVE, none, gradient, y, none, none);
    case kPD_ACT_TANH: return map_formula(PD_MAP_TANH_DERIVATIVE, none, gradient, y, none, none);
    case kPD_ACT_RELU: return map_formula(PD_MAP_RELU_DERIVATIVE, none, gradient, y, none, none);
    default: return gradient;
  }
}

PD_INLINE vec hidden_gradient(const pd_cell_gradient_row *row, span s) {
  vec gradient = get(row->hidden, s);
  return unless_faded(row->output ? v_add(gradient, get(row->output, s)) : gradient);
}

PD_INLINE vec kept_part(const pd_cell_gradient_row *row, size_t part, span s) {
  return get(row->gates + part * row->size, s);
}

PD_INLINE void put_part_gradient(const pd_cell_gradient_row *row, size_t part, span s, vec of_sum) {
  put(row->gates + part * row->size, s, of_sum);
  if (row->products) put(row->products + part * row->size, s, of_sum);
}

// It gives the gradient of the memory `seen`, which was `of_seen` so far.
PD_INLINE vec put_gate_gradient(const pd_cell_gradient_row *row, size_t part, span s, vec of_sum,
                                vec seen, vec of_seen) {
  size_t at = (part - PD_LSTM_INPUT) * row->size;
  put_part_gradient(row, part, s, of_sum);
  if (row->peephole_terms) {
    put(row->peephole_terms + at, s, v_add(get(row->peephole_terms + at, s), v_mul(of_sum, seen)));
  }
  return row->peepholes ? v_add(of_seen, v_mul(of_sum, get(row->peepholes + at, s))) : of_seen;
}

// In two passes, since the parts of a row may all fall into one cache set.
PD_INLINE void lstm_gradient_row(const pd_cell_gradient_row *row, pd_cell_activations f,
                                 const pd_cell_gradient_row *next) {
  FOR_EACH_SPAN(s, row->size, {
    fetch_two_parts(next->gates + 2 * row->size, s);
    if (next->output) prefetch(next->output, s.at);
    vec of_hidden = hidden_gradient(row, s), output = kept_part(row, PD_LSTM_OUTPUT, s);
    vec memory = get(row->memory, s), state = v_activate(f.state, memory);
    vec of_memory = v_add(unless_faded(get(row->carried, s)),
                          v_derive(f.state, v_mul(of_hidden, output), state));
    vec of_output = v_derive(f.gate, v_mul(of_hidden, state), output);
    put(row->carried, s, put_gate_gradient(row, PD_LSTM_OUTPUT, s, of_output, memory, of_memory));
  });
  FOR_EACH_SPAN(s, row->size, {
    fetch_two_parts(next->gates, s);
    vec of_memory = get(row->carried, s), before = get(row->previous, s);
    vec candidate = kept_part(row, PD_LSTM_CANDIDATE, s), input = kept_part(row, PD_LSTM_INPUT, s);
    vec forget = kept_part(row, PD_LSTM_FORGET, s), of_before = v_mul(of_memory, forget);
    vec of_candidate = v_derive(f.candidate, v_mul(of_memory, input), candidate);
    vec of_input = v_derive(f.gate, v_mul(of_memory, candidate), input);
    vec of_forget = v_derive(f.gate, v_mul(of_memory, before), forget);
    put_part_gradient(row, PD_LSTM_CANDIDATE, s, of_candidate);
    of_before = put_gate_gradient(row, PD_LSTM_INPUT, s, of_input, before, of_before);
    put(row->carried, s, put_gate_gradient(row, PD_LSTM_FORGET, s, of_forget, before, of_before));
  });
}

PD_INLINE void gru_gradient_row(const pd_cell_gradient_row *row, pd_cell_activations f) {
  FOR_EACH_SPAN(s, row->size, {
    vec update = kept_part(row, PD_GRU_UPDATE, s), candidate = kept_part(row, PD_GRU_CANDIDATE, s);
    vec of_hidden = hidden_gradient(row, s), of_candidate = v_mul(of_hidden, update);
    vec of_update = v_mul(of_hidden, v_sub(candidate, get(row->previous, s)));
    put_part_gradient(row, PD_GRU_UPDATE, s, v_derive(f.gate, of_update, update));
    put_part_gradient(row, PD_GRU_CANDIDATE, s, v_derive(f.candidate, of_candidate, candidate));
    put(row->carried, s, v_sub(of_hidden, of_candidate));
  });
}

PD_INLINE void gru_reset_gradient_row(const pd_cell_gradient_row *row, pd_cell_activations f) {
  FOR_EACH_SPAN(s, row->size, {
    vec of_hidden = hidden_gradient(row, s), reset = kept_part(row, PD_GRU_RESET, s);
    vec of_reset = v_mul(of_hidden, get(row->previous, s));
    put(row->carried, s, v_add(get(row->carried, s), v_mul(of_hidden, reset)));
    put_part_gradient(row, PD_GRU_RESET, s, v_derive(f.gate, of_reset, reset));
  });
}

PD_INLINE void cell_gradient_with(pd_cell_activations f, const pd_cell_gradient_args *args) {
  for (size_t i = 0; i < args->hidden.rows; i++) {
    const pd_cell_gradient_row row = pd_cell_gradient_row_at(args, i);
    const pd_cell_gradient_row next =
        pd_cell_gradient_row_at(args, pd_min(i + 1, args->hidden.rows - 1));
    switch (args->kind) {
      case PD_CELL_LSTM: lstm_gradient_row(&row, f, &next); break;
      case PD_CELL_GRU_RESET: gru_reset_gradient_row(&row, f); break;
      case PD_CELL_GRU: gru_gradient_row(&row, f); break;
    }
  }
}

static paddle_error cell_gradient(const pd_cell_gradient_args *args) {
  if (are_usual(args->activations, args->kind)) {
    cell_gradient_with(usual_activations, args);
  } else {
    cell_gradient_with(args->activations, args);
  }
  return kPD_NO_ERROR;
}

#endif
