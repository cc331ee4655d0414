// recurrent: h = activation(x + bias + previous h * weights), along each sequence.
#include "net/activation.h"
#include "net/layers/recurrent/cell.h"
#include "net/layers/recurrent/schedule.h"
#include "net/layers/sequence/spans.h"

typedef struct {
  const pd_activation *activation;
} settings;

static const pd_recurrent_matrix matrix = {.parts = 1};

static paddle_error init(pd_node *node) {
  PD_TRY(pd_expect_positive("its size", node->size));
  PD_TRY(pd_node_need_sequences(node, 0));
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  PD_TRY(pd_find_activation(&s->activation, node->config->active_type));
  if (s->activation->over_sequences) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "its active_type is %s, which needs the steps to come",
                   s->activation->name);
  }
  PD_TRY(pd_node_use_weight(node, 0, node->size, node->size));
  return pd_node_use_bias(node, node->size);
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  return pd_pack_recurrent(node, backend, weights, matrix);
}

// `states` has a row for each position of the schedule, which holds the input until its step.
static paddle_error run_step(pd_layer *layer, pd_block states, pd_ints steps, size_t step) {
  const pd_activation *activation = ((const settings *)layer->node->settings)->activation;
  paddle_activation fused = activation->apply ? kPD_ACT_LINEAR : activation->kernel;
  pd_block now = pd_block_sequence(states, steps.data, step);
  if (step == 0) {
    PD_TRY(pd_finish_layer(layer->backend, now, pd_layer_bias(layer), fused));
  } else {
    pd_block before = pd_block_rows(states, (size_t)steps.data[step - 1], now.rows);
    pd_dense_args product = pd_recurrent_product(layer, now, before, matrix);
    product.scale_out = 1;
    product.bias = pd_layer_bias(layer);
    product.activation = fused;
    PD_TRY(pd_dense(layer->backend, &product));
  }
  return activation->apply ? pd_layer_activate(layer, now, activation) : kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  pd_block out = layer->out->value, states;
  pd_schedule schedule;
  PD_TRY(
      pd_schedule_make(layer, &schedule, layer->in[0]->starts[0], layer->node->config->reversed));
  PD_TRY(pd_layer_scratch(layer, &states, out.rows, out.cols));
  PD_TRY(pd_layer_pick_rows(layer, states, layer->in[0]->value, schedule.rows, 0));
  for (size_t step = 0; step < pd_schedule_steps(&schedule); step++) {
    PD_TRY(run_step(layer, states, schedule.steps, step));
  }
  return pd_layer_pick_rows(layer, out, states, schedule.positions, 0);
}

const pd_layer_ops pd_layer_recurrent = {.type = "recurrent",
                                         .min_inputs = 1,
                                         .max_inputs = 1,
                                         .init = init,
                                         .pack = pack,
                                         .forward = forward};
