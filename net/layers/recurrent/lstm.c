// lstmemory, over whole sequences, and lstm_step, which is one step of it without the weights.
#include "net/activation.h"
#include "net/layers/recurrent/cell.h"
#include "net/layers/recurrent/walk.h"

enum { PEEPHOLES = 3 };

static const pd_recurrent_matrix matrix = {.parts = PD_LSTM_PARTS};

// What a forward leaves for its backward. A step needs only the gates.
typedef struct {
  pd_block gates, memory;
  pd_block hidden;  // the output before dropout
} record;

static paddle_error init(pd_node *node) {
  node->state_size = sizeof(record);
  PD_TRY(pd_node_init_cell(node, PD_CELL_LSTM));
  PD_TRY(pd_check_drop_rate(node));
  node->inputs[0].needs.levels = 1;
  PD_TRY(pd_node_use_weight(node, 0, node->size, PD_LSTM_PARTS * node->size));
  return pd_node_require_bias(node, (PD_LSTM_PARTS + PEEPHOLES) * node->size);
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  return pd_pack_recurrent(node, backend, weights, matrix);
}

// `cell` has the operands that all steps share.
static paddle_error walk_forward(pd_layer *layer, const pd_walk *walk, pd_cell_args cell) {
  size_t size = layer->node->size;
  pd_block hidden, products;
  PD_TRY(pd_layer_scratch(layer, &hidden, pd_schedule_live(&walk->schedule, 0), size));
  PD_TRY(pd_layer_scratch(layer, &products, pd_schedule_live(&walk->schedule, 1),
                          PD_LSTM_PARTS * size));
  for (size_t step = 0; step < pd_schedule_steps(&walk->schedule); step++) {
    pd_walk_step now = pd_walk_at(walk, step);
    cell.rows = now.rows;
    cell.previous = now.previous;
    cell.memory = now.state;
    cell.hidden = pd_block_rows(hidden, 0, now.state.rows);
    if (step > 0) {
      cell.products = pd_block_rows(products, 0, now.state.rows);
      pd_dense_args product = pd_recurrent_product(layer, cell.products, cell.hidden, matrix);
      PD_TRY(pd_dense(layer->backend, &product));
    }
    PD_TRY(layer->backend->cell(&cell));
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  record *kept = layer->state;
  pd_block out = layer->out->value;
  pd_walk walk;
  PD_TRY(pd_walk_start(layer, &walk));
  PD_TRY(pd_keep_gates(layer, &kept->gates));
  kept->memory = walk.states;
  kept->hidden = out;

  pd_cell_args cell = pd_layer_cell(layer, PD_CELL_LSTM);
  cell.bias = pd_layer_bias(layer);
  cell.peepholes = cell.bias + cell.input.cols;
  cell.output = out;
  cell.gates = kept->gates;
  PD_TRY(walk_forward(layer, &walk, cell));
  if (pd_layer_records(layer) && layer->node->config->drop_rate > 0) {
    PD_TRY(pd_layer_keep(layer, &kept->hidden, out.rows, out.cols));
    PD_TRY(pd_affine(layer->backend, kept->hidden, out, 1, 0));
  }
  return pd_layer_drop(layer);
}

// The peepholes are in the bias from `first` on. Their gradient is summed by rows first, so that
// it does not depend on how threads share those.
static paddle_error open_peepholes(pd_layer *layer, pd_cell_gradient_args *cell, size_t first,
                                   size_t rows) {
  size_t count = PEEPHOLES * layer->node->size;
  if (pd_layer_bias(layer)) cell->peepholes = pd_layer_bias(layer) + first;
  if (!pd_bias_gradient(layer, first + count).data) return kPD_NO_ERROR;
  PD_TRY(pd_layer_scratch(layer, &cell->peephole_terms, rows, count));
  return pd_fill(layer->backend, cell->peephole_terms, 0);
}

static paddle_error close_peepholes(pd_layer *layer, pd_block terms, size_t first) {
  if (!terms.data) return kPD_NO_ERROR;
  pd_block bias = pd_bias_gradient(layer, first + terms.cols);
  return pd_sum_columns(layer->backend, pd_block_window(bias, (pd_window){0, 1, first, terms.cols}),
                        terms, 1, 1);
}

// A sequence joins at its last step, where its rows of the gradients are still zeros.
static paddle_error walk_back(pd_layer *layer, const pd_walk *walk, pd_cell_gradient_args cell) {
  pd_block hidden, carried, products;
  PD_TRY(pd_walk_zeros(layer, walk, &hidden, layer->node->size));
  PD_TRY(pd_walk_zeros(layer, walk, &carried, layer->node->size));
  PD_TRY(pd_layer_scratch(layer, &products, pd_schedule_live(&walk->schedule, 1), cell.gates.cols));
  for (size_t step = pd_schedule_steps(&walk->schedule); step-- > 0;) {
    pd_walk_step now = pd_walk_at(walk, step);
    cell.rows = now.rows;
    cell.previous = now.previous;
    cell.memory = now.state;
    cell.hidden = pd_block_rows(hidden, 0, now.state.rows);
    cell.carried = pd_block_rows(carried, 0, now.state.rows);
    cell.products = step > 0 ? pd_block_rows(products, 0, now.state.rows) : (pd_block){0};
    PD_TRY(layer->backend->cell_gradient(&cell));
    if (step > 0) PD_TRY(pd_recurrent_state_gradient(layer, cell.hidden, cell.products, matrix, 0));
  }
  return kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  const record *kept = layer->state;
  pd_walk walk;
  PD_TRY(pd_layer_drop_backward(layer));
  PD_TRY(pd_walk_again(layer, &walk, kept->memory));
  pd_cell_gradient_args cell = pd_layer_cell_gradient(layer, PD_CELL_LSTM, kept->gates);
  cell.output = layer->gradient;
  PD_TRY(open_peepholes(layer, &cell, cell.gates.cols, pd_schedule_live(&walk.schedule, 0)));
  PD_TRY(walk_back(layer, &walk, cell));
  PD_TRY(close_peepholes(layer, cell.peephole_terms, cell.gates.cols));
  PD_TRY(
      pd_recurrent_weight_gradient_along(layer, kept->hidden, cell.gates, matrix, layer->gradient));
  return pd_pass_gates_back(layer, cell.gates, true);
}

static paddle_error init_step(pd_node *node) {
  PD_TRY(pd_node_init_cell(node, PD_CELL_LSTM));
  node->port_count = 2;
  node->state_size = sizeof(record);
  return pd_node_use_bias(node, PEEPHOLES * node->size);
}

static paddle_error infer_step(pd_layer *layer) {
  pd_signal_shape(&layer->ports[1].signal, layer->out->value.rows, layer->node->size);
  return kPD_NO_ERROR;
}

static paddle_error forward_step(pd_layer *layer) {
  record *kept = layer->state;
  PD_TRY(pd_keep_gates(layer, &kept->gates));
  pd_cell_args cell = pd_layer_cell(layer, PD_CELL_LSTM);
  cell.hidden = layer->out->value;
  cell.memory = layer->ports[1].signal.value;
  cell.previous = layer->in[1]->value;
  cell.peepholes = pd_layer_bias(layer);
  cell.gates = kept->gates;
  return layer->backend->cell(&cell);
}

static paddle_error backward_step(pd_layer *layer) {
  const record *kept = layer->state;
  pd_cell_gradient_args cell = pd_layer_cell_gradient(layer, PD_CELL_LSTM, kept->gates);
  cell.previous = layer->in[1]->value;
  cell.memory = layer->ports[1].signal.value;
  cell.hidden = layer->gradient;
  PD_TRY(pd_output_gradient(layer, 1, &cell.carried));
  PD_TRY(open_peepholes(layer, &cell, 0, cell.gates.rows));
  PD_TRY(layer->backend->cell_gradient(&cell));
  PD_TRY(close_peepholes(layer, cell.peephole_terms, 0));
  PD_TRY(pd_pass_gates_back(layer, cell.gates, false));
  return pd_add_input_gradient(layer, 1, cell.carried, 1);
}

const pd_layer_ops pd_layer_lstmemory = {.type = "lstmemory",
                                         .min_inputs = 1,
                                         .max_inputs = 1,
                                         .init = init,
                                         .pack = pack,
                                         .forward = forward,
                                         .backward = backward};

const pd_layer_ops pd_layer_lstm_step = {.type = "lstm_step",
                                         .min_inputs = 2,
                                         .max_inputs = 2,
                                         .second_output = "state",
                                         .init = init_step,
                                         .infer = infer_step,
                                         .forward = forward_step,
                                         .backward = backward_step};

static paddle_error refuse_grids(pd_node *node) {
  (void)node;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "an LSTM over a grid is not supported: it needs each sample's grid size, which "
                 "arguments cannot carry");
}

const pd_layer_ops pd_layer_mdlstmemory = {
    .type = "mdlstmemory", .max_inputs = PD_NONE, .init = refuse_grids};
