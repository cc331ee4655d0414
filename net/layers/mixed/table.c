// The projection `table`, an embedding: the row of the weight that each id names, or zeros for -1.
#include "net/layers/mixed/term.h"

static paddle_error init(pd_node *node, const pd_term *term) {
  uint64_t rows = term->projection->input_size;
  PD_TRY(pd_expect_positive("its input_size", rows));
  PD_TRY(pd_node_use_weight(node, term->inputs[0], rows, term->size));
  pd_node_reads_rows(node, term->inputs[0], term->size);
  return pd_node_need_ids(node, term->inputs[0], -1, rows);
}

static paddle_error forward(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  size_t input = term->inputs[0];
  pd_block table = pd_layer_weight(layer, input, (size_t)term->projection->input_size, term->size);
  return layer->backend->select_rows(out, table, layer->in[input]->ids.data, add ? 1 : 0);
}

static paddle_error backward(pd_layer *layer, const pd_term *term, pd_block gradient) {
  size_t input = term->inputs[0], rows = (size_t)term->projection->input_size;
  pd_ints ids = layer->in[input]->ids;
  pd_block table;
  PD_TRY(pd_table_gradient(layer, input, &table, rows, term->size, ids));
  return table.data ? layer->backend->add_to_rows(table, gradient, ids.data, 1) : kPD_NO_ERROR;
}

const pd_term_ops pd_projection_table = {
    .type = "table", .init = init, .forward = forward, .backward = backward};
