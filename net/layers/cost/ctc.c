// ctc and warp_ctc: for each sequence, -ln of the probability of all the alignments that spell its
// labels. ctc takes probabilities, with the blank last. warp_ctc takes scores from before a
// softmax.
#include "net/layers/cost/cost.h"
#include "net/layers/sequence/spans.h"

typedef struct {
  int blank;
  bool takes_scores;
} settings;

// One sequence. State 2i + 1 is label i, and the even states are the blanks around the labels.
typedef struct {
  settings is;
  pd_block steps;
  const int *labels;
  size_t states;
  double *norms;  // of scores: for each step, ln of the softmax's denominator
} trellis;

static paddle_error init_with(pd_node *node, settings chosen, size_t label_limit) {
  PD_TRY(pd_node_init_cost(node));
  PD_TRY(pd_expect_positive("the number of classes beside the blank", pd_input_size(node, 0) - 1));
  PD_TRY(pd_node_need_ids(node, PD_COST_LABEL, 0, label_limit));
  node->inputs[0].needs.levels = node->inputs[PD_COST_LABEL].needs.levels = 1;
  node->inputs[PD_COST_LABEL].needs.any_rows = true;
  node->sequence_source = PD_NONE;
  PD_TRY(pd_node_new_settings(node, sizeof chosen));
  *(settings *)node->settings = chosen;
  return kPD_NO_ERROR;
}

static paddle_error init(pd_node *node) {
  size_t last = pd_input_size(node, 0) - 1;
  return init_with(node, (settings){(int)last, false}, last);
}

static paddle_error init_warp(pd_node *node) {
  size_t classes = pd_input_size(node, 0);
  uint32_t blank = node->config->blank;
  if (blank >= classes) return PD_BAD_MODEL("its blank is %u, among %zu classes", blank, classes);
  return init_with(node, (settings){(int)blank, true}, classes);
}

static paddle_error infer(pd_layer *layer) {
  pd_ints starts = layer->in[0]->starts[0], of_labels = layer->in[PD_COST_LABEL]->starts[0];
  pd_signal_shape(layer->out, pd_span_count(starts), 1);
  return pd_expect_one_each("label sequences", pd_span_count(of_labels), "sequences", starts);
}

// ln(e^a + e^b)
static double add_logs(double a, double b) {
  double high = a > b ? a : b, low = a > b ? b : a;
  return low == -HUGE_VAL ? high : high + log1p(exp(low - high));
}

static double log_of_sum(const paddle_real *scores, size_t count) {
  double high = -HUGE_VAL, sum = 0;
  for (size_t i = 0; i < count; i++) high = (double)scores[i] > high ? (double)scores[i] : high;
  for (size_t i = 0; i < count; i++) sum += exp((double)scores[i] - high);
  return high + log(sum);
}

static paddle_error make_trellis(pd_layer *layer, trellis *t) {
  *t = (trellis){.is = *(const settings *)layer->node->settings};
  size_t steps = t->is.takes_scores ? pd_longest_span(layer->in[0]->starts[0]) : 0;
  return pd_layer_host_scratch(layer, &t->norms, steps, sizeof *t->norms);
}

static void read_sequence(const pd_layer *layer, trellis *t, size_t sequence) {
  const pd_signal *in = layer->in[0], *label = layer->in[PD_COST_LABEL];
  size_t count = pd_span_length(label->starts[0], sequence);
  t->steps = pd_block_sequence(in->value, in->starts[0].data, sequence);
  t->labels = count > 0 ? label->ids.data + label->starts[0].data[sequence] : NULL;
  t->states = 2 * count + 1;
  for (size_t step = 0; t->is.takes_scores && step < t->steps.rows; step++) {
    t->norms[step] = log_of_sum(pd_row(t->steps, step), t->steps.cols);
  }
}

static int class_of(const trellis *t, size_t state) {
  return state % 2 == 1 ? t->labels[state / 2] : t->is.blank;
}

// A state is reached from itself and the one before. Different labels need no blank between them.
static size_t first_source(const trellis *t, size_t state) {
  if (state > 2 && class_of(t, state) != class_of(t, state - 2)) return state - 2;
  return state > 0 ? state - 1 : 0;
}

static double log_probability(const trellis *t, size_t step, int id) {
  double value = (double)pd_row(t->steps, step)[id];
  return t->is.takes_scores ? value - t->norms[step] : log(value);
}

// `totals` gets ln of each state's probability before the first step, and after each. Those rows
// are `stride` apart, which may be 0, since a row is filled from its end. Gives ln of the whole.
static double align(const trellis *t, double *totals, size_t stride) {
  size_t last = t->states - 1;
  for (size_t state = 0; state <= last; state++) totals[state] = state == 0 ? 0 : -HUGE_VAL;
  for (size_t step = 0; step < t->steps.rows; step++, totals += stride) {
    double of_blank = log_probability(t, step, t->is.blank);
    for (size_t state = t->states; state-- > 0;) {
      double total = totals[state];
      for (size_t from = first_source(t, state); from < state; from++) {
        total = add_logs(total, totals[from]);
      }
      total += state % 2 == 1 ? log_probability(t, step, class_of(t, state)) : of_blank;
      totals[stride + state] = total;
    }
  }
  return last == 0 ? totals[0] : add_logs(totals[last], totals[last - 1]);
}

