#include "net/layers/cost/picks.h"

#include <limits.h>

#include "math/transfer.h"

paddle_error pd_node_use_tables(pd_node *node, size_t table_count, size_t rows) {
  PD_TRY(pd_expect_equal("its size", node->size, 1));
  if (node->config->num_classes > INT_MAX) {
    return PD_BAD_MODEL("its num_classes is %u, and the limit is %d", node->config->num_classes,
                        INT_MAX);
  }
  for (size_t i = 0; i < table_count; i++) {
    PD_TRY(pd_expect_positive("the size of an input", pd_input_size(node, i)));
    PD_TRY(pd_node_use_weight(node, i, rows, pd_input_size(node, i)));
    pd_node_reads_rows(node, i, pd_input_size(node, i));
  }
  PD_TRY(pd_node_use_bias(node, rows));
  pd_node_reads_rows(node, node->input_count, 1);
  return kPD_NO_ERROR;
}

paddle_error pd_picks_open(pd_layer *layer, pd_picks *picks, size_t table_count, size_t table_rows,
                           size_t most) {
  size_t batch = layer->out->value.rows;
  pd_ints offsets, rows;
  PD_TRY(pd_layer_host_ints(layer, &offsets, batch + 1));
  PD_TRY(pd_layer_host_ints(layer, &rows, most));
  offsets.data[0] = 0;
  *picks =
      (pd_picks){offsets.data, rows.data, NULL, {.rows = batch, .cols = table_rows}, table_count};
  return pd_layer_keep_on_host(layer, &picks->values, most, sizeof *picks->values);
}

static paddle_error keep_copy(pd_layer *layer, int **copy, const int *on_host, size_t count) {
  pd_ints kept;
  PD_TRY(pd_layer_keep_ints(layer, &kept, count));
  *copy = kept.data;
  return pd_copy_bytes(layer->backend, kept.data, on_host, count * sizeof(int));
}

static pd_block table_of(const pd_layer *layer, const pd_picks *picks, size_t input) {
  return pd_layer_weight(layer, input, picks->scores.cols, pd_input_size(layer->node, input));
}

paddle_error pd_picks_score(pd_layer *layer, pd_picks *picks) {
  pd_csr *scores = &picks->scores;
  pd_block column, bias = {pd_layer_bias(layer), scores->cols, 1, 1};
  scores->nnz = (size_t)picks->offsets[scores->rows];
  PD_TRY(keep_copy(layer, &scores->offsets, picks->offsets, scores->rows + 1));
  PD_TRY(keep_copy(layer, &scores->indices, picks->rows, scores->nnz));
  PD_TRY(pd_layer_keep(layer, &column, scores->nnz, 1));
  scores->values = column.data;
  if (bias.data) PD_TRY(layer->backend->select_rows(column, bias, scores->indices, 0));
  for (size_t i = 0; i < picks->table_count; i++) {
    pd_block in = layer->in[i]->value;
    pd_strided table = pd_transposed(pd_strided_of(table_of(layer, picks, i)));
    PD_TRY(layer->backend->sampled_mul(&(pd_sampled_mul_args){
        *scores, pd_strided_of(in), table, in.cols, 1, i > 0 || bias.data ? 1 : 0}));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_picks_download(pd_layer *layer, const pd_picks *picks) {
  return pd_copy_bytes(layer->backend, picks->values, picks->scores.values,
                       picks->scores.nnz * sizeof(paddle_real));
}

paddle_error pd_picks_upload(pd_layer *layer, const pd_picks *picks) {
  return pd_copy_bytes(layer->backend, picks->scores.values, picks->values,
                       picks->scores.nnz * sizeof(paddle_real));
}

paddle_error pd_picks_give_costs(pd_layer *layer, const paddle_real *costs) {
  pd_block out = layer->out->value;
  return pd_copy_bytes(layer->backend, out.data, costs, out.rows * sizeof *costs);
}

static paddle_error add_product(pd_layer *layer, pd_block out, const pd_csr *slopes, bool transpose,
                                pd_block dense) {
  if (!out.data) return kPD_NO_ERROR;
  return layer->backend->sparse_mul(&(pd_sparse_mul_args){pd_strided_of(out), pd_strided_of(dense),
                                                          *slopes, transpose, out.cols, 1});
}

paddle_error pd_picks_backward(pd_layer *layer, const pd_picks *picks) {
  const pd_csr *slopes = &picks->scores;
  pd_ints rows = {slopes->indices, slopes->nnz};
  pd_block gradient;
  for (size_t i = 0; i < picks->table_count; i++) {
    pd_block in = layer->in[i]->value;
    PD_TRY(pd_table_gradient(layer, i, &gradient, slopes->cols, in.cols, rows));
    PD_TRY(add_product(layer, gradient, slopes, true, in));
    PD_TRY(pd_input_gradient(layer, i, &gradient));
    PD_TRY(add_product(layer, gradient, slopes, false, table_of(layer, picks, i)));
  }
  PD_TRY(pd_table_gradient(layer, layer->node->input_count, &gradient, slopes->cols, 1, rows));
  if (!gradient.data) return kPD_NO_ERROR;
  return layer->backend->add_to_rows(gradient, pd_picks_column(picks), rows.data, 1);
}
