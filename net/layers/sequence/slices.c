// subseq, seq_slice and sub_nested_seq: runs of input 0's rows, which the other inputs choose.
#include <string.h>

#include "net/layers/sequence/spans.h"

// Run i is the output's rows from starts[i] to starts[i + 1], and begins at row firsts[i] of input
// 0.
typedef struct {
  pd_ints firsts, starts;
  size_t count;
} runs;

static paddle_error begin_runs(pd_layer *layer, runs *r, size_t most) {
  r->count = 0;
  PD_TRY(pd_layer_host_ints(layer, &r->firsts, most));
  PD_TRY(pd_layer_host_ints(layer, &r->starts, most + 1));
  r->starts.data[0] = 0;
  return kPD_NO_ERROR;
}

static paddle_error add_run(runs *r, int first, size_t length) {
  uint64_t end = (uint64_t)r->starts.data[r->count] + length;
  PD_TRY(pd_check_sequence_rows(end));
  r->firsts.data[r->count++] = first;
  r->starts.data[r->count] = (int)end;
  return kPD_NO_ERROR;
}

// Makes the output, with a span at `level` for each run.
static paddle_error copy_runs(pd_layer *layer, const runs *r, unsigned level) {
  const int *starts = r->starts.data;
  PD_TRY(pd_port_new_starts(layer->ports, level, r->count + 1));
  memcpy(layer->out->starts[level].data, starts, (r->count + 1) * sizeof *starts);
  pd_signal_shape(layer->out, (size_t)starts[r->count], layer->node->size);
  PD_TRY(pd_layer_allocate(layer));
  pd_ints *rows = layer->state;
  rows->count = layer->out->value.rows;
  PD_TRY(pd_layer_keep_on_host(layer, &rows->data, rows->count, sizeof(int)));
  for (size_t i = 0; i < r->count; i++) {
    for (int row = starts[i]; row < starts[i + 1]; row++) {
      rows->data[row] = r->firsts.data[i] + (row - starts[i]);
    }
  }
  return pd_layer_pick_rows(layer, layer->out->value, layer->in[0]->value, *rows, 0);
}

static paddle_error backward(pd_layer *layer) {
  PD_TRY(pd_picked_rows_backward(layer, 0, *(const pd_ints *)layer->state));
  return pd_layer_bias_backward(layer);
}

static paddle_error init_with_indices(pd_node *node, unsigned parts) {
  for (size_t i = 1; i < node->input_count; i++) {
    node->inputs[i].needs =
        (pd_needs){.parts = parts, .any_rows = true, .any_starts = true, .on_host = true};
  }
  node->sequence_source = PD_NONE;
  node->state_size = sizeof(pd_ints);  // the rows that were taken
  return pd_node_need_sequences(node, 0);
}

static paddle_error init_subseq(pd_node *node) {
  PD_TRY(init_with_indices(node, PD_IDS));
  return pd_node_use_bias(node, node->size);
}

static paddle_error forward_subseq(pd_layer *layer) {
  pd_ints starts = layer->in[0]->starts[0], offsets = layer->in[1]->ids, sizes = layer->in[2]->ids;
  PD_TRY(pd_expect_one_each("offsets", offsets.count, "sequences", starts));
  PD_TRY(pd_expect_one_each("sizes", sizes.count, "sequences", starts));
  runs r;
  PD_TRY(begin_runs(layer, &r, offsets.count));
  for (size_t s = 0; s < offsets.count; s++) {
    int offset = offsets.data[s], size = sizes.data[s];
    if (offset < 0 || size < 0 || (size_t)offset + (size_t)size > pd_span_length(starts, s)) {
      return PD_BAD_BATCH("offset %d and size %d do not fit sequence %zu, of %zu rows", offset,
                          size, s, pd_span_length(starts, s));
    }
    PD_TRY(add_run(&r, starts.data[s] + offset, (size_t)size));
  }
  PD_TRY(copy_runs(layer, &r, 0));
  return pd_layer_add_bias(layer);
}

// An index matrix holds whole numbers as reals, and -1 ends a row. One that is absent never does.
static bool ends_row(const pd_signal *indices, size_t row, size_t col) {
  return indices && pd_row(indices->value, row)[col] == -1;
}

static paddle_error read_index(size_t *index, const pd_signal *indices, size_t row, size_t col,
                               size_t limit) {
  double x = pd_row(indices->value, row)[col];
  if (!(x >= 0 && x < (double)limit && x == floor(x))) {
    return PD_BAD_BATCH(
        "the index in row %zu, column %zu is %g, and must be -1 or a whole number "
        "from 0 to below %zu",
        row, col, x, limit);
  }
  *index = (size_t)x;
  return kPD_NO_ERROR;
}

// A nested output has a sequence for each of the input's. `firsts` is from pd_count_subsequences.
static paddle_error begin_nesting(pd_layer *layer, pd_ints *firsts) {
  size_t count = layer->in[0]->starts[0].count;
  PD_TRY(pd_layer_host_ints(layer, firsts, count));
  pd_count_subsequences(firsts->data, layer->in[0]);
  PD_TRY(pd_port_new_starts(layer->ports, 0, count));
  layer->out->starts[0].data[0] = 0;
  return kPD_NO_ERROR;
}

