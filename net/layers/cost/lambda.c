// lambda_cost: each sequence is a list of items with a score, and a relevance as the label. Every
// row gets its list's NDCG, and the gradient is LambdaRank's.
#include "net/layers/cost/cost.h"
#include "net/layers/sequence/spans.h"

typedef struct {
  size_t count, cutoff;
  paddle_real *scores;
  int *ideal;         // the items, most relevant first
  double *gains;      // by item
  double *discounts;  // by rank
  double best;        // the DCG of the ideal order
} list;

static paddle_error init(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  if (config->ndcg_num < 1) {
    return PD_BAD_MODEL("its NDCG_num is %d, and must be at least 1", config->ndcg_num);
  }
  if (config->has_max_sort_size && config->max_sort_size != -1 &&
      config->max_sort_size < config->ndcg_num) {
    return PD_BAD_MODEL("its max_sort_size is %d, and must be -1 or at least its NDCG_num of %d",
                        config->max_sort_size, config->ndcg_num);
  }
  node->size = 1;
  node->inputs[0].needs.levels = 1;
  PD_TRY(pd_node_expect_input_size(node, 0, 1));
  return pd_node_expect_input_size(node, PD_COST_LABEL, 1);
}

// Equal values keep their order.
static paddle_error rank_items(pd_layer *layer, int *order, size_t ranks, pd_block column) {
  return pd_row_max(layer->backend, (pd_block){NULL, 1, ranks, ranks}, order,
                    pd_block_reshaped(column, 1, column.rows));
}

static paddle_error make_room(pd_layer *layer, list *l) {
  size_t longest = pd_longest_span(layer->in[0]->starts[0]);
  PD_TRY(pd_layer_host_scratch(layer, &l->ideal, longest, sizeof *l->ideal));
  PD_TRY(pd_layer_host_scratch(layer, &l->gains, longest, sizeof *l->gains));
  PD_TRY(pd_layer_host_scratch(layer, &l->discounts, longest, sizeof *l->discounts));
  for (size_t rank = 0; rank < longest; rank++) l->discounts[rank] = 1 / log((double)rank + 2);
  return kPD_NO_ERROR;
}

static double dcg(const list *l, const int *order) {
  double sum = 0;
  for (size_t rank = 0; rank < l->cutoff; rank++) sum += l->gains[order[rank]] * l->discounts[rank];
  return sum;
}

static paddle_error read_list(pd_layer *layer, list *l, size_t sequence) {
  pd_ints starts = layer->in[0]->starts[0];
  size_t first = (size_t)starts.data[sequence];
  l->count = pd_span_length(starts, sequence);
  l->scores = pd_row(layer->in[0]->value, first);
  pd_block relevances = {pd_row(layer->in[PD_COST_LABEL]->value, first), l->count, 1, 1};
  l->cutoff = pd_min(l->count, (size_t)layer->node->config->ndcg_num);
  for (size_t i = 0; i < l->count; i++) l->gains[i] = exp2((double)relevances.data[i]) - 1;
  if (l->count > 0) PD_TRY(rank_items(layer, l->ideal, l->count, relevances));
  l->best = dcg(l, l->ideal);
  return kPD_NO_ERROR;
}

// Ranks hide a value that is not finite, and the gradient would not.
static double ndcg(const list *l, const int *order) {
  for (size_t i = 0; i < l->count; i++) {
    if (!isfinite(l->scores[i]) || !isfinite(l->gains[i])) return (double)NAN;
  }
  return l->best > 0 ? dcg(l, order) / l->best : 0;
}

static paddle_error forward(pd_layer *layer) {
  pd_ints starts = layer->in[0]->starts[0], order;
  list l;
  PD_TRY(make_room(layer, &l));
  PD_TRY(pd_layer_host_ints(layer, &order, pd_longest_span(starts)));
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    PD_TRY(read_list(layer, &l, s));
    if (l.count == 0) continue;
    PD_TRY(rank_items(layer, order.data, l.cutoff, (pd_block){l.scores, l.count, 1, 1}));
    PD_TRY(pd_fill(layer->backend, pd_block_sequence(layer->out->value, starts.data, s),
                   (paddle_real)ndcg(&l, order.data)));
  }
  return kPD_NO_ERROR;
}

// Each pair pulls apart by what a swap would take from the ideal DCG. The ranks from `sorted` on
// count for nothing.
static void add_lambdas(paddle_real *gradient, const list *l, size_t sorted) {
  for (size_t i = 0; i < sorted; i++) {
    int upper = l->ideal[i];
    double pull = 0;
    for (size_t j = i + 1; j < l->count; j++) {
      int lower = l->ideal[j];
      double swap = (l->gains[upper] - l->gains[lower]) *
                    (l->discounts[i] - (j < sorted ? l->discounts[j] : 0));
      if (swap == 0) continue;
      double lambda =
          swap / l->best / (1 + exp((double)l->scores[upper] - (double)l->scores[lower]));
      gradient[lower] += (paddle_real)lambda;
      pull += lambda;
    }
    gradient[upper] -= (paddle_real)pull;
  }
}

static paddle_error backward(pd_layer *layer) {
  pd_ints starts = layer->in[0]->starts[0];
  int most_sorted = layer->node->config->max_sort_size;
  pd_block gradient;
  list l;
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(make_room(layer, &l));
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    PD_TRY(read_list(layer, &l, s));
    size_t sorted = most_sorted > 0 ? pd_min((size_t)most_sorted, l.count) : l.count;
    if (l.best > 0) add_lambdas(pd_row(gradient, (size_t)starts.data[s]), &l, sorted);
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_lambda_cost = {.type = "lambda_cost",
                                           .flags = PD_LAYER_COST | PD_LAYER_ON_HOST,
                                           .min_inputs = 2,
                                           .max_inputs = 2,
                                           .init = init,
                                           .forward = forward,
                                           .backward = backward};
