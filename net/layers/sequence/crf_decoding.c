// crf_decoding: each sequence's best path by Viterbi's method, and where it departs from a label.
#include "net/layers/sequence/crf.h"
#include "net/layers/sequence/spans.h"

typedef struct {
  pd_block best;        // one row: the score of the best path so far that ends in each class
  pd_block candidates;  // [from][to]
  pd_ints sources;      // [step][to]: the class before it on that path
} trellis;

static bool has_label(const pd_node *node) { return node->input_count == 2; }

static paddle_error init(pd_node *node) {
  node->makes = has_label(node) ? PD_IDS | PD_DENSE : PD_IDS;
  if (has_label(node)) {
    node->size = 1;  // configs give the number of classes
    node->inputs[1].needs = (pd_needs){.parts = PD_IDS};
  }
  return pd_node_use_crf(node);
}

static paddle_error infer(pd_layer *layer) {
  layer->out->parts = layer->node->makes;
  layer->out->ids.count = layer->in[0]->value.rows;
  return kPD_NO_ERROR;
}

static paddle_error decode(const pd_layer *layer, const trellis *t, int *path, pd_block scores) {
  const pd_backend *be = layer->backend;
  pd_crf crf = pd_layer_crf(layer);
  size_t classes = scores.cols;
  pd_strided by_source = pd_every_column(pd_block_reshaped(t->best, classes, 1));
  const int all_sources[] = {0, (int)classes};
  PD_TRY(pd_add(be, t->best, crf.first, 1, pd_strided_of(scores), 1));
  for (size_t step = 1; step < scores.rows; step++) {
    PD_TRY(pd_add(be, t->candidates, crf.transitions, 1, by_source, 1));
    PD_TRY(be->sequence_max(t->best, t->sources.data + step * classes, t->candidates, all_sources));
    PD_TRY(pd_add(be, t->best, t->best, 1, pd_strided_of(pd_block_rows(scores, step, 1)), 1));
  }
  PD_TRY(pd_add(be, t->best, t->best, 1, pd_strided_of(crf.last), 1));
  PD_TRY(pd_row_max(be, (pd_block){NULL, 1, 1, 1}, &path[scores.rows - 1], t->best));
  for (size_t step = scores.rows - 1; step > 0; step--) {
    path[step - 1] = t->sources.data[step * classes + (size_t)path[step]];
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_block in = layer->in[0]->value;
  pd_ints starts = layer->in[0]->starts[0], ids = layer->out->ids;
  trellis t;
  PD_TRY(pd_layer_scratch(layer, &t.best, 1, in.cols));
  PD_TRY(pd_layer_scratch(layer, &t.candidates, in.cols, in.cols));
  PD_TRY(pd_layer_scratch_ints(layer, &t.sources, pd_longest_span(starts) * in.cols));
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    if (pd_span_length(starts, s) == 0) continue;
    PD_TRY(decode(layer, &t, ids.data + starts.data[s], pd_block_sequence(in, starts.data, s)));
  }
  for (size_t i = 0; has_label(layer->node) && i < ids.count; i++) {
    layer->out->value.data[i] = ids.data[i] == layer->in[1]->ids.data[i] ? 0 : 1;
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_crf_decoding = {.type = "crf_decoding",
                                            .flags = PD_LAYER_ON_HOST,
                                            .min_inputs = 1,
                                            .max_inputs = 2,
                                            .init = init,
                                            .infer = infer,
                                            .forward = forward};
