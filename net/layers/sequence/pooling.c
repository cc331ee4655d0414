// max, average and seqlastins: each span of rows becomes one row.
#include <string.h>

#include "net/layers/sequence/spans.h"

typedef struct {
  unsigned level;  // of the starts that bound the spans
  size_t stride;   // if not 0, the spans are windows of this many rows
  paddle_sequence_pooling pooling;
} settings;

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  PD_TRY(pd_node_need_sequences(node, 0));
  PD_TRY(pd_node_use_trans_type(node, 0, &s->level));
  s->stride = node->config->seq_pool_stride > 0 ? (size_t)node->config->seq_pool_stride : 0;
  if (s->stride > 0 && s->level == 1) {
    return PD_BAD_MODEL("a seq_pool_stride of %zu does not go with trans_type seq", s->stride);
  }
  node->sequence_source = PD_NONE;
  return pd_node_use_bias(node, node->size);
}

static paddle_error init_max(pd_node *node) {
  if (node->config->output_max_index) node->activation = NULL;
  node->state_size = sizeof(pd_ints);  // the row that gave each value
  return init(node);
}

static paddle_error init_average(pd_node *node) {
  static const char *const names[] = {[kPD_SEQUENCE_AVERAGE] = "average",
                                      [kPD_SEQUENCE_SUM] = "sum",
                                      [kPD_SEQUENCE_SQRT_LENGTH] = "squarerootn"};
  PD_TRY(init(node));
  const char *name = pd_text(node->config->average_strategy);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (strcmp(name, names[i]) != 0) continue;
    ((settings *)node->settings)->pooling = (paddle_sequence_pooling)i;
    return kPD_NO_ERROR;
  }
  return PD_BAD_MODEL("its average_strategy is \"%s\", and must be average, sum or squarerootn",
                      name);
}

static paddle_error infer_windows(pd_layer *layer, size_t stride) {
  if (pd_signal_levels(layer->in[0]) == 2) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "a seq_pool_stride of %zu does not take nested sequences",
                   stride);
  }
  pd_ints starts = layer->in[0]->starts[0];
  PD_TRY(pd_port_new_starts(layer->ports, 0, starts.count));
  int *firsts = layer->out->starts[0].data;
  firsts[0] = 0;
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    firsts[s + 1] = firsts[s] + (int)pd_div_up(pd_span_length(starts, s), stride);
  }
  pd_signal_shape(layer->out, (size_t)firsts[starts.count - 1], layer->node->size);
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const settings *s = layer->node->settings;
  const pd_signal *in = layer->in[0];
  if (s->stride > 0) return infer_windows(layer, s->stride);
  if (s->level == 1) {
    PD_TRY(pd_port_new_starts(layer->ports, 0, in->starts[0].count));
    pd_count_subsequences(layer->out->starts[0].data, in);
  }
  pd_signal_shape(layer->out, pd_span_count(in->starts[s->level]), layer->node->size);
  return kPD_NO_ERROR;
}

// For the types that pick values from a span. A window is never empty.
static paddle_error infer_picked(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_ints starts = layer->in[0]->starts[s->level];
  for (size_t i = 0; s->stride == 0 && i < pd_span_count(starts); i++) {
    if (pd_span_length(starts, i) > 0) continue;
    return PD_BAD_BATCH("%s %zu of its input is empty, so there is no row to take",
                        s->level == 1 ? "sub-sequence" : "sequence", i);
  }
  return infer(layer);
}