static void end_sequence(pd_layer *layer, size_t sequence, const runs *r) {
  layer->out->starts[0].data[sequence + 1] = r->starts.data[r->count];
}

static paddle_error init_seq_slice(pd_node *node) { return init_with_indices(node, PD_DENSE); }

// Adds the slices of the innermost sequences from `first` to before `end`.
static paddle_error add_slices(const pd_layer *layer, runs *r, size_t first, size_t end) {
  bool both = layer->node->input_count == 3, select_first = layer->node->config->select_first;
  const pd_signal *froms = both || select_first ? layer->in[1] : NULL;
  const pd_signal *tos = both ? layer->in[2] : select_first ? NULL : layer->in[1];
  pd_ints starts = pd_innermost_starts(layer->in[0]);
  for (size_t s = first; s < end; s++) {
    size_t length = pd_span_length(starts, s);
    for (size_t k = 0; k < layer->in[1]->value.cols; k++) {
      if (ends_row(froms, s, k) || ends_row(tos, s, k)) break;
      size_t from = 0, to = length - 1;
      if (froms) PD_TRY(read_index(&from, froms, s, k, length));
      if (tos) PD_TRY(read_index(&to, tos, s, k, length));
      if (to < from) {
        return PD_BAD_BATCH("the slice in row %zu, column %zu starts at %zu and ends at %zu", s, k,
                            from, to);
      }
      PD_TRY(add_run(r, starts.data[s] + (int)from, to - from + 1));
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error check_slice_bounds(const pd_layer *layer) {
  pd_block first = layer->in[1]->value, last = layer->in[layer->node->input_count - 1]->value;
  if (first.rows != last.rows || first.cols != last.cols) {
    return PD_BAD_BATCH("its starts are %zu x %zu, and its ends %zu x %zu", first.rows, first.cols,
                        last.rows, last.cols);
  }
  return pd_expect_one_each("rows of indices", first.rows, "innermost sequences",
                            pd_innermost_starts(layer->in[0]));
}

static paddle_error forward_seq_slice(pd_layer *layer) {
  PD_TRY(check_slice_bounds(layer));
  pd_block indices = layer->in[1]->value;
  runs r;
  PD_TRY(begin_runs(layer, &r, indices.rows * indices.cols));
  if (pd_signal_levels(layer->in[0]) == 1) {
    PD_TRY(add_slices(layer, &r, 0, indices.rows));
    return copy_runs(layer, &r, 0);
  }
  pd_ints firsts;
  PD_TRY(begin_nesting(layer, &firsts));
  for (size_t s = 0; s < pd_span_count(firsts); s++) {
    PD_TRY(add_slices(layer, &r, (size_t)firsts.data[s], (size_t)firsts.data[s + 1]));
    end_sequence(layer, s, &r);
  }
  return copy_runs(layer, &r, 1);
}

static paddle_error init_sub_nested_seq(pd_node *node) {
  PD_TRY(init_with_indices(node, PD_DENSE));
  node->inputs[0].needs.levels = 2;
  return kPD_NO_ERROR;
}

static paddle_error forward_sub_nested_seq(pd_layer *layer) {
  const pd_signal *chosen = layer->in[1];
  pd_ints inner = layer->in[0]->starts[1], firsts;
  PD_TRY(pd_expect_one_each("rows of indices", chosen->value.rows, "sequences",
                            layer->in[0]->starts[0]));
  runs r;
  PD_TRY(begin_runs(layer, &r, chosen->value.rows * chosen->value.cols));
  PD_TRY(begin_nesting(layer, &firsts));
  for (size_t s = 0; s < chosen->value.rows; s++) {
    for (size_t k = 0; k < chosen->value.cols && !ends_row(chosen, s, k); k++) {
      size_t index;
      PD_TRY(read_index(&index, chosen, s, k, pd_span_length(firsts, s)));
      index += (size_t)firsts.data[s];
      PD_TRY(add_run(&r, inner.data[index], pd_span_length(inner, index)));
    }
    end_sequence(layer, s, &r);
  }
  return copy_runs(layer, &r, 1);
}

const pd_layer_ops pd_layer_subseq = {.type = "subseq",
                                      .flags = PD_LAYER_FINISHES | PD_LAYER_SIZES_ITSELF,
                                      .min_inputs = 3,
                                      .max_inputs = 3,
                                      .init = init_subseq,
                                      .forward = forward_subseq,
                                      .backward = backward};

const pd_layer_ops pd_layer_seq_slice = {.type = "seq_slice",
                                         .flags = PD_LAYER_SIZES_ITSELF,
                                         .min_inputs = 2,
                                         .max_inputs = 3,
                                         .init = init_seq_slice,
                                         .forward = forward_seq_slice,
                                         .backward = backward};

const pd_layer_ops pd_layer_sub_nested_seq = {.type = "sub_nested_seq",
                                              .flags = PD_LAYER_SIZES_ITSELF,
                                              .min_inputs = 2,
                                              .max_inputs = 2,
                                              .init = init_sub_nested_seq,
                                              .forward = forward_sub_nested_seq,
                                              .backward = backward};
