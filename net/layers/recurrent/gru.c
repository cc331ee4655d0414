// gated_recurrent, over whole sequences, and gru_step, which is one step of it.
#include "net/layers/recurrent/cell.h"
#include "net/layers/recurrent/walk.h"

// The parameter is these two matrices, one after the other.
static const pd_recurrent_matrix gates = {.slot = 0, .first = PD_GRU_UPDATE, .parts = 2};
static const pd_recurrent_matrix candidate = {.slot = 1, .first = PD_GRU_CANDIDATE, .parts = 1};

// For one step. Going backward, these are gradients.
typedef struct {
  pd_block products;
  pd_block reset;  // the previous state times the reset gate
} workspace;

// What a forward leaves for its backward.
typedef struct {
  pd_block gates, reset;  // with the rows of the input
  pd_block hidden;        // the states of a walk
} record;

static paddle_error init_step(pd_node *node) {
  node->state_size = sizeof(record);
  PD_TRY(pd_node_init_cell(node, PD_CELL_GRU));
  PD_TRY(pd_node_use_weight(node, 0, node->size, PD_GRU_PARTS * node->size));
  return pd_node_use_bias(node, PD_GRU_PARTS * node->size);
}

static paddle_error init(pd_node *node) {
  node->inputs[0].needs.levels = 1;
  return init_step(node);
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  PD_TRY(pd_pack_recurrent(node, backend, weights, gates));
  return pd_pack_recurrent(node, backend, weights, candidate);
}

static paddle_error make_workspace(pd_layer *layer, workspace *w, size_t rows) {
  PD_TRY(pd_layer_scratch(layer, &w->products, rows, PD_GRU_PARTS * layer->node->size));
  return pd_layer_scratch(layer, &w->reset, rows, layer->node->size);
}

static paddle_error multiply(const pd_layer *layer, pd_block products, pd_block state,
                             pd_recurrent_matrix matrix) {
  pd_dense_args product =
      pd_recurrent_product(layer, pd_recurrent_part(layer, products, matrix), state, matrix);
  return pd_dense(layer->backend, &product);
}

static paddle_error apply_reset(const pd_layer *layer, pd_cell_args cell, pd_block reset) {
  cell.kind = PD_CELL_GRU_RESET;
  cell.hidden = reset;
  cell.output = ((const record *)layer->state)->reset;
  return layer->backend->cell(&cell);
}

// A previous state of zeros has no products.
static paddle_error step_from_zeros(const pd_layer *layer, pd_cell_args cell) {
  if (pd_layer_records(layer)) PD_TRY(apply_reset(layer, cell, cell.hidden));
  return layer->backend->cell(&cell);
}

static paddle_error step_forward(const pd_layer *layer, pd_cell_args cell, const workspace *w) {
  pd_block reset = pd_block_rows(w->reset, 0, cell.hidden.rows);
  cell.products = pd_block_rows(w->products, 0, cell.hidden.rows);
  PD_TRY(multiply(layer, cell.products, cell.previous, gates));
  PD_TRY(apply_reset(layer, cell, reset));
  PD_TRY(multiply(layer, cell.products, reset, candidate));
  return layer->backend->cell(&cell);
}

// Sets the operands that all steps share.
static paddle_error start_forward(pd_layer *layer, pd_cell_args *cell) {
  record *kept = layer->state;
  *kept = (record){0};
  PD_TRY(pd_keep_gates(layer, &kept->gates));
  *cell = pd_layer_cell(layer, PD_CELL_GRU);
  cell->bias = pd_layer_bias(layer);
  cell->gates = kept->gates;
  if (!pd_layer_records(layer)) return kPD_NO_ERROR;
  return pd_layer_keep(layer, &kept->reset, kept->gates.rows, layer->node->size);
}

static paddle_error forward(pd_layer *layer) {
  pd_cell_args cell;
  pd_walk walk;
  workspace w;
  PD_TRY(start_forward(layer, &cell));
  PD_TRY(pd_walk_start(layer, &walk));
  PD_TRY(make_workspace(layer, &w, pd_schedule_live(&walk.schedule, 1)));
  ((record *)layer->state)->hidden = walk.states;
  cell.output = layer->out->value;
  for (size_t step = 0; step < pd_schedule_steps(&walk.schedule); step++) {
    pd_walk_step now = pd_walk_at(&walk, step);
    cell.rows = now.rows;
    cell.previous = now.previous;
    cell.hidden = now.state;
    PD_TRY(step > 0 ? step_forward(layer, cell, &w) : step_from_zeros(layer, cell));
  }
  return kPD_NO_ERROR;
}