static paddle_error check_labels(const pd_layer *layer, const trellis *t, size_t sequence) {
  size_t count = t->states / 2, needed = count;
  for (size_t i = 0; i < count; i++) {
    if (t->labels[i] == t->is.blank) {
      return PD_BAD_BATCH("label %zu of sequence %zu is the blank, %d", i, sequence, t->is.blank);
    }
    needed += i > 0 && t->labels[i] == t->labels[i - 1];
  }
  if (needed <= t->steps.rows || !pd_layer_records(layer)) return kPD_NO_ERROR;
  return PD_BAD_BATCH("sequence %zu has %zu steps, and its labels need %zu", sequence,
                      t->steps.rows, needed);
}

static size_t most_states(const pd_layer *layer) {
  return 2 * pd_longest_span(layer->in[PD_COST_LABEL]->starts[0]) + 1;
}

static paddle_error forward(pd_layer *layer) {
  double *totals;
  trellis t;
  PD_TRY(make_trellis(layer, &t));
  PD_TRY(pd_layer_host_scratch(layer, &totals, most_states(layer), sizeof *totals));
  for (size_t s = 0; s < layer->out->value.rows; s++) {
    read_sequence(layer, &t, s);
    PD_TRY(check_labels(layer, &t, s));
    layer->out->value.data[s] = (paddle_real)-align(&t, totals, 0);
  }
  return kPD_NO_ERROR;
}

// `shares` has the probability that the alignment is in each state after the step.
static void add_step_gradient(paddle_real *gradient, const trellis *t, size_t step,
                              const double *shares, double scale) {
  const paddle_real *row = pd_row(t->steps, step);
  for (size_t i = 0; t->is.takes_scores && i < t->steps.cols; i++) {
    gradient[i] += (paddle_real)(scale * exp((double)row[i] - t->norms[step]));
  }
  for (size_t state = 0; state < t->states; state++) {
    if (shares[state] == 0) continue;
    int id = class_of(t, state);
    double slope = t->is.takes_scores ? shares[state] : shares[state] / (double)row[id];
    gradient[id] -= (paddle_real)(scale * slope);
  }
}

// Hands each state's share to its sources, in the proportions of their totals before the step.
static void pass_shares_back(double *shares, const trellis *t, const double *totals) {
  for (size_t state = 0; state < t->states; state++) {
    double share = shares[state], high = -HUGE_VAL, parts[3], sum = 0;
    if (share == 0) continue;
    size_t first = first_source(t, state);
    shares[state] = 0;
    for (size_t from = first; from <= state; from++) high = fmax(high, totals[from]);
    for (size_t from = first; from <= state; from++) {
      sum += parts[state - from] = exp(totals[from] - high);
    }
    for (size_t from = first; from <= state; from++)
      shares[from] += share * parts[state - from] / sum;
  }
}

static void add_gradient(pd_block gradient, const trellis *t, double *totals, double scale) {
  double whole = align(t, totals, t->states), *shares = totals + t->steps.rows * t->states;
  for (size_t state = 0; state < t->states; state++) {
    shares[state] = state + 2 >= t->states ? exp(shares[state] - whole) : 0;
  }
  for (size_t step = t->steps.rows; step-- > 0;) {
    add_step_gradient(pd_row(gradient, step), t, step, shares, scale);
    pass_shares_back(shares, t, totals + step * t->states);
  }
}

// It aligns again, so that only one sequence's totals are ever in memory.
static paddle_error backward(pd_layer *layer) {
  pd_ints starts = layer->in[0]->starts[0];
  pd_block gradient;
  size_t count = 0;
  double *totals;
  trellis t;
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(make_trellis(layer, &t));
  PD_TRY(PD_COUNT_VALUES(&count, pd_longest_span(starts) + 1, most_states(layer)));
  PD_TRY(pd_layer_host_scratch(layer, &totals, count, sizeof *totals));
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    read_sequence(layer, &t, s);
    if (t.steps.rows == 0) continue;
    double scale = layer->node->config->norm_by_times ? 1 / (double)t.steps.rows : 1;
    add_gradient(pd_block_sequence(gradient, starts.data, s), &t, totals, scale);
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_ctc = {.type = "ctc",
                                   .flags = PD_LAYER_COST | PD_LAYER_ON_HOST,
                                   .min_inputs = 2,
                                   .max_inputs = 2,
                                   .init = init,
                                   .infer = infer,
                                   .forward = forward,
                                   .backward = backward};

const pd_layer_ops pd_layer_warp_ctc = {.type = "warp_ctc",
                                        .flags = PD_LAYER_COST | PD_LAYER_ON_HOST,
                                        .min_inputs = 2,
                                        .max_inputs = 2,
                                        .init = init_warp,
                                        .infer = infer,
                                        .forward = forward,
                                        .backward = backward};
