// ctc: for each sequence, -ln of the probability of all the alignments that spell its labels. The
// input is probabilities, and the last class is the blank.
#include "net/layers/cost/cost.h"
#include "net/layers/sequence/spans.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_init_cost(node));
  PD_TRY(pd_expect_positive("the number of classes beside the blank", pd_input_size(node, 0) - 1));
  PD_TRY(pd_node_need_ids(node, PD_COST_LABEL, 0, pd_input_size(node, 0) - 1));
  node->inputs[0].needs.levels = node->inputs[PD_COST_LABEL].needs.levels = 1;
  node->inputs[PD_COST_LABEL].needs.any_rows = true;
  node->sequence_source = PD_NONE;
  return kPD_NO_ERROR;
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

// State 2i + 1 is label i, and the even states are the blanks around the labels. `totals` has ln of
// each state's probability, and is updated from the end so that it needs no copy.
static double log_likelihood(double *totals, pd_block probabilities, const pd_signal *label,
                             size_t sequence) {
  const int *ids = label->ids.data;
  size_t first = (size_t)label->starts[0].data[sequence];
  size_t last = 2 * pd_span_length(label->starts[0], sequence);
  for (size_t state = 0; state <= last; state++) totals[state] = state == 0 ? 0 : -HUGE_VAL;
  for (size_t step = 0; step < probabilities.rows; step++) {
    const paddle_real *row = pd_row(probabilities, step);
    double of_blank = log((double)row[probabilities.cols - 1]);
    for (size_t state = pd_min(last, 2 * step + 1); state > 0; state--) {
      size_t i = first + state / 2;
      bool is_label = state % 2 == 1;
      double total = add_logs(totals[state], totals[state - 1]);
      if (is_label && i > first && ids[i] != ids[i - 1]) {
        total = add_logs(total, totals[state - 2]);
      }
      totals[state] = total + (is_label ? log((double)row[ids[i]]) : of_blank);
    }
    totals[0] += of_blank;
  }
  return last == 0 ? totals[0] : add_logs(totals[last], totals[last - 1]);
}

static paddle_error forward(pd_layer *layer) {
  const pd_signal *in = layer->in[0], *label = layer->in[PD_COST_LABEL];
  double *totals;
  PD_TRY(pd_layer_host_scratch(layer, &totals, 2 * pd_longest_span(label->starts[0]) + 1,
                               sizeof *totals));
  for (size_t s = 0; s < layer->out->value.rows; s++) {
    pd_block probabilities = pd_block_sequence(in->value, in->starts[0].data, s);
    layer->out->value.data[s] = (paddle_real)-log_likelihood(totals, probabilities, label, s);
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_ctc = {.type = "ctc",
                                   .flags = PD_LAYER_ON_HOST,
                                   .min_inputs = 2,
                                   .max_inputs = 2,
                                   .init = init,
                                   .infer = infer,
                                   .forward = forward};
