// crf: for each sequence, -ln of the probability that a linear-chain CRF gives its labels.
#include "net/layers/sequence/crf.h"

#include <string.h>

#include "net/layers/cost/cost.h"
#include "net/layers/sequence/spans.h"

// A total is ln of the sum, over some paths, of e to their score. Totals are shifted by their
// greatest before any exponential.
typedef struct {
  pd_crf crf;
  size_t classes;
  double *factors;  // [from][to]: e to the transition's score, less the greatest into that class
  double *shifts;   // those greatest
  double *shares;   // for each class, e to its shifted total
  double *sums;     // for each class, of the shares times the factors into it
  double *chances;  // for each class, the probability that a path has it at the step in hand
} lattice;

typedef struct {
  double *totals;  // from sum_paths; for every row of the batch, if the layer records
} state;

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  PD_TRY(pd_node_use_crf(node));
  if (pd_cost_has_weights(node)) node->inputs[PD_COST_WEIGHT].needs.any_rows = true;
  node->sequence_source = PD_NONE;
  node->state_size = sizeof(state);
  return pd_node_need_ids(node, PD_COST_LABEL, 0, pd_input_size(node, 0));
}

static paddle_error infer(pd_layer *layer) {
  pd_ints starts = layer->in[0]->starts[0];
  pd_signal_shape(layer->out, pd_span_count(starts), 1);
  if (!pd_cost_has_weights(layer->node)) return kPD_NO_ERROR;
  return pd_expect_one_each("weights", layer->in[PD_COST_WEIGHT]->value.rows, "sequences", starts);
}

static paddle_error make_lattice(pd_layer *layer, lattice *l) {
  l->crf = pd_layer_crf(layer);
  size_t n = l->classes = l->crf.transitions.cols;
  PD_TRY(pd_layer_host_scratch(layer, &l->factors, (n + 4) * n, sizeof(double)));
  l->shifts = l->factors + n * n;
  l->shares = l->shifts + n;
  l->sums = l->shares + n;
  l->chances = l->sums + n;
  for (size_t to = 0; to < n; to++) {
    l->shifts[to] = -DBL_MAX;
    for (size_t from = 0; from < n; from++) {
      l->shifts[to] = fmax(l->shifts[to], (double)pd_row(l->crf.transitions, from)[to]);
    }
    for (size_t from = 0; from < n; from++) {
      l->factors[from * n + to] = exp((double)pd_row(l->crf.transitions, from)[to] - l->shifts[to]);
    }
  }
  return kPD_NO_ERROR;
}

static double greatest(const double *values, size_t count) {
  double most = -DBL_MAX;
  for (size_t i = 0; i < count; i++) most = fmax(most, values[i]);
  return most;
}

// Sets the shares and sums from one step's totals, and gives the shift that they lack.
static double spread_totals(const lattice *l, const double *totals) {
  size_t n = l->classes;
  double shift = greatest(totals, n);
  for (size_t to = 0; to < n; to++) l->sums[to] = 0;
  for (size_t from = 0; from < n; from++) {
    double share = l->shares[from] = exp(totals[from] - shift);
    for (size_t to = 0; to < n; to++) l->sums[to] += share * l->factors[from * n + to];
  }
  return shift;
}

// `totals` gets a row for each step: for each class, the total of the paths so far that end in it.
// The rows are `stride` apart, which may be 0. Gives the last.
static const double *sum_paths(const lattice *l, pd_block scores, double *totals, size_t stride) {
  for (size_t i = 0; i < l->classes; i++) {
    totals[i] = (double)l->crf.first.data[i] + (double)scores.data[i];
  }
  for (size_t step = 1; step < scores.rows; step++) {
    double shift = spread_totals(l, totals);
    totals += stride;
    for (size_t to = 0; to < l->classes; to++) {
      totals[to] = log(l->sums[to]) + shift + l->shifts[to] + (double)pd_row(scores, step)[to];
    }
  }
  return totals;
}

// Gives the total of all paths, and sets the chances at the last step.
static double end_paths(const lattice *l, const double *totals) {
  for (size_t i = 0; i < l->classes; i++) l->chances[i] = totals[i] + (double)l->crf.last.data[i];
  double shift = greatest(l->chances, l->classes), sum = 0;
  for (size_t i = 0; i < l->classes; i++) sum += l->chances[i] = exp(l->chances[i] - shift);
  for (size_t i = 0; i < l->classes; i++) l->chances[i] /= sum;
  return log(sum) + shift;
}

static double score_of_path(const pd_crf *crf, pd_block scores, const int *path) {
  double score = (double)crf->first.data[path[0]] + (double)crf->last.data[path[scores.rows - 1]];
  for (size_t step = 0; step < scores.rows; step++) {
    score += (double)pd_row(scores, step)[path[step]];
    if (step > 0) score += (double)pd_row(crf->transitions, (size_t)path[step - 1])[path[step]];
  }
  return score;
}

