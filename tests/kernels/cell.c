// The steps of LSTM and GRU cells, forward and back, with each mix of activations and optional
// operands.
#include "tests/kernels/sweep.h"

enum { KINDS = PD_CELL_GRU + 1 };

static bool saturates(paddle_activation f) { return f == kPD_ACT_SIGMOID || f == kPD_ACT_TANH; }

static double greatest_result(paddle_activation f, double input) {
  return saturates(f) ? 1 : input;
}

static pd_cell_activations pick_activations(trial *t) {
  pd_cell_activations f = {kPD_ACT_TANH, kPD_ACT_SIGMOID, kPD_ACT_TANH};
  if (!one_in(t, 3)) {
    f.candidate = (paddle_activation)pick(t, kPD_ACT_SOFTMAX);
    f.gate = (paddle_activation)pick(t, kPD_ACT_SOFTMAX);
    f.state = (paddle_activation)pick(t, kPD_ACT_SOFTMAX);
  }
  describe(", activations %d %d %d", (int)f.candidate, (int)f.gate, (int)f.state);
  return f;
}

// For finite operands in [-1, 1], three of which make a part's sum. Only sigmoid and tanh round
// differently between tables, so without them results are equal bit for bit.
static double slack_for(pd_cell_kind kind, pd_cell_activations f) {
  if (!saturates(f.candidate) && !saturates(f.gate) && !saturates(f.state)) return 0;
  double blend = (greatest_result(f.candidate, 3) + 1) * greatest_result(f.gate, 4);
  double of_blend = roundings(2 * FUNCTION_ULPS + 3, blend);
  if (kind != PD_CELL_LSTM) return of_blend;
  double gate = greatest_result(f.gate, 3 + blend), state = greatest_result(f.state, blend);
  return (gate + state) * of_blend + roundings(2 * FUNCTION_ULPS + 3, gate * state);
}

static void allow_everywhere(operand *o, double slack) {
  for (size_t i = 0; o && i < o->rows; i++) {
    for (size_t j = 0; j < o->cols; j++) allow(o, i, j, slack);
  }
}

// Different rows, among twice as many.
static operand *add_rows(trial *t) {
  operand *rows = add_ints(t, "rows", t->rows, 0, 1);
  for (size_t i = 0; i < t->rows; i++) initial_ints(rows)[i] += 2 * (int)(t->rows - 1 - i);
  return rows;
}

// That of all the parts. Operands are many times the shape's size, and an eighth of a large one
// still splits.
static size_t settle_width(trial *t, pd_cell_kind kind) {
  if (t->rows * t->cols > 1 << 20) t->cols = pd_div_up(t->cols, 8);
  return (kind == PD_CELL_LSTM ? PD_LSTM_PARTS : PD_GRU_PARTS) * t->cols;
}

static void check_cell(trial *t) {
  pd_cell_args args = {(pd_cell_kind)(t->variant % KINDS), .activations = pick_activations(t)};
  bool lstm = args.kind == PD_CELL_LSTM, indexed = t->variant % 2 == 0;
  bool in_place = one_in(t, 2), biased = !one_in(t, 4), peeping = lstm && !one_in(t, 4);
  size_t width = settle_width(t, args.kind), rows = t->rows, size = t->cols;

  operand *previous = add_reals(t, "previous", rows, size, -1, 1);
  operand *state = in_place ? as_output(previous) : add_result(t, "state", rows, size, 0);
  operand *hidden = lstm ? add_result(t, "hidden", rows, size, 0) : state;
  operand *input = add_reals(t, "input", indexed ? 2 * rows : rows, width, -1, 1);
  operand *products = one_in(t, 4) ? NULL : add_reals(t, "products", rows, width, -1, 1);
  operand *bias = add_reals(t, "bias and peepholes", 1, width + (peeping ? 3 * size : 0), -1, 1);
  operand *ids = indexed ? add_rows(t) : NULL;
  operand *output = one_in(t, 4) ? NULL : add_result(t, "output", input->rows, size, 1);
  operand *gates = one_in(t, 2) ? NULL : add_result(t, "gates", input->rows, width, 1);
  while (trial_next_table(t)) {
    args.hidden = block_of(hidden);
    args.memory = block_of(lstm ? state : NULL);
    args.previous = block_of(previous);
    args.input = block_of(input);
    args.products = block_of(products);
    args.bias = biased ? bias->data : NULL;
    args.peepholes = peeping ? block_of(bias).data + width : NULL;
    args.rows = data_of(ids);
    args.output = block_of(output);
    args.gates = block_of(gates);
    t->error = t->table->cell(&args);
  }
  double slack = slack_for(args.kind, args.activations);
  allow_everywhere(state, slack);
  allow_everywhere(hidden, slack);
  allow_everywhere(output, slack);
  allow_everywhere(gates, slack);
}

// Only an LSTM's state activation can round differently. With operands in [-1, 1] and slopes of at
// most 2, its error grows at most 4 times into the output gate's gradient, 8 times into the
// memory's and 40 times into any result, and none of those is past 48.
static double gradient_slack_for(pd_cell_kind kind, pd_cell_activations f) {
  if (kind != PD_CELL_LSTM || !saturates(f.state)) return 0;
  return roundings(FUNCTION_ULPS, 40) + roundings(8, 48);
}

static void check_cell_gradient(trial *t) {
  pd_cell_gradient_args args = {(pd_cell_kind)(t->variant % KINDS),
                                .activations = pick_activations(t)};
  bool lstm = args.kind == PD_CELL_LSTM, indexed = t->variant % 2 == 0;
  bool in_place = args.kind == PD_CELL_GRU && one_in(t, 2), peeping = lstm && !one_in(t, 4);
  size_t width = settle_width(t, args.kind), rows = t->rows, size = t->cols;

  operand *gates = as_output(add_reals(t, "gates", indexed ? 2 * rows : rows, width, -1, 1));
  operand *previous = add_reals(t, "previous", rows, size, -1, 1);
  operand *memory = lstm ? add_reals(t, "memory", rows, size, -1, 1) : NULL;
  operand *peepholes = peeping ? add_reals(t, "peepholes", 1, 3 * size, -1, 1) : NULL;
  operand *ids = indexed ? add_rows(t) : NULL;
  operand *carried = as_output(add_reals(t, "carried", rows, size, -1, 1));
  operand *hidden = in_place ? carried : add_reals(t, "hidden", rows, size, -1, 1);
  operand *output = one_in(t, 4) ? NULL : add_reals(t, "output", gates->rows, size, -1, 1);
  operand *products = one_in(t, 4) ? NULL : add_result(t, "products", rows, width, 1);
  operand *terms = peeping && !one_in(t, 4) ? add_result(t, "terms", rows, 3 * size, 1) : NULL;
  while (trial_next_table(t)) {
    args.gates = block_of(gates);
    args.previous = block_of(previous);
    args.memory = block_of(memory);
    args.peepholes = data_of(peepholes);
    args.rows = data_of(ids);
    args.hidden = block_of(hidden);
    args.output = block_of(output);
    args.carried = block_of(carried);
    args.products = block_of(products);
    args.peephole_terms = block_of(terms);
    t->error = t->table->cell_gradient(&args);
  }
  double slack = gradient_slack_for(args.kind, args.activations);
  allow_everywhere(gates, slack);
  allow_everywhere(carried, slack);
  allow_everywhere(products, slack);
  allow_everywhere(terms, slack);
}

CONFORMANCE({ENTRY(cell), check_cell, strip_shape, (size_t)2 * KINDS, 2},
            {ENTRY(cell_gradient), check_cell_gradient, strip_shape, (size_t)2 * KINDS, 2})
