// recurrent: h = activation(x + bias + previous h * weights), along each sequence.
#include "net/activation.h"
#include "net/layers/recurrent/cell.h"
#include "net/layers/recurrent/schedule.h"
#include "net/layers/sequence/spans.h"

typedef struct {
  const pd_activation *activation;
} settings;

// With a row for each position of the schedule.
typedef struct {
  pd_block states;  // a row holds the input until its step
  pd_block basis;   // what the activation's derivative reads
} record;

static const pd_recurrent_matrix matrix = {.parts = 1};

static const pd_activation *activation_of(const pd_layer *layer) {
  return ((const settings *)layer->node->settings)->activation;
}

static paddle_error init(pd_node *node) {
  node->state_size = sizeof(record);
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

static paddle_error run_step(pd_layer *layer, pd_ints steps, size_t step) {
  const record *kept = layer->state;
  const pd_activation *activation = activation_of(layer);
  paddle_activation fused = activation->apply ? kPD_ACT_LINEAR : activation->kernel;
  pd_block now = pd_block_sequence(kept->states, steps.data, step);
  if (step == 0) {
    PD_TRY(pd_finish_layer(layer->backend, now, pd_layer_bias(layer), fused));
  } else {
    pd_block before = pd_block_rows(kept->states, (size_t)steps.data[step - 1], now.rows);
    pd_dense_args product = pd_recurrent_product(layer, now, before, matrix);
    product.scale_out = 1;
    product.bias = pd_layer_bias(layer);
    product.activation = fused;
    PD_TRY(pd_dense(layer->backend, &product));
  }
  if (kept->basis.data != kept->states.data) {
    PD_TRY(pd_affine(layer->backend, pd_block_sequence(kept->basis, steps.data, step), now, 1, 0));
  }
  return activation->apply ? pd_layer_activate(layer, now, activation) : kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  record *kept = layer->state;
  pd_block out = layer->out->value;
  pd_schedule schedule;
  PD_TRY(pd_schedule_along_input(layer, &schedule));
  PD_TRY(pd_layer_keep(layer, &kept->states, out.rows, out.cols));
  kept->basis = kept->states;
  if (pd_layer_records(layer) && activation_of(layer)->derives_from_input) {
    PD_TRY(pd_layer_keep(layer, &kept->basis, out.rows, out.cols));
  }
  PD_TRY(pd_layer_pick_rows(layer, kept->states, layer->in[0]->value, schedule.rows, 0));
  for (size_t step = 0; step < pd_schedule_steps(&schedule); step++) {
    PD_TRY(run_step(layer, schedule.steps, step));
  }
  return pd_layer_pick_rows(layer, out, kept->states, schedule.positions, 0);
}

// The step's rows of `gradients` go from those of its states to those of its sums.
static paddle_error step_back(pd_layer *layer, pd_block gradients, pd_ints steps, size_t step) {
  const record *kept = layer->state;
  pd_block now = pd_block_sequence(gradients, steps.data, step);
  PD_TRY(pd_layer_derive(layer, now, pd_block_sequence(kept->basis, steps.data, step),
                         activation_of(layer)));
  if (step == 0) return kPD_NO_ERROR;
  pd_block before = pd_block_rows(gradients, (size_t)steps.data[step - 1], now.rows);
  return pd_recurrent_state_gradient(layer, before, now, matrix, 1);
}

static paddle_error backward(pd_layer *layer) {
  pd_block out = layer->out->value, gradients;
  pd_schedule schedule;
  PD_TRY(pd_schedule_along_input(layer, &schedule));
  PD_TRY(pd_layer_scratch(layer, &gradients, out.rows, out.cols));
  PD_TRY(pd_layer_pick_rows(layer, gradients, layer->gradient, schedule.rows, 0));
  for (size_t step = pd_schedule_steps(&schedule); step-- > 0;) {
    PD_TRY(step_back(layer, gradients, schedule.steps, step));
  }
  PD_TRY(pd_layer_pick_rows(layer, layer->gradient, gradients, schedule.positions, 0));
  PD_TRY(pd_recurrent_weight_gradient_along(layer, out, layer->gradient, matrix, gradients));
  PD_TRY(pd_layer_bias_backward(layer));
  return pd_add_input_gradient(layer, 0, layer->gradient, 1);
}

const pd_layer_ops pd_layer_recurrent = {.type = "recurrent",
                                         .min_inputs = 1,
                                         .max_inputs = 1,
                                         .init = init,
                                         .pack = pack,
                                         .forward = forward,
                                         .backward = backward};