static paddle_error forward(pd_layer *layer) {
  const int *starts = layer->in[0]->starts[0].data, *labels = layer->in[PD_COST_LABEL]->ids.data;
  pd_block in = layer->in[0]->value;
  size_t stride = pd_layer_records(layer) ? in.cols : 0;
  state *kept = layer->state;
  lattice l;
  PD_TRY(make_lattice(layer, &l));
  PD_TRY(pd_layer_keep_on_host(layer, &kept->totals, pd_max(in.rows * stride, in.cols),
                               sizeof(double)));
  for (size_t s = 0; s < layer->out->value.rows; s++) {
    size_t length = pd_span_length(layer->in[0]->starts[0], s);
    double *totals = kept->totals + (size_t)starts[s] * stride, cost = 0;
    if (length > 0) {
      pd_block scores = {pd_row(in, (size_t)starts[s]), length, in.cols, in.stride};
      cost = end_paths(&l, sum_paths(&l, scores, totals, stride)) -
             score_of_path(&l.crf, scores, labels + starts[s]);
    }
    layer->out->value.data[s] = (paddle_real)cost;
  }
  return pd_layer_weigh_costs(layer);
}

// Moves the chances one step back, to the step of `totals`. `counts` gains the chance of each
// transition, times `scale`.
static void step_back(const lattice *l, const double *totals, double *counts, double scale) {
  size_t n = l->classes;
  spread_totals(l, totals);
  for (size_t to = 0; to < n; to++) {
    l->sums[to] = l->sums[to] >= DBL_MIN ? l->chances[to] / l->sums[to] : 0;
  }
  for (size_t from = 0; from < n; from++) {
    double chance = 0;
    for (size_t to = 0; to < n; to++) {
      double transition = l->shares[from] * l->factors[from * n + to] * l->sums[to];
      counts[from * n + to] += scale * transition;
      chance += transition;
    }
    l->chances[from] = chance;
  }
}

static double excess(const lattice *l, size_t id, int label) {
  return l->chances[id] - (id == (size_t)label);
}

// Each derivative is how often the paths use a score on average, less how often the labels do.
// `counts` has the layout of the parameter.
static void add_counts(const lattice *l, const double *totals, const int *path, pd_block gradient,
                       double *counts, double scale) {
  size_t n = l->classes, last = gradient.rows - 1;
  double *transitions = counts + 2 * n;
  end_paths(l, totals + last * n);
  for (size_t i = 0; i < n; i++) counts[n + i] += scale * excess(l, i, path[last]);
  for (size_t step = last;; step--) {
    for (size_t i = 0; gradient.data && i < n; i++) {
      pd_row(gradient, step)[i] += (paddle_real)(scale * excess(l, i, path[step]));
    }
    if (step == 0) break;
    step_back(l, totals + (step - 1) * n, transitions, scale);
    transitions[(size_t)path[step - 1] * n + (size_t)path[step]] -= scale;
  }
  for (size_t i = 0; i < n; i++) counts[i] += scale * excess(l, i, path[0]);
}

static paddle_error backward(pd_layer *layer) {
  const int *starts = layer->in[0]->starts[0].data, *labels = layer->in[PD_COST_LABEL]->ids.data;
  const state *kept = layer->state;
  size_t n = pd_input_size(layer->node, 0), count = (n + 2) * n;
  pd_block gradient, parameter = pd_weight_gradient(layer, 0, n + 2, n);
  double *counts;
  lattice l;
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  PD_TRY(make_lattice(layer, &l));
  PD_TRY(pd_layer_host_scratch(layer, &counts, count, sizeof *counts));
  memset(counts, 0, count * sizeof *counts);
  for (size_t s = 0; s < layer->out->value.rows; s++) {
    pd_block part = pd_block_sequence(gradient, starts, s);
    double scale = layer->node->config->coeff;
    if (pd_cost_has_weights(layer->node)) scale *= (double)layer->in[PD_COST_WEIGHT]->value.data[s];
    if (part.rows == 0) continue;
    add_counts(&l, kept->totals + (size_t)starts[s] * n, labels + starts[s], part, counts, scale);
  }
  for (size_t i = 0; parameter.data && i < count; i++) parameter.data[i] += (paddle_real)counts[i];
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_crf_cost = {.type = "crf",
                                        .flags = PD_LAYER_COST | PD_LAYER_ON_HOST,
                                        .min_inputs = 2,
                                        .max_inputs = 3,
                                        .init = init,
                                        .infer = infer,
                                        .forward = forward,
                                        .backward = backward};
