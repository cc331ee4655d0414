// Each row of input 0, taken as a circle, convolved with that row of input 1.
#include "net/layers/dense/common.h"

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(pd_node_expect_input_size(node, 0, node->size));
  if (pd_input_size(node, 1) % 2 == 1) return kPD_NO_ERROR;
  return PD_BAD_MODEL("input 1 has size %zu, which must be odd", pd_input_size(node, 1));
}

// Columns of the output that one tap takes from a run of the input. Each tap has two, since the
// circle is cut where the row ends.
typedef struct {
  size_t tap, out, in, count;
} arc;

static size_t arc_count(const pd_layer *layer) { return 2 * layer->in[1]->value.cols; }

static arc arc_at(const pd_layer *layer, size_t number) {
  size_t size = layer->node->size, reach = layer->in[1]->value.cols / 2, tap = number / 2;
  size_t shift = (tap + size - reach % size) % size, rest = size - shift;
  return number % 2 == 0 ? (arc){tap, 0, shift, rest} : (arc){tap, rest, 0, shift};
}

static pd_strided tap_of(const pd_layer *layer, arc a) {
  return pd_every_column(pd_block_columns(layer->in[1]->value, a.tap, 1));
}

static paddle_error forward(pd_layer *layer) {
  for (size_t i = 0; i < arc_count(layer); i++) {
    arc a = arc_at(layer, i);
    PD_TRY(pd_dot_mul(layer->backend, pd_block_columns(layer->out->value, a.out, a.count),
                      pd_block_columns(layer->in[0]->value, a.in, a.count), tap_of(layer, a), 1,
                      a.tap > 0 ? 1 : 0));
  }
  return kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  const pd_backend *be = layer->backend;
  pd_block of_in, of_taps;
  PD_TRY(pd_input_gradient(layer, 0, &of_in));
  PD_TRY(pd_input_gradient(layer, 1, &of_taps));
  for (size_t i = 0; i < arc_count(layer); i++) {
    arc a = arc_at(layer, i);
    pd_block g = pd_block_columns(layer->gradient, a.out, a.count);
    if (of_in.data) {
      PD_TRY(pd_dot_mul(be, pd_block_columns(of_in, a.in, a.count), g, tap_of(layer, a), 1, 1));
    }
    if (of_taps.data) {
      pd_block in = pd_block_columns(layer->in[0]->value, a.in, a.count);
      pd_block of_tap = pd_block_columns(of_taps, a.tap, 1);
      PD_TRY(pd_reduce_rows(be, &(pd_row_reduce_args){PD_ROW_DOT, of_tap, g, in, 1, 1}));
    }
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_conv_shift = {.type = "conv_shift",
                                          .min_inputs = 2,
                                          .max_inputs = 2,
                                          .init = init,
                                          .forward = forward,
                                          .backward = backward};
