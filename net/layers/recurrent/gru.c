// gated_recurrent, over whole sequences, and gru_step, which is one step of it.
#include "net/layers/recurrent/cell.h"
#include "net/layers/recurrent/schedule.h"

// The parameter is these two matrices, one after the other.
static const pd_recurrent_matrix gates = {.slot = 0, .first = PD_GRU_UPDATE, .parts = 2};
static const pd_recurrent_matrix candidate = {.slot = 1, .first = PD_GRU_CANDIDATE, .parts = 1};

typedef struct {
  pd_block products;
  pd_block reset;  // the previous state times the reset gate
} workspace;

static paddle_error init_step(pd_node *node) {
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
  pd_window part = {0, state.rows, matrix.first * state.cols, matrix.parts * state.cols};
  pd_dense_args product =
      pd_recurrent_product(layer, pd_block_window(products, part), state, matrix);
  return pd_dense(layer->backend, &product);
}

// Gives the cell the products of its previous state.
static paddle_error find_products(const pd_layer *layer, pd_cell_args *cell, const workspace *w) {
  cell->products = pd_block_rows(w->products, 0, cell->hidden.rows);
  pd_cell_args reset = *cell;
  reset.kind = PD_CELL_GRU_RESET;
  reset.hidden = pd_block_rows(w->reset, 0, cell->hidden.rows);
  reset.output = (pd_block){0};
  PD_TRY(multiply(layer, cell->products, cell->previous, gates));
  PD_TRY(layer->backend->cell(&reset));
  return multiply(layer, cell->products, reset.hidden, candidate);
}

static paddle_error forward(pd_layer *layer) {
  pd_schedule schedule;
  pd_ints rows;
  pd_block hidden;
  workspace w;
  PD_TRY(
      pd_schedule_make(layer, &schedule, layer->in[0]->starts[0], layer->node->config->reversed));
  PD_TRY(pd_layer_upload_ints(layer, &rows, schedule.rows));
  PD_TRY(pd_layer_scratch(layer, &hidden, pd_schedule_live(&schedule, 0), layer->node->size));
  PD_TRY(make_workspace(layer, &w, pd_schedule_live(&schedule, 1)));
  PD_TRY(pd_fill(layer->backend, hidden, 0));

  pd_cell_args cell = pd_layer_cell(layer, PD_CELL_GRU);
  cell.bias = pd_layer_bias(layer);
  cell.output = layer->out->value;
  for (size_t step = 0; step < pd_schedule_steps(&schedule); step++) {
    pd_ints live = pd_schedule_rows(&schedule, rows, step);
    cell.rows = live.data;
    cell.previous = cell.hidden = pd_block_rows(hidden, 0, live.count);
    if (step > 0) PD_TRY(find_products(layer, &cell, &w));
    PD_TRY(layer->backend->cell(&cell));
  }
  return kPD_NO_ERROR;
}

static paddle_error forward_step(pd_layer *layer) {
  workspace w;
  PD_TRY(make_workspace(layer, &w, layer->out->value.rows));
  pd_cell_args cell = pd_layer_cell(layer, PD_CELL_GRU);
  cell.bias = pd_layer_bias(layer);
  cell.hidden = layer->out->value;
  cell.previous = layer->in[1]->value;
  PD_TRY(find_products(layer, &cell, &w));
  return layer->backend->cell(&cell);
}

const pd_layer_ops pd_layer_gated_recurrent = {.type = "gated_recurrent",
                                               .min_inputs = 1,
                                               .max_inputs = 1,
                                               .init = init,
                                               .pack = pack,
                                               .forward = forward};

const pd_layer_ops pd_layer_gru_step = {.type = "gru_step",
                                        .min_inputs = 2,
                                        .max_inputs = 2,
                                        .init = init_step,
                                        .pack = pack,
                                        .forward = forward_step};