// The starts of the spans, on the host.
static paddle_error find_spans(pd_layer *layer, pd_ints *spans) {
  const settings *s = layer->node->settings;
  pd_ints starts = layer->in[0]->starts[s->level];
  *spans = starts;
  if (s->stride == 0) return kPD_NO_ERROR;
  PD_TRY(pd_layer_host_ints(layer, spans, layer->out->value.rows + 1));
  int *next = spans->data;
  *next++ = 0;
  for (size_t i = 0; i < pd_span_count(starts); i++) {
    size_t length = pd_span_length(starts, i), windows = pd_div_up(length, s->stride);
    size_t missing = layer->node->config->select_first ? windows * s->stride - length : 0;
    for (size_t w = 1; w <= windows; w++) {
      *next++ = starts.data[i] + (int)pd_min(w * s->stride - missing, length);
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error upload_spans(pd_layer *layer, pd_ints *spans) {
  PD_TRY(find_spans(layer, spans));
  return pd_layer_upload_ints(layer, spans, *spans);
}

static paddle_error forward_max(pd_layer *layer) {
  pd_block out = layer->out->value;
  pd_ints spans, *winners = layer->state;
  bool gives_rows = layer->node->config->output_max_index;
  *winners = (pd_ints){0};
  PD_TRY(upload_spans(layer, &spans));
  if (gives_rows || pd_layer_records(layer)) {
    PD_TRY(pd_layer_keep_ints(layer, winners, out.rows * out.cols));
  }
  PD_TRY(layer->backend->sequence_max(out, winners->data, layer->in[0]->value, spans.data));
  if (!gives_rows) return pd_layer_add_bias(layer);
  return pd_ints_to_reals(layer->backend, pd_block_reshaped(out, 1, winners->count), *winners);
}

static paddle_error backward_max(pd_layer *layer) {
  if (layer->node->config->output_max_index) return kPD_NO_ERROR;
  const pd_ints *winners = layer->state;
  pd_block gradient;
  PD_TRY(pd_layer_bias_backward(layer));
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  return layer->backend->sequence_max_gradient(gradient, layer->gradient, winners->data);
}

static paddle_error forward_average(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_block out = layer->out->value, in = layer->in[0]->value;
  pd_ints spans;
  PD_TRY(upload_spans(layer, &spans));
  PD_TRY(in.rows == 0 ? pd_fill(layer->backend, out, 0)
                      : layer->backend->sequence_pool(out, in, spans.data, s->pooling, 0));
  return pd_layer_add_bias(layer);
}

static paddle_error backward_average(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_block gradient;
  pd_ints spans;
  PD_TRY(pd_layer_bias_backward(layer));
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(upload_spans(layer, &spans));
  return layer->backend->sequence_pool_gradient(gradient, layer->gradient, spans.data, s->pooling);
}

static paddle_error find_instances(pd_layer *layer, pd_ints *rows) {
  pd_ints spans;
  PD_TRY(find_spans(layer, &spans));
  PD_TRY(pd_layer_host_ints(layer, rows, pd_span_count(spans)));
  for (size_t i = 0; i < rows->count; i++) {
    rows->data[i] = layer->node->config->select_first ? spans.data[i] : spans.data[i + 1] - 1;
  }
  return kPD_NO_ERROR;
}

static paddle_error forward_instance(pd_layer *layer) {
  pd_ints rows;
  PD_TRY(find_instances(layer, &rows));
  PD_TRY(pd_layer_pick_rows(layer, layer->out->value, layer->in[0]->value, rows, 0));
  return pd_layer_add_bias(layer);
}

static paddle_error backward_instance(pd_layer *layer) {
  pd_ints rows;
  PD_TRY(find_instances(layer, &rows));
  PD_TRY(pd_picked_rows_backward(layer, 0, rows));
  return pd_layer_bias_backward(layer);
}

const pd_layer_ops pd_layer_max = {.type = "max",
                                   .flags = PD_LAYER_FINISHES,
                                   .min_inputs = 1,
                                   .max_inputs = 1,
                                   .init = init_max,
                                   .infer = infer_picked,
                                   .forward = forward_max,
                                   .backward = backward_max};

const pd_layer_ops pd_layer_average = {.type = "average",
                                       .flags = PD_LAYER_FINISHES,
                                       .min_inputs = 1,
                                       .max_inputs = 1,
                                       .init = init_average,
                                       .infer = infer,
                                       .forward = forward_average,
                                       .backward = backward_average};

const pd_layer_ops pd_layer_seqlastins = {.type = "seqlastins",
                                          .flags = PD_LAYER_FINISHES,
                                          .min_inputs = 1,
                                          .max_inputs = 1,
                                          .init = init,
                                          .infer = infer_picked,
                                          .forward = forward_instance,
                                          .backward = backward_instance};
