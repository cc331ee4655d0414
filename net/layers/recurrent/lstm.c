// lstmemory, over whole sequences, and lstm_step, which is one step of it without the weights.
#include "net/activation.h"
#include "net/layers/recurrent/cell.h"
#include "net/layers/recurrent/schedule.h"

enum { PEEPHOLES = 3 };

static const pd_recurrent_matrix matrix = {.parts = PD_LSTM_PARTS};

static paddle_error init(pd_node *node) {
  PD_TRY(pd_node_init_cell(node, PD_CELL_LSTM));
  PD_TRY(pd_check_drop_rate(node));
  node->inputs[0].needs.levels = 1;
  PD_TRY(pd_node_use_weight(node, 0, node->size, PD_LSTM_PARTS * node->size));
  return pd_node_require_bias(node, (PD_LSTM_PARTS + PEEPHOLES) * node->size);
}

static paddle_error pack(const pd_node *node, const pd_backend *backend, pd_weight *weights) {
  return pd_pack_recurrent(node, backend, weights, matrix);
}

static paddle_error forward(pd_layer *layer) {
  size_t size = layer->node->size;
  pd_schedule schedule;
  pd_ints rows;
  pd_block hidden, memory, products;
  PD_TRY(
      pd_schedule_make(layer, &schedule, layer->in[0]->starts[0], layer->node->config->reversed));
  PD_TRY(pd_layer_upload_ints(layer, &rows, schedule.rows));
  PD_TRY(pd_layer_scratch(layer, &hidden, pd_schedule_live(&schedule, 0), size));
  PD_TRY(pd_layer_scratch(layer, &memory, hidden.rows, size));
  PD_TRY(pd_layer_scratch(layer, &products, pd_schedule_live(&schedule, 1), PD_LSTM_PARTS * size));
  PD_TRY(pd_fill(layer->backend, memory, 0));

  pd_cell_args cell = pd_layer_cell(layer, PD_CELL_LSTM);
  cell.bias = pd_layer_bias(layer);
  cell.peepholes = cell.bias + PD_LSTM_PARTS * size;
  cell.output = layer->out->value;
  for (size_t step = 0; step < pd_schedule_steps(&schedule); step++) {
    pd_ints live = pd_schedule_rows(&schedule, rows, step);
    cell.rows = live.data;
    cell.hidden = pd_block_rows(hidden, 0, live.count);
    cell.previous = cell.memory = pd_block_rows(memory, 0, live.count);
    if (step > 0) {
      cell.products = pd_block_rows(products, 0, live.count);
      pd_dense_args product = pd_recurrent_product(layer, cell.products, cell.hidden, matrix);
      PD_TRY(pd_dense(layer->backend, &product));
    }
    PD_TRY(layer->backend->cell(&cell));
  }
  return pd_layer_drop(layer);
}

static paddle_error init_step(pd_node *node) {
  PD_TRY(pd_node_init_cell(node, PD_CELL_LSTM));
  node->port_count = 2;
  return pd_node_use_bias(node, PEEPHOLES * node->size);
}

static paddle_error infer_step(pd_layer *layer) {
  pd_signal_shape(&layer->ports[1].signal, layer->out->value.rows, layer->node->size);
  return kPD_NO_ERROR;
}

static paddle_error forward_step(pd_layer *layer) {
  pd_cell_args cell = pd_layer_cell(layer, PD_CELL_LSTM);
  cell.hidden = layer->out->value;
  cell.memory = layer->ports[1].signal.value;
  cell.previous = layer->in[1]->value;
  cell.peepholes = pd_layer_bias(layer);
  return layer->backend->cell(&cell);
}

const pd_layer_ops pd_layer_lstmemory = {.type = "lstmemory",
                                         .min_inputs = 1,
                                         .max_inputs = 1,
                                         .init = init,
                                         .pack = pack,
                                         .forward = forward};

const pd_layer_ops pd_layer_lstm_step = {.type = "lstm_step",
                                         .min_inputs = 2,
                                         .max_inputs = 2,
                                         .second_output = "state",
                                         .init = init_step,
                                         .infer = infer_step,
                                         .forward = forward_step};

static paddle_error refuse_grids(pd_node *node) {
  (void)node;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "an LSTM over a grid is not supported: it needs each sample's grid size, which "
                 "arguments cannot carry");
}

const pd_layer_ops pd_layer_mdlstmemory = {
    .type = "mdlstmemory", .max_inputs = PD_NONE, .init = refuse_grids};
