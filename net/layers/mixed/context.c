// The projection `context`: neighbouring rows of a sequence side by side.
#include <inttypes.h>
#include <limits.h>

#include "net/layers/dense/common.h"
#include "net/layers/mixed/term.h"

// The rows of the weight that stand in before a sequence, and those after it.
static int64_t front_rows(const Pd__ProjectionConfig *config) {
  return config->context_start < 0 ? -(int64_t)config->context_start : 0;
}

static int64_t back_rows(const Pd__ProjectionConfig *config) {
  int64_t last = (int64_t)config->context_start + config->context_length - 1;
  return last > 0 ? last : 0;
}

static size_t padding_rows(const Pd__ProjectionConfig *config) {
  return config->trainable_padding ? (size_t)(front_rows(config) + back_rows(config)) : 0;
}

static paddle_error init(pd_node *node, const pd_term *term) {
  const Pd__ProjectionConfig *config = term->projection;
  PD_TRY(pd_term_check_input_size(node, term));
  if (config->context_length < 1) {
    return PD_BAD_MODEL("its context_length is %" PRId32 ", and must be at least 1",
                        config->context_length);
  }
  size_t size = 0, padding = padding_rows(config);
  PD_TRY(PD_COUNT_VALUES(&size, (uint64_t)config->context_length, config->input_size));
  PD_TRY(pd_expect_equal("its output_size", term->size, size));
  if (padding > INT_MAX) {
    return PD_BAD_MODEL("it has %zu rows of padding, and the limit is %d", padding, INT_MAX);
  }
  node->inputs[term->inputs[0]].needs.levels = 1;
  if (padding == 0) return kPD_NO_ERROR;
  return pd_node_use_weight(node, term->inputs[0], padding, config->input_size);
}

// For each row, the row `shift` further on: in the input or in the padding, and -1 in the other.
static void list_neighbours(int *rows, pd_ints starts, int64_t shift, bool of_padding,
                            int64_t front) {
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    int first = starts.data[s], end = starts.data[s + 1];
    for (int row = first; row < end; row++) {
      int64_t wanted = row + shift;
      bool outside = wanted < first || wanted >= end;
      if (outside) wanted += front - (wanted < first ? first : end);
      rows[row] = outside == of_padding ? (int)wanted : -1;
    }
  }
}

// The neighbours for each place in the window in turn, as one upload.
static paddle_error list_windows(pd_layer *layer, const pd_term *term, pd_ints *rows,
                                 bool of_padding) {
  const Pd__ProjectionConfig *config = term->projection;
  const pd_signal *in = layer->in[term->inputs[0]];
  size_t length = (size_t)config->context_length;
  PD_TRY(pd_layer_host_ints(layer, rows, length * in->value.rows));
  for (size_t j = 0; j < length; j++) {
    list_neighbours(rows->data + j * in->value.rows, in->starts[0],
                    config->context_start + (int64_t)j, of_padding, front_rows(config));
  }
  return pd_layer_upload_ints(layer, rows, *rows);
}

static paddle_error look_up(pd_layer *layer, const pd_term *term, pd_block out, bool add,
                            pd_block source, bool of_padding) {
  pd_ints rows;
  PD_TRY(list_windows(layer, term, &rows, of_padding));
  for (size_t j = 0; j < (size_t)term->projection->context_length; j++) {
    PD_TRY(layer->backend->select_rows(pd_block_columns(out, j * source.cols, source.cols), source,
                                       rows.data + j * out.rows, add ? 1 : 0));
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  pd_block in = pd_term_input(layer, term, 0);
  pd_block padding =
      pd_layer_weight(layer, term->inputs[0], padding_rows(term->projection), in.cols);
  PD_TRY(look_up(layer, term, out, add, in, false));
  return padding.rows > 0 ? look_up(layer, term, out, true, padding, true) : kPD_NO_ERROR;
}

static paddle_error give_back(pd_layer *layer, const pd_term *term, pd_block to, pd_block gradient,
                              bool of_padding) {
  pd_ints rows;
  if (!to.data) return kPD_NO_ERROR;
  PD_TRY(list_windows(layer, term, &rows, of_padding));
  for (size_t j = 0; j < (size_t)term->projection->context_length; j++) {
    PD_TRY(layer->backend->add_to_rows(to, pd_block_columns(gradient, j * to.cols, to.cols),
                                       rows.data + j * gradient.rows, 1));
  }
  return kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer, const pd_term *term, pd_block gradient) {
  pd_block in;
  PD_TRY(pd_input_gradient(layer, term->inputs[0], &in));
  PD_TRY(give_back(layer, term, in, gradient, false));
  pd_block padding =
      pd_weight_gradient(layer, term->inputs[0], padding_rows(term->projection), in.cols);
  return give_back(layer, term, padding, gradient, true);
}

const pd_term_ops pd_projection_context = {
    .type = "context", .init = init, .forward = forward, .backward = backward};
