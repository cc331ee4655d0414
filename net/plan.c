// Planning a batch: checking what each layer is given, and inferring what it will give.
#include "net/activation.h"
#include "net/network.h"

static const char *name_of(const pd_node_input *input) { return input->producer->config->name; }

paddle_error pd_check_input_ids(const pd_node_input *input, const pd_signal *signal) {
  const pd_needs *needs = &input->needs;
  if (needs->id_limit == 0 || !(signal->parts & PD_IDS)) return kPD_NO_ERROR;
  paddle_error error =
      pd_check_indices(signal->backend, "ids", signal->ids, needs->lowest_id, needs->id_limit);
  if (error) pd_message_prefix("its input \"%.200s\"", name_of(input));
  return error;
}

static paddle_error check_parts(const pd_node_input *input, const pd_signal *s) {
  const pd_needs *needs = &input->needs;
  unsigned usable = s->parts & needs->parts;
  if (!usable && needs->parts) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "its input \"%.200s\" holds %s, and must hold %s",
                   name_of(input), pd_parts_text(s->parts), pd_parts_text(needs->parts));
  }
  if ((usable & PD_MATRIX_PARTS) && needs->width > 0 && s->value.cols != needs->width) {
    return PD_BAD_BATCH("its input \"%.200s\" is %zu wide, and must be %zu", name_of(input),
                        s->value.cols, needs->width);
  }
  if (usable == PD_IDS && s->ids.count != pd_signal_rows(s)) {
    return PD_BAD_BATCH("its input \"%.200s\" has %zu ids for %zu rows", name_of(input),
                        s->ids.count, pd_signal_rows(s));
  }
  return kPD_NO_ERROR;
}

static paddle_error check_starts(const pd_node_input *input, const pd_signal *s) {
  unsigned levels = pd_signal_levels(s);
  if (levels < input->needs.levels) {
    return PD_BAD_BATCH(
        "its input \"%.200s\" has %u levels of sequence start positions, and needs %u",
        name_of(input), levels, input->needs.levels);
  }
  if (levels == 0 || input->needs.any_starts) return kPD_NO_ERROR;
  int last = s->starts[0].data[s->starts[0].count - 1];
  if ((size_t)last == pd_signal_rows(s)) return kPD_NO_ERROR;
  return PD_BAD_BATCH("its input \"%.200s\" has %zu rows, and its start positions end at %d",
                      name_of(input), pd_signal_rows(s), last);
}

static paddle_error check_inputs(pd_layer *layer) {
  const pd_node *node = layer->node;
  size_t leader = PD_NONE;  // the input whose rows the others must match
  for (size_t i = 0; i < node->input_count; i++) {
    const pd_node_input *input = &node->inputs[i];
    const pd_signal *s = layer->in[i] = &layer->sources[i]->signal;
    PD_TRY(check_parts(input, s));
    PD_TRY(check_starts(input, s));
    if (s->backend) PD_TRY(pd_check_input_ids(input, s));
    if (input->needs.any_rows) continue;
    if (leader == PD_NONE) leader = i;
    if (pd_signal_rows(s) != pd_signal_rows(layer->in[leader])) {
      return PD_BAD_BATCH("its input \"%.200s\" has %zu rows, and \"%.200s\" has %zu",
                          name_of(input), pd_signal_rows(s), name_of(&node->inputs[leader]),
                          pd_signal_rows(layer->in[leader]));
    }
  }
  return kPD_NO_ERROR;
}

static void assume_usual_output(pd_layer *layer) {
  const pd_node *node = layer->node;
  for (size_t i = 0; i < node->port_count; i++) layer->ports[i].signal = (pd_signal){0};
  pd_signal *out = layer->out;
  if (node->makes & PD_DENSE) {
    pd_signal_shape(out, node->input_count > 0 ? pd_signal_rows(layer->in[0]) : 0, node->size);
  }
  if (node->sequence_source == PD_NONE) return;
  out->starts[0] = layer->in[node->sequence_source]->starts[0];
  out->starts[1] = layer->in[node->sequence_source]->starts[1];
}

paddle_error pd_plan_layer(pd_layer *layer) {
  const pd_node *node = layer->node;
  PD_TRY(check_inputs(layer));
  assume_usual_output(layer);
  if (node->ops->infer) {
    pd_run_mark mark = pd_mark_scratch(layer->run);
    PD_TRY(pd_rewind_scratch(layer->run, mark, node->ops->infer(layer)));
  }
  // An infer may have copied the signal of an input that has been computed.
  for (size_t i = 0; i < node->port_count; i++) pd_port_publish(&layer->ports[i], NULL);
  return kPD_NO_ERROR;
}

paddle_error pd_plan_layers(size_t *end, pd_network *network, size_t first) {
  for (*end = first; *end < network->count;) {
    pd_layer *layer = &network->layers[(*end)++];
    unsigned flags = layer->node->ops->flags;
    if (flags & PD_LAYER_SOURCE) continue;
    paddle_error error = pd_plan_layer(layer);
    if (!error && !(flags & PD_LAYER_SIZES_ITSELF)) error = pd_layer_check_finish(layer);
    if (error) return pd_in_layer(layer->node->config, error);
    if (flags & PD_LAYER_SIZES_ITSELF) break;
  }
  return kPD_NO_ERROR;
}
