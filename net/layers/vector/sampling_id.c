// A column drawn from each row of probabilities.
#include "net/layer.h"

static paddle_error init(pd_node *node) {
  node->makes = PD_IDS;
  return pd_expect_positive("the size of its input", pd_input_size(node, 0));
}

static paddle_error infer(pd_layer *layer) {
  layer->out->parts = PD_IDS;
  layer->out->ids.count = layer->in[0]->value.rows;
  return kPD_NO_ERROR;
}

// The last column takes whatever the others leave.
static size_t column_at(const paddle_real *probabilities, size_t count, double draw) {
  double sum = 0;
  for (size_t column = 0; column + 1 < count; column++) {
    sum += (double)probabilities[column];
    if (sum > draw) return column;
  }
  return count - 1;
}

static paddle_error forward(pd_layer *layer) {
  pd_block in = layer->in[0]->value;
  uint64_t key = pd_random_mix(pd_layer_seed(layer));
  for (size_t row = 0; row < in.rows; row++) {
    layer->out->ids.data[row] = (int)column_at(pd_row(in, row), in.cols, pd_random_unit(key, row));
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_sampling_id = {.type = "sampling_id",
                                           .flags = PD_LAYER_ON_HOST,
                                           .min_inputs = 1,
                                           .max_inputs = 1,
                                           .init = init,
                                           .infer = infer,
                                           .forward = forward};
