#include "net/layers/sequence/spans.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "net/nesting.h"

paddle_error pd_node_use_trans_type(pd_node *node, size_t input, unsigned *level) {
  const char *name = pd_text(node->config->trans_type);
  *level = strcmp(name, "seq") == 0;
  if (*level == 0 && strcmp(name, "non-seq") != 0) {
    return PD_BAD_MODEL("its trans_type is \"%s\", and must be non-seq or seq", name);
  }
  node->inputs[input].needs.levels = *level + 1;
  return kPD_NO_ERROR;
}

paddle_error pd_node_need_sequences(pd_node *node, size_t input) {
  node->inputs[input].needs.levels = 1;
  return pd_node_expect_input_size(node, input, node->size);
}

paddle_error pd_expect_one_each(const char *what, size_t count, const char *spans, pd_ints starts) {
  if (count == pd_span_count(starts)) return kPD_NO_ERROR;
  return PD_BAD_BATCH("there are %zu %s for %zu %s", count, what, pd_span_count(starts), spans);
}

paddle_error pd_check_sequence_rows(uint64_t rows) {
  if (rows <= INT_MAX) return kPD_NO_ERROR;
  return PD_BAD_BATCH("its output would have %" PRIu64 " rows, and the limit is %d", rows, INT_MAX);
}

void pd_count_subsequences(int *firsts, const pd_signal *nested) {
  pd_ints outer = nested->starts[0], inner = nested->starts[1];
  firsts[0] = 0;
  for (size_t s = 0; s < pd_span_count(outer); s++) {
    firsts[s + 1] = (int)pd_subsequences_end(outer, inner, s, (size_t)firsts[s]);
  }
}

size_t pd_longest_span(pd_ints starts) {
  size_t longest = 0;
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    longest = pd_max(longest, pd_span_length(starts, s));
  }
  return longest;
}

paddle_error pd_layer_pick_rows(pd_layer *layer, pd_block out, pd_block source, pd_ints rows,
                                paddle_real scale_out) {
  if (pd_block_is_empty(out)) return kPD_NO_ERROR;
  PD_TRY(pd_layer_upload_ints(layer, &rows, rows));
  return layer->backend->select_rows(out, source, rows.data, scale_out);
}

paddle_error pd_layer_return_rows(pd_layer *layer, pd_block target, pd_block gradient,
                                  pd_ints rows) {
  if (!target.data || pd_block_is_empty(gradient)) return kPD_NO_ERROR;
  PD_TRY(pd_layer_upload_ints(layer, &rows, rows));
  return layer->backend->add_to_rows(target, gradient, rows.data, 1);
}

paddle_error pd_picked_rows_backward(pd_layer *layer, size_t input, pd_ints rows) {
  pd_block target;
  PD_TRY(pd_input_gradient(layer, input, &target));
  return pd_layer_return_rows(layer, target, layer->gradient, rows);
}