static paddle_error forward_step(pd_layer *layer) {
  pd_cell_args cell;
  workspace w;
  PD_TRY(start_forward(layer, &cell));
  PD_TRY(make_workspace(layer, &w, layer->out->value.rows));
  cell.hidden = layer->out->value;
  cell.previous = layer->in[1]->value;
  return step_forward(layer, cell, &w);
}

static paddle_error derive_reset(const pd_layer *layer, pd_cell_gradient_args cell,
                                 pd_block of_reset) {
  cell.kind = PD_CELL_GRU_RESET;
  cell.hidden = of_reset;
  cell.output = (pd_block){0};
  return layer->backend->cell_gradient(&cell);
}

// The reset gate had no effect, and `previous` serves as the zeros that say so.
static paddle_error step_back_to_zeros(const pd_layer *layer, pd_cell_gradient_args cell) {
  PD_TRY(layer->backend->cell_gradient(&cell));
  return derive_reset(layer, cell, cell.previous);
}

static paddle_error step_back(const pd_layer *layer, pd_cell_gradient_args cell,
                              const workspace *w) {
  pd_block of_reset = pd_block_rows(w->reset, 0, cell.hidden.rows);
  cell.products = pd_block_rows(w->products, 0, cell.hidden.rows);
  PD_TRY(layer->backend->cell_gradient(&cell));
  PD_TRY(pd_recurrent_state_gradient(layer, of_reset, cell.products, candidate, 0));
  PD_TRY(derive_reset(layer, cell, of_reset));
  return pd_recurrent_state_gradient(layer, cell.carried, cell.products, gates, 1);
}

// A sequence joins at its last step, where its row of `carried` is still zeros.
static paddle_error backward(pd_layer *layer) {
  const record *kept = layer->state;
  pd_walk walk;
  pd_block carried;
  workspace w;
  PD_TRY(pd_walk_again(layer, &walk, kept->hidden));
  PD_TRY(pd_walk_zeros(layer, &walk, &carried, layer->node->size));
  PD_TRY(make_workspace(layer, &w, pd_schedule_live(&walk.schedule, 1)));
  pd_cell_gradient_args cell = pd_layer_cell_gradient(layer, PD_CELL_GRU, kept->gates);
  cell.output = layer->gradient;
  for (size_t step = pd_schedule_steps(&walk.schedule); step-- > 0;) {
    pd_walk_step now = pd_walk_at(&walk, step);
    cell.rows = now.rows;
    cell.previous = now.previous;
    cell.hidden = cell.carried = pd_block_rows(carried, 0, now.state.rows);
    PD_TRY(step > 0 ? step_back(layer, cell, &w) : step_back_to_zeros(layer, cell));
  }
  PD_TRY(pd_recurrent_weight_gradient_along(layer, layer->out->value, cell.gates, gates,
                                            layer->gradient));
  PD_TRY(pd_recurrent_weight_gradient(layer, kept->reset, cell.gates, candidate));
  return pd_pass_gates_back(layer, cell.gates, true);
}

static paddle_error backward_step(pd_layer *layer) {
  const record *kept = layer->state;
  workspace w;
  PD_TRY(make_workspace(layer, &w, layer->gradient.rows));
  pd_cell_gradient_args cell = pd_layer_cell_gradient(layer, PD_CELL_GRU, kept->gates);
  cell.previous = layer->in[1]->value;
  cell.hidden = cell.carried = layer->gradient;
  PD_TRY(step_back(layer, cell, &w));
  PD_TRY(pd_recurrent_weight_gradient(layer, cell.previous, cell.gates, gates));
  PD_TRY(pd_recurrent_weight_gradient(layer, kept->reset, cell.gates, candidate));
  PD_TRY(pd_pass_gates_back(layer, cell.gates, true));
  return pd_add_input_gradient(layer, 1, cell.carried, 1);
}

const pd_layer_ops pd_layer_gated_recurrent = {.type = "gated_recurrent",
                                               .min_inputs = 1,
                                               .max_inputs = 1,
                                               .init = init,
                                               .pack = pack,
                                               .forward = forward,
                                               .backward = backward};

const pd_layer_ops pd_layer_gru_step = {.type = "gru_step",
                                        .min_inputs = 2,
                                        .max_inputs = 2,
                                        .init = init_step,
                                        .pack = pack,
                                        .forward = forward_step,
                                        .backward = backward_step};
