// crf: for each sequence, -ln of the probability that a linear-chain CRF gives its labels.
#include "net/layers/sequence/crf.h"

#include "net/layers/cost/cost.h"
#include "net/layers/sequence/spans.h"

// Sums over paths are kept as logarithms, and shifted by their greatest before any exponential.
typedef struct {
  pd_crf crf;
  size_t classes;
  double *factors;  // [from][to]: e to the transition's score, less the greatest into that class
  double *shifts;   // those greatest
  double *totals;   // for each class, over the paths so far that end in it
  double *sums;
} lattice;

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  PD_TRY(pd_node_use_crf(node));
  if (pd_cost_has_weights(node)) node->inputs[PD_COST_WEIGHT].needs.any_rows = true;
  node->sequence_source = PD_NONE;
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
  PD_TRY(pd_layer_host_scratch(layer, &l->factors, (n + 3) * n, sizeof(double)));
  l->shifts = l->factors + n * n;
  l->totals = l->shifts + n;
  l->sums = l->totals + n;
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

static double greatest_total(const lattice *l) {
  double greatest = -DBL_MAX;
  for (size_t i = 0; i < l->classes; i++) greatest = fmax(greatest, l->totals[i]);
  return greatest;
}

static void extend_paths(const lattice *l, const paddle_real *scores) {
  size_t n = l->classes;
  double shift = greatest_total(l);
  for (size_t to = 0; to < n; to++) l->sums[to] = 0;
  for (size_t from = 0; from < n; from++) {
    double share = exp(l->totals[from] - shift);
    for (size_t to = 0; to < n; to++) l->sums[to] += share * l->factors[from * n + to];
  }
  for (size_t to = 0; to < n; to++) {
    l->totals[to] = log(l->sums[to]) + shift + l->shifts[to] + (double)scores[to];
  }
}

// ln of the sum over all paths of e to their score.
static double score_of_all_paths(const lattice *l, pd_block scores) {
  for (size_t i = 0; i < l->classes; i++) {
    l->totals[i] = (double)l->crf.first.data[i] + (double)scores.data[i];
  }
  for (size_t step = 1; step < scores.rows; step++) extend_paths(l, pd_row(scores, step));
  for (size_t i = 0; i < l->classes; i++) l->totals[i] += (double)l->crf.last.data[i];
  double shift = greatest_total(l), sum = 0;
  for (size_t i = 0; i < l->classes; i++) sum += exp(l->totals[i] - shift);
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
  lattice l;
  PD_TRY(make_lattice(layer, &l));
  for (size_t s = 0; s < layer->out->value.rows; s++) {
    size_t length = pd_span_length(layer->in[0]->starts[0], s);
    double cost = 0;
    if (length > 0) {
      pd_block scores = {pd_row(in, (size_t)starts[s]), length, in.cols, in.stride};
      cost = score_of_all_paths(&l, scores) - score_of_path(&l.crf, scores, labels + starts[s]);
    }
    layer->out->value.data[s] = (paddle_real)cost;
  }
  return pd_layer_weigh_costs(layer);
}

const pd_layer_ops pd_layer_crf_cost = {.type = "crf",
                                        .flags = PD_LAYER_ON_HOST,
                                        .min_inputs = 2,
                                        .max_inputs = 3,
                                        .init = init,
                                        .infer = infer,
                                        .forward = forward};
